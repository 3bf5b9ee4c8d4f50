import {
  boundOverCorrelated,
  type CorrelatedBound,
  countIncentiveTerms,
  estimatedIncentives,
  provedIncentives,
} from '../../analysis/correlated-bound.ts';
import { extent } from '../../analysis/nash/vectors.ts';
import { correlatedRange, negatedValues, outcomeValues, overPure } from '../../analysis/outcomes.ts';
import type { PureEquilibrium } from '../../analysis/pure.ts';
import type { ProfileValues } from '../../analysis/welfare.ts';
import type { Estimate } from '../../game/estimate.ts';
import type { Range } from '../../game/game.ts';

/** What is compared. Values are negated for the extreme `min`, so that everywhere else more is better. */
export interface Criterion {
  metric: string;
  extreme: 'max' | 'min';
  concept: 'pure' | 'correlated';
  /** A profile whose regret is surely at most this counts as an equilibrium. By default each design has its own. */
  tolerance?: number;
}

/**
 * What one design's samples say of its value at equilibrium. Its `basis` is
 * - `pure` once it is shown to have a pure equilibrium, so that only those count;
 * - `correlated` if it is shown to have none, if it has one only within the tolerance and none by the estimates, or if that
 *   concept was asked for;
 * - `open` while neither is shown. It may have only mixed equilibria, which can play any profile.
 */
export interface Study {
  game: Estimate;
  basis: 'pure' | 'correlated' | 'open';
  values: ProfileValues;
  tolerance: number;
  /** The profiles that may be the best or the worst pure equilibrium, those of them that are likely to be, and those that count as one. */
  possible: PureEquilibrium[];
  likely: PureEquilibrium[];
  established: PureEquilibrium[];
  /** Holds at every equilibrium. */
  bounds: Range;
  /** A guess at the values of the worst and the best equilibrium. */
  guess: Range;
  /** For the basis `correlated`: the programs on the estimated game, for the negated values and for the values. */
  programs?: [below: CorrelatedBound, above: CorrelatedBound];
}

/** The default tolerance is this share of the spread of a design's estimated utilities, which no loose range widens. */
const DEFAULT_TOLERANCE = 1e-3;

function defaultTolerance({ space, estimate }: Estimate): number {
  const [least, most] = extent(estimate.subarray(0, space.indices));
  return Math.fround(DEFAULT_TOLERANCE * (most - least)) || 0;
}

/** The midpoint of the design's guessed values, within its bounds. NaN while a profile has no sample. */
export function estimateOf({ guess, bounds }: Study): number {
  return Math.min(bounds[1], Math.max(bounds[0], (guess[0] + guess[1]) / 2));
}

/** An estimated regret below this share of the tolerance is rounding. */
const ROUNDING = 1e-6;

export function seemsToRegret({ regret }: PureEquilibrium, tolerance: number): boolean {
  return regret.estimate > ROUNDING * tolerance;
}

/** The established equilibria, and the profiles with the least estimated regret. */
function likelyEquilibria(possible: PureEquilibrium[], tolerance: number): PureEquilibrium[] {
  const [leastRegret] = extent(Float64Array.from(possible, ({ regret }) => regret.estimate));
  return possible.filter(({ regret }) => regret.upper <= tolerance || regret.estimate <= leastRegret);
}

async function studyCorrelated(game: Estimate, values: ProfileValues, tolerance: number): Promise<Study> {
  const swaps = estimatedIncentives(game);
  const below = await boundOverCorrelated(swaps, negatedValues(values).estimate);
  const above = await boundOverCorrelated(swaps, values.estimate);
  return {
    game,
    basis: 'correlated',
    values,
    tolerance,
    possible: [],
    likely: [],
    established: [],
    bounds: await correlatedRange(provedIncentives(game), values),
    guess: [-below.most, above.most],
    programs: [below, above],
  };
}

/** `findPossible` gives the profiles that may be the best or the worst pure equilibrium. */
export async function studyDesign(
  game: Estimate,
  { metric, extreme, concept, tolerance = defaultTolerance(game) }: Criterion,
  findPossible: () => PureEquilibrium[],
): Promise<Study> {
  const plain = outcomeValues(game, metric);
  const values = extreme === 'max' ? plain : negatedValues(plain);
  const overAllProfiles: Range = [extent(values.lower)[0], extent(values.upper)[1]];
  if (game.estimate.includes(NaN)) {
    const nothing = { possible: [], likely: [], established: [] };
    return { game, basis: 'open', values, tolerance, ...nothing, bounds: overAllProfiles, guess: [NaN, NaN] };
  }
  const possible = concept === 'pure' ? findPossible() : [];
  if (possible.length === 0) return studyCorrelated(game, values, tolerance);
  const established = possible.filter(({ regret }) => regret.upper <= tolerance);
  // A near tie may be a true one. But where every profile seems to have some regret, the equilibria are probably mixed.
  const seemsMixed = possible.every((one) => seemsToRegret(one, tolerance));
  if (established.length > 0 && seemsMixed) return studyCorrelated(game, values, tolerance);
  const likely = likelyEquilibria(possible, tolerance);
  const guess = extent(Float64Array.from(likely, (one) => values.estimate[one.profile]));
  const common = { game, values, tolerance, possible, likely, established, guess };
  if (established.length === 0) return { ...common, basis: 'open', bounds: overAllProfiles };
  const { lower, upper } = overPure(values, possible);
  return { ...common, basis: 'pure', bounds: [lower, upper] };
}

/** Tuning: a design is stalled if, after this many samples a profile, its regrets may still be this many tolerances. */
const STALLED_SAMPLES = 1000;
const STALLED_TOLERANCES = 4;

/** Tuning: a linear program with at most this many terms may be solved in every round. */
const MOST_TERMS_EACH_ROUND = 5000;

/**
 * Where a player is indifferent, only very many samples show that its regret is within the tolerance. The correlated
 * equilibria need no such proof, so they stand in for a stalled design if their values lie within `slack` of the pure ones'.
 */
export async function bypassTie(study: Study, samples: number, slack: number): Promise<Study> {
  const { game, basis, values, tolerance, likely, guess } = study;
  const isStalled = basis === 'open' && samples >= STALLED_SAMPLES * game.space.profiles && !guess.includes(NaN);
  const isFarFromProof = likely.every(({ regret }) => regret.upper > STALLED_TOLERANCES * tolerance);
  if (!isStalled || !isFarFromProof || countIncentiveTerms(game.space) > MOST_TERMS_EACH_ROUND) return study;
  const correlated = await studyCorrelated(game, values, tolerance);
  return correlated.guess[0] >= guess[0] - slack && correlated.guess[1] <= guess[1] + slack ? correlated : study;
}
