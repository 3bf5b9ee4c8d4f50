import { algorithmOf } from '../methods/choose.ts';
import type { Algorithm, Forecast, JobInput } from '../sampler/sampler.ts';
import { type Job, queriesPerSecond } from '../schemas/job.ts';

/** What a job would say of its own progress at its start: it plans its first round, and simulates nothing. */
async function firstGuess(algorithm: Algorithm, input: JobInput): Promise<number | undefined> {
  const outOfTime = new Error('The forecast has taken long enough.');
  const sampler = algorithm.start(input, () => {
    if (input.expired?.()) throw outOfTime;
    return undefined;
  });
  try {
    const status = await sampler.advance(input.settings.maxQueries ?? Infinity);
    return status === 'running' ? Math.ceil(sampler.standing().remainingQueries) : 0;
  } catch (error) {
    if (error === outOfTime) return undefined;
    throw error;
  }
}

/** What a planned job would cost. Its likely cost and time come from the job that is `continued`, if there is one. */
export async function forecastJob(input: JobInput, continued?: Job): Promise<Forecast> {
  const algorithm = algorithmOf(input.game, input.settings);
  const forecast = await algorithm.forecast(input);
  if (!continued || input.table) return forecast;
  const guess = forecast.expectedQueries ?? (await firstGuess(algorithm, input));
  if (guess === undefined || !Number.isFinite(guess)) return forecast;
  const expectedQueries = Math.min(forecast.maxQueries, Math.max(forecast.minQueries, guess));
  const speed = queriesPerSecond(continued.tally);
  return { ...forecast, expectedQueries, expectedSeconds: speed > 0 ? expectedQueries / speed : undefined };
}
