import type { ProbeRound } from '../certify/probes.ts';
import type { Mix } from '../game/mix.ts';
import type { Feedback } from './trainer.ts';

/**
 * What the first `draws` draws taught, in a round that drew from `mix` and tried every strategy. `noise` is the
 * median variance of one draw's gain; NaN for a single draw.
 */
export function feedbackOf(round: ProbeRound, draws: number, mix: Mix): Feedback & { noise: number } {
  const variances: number[] = [];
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
    for (let s = 0; s < weights.length; s++) variances.push(Math.max(0, squares[s] - means[s] ** 2));
    return means;
  });
  const sorted = Float64Array.from(variances).sort();
  const noise = (sorted[sorted.length >> 1] * draws) / (draws - 1);
  return { draws, gains, variance: sorted[sorted.length - 1], noise };
}
