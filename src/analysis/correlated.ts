import type { Distribution } from '../game/distribution.ts';
import { knownEstimate } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { solveExactly } from './correlated-exact.ts';
import { type CorrelatedOptions, type Precision, Program } from './correlated-program.ts';
import { loadHighs } from './highs.ts';
import { distributionRegret } from './regret.ts';

function rangeOf(values: Float64Array): number {
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b)) || 1;
}

function distinctOf(values: Float64Array): Float64Array {
  return values.toSorted().filter((value, k, sorted) => value !== sorted[k - 1]);
}

/** True when half the gaps between some numbers vanish beside their range, so that a tolerance would swallow them. */
function isUneven(values: Float64Array): boolean {
  const distinct = distinctOf(values);
  const gaps = distinct.subarray(1).map((value, k) => value - distinct[k]);
  return gaps.sort()[(gaps.length - 1) >> 1] * gaps.length < 1e-5 * rangeOf(values);
}

/** A typical distance between some numbers. Unlike their range, it does not follow one huge penalty. */
function typicalSpread(values: Float64Array): number {
  const distinct = distinctOf(values);
  const quarter = distinct.length >> 2;
  const middle = distinct[distinct.length - 1 - quarter] - distinct[quarter];
  return Math.max(middle, 1e-12 * rangeOf(values));
}

const FINE: Precision = { unitOf: typicalSpread, tolerance: 1e-10, accepted: 1e-8 };
const COARSE: Precision = { unitOf: rangeOf, tolerance: 1e-8, accepted: 1e-7 };

/** Which scaling HiGHS can handle beside a huge penalty varies from game to game, so these are tried in turn. */
const FALLBACKS: Precision[] = [
  { unitOf: typicalSpread, tolerance: 1e-6, accepted: 1e-5 },
  { unitOf: (values) => Math.sqrt(typicalSpread(values) * rangeOf(values)), tolerance: 1e-9, accepted: 1e-8 },
  COARSE,
];

/** Beside a huge penalty, a tiny share of the range is no small regret. So it must be this share of the typical spread too. */
const MOST_REGRET = 1e-3;

/**
 * The correlated or coarse correlated equilibrium of `payoffs` (finite, one per index) that is best for the objective.
 * Its regret has been checked. It is undefined if time runs out or the game is beyond every method.
 */
export async function findCorrelated(
  space: ProfileSpace,
  payoffs: Float64Array,
  { kind, objective, slack = 0, secondsLeft = () => 1e9 }: CorrelatedOptions,
): Promise<Distribution | undefined> {
  const highs = await loadHighs();
  const inFloats = (precision: Precision) =>
    new Program(space, payoffs, { kind, objective, slack, secondsLeft }, precision).solve(highs);
  function checked(found: Distribution | undefined): Distribution | undefined {
    const regret = found ? distributionRegret(knownEstimate(space, payoffs), found, kind).regret.upper : NaN;
    const accepted = Math.min(COARSE.accepted * rangeOf(payoffs), MOST_REGRET * typicalSpread(payoffs));
    return regret <= slack + accepted ? found : undefined;
  }
  function exactly(): Distribution | undefined {
    const reserve = secondsLeft() / 4;
    return checked(solveExactly(space, payoffs, kind, objective, () => secondsLeft() <= reserve));
  }
  const finely = () => inFloats(FINE);
  // Exact arithmetic has no use for a slack, so it then comes second.
  const [first, second] = slack === 0 && isUneven(payoffs) ? [exactly, finely] : [finely, exactly];
  let found = first() ?? second();
  for (const precision of FALLBACKS) found ??= checked(inFloats(precision));
  return found;
}
