import type { JobInput } from '../contracts/job-input.ts';
import type { Range } from '../game/game.ts';
import type { Method, Step } from '../samples/method.ts';
import { SampleStore } from '../samples/store.ts';
import { isPairable, pairCells } from '../table/policies/policy.ts';
import { Understudy } from '../table/understudy.ts';

/**
 * Guesses the cost of a job that fills a table, by running its own rounds on samples that are just like those of the
 * job that it continues. Nothing is simulated. The constants are tuning.
 */

/** The guess is never trusted to within less than this factor, and is seldom too high by more than the second. */
const LEAST_DOUBT = 1.5;
const MOST_EXCESS = 2;

/** With fewer samples a profile, the gaps between profiles are mostly noise, and say nothing of how dear a job may get. */
const FEWEST_TO_TELL = 8;

export interface Guess {
  queries: number;
  range: Range;
}

/** `first` is the step that `method` has just planned in `store`. Gives nothing if the earlier job left no variances. */
export async function rehearse(
  input: JobInput,
  store: SampleStore,
  method: Method,
  first: Step,
): Promise<Guess | undefined> {
  const { game, settings } = input;
  const comparesCells = settings.goal.type !== 'utilities';
  const past = new SampleStore(input).designs.map((design) => design.openTable());
  if (comparesCells && isPairable(game, settings)) for (const table of past) pairCells(table, settings, settings.delta);
  const understudies = past.flatMap((table) => Understudy.of(table) ?? []);
  if (understudies.length < past.length) return undefined;

  let queries = 0;
  for (let step = first; step.status === 'running'; step = await method.plan(Infinity)) {
    if (store.hasOrderedDraws) {
      queries += step.remainingQueries ?? 0;
      break;
    }
    store.openRound();
    store.designs.forEach((design, d) => {
      for (const request of [...design.missing()]) {
        const values = design.wantsValues ? understudies[d].values(request) : undefined;
        design.add(request, understudies[d].summaries(request), 0, values);
        queries += request.count;
      }
    });
    await store.job.pause();
  }

  if (!comparesCells) return { queries, range: [queries / LEAST_DOUBT, queries * LEAST_DOUBT] };
  // The first samples' errors are about √growth times those at the end, and can make a near tie look as clear as that.
  const samples = past.reduce((sum, table) => sum + table.total(), 0);
  const doubt = Math.max(LEAST_DOUBT, Math.sqrt(1 + queries / samples));
  const canTell = samples >= FEWEST_TO_TELL * past.length * past[0].space.profiles;
  return { queries, range: [queries / Math.min(doubt, MOST_EXCESS), canTell ? queries * doubt : Infinity] };
}
