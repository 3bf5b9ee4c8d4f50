import { divide, nthShare } from '../stats/ledger.ts';

/**
 * Divides a job's δ among its attempts to certify a play. A glance is a short attempt that only keeps the answer useful.
 *
 * A continued job may go on with the draws of the latest full attempt. Which attempt came last depends on their draws,
 * so every attempt that it might have been keeps its share in the new job. Whether one might is settled before it draws.
 */

export type AttemptKind = 'glance' | 'full' | 'last';

/** The share that a full attempt keeps in the jobs that continue its own, if it suits them. */
export interface Heritage {
  share: number;
  leastEpsilon: number;
  /** The queries that it was expected to take. */
  queries: number;
  /** The budgets of the later jobs that were too small to start anew, and so may have added to its draws. */
  added?: number;
  /** In a game with boxes: its random points are too few for a job with a lower δ or share. */
  drawnFor?: { delta: number; untested: number };
}

/** What a job asks for. */
export interface Demand {
  epsilon?: number;
  budget?: number;
  delta?: number;
  untested?: number;
}

/** With less than this many times an attempt's queries, a new search and certificate would prove no more than it has. */
const WORTH_STARTING = 2;

export function suitsEpsilon({ leastEpsilon }: Heritage, epsilon = -1): boolean {
  return leastEpsilon <= epsilon;
}

export function suits(heritage: Heritage, { epsilon, budget = Infinity, delta = 0, untested = 0 }: Demand): boolean {
  const { drawnFor } = heritage;
  if (drawnFor && (delta < drawnFor.delta || untested < drawnFor.untested)) return false;
  return suitsEpsilon(heritage, epsilon) || budget < WORTH_STARTING * heritage.queries + (heritage.added ?? 0);
}

/** The heritage of an attempt that suits a job, as that job hands it on. */
export function handedOn(heritage: Heritage, { epsilon, budget = 0 }: Demand): Heritage {
  return suitsEpsilon(heritage, epsilon) ? heritage : { ...heritage, added: (heritage.added ?? 0) + budget };
}

export interface Attempts {
  glances: number;
  full: number;
  /** The part of the full attempts' δ that no earlier job's attempt keeps. */
  free: number;
  heritage: Heritage[];
}

export function firstAttempts(earlier: Attempts | undefined, demand: Demand): Attempts {
  const heritage = earlier?.heritage.filter((one) => suits(one, demand)).map((one) => handedOn(one, demand)) ?? [];
  return { glances: 0, full: 0, free: heritage.reduce((left, { share }) => left - share, 1), heritage };
}

/** The part of the full attempts' δ that the next one gets. The first will probably pass, and the last takes the rest. */
export function nextShare({ full, free }: Attempts, isLast: boolean): number {
  const { first, later } = divide('fullAttempts', free);
  if (full === 0) return isLast ? free : first;
  return nthShare(later, full, isLast);
}

/** The δ of the next attempt. */
export function nextDelta(attempts: Attempts, kind: AttemptKind, delta: number): number {
  const { glances, full } = divide('attempts', delta);
  return kind === 'glance' ? nthShare(glances, attempts.glances + 1) : full * nextShare(attempts, kind === 'last');
}
