import type { GameShape } from '../../game/game.ts';
import { type SeenQuery, sameAnswer } from './query.ts';

/** A sound simulator is refused with at most this probability. */
const FALSE_ALARM = 1e-7;

/**
 * Whether a simulator gives every batch the same answers, whatever its seeds, as one does that seeds itself with a
 * constant for each batch. `first` is the answer to one batch of a single profile, and `askFresh` puts a batch of that
 * profile with seeds never used before. Undefined if all of `first` is the same, which tells nothing.
 */
export async function repeatsEachBatch(
  game: GameShape,
  first: SeenQuery[],
  askFresh: (count: number) => Promise<SeenQuery[]>,
): Promise<boolean | undefined> {
  // The shortest start of the batch that holds two different answers: length − 1 of one, and then another.
  const length = 1 + first.findIndex(({ values }) => !sameAnswer(game, first[0].values, values));
  if (length === 0) return undefined;

  // Independent draws repeat it with probability at most p^(length − 1) (1 − p), which is greatest at this p.
  const p = 1 - 1 / length;
  const chanceOfRepeat = p ** (length - 1) * (1 - p);
  for (let chance = 1; chance > FALSE_ALARM; chance *= chanceOfRepeat) {
    const again = await askFresh(length);
    if (again.some(({ values }, j) => !sameAnswer(game, first[j].values, values))) return false;
  }
  return true;
}

/** The length of the runs of answers that are compared. */
const RUN = 10;

/** The most runs that are remembered. */
const MOST_RUNS = 2 ** 14;

/**
 * Finds a run of different answers that comes twice for other seeds, as from two processes that each seed themselves
 * with the same constant. Given ten different answers, independent draws repeat them with probability under 10^−10.
 */
export class RepeatedRuns {
  private readonly runs = new Set<string>();
  private current: string[] = [];
  private last?: SeenQuery;

  /** Takes the next query of a batch, and returns whether it ends a run that came before. */
  note(query: SeenQuery): boolean {
    const { last } = this;
    this.last = query;
    if (this.runs.size >= MOST_RUNS) return false;
    const profile = query.seats.join();
    if (last?.sample !== query.sample - 1 || last.seats.join() !== profile) this.current = [];
    const answer = query.values.join();
    this.current = [...this.current.slice(this.current.indexOf(answer) + 1), answer].slice(-RUN);
    if (this.current.length < RUN) return false;
    const run = `${profile} ${this.current.join(' ')}`;
    if (this.runs.has(run)) return true;
    this.runs.add(run);
    return false;
  }
}
