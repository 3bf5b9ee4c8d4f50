import type { Forecast } from '../contracts/forecast.ts';
import type { JobInput } from '../contracts/job-input.ts';
import { algorithmOf } from '../methods/choose.ts';
import { SampleStore } from '../samples/store.ts';
import { type Job, queriesPerSecond } from '../schemas/job.ts';
import { type Guess, rehearse } from './rehearsal.ts';

/** What a job would cost if no budget stopped it, by its method's first step or by a rehearsal. It simulates nothing. */
async function guessCost(budgeted: JobInput): Promise<Guess | undefined> {
  const input = { ...budgeted, settings: { ...budgeted.settings, maxQueries: undefined } };
  const outOfTime = new Error('The forecast has taken long enough.');
  const store = new SampleStore(input, () => {
    if (input.expired?.()) throw outOfTime;
    return undefined;
  });
  const method = algorithmOf(input.settings).start(store.job);
  let guess: Guess | undefined;
  try {
    const step = await method.plan(Infinity);
    if (step.status !== 'running') return { queries: 0, range: [0, 0] };
    guess = { queries: step.remainingQueries ?? NaN, range: step.remainingRange ?? [0, Infinity] };
    if (store.hasOrderedDraws) return guess;
    return (await rehearse(input, store, method, step)) ?? guess;
  } catch (error) {
    if (error === outOfTime) return guess;
    throw error;
  }
}

/** What a planned job would cost. Its likely cost and time come from the job that is `continued`, if there is one. */
export async function forecastJob(input: JobInput, continued?: Job): Promise<Forecast> {
  const { settings, table } = input;
  const limits = algorithmOf(settings).forecast(new SampleStore(input).job);
  if (!continued || table) return limits;
  // Without an ε, a job spends its whole budget or draws a fixed number of samples.
  const { maxQueries } = limits;
  const whole: Guess = { queries: maxQueries, range: [maxQueries, maxQueries] };
  const guess = settings.epsilon === undefined ? whole : await guessCost(input);
  if (!guess || !Number.isFinite(guess.queries)) return limits;
  const expectedQueries = Math.ceil(guess.queries);
  const [low, high] = guess.range;
  const speed = queriesPerSecond(continued.tally);
  return {
    ...limits,
    expectedQueries,
    expectedRange: [Math.min(Math.floor(low), expectedQueries), Math.max(Math.ceil(high), expectedQueries)],
    expectedSeconds: speed > 0 ? expectedQueries / speed : undefined,
  };
}
