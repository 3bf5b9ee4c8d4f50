import type { Estimate, Interval } from '../game/estimate.ts';
import { extremum } from './extrema.ts';
import { difference, exactly } from './linear.ts';
import { anchoredWelfare } from './paired-welfare.ts';
import { type PureEquilibrium, pureEquilibria } from './pure.ts';
import { type Extreme, type ProfileValues, type Welfare, welfareValues } from './welfare.ts';

/**
 * The welfare of the best or the worst pure equilibrium, given that there is one. It is no further out than any profile
 * that may be an equilibrium, and at least as far as any that must be.
 */
function equilibriumWelfare(
  values: ProfileValues,
  candidates: PureEquilibrium[],
  tolerance: number,
  extreme: Extreme,
): Interval {
  if (candidates.length === 0) return exactly(NaN);
  const [outer, inner, opposite] =
    extreme === 'max' ? (['upper', 'lower', 'min'] as const) : (['lower', 'upper', 'max'] as const);
  function over(some: PureEquilibrium[], field: keyof Interval, pick: Extreme): number {
    return some.length === 0
      ? NaN
      : some.map(({ profile }) => values[field][profile]).reduce((a, b) => Math[pick](a, b));
  }
  const certain = candidates.filter(({ regret }) => regret.upper <= tolerance);
  const estimated = candidates.filter(({ regret }) => regret.estimate <= tolerance);
  const welfare = exactly(NaN);
  if (!candidates.some(({ regret }) => Number.isNaN(regret.estimate))) {
    welfare.estimate = over(estimated, 'estimate', extreme);
  }
  welfare[outer] = over(candidates, outer, extreme);
  welfare[inner] = certain.length > 0 ? over(certain, inner, extreme) : over(candidates, inner, opposite);
  return welfare;
}

/** The optimum over an equilibrium's welfare, given that this is positive. */
function ratio(optimum: Interval, welfare: Interval): Interval {
  if (!(welfare.upper > 0)) return exactly(NaN);
  return {
    estimate: welfare.estimate > 0 ? optimum.estimate / welfare.estimate : NaN,
    lower: optimum.lower > welfare.upper ? optimum.lower / welfare.upper : 1,
    upper: welfare.lower > 0 ? optimum.upper / welfare.lower : Infinity,
  };
}

function gap(optimum: Interval, welfare: Interval): Interval {
  const loss = difference(optimum, welfare);
  return { ...loss, lower: Math.max(0, loss.lower) };
}

export interface Anarchy {
  optimum: Interval;
  worstEquilibrium: Interval;
  bestEquilibrium: Interval;
  priceOfAnarchy: Interval;
  priceOfStability: Interval;
  anarchyGap: Interval;
  stabilityGap: Interval;
  possibleEquilibria: number;
  certainEquilibria: number;
}

/** What is lost at the worst and the best of the profiles whose regret is at most `tolerance`. */
export function anarchyOf(game: Estimate, welfare: Welfare, tolerance: number): Anarchy {
  const { values } = anchoredWelfare(game, welfare, 'max');
  const candidates = pureEquilibria(game, tolerance);
  const optimum = extremum(values, 'max').value;
  const lowest = game.space.plain ? values : welfareValues(game, welfare, 'min');
  const worst = equilibriumWelfare(lowest, candidates, tolerance, 'min');
  const best = equilibriumWelfare(values, candidates, tolerance, 'max');
  return {
    optimum,
    worstEquilibrium: worst,
    bestEquilibrium: best,
    priceOfAnarchy: ratio(optimum, worst),
    priceOfStability: ratio(optimum, best),
    anarchyGap: gap(optimum, worst),
    stabilityGap: gap(optimum, best),
    possibleEquilibria: candidates.length,
    certainEquilibria: candidates.filter(({ regret }) => regret.upper <= tolerance).length,
  };
}
