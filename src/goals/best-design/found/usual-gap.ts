import jStat from 'jstat';
import type { Drawn } from '../../../certify/proposer.ts';
import { type GameShape, rangeWidth } from '../../../game/game.ts';

/**
 * The usual gap between two utilities of one seat. A regret bound above it says nothing of a play: a loss too rare for
 * the search to have met could outweigh all that it saw. So it is what a certificate must prove if no tolerance is given.
 * It is a median, which neither a loose range nor a rare loss widens.
 */

/** A gap below this share of the range is rounding. */
const ROUNDING = 1e-6;

/** From the runs of one round, each set against one half a round away. It is 0 if no utility varies. */
export function usualGapIn(game: GameShape, draws: Drawn[]): number {
  const runs = draws.flatMap(({ values }) => values);
  const half = runs.length >> 1;
  const seats = Array.from(draws[0].profiles[0], (_, seat) => seat);
  const gaps = runs
    .slice(0, half)
    .flatMap((run, k) => seats.map((seat) => Math.abs(run[seat] - runs[half + k][seat])))
    .filter((gap) => gap > ROUNDING * rangeWidth(game));
  return gaps.length > 0 ? jStat.median(gaps) : 0;
}
