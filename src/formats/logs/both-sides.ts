import { isLeague } from '../../game/constant-sum.ts';
import type { GameShape } from '../../game/game.ts';
import { designOf, groupKey, haveSameSamples, isSeated, sortedSeats, Tally } from '../../table/observed/tally.ts';
import type { Columns } from './columns.ts';
import type { Layout } from './layout.ts';

/**
 * A log with a column `opponent` often lists each match twice, once from each side. If every pairing has just the same
 * results both ways round, this returns the tally with each match once.
 */
export function withEachMatchOnce(game: GameShape, columns: Columns, layout: Layout, tally: Tally): Tally | undefined {
  if (!isLeague(game.players) || columns.named(layout.players[0].seats, /opp|rival|enemy|against/).length === 0) {
    return undefined;
  }
  const once = new Tally();
  let pairings = 0;
  for (const key of tally.keys()) {
    if (!isSeated(key)) return undefined;
    const seats = sortedSeats(key, game.players);
    const [inOrder, reversed] = [seats, seats.toReversed()].map((order) => groupKey(designOf(key), true, order));
    if (
      !tally.has(inOrder) ||
      !tally.has(reversed) ||
      !haveSameSamples(tally.summary(inOrder, 0), tally.summary(reversed, 0))
    )
      return undefined;
    if (key === inOrder) once.addGroup(tally, key, groupKey(designOf(key), false, seats));
    else pairings++;
  }
  return pairings > 0 ? once : undefined;
}
