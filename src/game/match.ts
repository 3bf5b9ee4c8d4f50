import type { ProfileSpace } from './space.ts';

/**
 * Finds each profile of `old` in `space`, whose players have those strategies and perhaps more, in any order.
 * Yields the old profile, the new one, and for each of the new one's columns the old column.
 */
export function* matchProfiles(old: ProfileSpace, space: ProfileSpace): Generator<[number, number, number[]]> {
  const renumbered = old.players.map(({ strategies }, p) => {
    const numbers = new Map(space.players[p].strategies.map((name, s) => [name, s]));
    return strategies.map((name) => numbers.get(name) as number);
  });
  const seats = new Int32Array(space.seats);
  for (let source = 0; source < old.profiles; source++) {
    const slots = old.slots(source);
    for (const slot of slots) slot.strategy = renumbered[slot.player][slot.strategy];
    slots.sort((a, b) => a.player - b.player || a.strategy - b.strategy);
    let seat = 0;
    for (const slot of slots) for (let n = 0; n < slot.seats; n++) seats[seat++] = slot.strategy;
    const columns = slots.map(({ index }) => index - old.firstIndex[source]);
    while (columns.length < old.columns(source)) columns.push(columns.length);
    yield [source, space.fromSeats(seats), columns];
  }
}
