import { roundingTolerance } from './rounding.ts';
import type { Summary } from './summary.ts';

/**
 * Tests whether the mean of a stream of samples has changed. Every bound assumes that it has not.
 *
 * It is a permutation test, bounded by Bennett's inequality. If the samples are independent and alike, then given the
 * first n of them, every choice of which m came first is equally likely. So the test needs no range and no asymptotics,
 * and reads only a summary. It pays for every pair (m, n), so they may be chosen in any way and tried as often as one
 * likes. docs/proofs.md has the proof.
 *
 *   n, m   the samples in all, and those before the split
 *   p      m / n
 *   S      the sum of the first m samples' deviations from the mean of all n
 *   V      p (1 − p) M2, the variance of S if each sample were put first independently with chance p
 *   b      the most that one sample can then add to S
 */

/** The most that a sound simulator risks being refuted in a job, whatever the job's δ. It is no part of δ. */
export const FALSE_ALARM = 1e-3;

/**
 * Whether the first `m` samples of `all`, whose mean is `earlyMean`, differ from the rest by more than `risk` allows.
 * A step below `tolerance` is rounding. For differences of values, give the tolerance of the values themselves.
 */
export function differsFromStart(
  all: Summary,
  m: number,
  earlyMean: number,
  risk: number,
  tolerance = roundingTolerance(Math.max(all.max, -all.min)),
): boolean {
  const { n, mean, m2, min, max } = all;
  if (!(m > 0 && m < n)) return false;
  const p = m / n;
  const S = m * (Math.abs(earlyMean - mean) - (1 - p) * tolerance);
  const V = p * (1 - p) * m2;
  // Bennett's exponent is at most S² / 2V, which settles nearly every call.
  if (!(S > 0 && V > 0 && S * S > 20 * V)) return false;
  const b = Math.max(p, 1 - p) * Math.max(max - mean, mean - min);
  const x = (b * S) / V;
  const exponent = (V / (b * b)) * ((1 + x) * Math.log1p(x) - x);
  // Independent choices put exactly m samples first with at least this chance.
  const exactlyM = 1 / Math.sqrt(8 * n * p * (1 - p));
  // These shares sum to 1 over all n ≥ 2 and 0 < m < n.
  const shareOfSplit = (Math.log(2) * Math.log1p(1 / n)) / (Math.log(n) * Math.log(n + 1) * (n - 1));
  return exponent > Math.log(2 / (risk * shareOfSplit * exactlyM));
}

/** Earlier states of a stream, oldest first, against which a change shows. */
export type Marks = [count: number, mean: number][];

/** A stream keeps its latest few marks, which lie this ratio apart. A jump shows best at the mark nearest to it. Tuning. */
const MOST_MARKS = 8;
export const MARK_RATIO = 1.3;

/** The latest of the marks at which the mean of `all` has changed by more than rounding. */
function findChange(all: Summary, marks: Marks, risk: number, tolerance?: () => number): Marks[number] | undefined {
  return marks.findLast(
    ([count, mean]) =>
      differsFromStart(all, count, mean, risk) && differsFromStart(all, count, mean, risk, tolerance?.()),
  );
}

/**
 * The watch for a change. Call it whenever a stream has grown: it tests `all` its samples at the `marks`, which it keeps
 * up to date. Returns what it found, as a sentence about the `subject`. `tolerance` is asked only once a change shows.
 */
export function watchForChange(
  all: Summary,
  marks: Marks,
  risk: number,
  subject: () => string,
  tolerance?: () => number,
): string | undefined {
  const changed = findChange(all, marks, risk, tolerance);
  // The last mark is always where the latest samples began. It stays only if it is far enough from the one before.
  if (marks.length > 1 && marks[marks.length - 1][0] < MARK_RATIO * marks[marks.length - 2][0]) marks.pop();
  marks.push([all.n, all.mean]);
  if (marks.length > MOST_MARKS) marks.shift();
  return changed && describeChange(subject(), all, ...changed);
}

/** The sentence for a job that is refuted by a change. `subject` is what changed, such as "the gain of a deviation". */
export function describeChange(subject: string, all: Summary, m: number, earlyMean: number): string {
  const lateMean = all.mean + ((all.mean - earlyMean) * m) / (all.n - m);
  const [early, late] = [earlyMean, lateMean].map((value) => Number(value.toPrecision(digitsFor(earlyMean, lateMean))));
  return (
    `The simulator changed in mid-job: ${subject} averaged ${early} in its first ${m} samples and ${late} in the ` +
    `next ${all.n - m}, which chance does not explain. Make its runs independent and alike, then start a new job.`
  );
}

/** Enough significant digits to tell two numbers apart. */
function digitsFor(a: number, b: number): number {
  const sharedDigits = Math.log10(Math.max(Math.abs(a), Math.abs(b)) / Math.abs(a - b));
  return Math.min(17, 3 + Math.max(0, Math.floor(sharedDigits)));
}
