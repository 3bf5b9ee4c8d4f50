/**
 * A round waits for its slowest query. Meanwhile the free slots draw the samples that later rounds will probably want.
 * This file says which those are and how many may be drawn. All its constants are tuning: the sampler sees a sample
 * only once it asks for it, so no guess here can change what it decides.
 */

import { type GameShape, seatCount } from '../game/game.ts';
import { needsNoQuery } from '../game/mirror-matches.ts';
import type { Batch, Request, SampleRun, Sampler } from '../sampler/sampler.ts';
import type { Job } from '../schemas/job.ts';
import type { HeldSamples } from './held-samples.ts';

/** The samples drawn ahead that may never be asked for, with the checks, stay within this share of the queries needed. */
const MOST_UNUSED = 0.138;

/** A young job has needed few so far, so its forecast stands in for them, but only up to this many for each slot. */
const YOUNG_PER_SLOT = 15;

/** Nothing is drawn ahead unless the budget has room for this many times the forecast of the queries left. */
const BUDGET_MARGIN = 3;

/** The profiles of the open round are expected to go on for at most this many rounds like it. */
const MOST_ROUNDS = 4;

/** How many more samples a job may draw ahead now. */
export interface Room {
  /** Within `maxQueries`. */
  inBudget: number;
  /** Within its limit on waste, if none of those that it holds is ever needed. Each that is sure to be adds one. */
  forGuesses: number;
}

/** `awaited` of the job's `aheadQueries` are needed by the open round. */
export function roomAhead(job: Job, slots: number, openQueries: number, awaited: number): Room {
  const { queries, remainingQueries, aheadQueries, checkQueries } = job.tally;
  const { epsilon, samples } = job.settings;
  // Without an ε, a job draws a fixed number of samples in one round, or spends its whole budget.
  if (epsilon === undefined || samples !== undefined) return { inBudget: 0, forGuesses: 0 };
  const young = Math.min(queries + remainingQueries, YOUNG_PER_SLOT * slots);
  const needed = Math.max(queries + openQueries, young);
  return {
    inBudget: Math.floor(spareBudget(job, epsilon, openQueries)),
    forGuesses: Math.floor(MOST_UNUSED * needed - (aheadQueries - awaited) - checkQueries),
  };
}

/** The part of the budget that the job will surely not need. One that spends it all has none for a wrong guess. */
function spareBudget({ tally, settings: { maxQueries } }: Job, epsilon: number, openQueries: number): number {
  if (maxQueries === undefined) return Infinity;
  const { queries, remainingQueries, aheadQueries, achievedEpsilon } = tally;
  if (achievedEpsilon === null || queries === 0) return 0;
  // An early forecast can be far too low. Bounds narrow at least as 1/√queries, which errs the other way.
  const byPrecision = queries * (achievedEpsilon / epsilon) ** 2;
  const byForecast = queries + BUDGET_MARGIN * Math.max(openQueries, remainingQueries);
  return maxQueries - aheadQueries - Math.max(byPrecision, byForecast);
}

/** Expects each profile for which the round asks several consecutive samples to go on at the same pace. */
export function* moreOfTheSame(game: GameShape, sampler: Sampler, round: Iterable<Request>): Generator<SampleRun> {
  const profiles = new Map<string, { seats: Int32Array; first: number; end: number; count: number }>();
  for (const { key, from, count } of round) {
    const seats = new Int32Array(seatCount(game.players));
    sampler.writeSeats(key, seats, 0);
    const profile = profiles.get(seats.join()) ?? { seats, first: from, end: from, count: 0 };
    profile.first = Math.min(profile.first, from);
    profile.end = Math.max(profile.end, from + count);
    profile.count += count;
    profiles.set(seats.join(), profile);
  }
  const steady = [...profiles.values()].filter(({ first, end, count }) => count > 1 && end - first === count);
  // Each round is taken in quarters, so that a profile that then stops has not had all the free slots.
  for (let quarter = 0; quarter < 4 * MOST_ROUNDS; quarter++) {
    for (const { seats, end, count } of steady) {
      const [start, stop] = [quarter, quarter + 1].map((q) => Math.ceil((q * count) / 4));
      yield { seats, from: end + start, count: stop - start };
    }
  }
}

interface AheadSample {
  seats: Int32Array;
  sample: number;
  sure?: boolean;
}

function* samplesOf(game: GameShape, guess: Iterable<SampleRun>): Generator<AheadSample, undefined> {
  for (const { seats, from, count, sure } of guess) {
    if (needsNoQuery(game, seats)) continue;
    for (let sample = from; sample < from + count; sample++) yield { seats: seats.slice(), sample, sure };
  }
}

/** Cuts a guess at the next rounds into batches, leaving out what is held already or needs no query. */
export class AheadQueue {
  private readonly samples: Iterator<AheadSample, undefined>;
  private readonly seed: number;
  private readonly held: HeldSamples;
  private next?: AheadSample;
  /** The samples so far that are sure to be needed, whether they were held or taken. */
  private sure = 0;

  constructor(game: GameShape, seed: number, held: HeldSamples, guess: Iterable<SampleRun>) {
    this.seed = seed;
    this.held = held;
    this.samples = samplesOf(game, guess);
    this.next = this.samples.next().value;
  }

  /** The next batch, of at most `queries`. Undefined if the guess is used up, or there is no room for its next sample. */
  take(queries: number, { inBudget, forGuesses }: Room): Batch | undefined {
    const taken = new Map<string, AheadSample>();
    for (; this.next && taken.size < Math.min(queries, inBudget); this.next = this.samples.next().value) {
      const { seats, sample, sure } = this.next;
      if (sure) this.sure++;
      else if (taken.size >= forGuesses + this.sure) break;
      if (!this.held.has(seats, sample)) taken.set(`${sample} ${seats.join()}`, this.next);
    }
    if (taken.size === 0) return undefined;
    const entries = [...taken.values()];
    return {
      seed: this.seed,
      keys: new Int32Array(entries.length),
      from: Int32Array.from(entries, ({ sample }) => sample),
      counts: new Int32Array(entries.length).fill(1),
      seats: Int32Array.from(entries.flatMap(({ seats }) => [...seats])),
      keepSamples: true,
    };
  }
}
