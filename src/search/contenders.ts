import type { ContendingStrategy } from '../certify/contenders.ts';
import { type GameShape, seatCount } from '../game/game.ts';
import { type MeasuredDeviation, MoverDeviations } from './deviations.ts';
import type { ProfileSamples } from './profile-samples.ts';

/** A rival's weight, against the choice's 1, falls with the standard errors that it trails by, but not below this. */
const LEAST_WEIGHT = 0.02;
const MOST_CONTENDERS = 12;

/** Whether several candidates can be certified from the same draws. See `certify/contenders.ts`. */
export function mayContend({ players, metrics }: GameShape): boolean {
  return seatCount(players) === 1 && metrics.length === 0;
}

/** The `chosen` strategy, and the rivals whose `deviations` from it are likeliest to turn out to gain. */
export function contendersOf(
  game: GameShape,
  samples: ProfileSamples,
  chosen: number,
  deviations: MeasuredDeviation[],
): ContendingStrategy[] {
  const rivals = deviations
    .map(({ strategy, mean, error }) => ({ strategy, weight: Math.exp(-((Math.min(0, mean) / error) ** 2) / 2) || 0 }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ strategy, weight }) => ({ strategy, weight: Math.max(LEAST_WEIGHT, weight) }));
  const field = [{ strategy: chosen, weight: 1 }, ...rivals].slice(0, MOST_CONTENDERS);
  const total = field.reduce((sum, { weight }) => sum + weight, 0);
  return field.map(({ strategy, weight }) => {
    const from = new MoverDeviations(
      game.players,
      [{ player: 0, count: 1, strategies: [strategy], weights: [1] }],
      0,
      samples,
    );
    const guesses = game.players[0].strategies.map((_, s) => {
      const { mean, variance, draws } = from.measure(s, 0, from.playedGroups()) as MeasuredDeviation;
      // The stakes matter only if this contender is nearly the best, so that no other gains.
      return { mean: Math.min(0, mean), variance, draws };
    });
    return { strategy, share: weight / total, guesses };
  });
}
