import type { Distribution } from '../game/distribution.ts';
import type { Estimate, Interval } from '../game/estimate.ts';
import { addCell, exactly } from './linear.ts';

/** What the API lists beside a mix or a distribution: one seat's utility per player, and any metrics by name. */
export interface Outcome {
  utilities: Interval[];
  metrics?: Record<string, Interval>;
}

/** For a mix, pass `playMix(space, mix)`. */
export function expectedOutcome(game: Estimate, { profiles, probabilities }: Distribution): Outcome {
  const { space } = game;
  const utilities = space.players.map(() => exactly(0));
  const metrics = space.metrics.map(() => exactly(0));
  for (let at = 0; at < profiles.length; at++) {
    const profile = profiles[at];
    for (let p = 0, index = space.firstIndex[profile]; p < utilities.length; p++) {
      const { start, seats, count } = space.lineups[p];
      const k = space.lineup(profile, p);
      for (let e = start[k]; e < start[k + 1]; e++) {
        addCell(utilities[p], game, index++, probabilities[at] * (seats[e] / count) || Number.MIN_VALUE);
      }
    }
    for (let m = 0; m < metrics.length; m++) addCell(metrics[m], game, space.metricCell(profile, m), probabilities[at]);
  }
  if (metrics.length === 0) return { utilities };
  return { utilities, metrics: Object.fromEntries(space.metrics.map(({ name }, m) => [name, metrics[m]])) };
}
