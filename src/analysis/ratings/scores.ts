import { isLeague } from '../../game/constant-sum.ts';
import type { Estimate, Interval, LinearForm } from '../../game/estimate.ts';
import { alternatives } from '../alternatives.ts';
import { boundForm, narrowed } from '../linear.ts';
import { playMix } from '../support.ts';

export interface Score {
  /** The runs in which the strategy met the opponents that count. */
  samples: number;
  /** Its expected utility when every other seat draws its strategy uniformly; in a league, from the other strategies. */
  score: Interval;
  /** Its expected utility against the opponents that it met, as often as it met them. */
  observedScore: Interval;
}

/** The cells whose weighted sum is each strategy's score. */
export function scoreForms({ space }: Estimate, player: number): LinearForm[] {
  const uniform = space.players.map(({ strategies: { length } }) => new Float64Array(length).fill(1 / length));
  const count = uniform[player].length;
  const skipsMirror = isLeague(space.players) && count > 1;
  const forms = Array.from({ length: count }, (): LinearForm => ({ cells: [], coefficients: [] }));
  const { profiles, probabilities } = playMix(space, uniform, player);
  const indices = new Int32Array(count);
  profiles.forEach((profile, k) => {
    alternatives(space, profile, player, 0, indices);
    // In a league, profile j is the match of the first strategy with strategy j.
    const mirror = skipsMirror ? profile : -1;
    for (const [strategy, { cells, coefficients }] of forms.entries()) {
      if (strategy === mirror) continue;
      cells.push(indices[strategy]);
      coefficients.push(skipsMirror ? 1 / (count - 1) : probabilities[k]);
    }
  });
  return forms;
}

/** Bounds a form whose weights sum to 1. Rounding does not take it beyond its cells, and so not out of the range. */
function boundAverage(game: Estimate, form: LinearForm): Interval {
  const least = form.cells.reduce((low, cell) => Math.min(low, game.lower[cell]), Infinity);
  const most = form.cells.reduce((high, cell) => Math.max(high, game.upper[cell]), -Infinity);
  const clamp = (value: number): number => Math.min(most, Math.max(least, value));
  const { estimate, lower, upper } = boundForm(game, form);
  return { estimate: clamp(estimate), lower: clamp(lower), upper: clamp(upper) };
}

/** The scores of a player's strategies. `runs` counts the runs behind each index, and a known game has none. */
export function scoresOf(game: Estimate, player: number, runs?: (index: number) => number): Score[] {
  const weightOf = runs ?? ((index: number) => (Number.isNaN(game.estimate[index]) ? 0 : 1));
  const measured = game.scores?.player === player ? game.scores.intervals : undefined;
  return scoreForms(game, player).map((form, strategy) => {
    const byCells = boundAverage(game, form);
    // The measured estimate is kept as it is, so that the order is that of the job's answer.
    const score = measured
      ? { ...narrowed(measured[strategy], [byCells.lower, byCells.upper]), estimate: measured[strategy].estimate }
      : byCells;
    if (score.estimate < score.lower) score.lower = score.estimate;
    if (score.estimate > score.upper) score.upper = score.estimate;
    const cells = form.cells.filter((cell) => weightOf(cell) > 0);
    const weights = cells.map(weightOf);
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    const observedScore =
      total > 0 ? boundAverage(game, { cells, coefficients: weights.map((weight) => weight / total) }) : score;
    return { samples: runs ? total : 0, score, observedScore };
  });
}
