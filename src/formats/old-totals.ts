import type { Player } from '../game/game.ts';
import type { Summary } from '../stats/summary.ts';
import { designOf, groupKey, haveSameSamples, isSeated, sortedSeats, Tally } from '../table/observed/tally.ts';

/** What the totals alone say of whether a further file holds the samples that a game already has. */

/** A win rate that was rounded to whole percents is off by at most this. */
const ROUNDING = 0.005;

export function withoutSeatings(tally: Tally, players: Player[]): Tally {
  const pooled = new Tally();
  for (const key of tally.keys()) {
    pooled.addGroup(tally, key, groupKey(designOf(key), false, sortedSeats(key, players)));
  }
  return pooled;
}

/** Whether `tally` has at least as many samples of every profile as `old`. */
export function covers(tally: Tally, old: Tally, players: Player[]): boolean {
  const [now, before] = [withoutSeatings(tally, players), withoutSeatings(old, players)];
  return [...before.keys()].every((key) => now.has(key) && now.count(key) >= before.count(key));
}

/** The first utility of each old group, beside that of the same group in a further file. */
export type Totals = { before: Summary; now: Summary }[];

/** The totals side by side, if the file's samples could be the old ones and perhaps some more. */
export function totalsIfGrown(file: Tally, old: Tally, players: Player[]): Totals | undefined {
  const areSeated = [file, old].every((tally) => [...tally.keys()].every(isSeated));
  const [now, before] = [file, old].map((tally) => (areSeated ? tally : withoutSeatings(tally, players)));
  const keys = [...before.keys()];
  if (!keys.every((key) => now.has(key))) return undefined;
  const totals = keys.map((key) => ({ before: before.summary(key, 0), now: now.summary(key, 0) }));
  const fits = file.total() > old.total() ? mayInclude : haveSameSamples;
  return totals.every(({ now, before }) => fits(now, before)) ? totals : undefined;
}

/** For wins and losses: whether neither has become fewer. */
function mayInclude(now: Summary, before: Summary): boolean {
  if (now.n < before.n || now.min > before.min || now.max < before.max) return false;
  const added = now.n - before.n;
  const sumOfAdded = now.n * now.mean - before.n * before.mean;
  const slack = (now.n + before.n) * (ROUNDING * (now.max - now.min) + 1e-9 * Math.abs(now.mean));
  return sumOfAdded >= added * now.min - slack && sumOfAdded <= added * now.max + slack;
}

/**
 * The log of how much likelier the means are if the file holds the old samples than if it is fresh. With n old samples
 * and m in the file, the two means differ with the variance v (1/n − 1/m) in the first case, and v (1/n + 1/m) in the
 * second. Both are taken as normal, and blurred by the step that one sample makes.
 */
export function evidenceOfRepeat(totals: Totals): number {
  let evidence = 0;
  for (const { before, now } of totals) {
    if (!(now.m2 > 0)) continue;
    const blur = ((now.max - now.min) / now.n) ** 2 / (2 * Math.PI);
    const [held, fresh] = [-1, 1].map((sign) => (now.m2 / now.n) * (1 / before.n + sign / now.n) + blur);
    evidence += (Math.log(fresh / held) - (now.mean - before.mean) ** 2 * (1 / held - 1 / fresh)) / 2;
  }
  return evidence;
}
