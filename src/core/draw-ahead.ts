/**
 * A round waits for its slowest query. Meanwhile the free slots draw the samples that later rounds will probably want.
 * This file says which those are and how many may be drawn. All its constants are tuning: a method sees a sample
 * only once it asks for it, so no guess here can change what it decides.
 */

import type { Batch, Request } from '../contracts/batch.ts';
import { type GameShape, seatCount } from '../game/game.ts';
import { needsNoQuery } from '../game/mirror-matches.ts';
import type { Profile } from '../samples/draws.ts';
import type { SampleStore } from '../samples/store.ts';
import type { Job } from '../schemas/job.ts';
import { isTableSample } from '../stats/design-seeds.ts';
import { asBatch, type HeldSamples } from './held-samples.ts';

/** The samples drawn ahead that may never be asked for, with the checks, stay within this share of the queries needed. */
const MOST_UNUSED = 1 / 8;

/** A young job has needed few so far, so its forecast stands in for them, but only up to this many for each slot. */
const YOUNG_PER_SLOT = 15;

/** Nothing is drawn ahead unless the budget has room for this many times the forecast of the queries left. */
const BUDGET_MARGIN = 3;

/** The profiles of the open round are expected to go on for at most this many rounds like it. */
const MOST_ROUNDS = 4;

/** How many more samples a job may draw ahead now. `awaited` of the job's `aheadQueries` are needed by the open round. */
export function roomAhead(job: Job, slots: number, openQueries: number, awaited: number): number {
  const { queries, remainingQueries, aheadQueries, checkQueries } = job.tally;
  const { epsilon, samples } = job.settings;
  // Without an ε, a job draws a fixed number of samples in one round, or spends its whole budget.
  if (epsilon === undefined || samples !== undefined) return 0;
  const young = Math.min(queries + remainingQueries, YOUNG_PER_SLOT * slots);
  const needed = Math.max(queries + openQueries, young);
  const unused = aheadQueries - awaited + checkQueries;
  return Math.floor(Math.min(spareBudget(job, epsilon, openQueries), MOST_UNUSED * needed - unused));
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

interface AheadSample {
  seats: Int32Array;
  sample: number;
}

/** The samples that later rounds will probably ask for, the soonest first. */
export function guessAhead(
  game: GameShape,
  store: SampleStore,
  round: Iterable<Request>,
): Generator<AheadSample, undefined> {
  const { laterDraws } = store.designs[0];
  return laterDraws && !store.job.game.designs ? announced(laterDraws(), store) : moreOfTheSame(game, store, round);
}

function* announced(draws: Iterable<Profile[]>, store: SampleStore): Generator<AheadSample, undefined> {
  let sample = store.nextDraw;
  for (const profiles of draws) {
    for (const profile of profiles) yield { seats: Int32Array.from(profile), sample };
    sample++;
  }
}

/** Expects each profile for which the round asks several consecutive samples to go on at the same pace. */
function* moreOfTheSame(
  game: GameShape,
  store: SampleStore,
  round: Iterable<Request>,
): Generator<AheadSample, undefined> {
  const profiles = new Map<string, { seats: Int32Array; first: number; end: number; count: number }>();
  for (const { key, from, count } of round) {
    const seats = new Int32Array(seatCount(game.players));
    store.writeSeats(key, seats, 0);
    const profile = profiles.get(seats.join()) ?? { seats, first: from, end: from, count: 0 };
    profile.first = Math.min(profile.first, from);
    profile.end = Math.max(profile.end, from + count);
    profile.count += count;
    profiles.set(seats.join(), profile);
  }
  const steady = [...profiles.values()].filter(
    ({ seats, first, end, count }) => count > 1 && end - first === count && !needsNoQuery(game, seats),
  );
  // Each round is taken in quarters, so that a profile that then stops has not had all the free slots.
  for (let quarter = 0; quarter < 4 * MOST_ROUNDS; quarter++) {
    for (const { seats, end: tableEnd, count } of steady) {
      const end = isTableSample(tableEnd - 1) ? tableEnd : store.nextDraw;
      const [start, stop] = [quarter, quarter + 1].map((q) => Math.ceil((q * count) / 4));
      for (let sample = end + start; sample < end + stop; sample++) yield { seats, sample };
    }
  }
}

/** Cuts a guess at the next rounds into batches, leaving out what is held already. */
export class AheadQueue {
  private readonly guess: Iterator<AheadSample, undefined>;
  private readonly seed: number;
  private readonly held: HeldSamples;

  constructor(seed: number, held: HeldSamples, guess: Iterator<AheadSample, undefined>) {
    this.seed = seed;
    this.held = held;
    this.guess = guess;
  }

  /** The next batch, of at most `queries`. Undefined if the guess is used up. */
  take(queries: number): Batch | undefined {
    const entries: AheadSample[] = [];
    while (entries.length < queries) {
      const next = this.guess.next().value;
      if (!next) break;
      if (!this.held.has(next.seats, next.sample)) entries.push(next);
    }
    return entries.length > 0 ? asBatch(entries, this.seed).batch : undefined;
  }
}
