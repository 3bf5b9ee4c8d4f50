/** Finds a simulator that seeds itself with a constant, for each batch or in each process, and so repeats its samples. */
import { PROBE_LENGTH, type Probe } from './probe.ts';
import type { SeenQuery } from './query.ts';

/** A sound simulator is refused with at most this probability. */
const FALSE_ALARM = 1e-7;

/**
 * Whether every batch of a profile gets the same answers, whatever its seeds. `first` is the answer to one such batch.
 * Undefined if all of `first` is the same, which tells nothing.
 */
async function repeatsFirst(probe: Probe, first: SeenQuery[], newProcess: boolean): Promise<boolean | undefined> {
  // The shortest start of the batch that holds two different answers: length − 1 of one, and then another.
  const length = 1 + first.findIndex(({ values }) => !probe.same(first[0].values, values));
  if (length === 0) return undefined;

  // Independent draws repeat it with probability at most p^(length − 1) (1 − p), which is greatest at this p.
  const p = 1 - 1 / length;
  const chanceOfRepeat = p ** (length - 1) * (1 - p);
  for (let chance = 1; chance > FALSE_ALARM; chance *= chanceOfRepeat) {
    const again = await probe.askFresh(first[0].seats, length, newProcess);
    if (again.some(({ values }, j) => !probe.same(first[j].values, values))) return false;
  }
  return true;
}

/**
 * Whether the simulator starts each batch of a profile alike, or with `newProcess` each of its processes. Undefined if
 * even a long batch shows no noise.
 */
export async function startsAlike(probe: Probe, first: SeenQuery[], newProcess = false): Promise<boolean | undefined> {
  const repeats = await repeatsFirst(probe, first, newProcess);
  if (repeats !== undefined) return repeats;
  return repeatsFirst(probe, await probe.askFresh(first[0].seats, PROBE_LENGTH.long, newProcess), newProcess);
}

/** The length of the runs of answers that are compared. */
const RUN = 10;

/** The most runs, and the most profiles, that are remembered. */
const MOST_RUNS = 2 ** 14;

/**
 * Finds a run of different answers that comes twice for other seeds, as from two processes that each seed themselves
 * with the same constant. Given ten different answers, independent draws repeat them with probability under 10^−10.
 */
export class RepeatedRuns {
  private readonly runs = new Set<string>();
  /** Each profile's latest answers, as far back as they all differ. */
  private readonly latest = new Map<string, string[]>();

  /** Takes the next query of a batch, and returns whether it ends a run that came before. */
  note(query: SeenQuery): boolean {
    if (this.runs.size >= MOST_RUNS || this.latest.size >= MOST_RUNS) return false;
    const profile = query.seats.join();
    const answer = query.values.join();
    const before = this.latest.get(profile) ?? [];
    const answers = [...before.slice(before.indexOf(answer) + 1), answer].slice(-RUN);
    this.latest.set(profile, answers);
    if (answers.length < RUN) return false;
    const run = `${profile} ${answers.join(' ')}`;
    if (this.runs.has(run)) return true;
    this.runs.add(run);
    return false;
  }
}
