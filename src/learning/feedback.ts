import type { ProbeRound } from '../certify/probes.ts';
import type { Mix } from '../game/mix.ts';
import type { Feedback } from './trainer.ts';

/**
 * What the first `draws` draws taught, in a round that drew from `mix` and tried every strategy. `noise` is the mean
 * square of one draw's gain among the strategies in play, whose gains average 0.
 */
export function feedbackOf(round: ProbeRound, draws: number, mix: Mix): Feedback & { noise: number } {
  let variance = 0;
  let noise = 0;
  const gains = mix.map((weights, p) => {
    const means = new Float64Array(weights.length);
    const squares = new Float64Array(weights.length);
    for (let draw = 0; draw < draws; draw++) {
      let baseline = 0;
      for (let s = 0; s < weights.length; s++) baseline += weights[s] * round.earned(draw, p, s);
      for (let s = 0; s < weights.length; s++) {
        const gain = round.earned(draw, p, s) - baseline;
        means[s] += gain / draws;
        squares[s] += (gain * gain) / draws;
      }
    }
    for (let s = 0; s < weights.length; s++) {
      variance = Math.max(variance, squares[s] - means[s] ** 2);
      noise += (weights[s] * squares[s]) / mix.length;
    }
    return means;
  });
  return { draws, gains, variance, noise };
}
