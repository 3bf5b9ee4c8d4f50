import type { JobInput, Pause, Sampler, Algorithm as SamplingAlgorithm, Standing } from '../sampler/sampler.ts';
import type { Algorithm, Progress, WholeJob } from '../samples/method.ts';
import { SampleStore } from '../samples/store.ts';
import { inEachDesign } from './each-design.ts';

/** An entry of `choose.ts` for an algorithm whose method only plans. */
export type PlanningAlgorithm = Pick<Algorithm, 'fields' | 'answersFromTable'> & { plans: Algorithm<WholeJob> };

export function planning(algorithm: Algorithm): PlanningAlgorithm {
  return { ...algorithm, plans: inEachDesign(algorithm) };
}

function start(algorithm: Algorithm<WholeJob>, input: JobInput, pause: Pause): Sampler {
  const store = new SampleStore(input, pause);
  const method = algorithm.start(store.job);
  store.use(method.stream);
  let standing: Standing = {
    achievedEpsilon: null,
    conditions: 0,
    activeProfiles: 0,
    remainingQueries: 0,
    warnings: [],
  };
  function report({ achievedEpsilon, warnings = [], curves, quiet }: Progress, remainingQueries: number): void {
    standing = {
      achievedEpsilon: achievedEpsilon < Infinity ? achievedEpsilon : null,
      conditions: store.seedsUsed(),
      activeProfiles: remainingQueries > 0 ? store.activeProfiles() : 0,
      remainingQueries,
      warnings,
      curves,
      quiet,
    };
  }
  return {
    players: store.job.game.players,
    parts: [],
    get wantsSamples() {
      return store.wantsValues;
    },
    ask: () => store.missing(),
    writeSeats: (key, out, at) => store.writeSeats(key, out, at),
    tell: (batch, summaries, samples) => store.add(batch, { summaries, samples }),
    async advance(budget) {
      store.closeRound();
      const step = await method.plan(budget);
      const ordered = store.job.designs.reduce((sum, { samples }) => sum + samples.ordered, 0);
      const status = step.status === 'running' && !store.openRound() ? 'exhausted' : step.status;
      report(step, status === 'running' ? Math.min(budget, Math.max(ordered, step.remainingQueries ?? 0)) : 0);
      return status;
    },
    async settle() {
      store.closeRound();
      report(await method.conclude(), 0);
    },
    standing: () => standing,
    save: () => store.save(),
  };
}

/** Lets the runner drive an algorithm whose method only plans. */
export function asSampling(algorithm: Algorithm<WholeJob>): SamplingAlgorithm & { plans: Algorithm<WholeJob> } {
  return {
    ...algorithm,
    plans: algorithm,
    forecast: (input) => algorithm.forecast(new SampleStore(input).job),
    start: (input, pause) => start(algorithm, input, pause),
    answer: (input, request) => algorithm.answer(new SampleStore(input).job, request),
  };
}
