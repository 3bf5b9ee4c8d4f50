import { listNames, Problem } from '../problem.ts';
import { columnKey, type Layout } from './csv-layout.ts';
import { looseName } from './csv-strategies.ts';
import { unescapeFormula } from './csv-write.ts';
import { quote } from './text.ts';

const DRAW = /^(draw|tie)( \(.*\))?$/i;

/** Returns a function that writes a row's utility per seat: 1 for the winner and 0 for the rest, or equal shares. */
export function winnerReader(layout: Layout): (cells: string[], utilities: Float64Array) => void {
  const columns = layout.players.flatMap(({ seats }) => seats);
  const owners = layout.players.flatMap(({ seats }, p) => seats.map(() => p));
  const names = columns.map((k) => layout.names[k]);
  const exactly = new Map(names.map((name, seat) => [name, seat]));
  const loosely = new Map(names.map((name, seat) => [columnKey(name), seat]));

  const users = (cells: string[], winner: string): number[] => {
    const seats = [...columns.keys()];
    const same = seats.filter((seat) => cells[columns[seat]] === winner);
    return same.length > 0 ? same : seats.filter((seat) => looseName(cells[columns[seat]]) === looseName(winner));
  };
  const seatOf = (cells: string[], winner: string): number | 'draw' => {
    const named = exactly.get(winner) ?? loosely.get(columnKey(winner)) ?? (DRAW.test(winner) ? 'draw' : undefined);
    const using = users(cells, winner);
    if (named !== undefined && (using.length === 0 || using.includes(named as number))) return named;
    // Seats of one player with one strategy share their utility, so any of them will do.
    if (named === undefined && using.length > 0 && using.every((seat) => owners[seat] === owners[using[0]]))
      return using[0];
    const shown = quote(unescapeFormula(winner));
    if (using.length === 0) {
      throw new Problem(400, `${shown} is not a seat (${listNames(names)}), a strategy in this row, "draw" or "tie".`);
    }
    const cause =
      named === undefined ? 'the strategy of several players' : 'a strategy in this row, and also a seat or a draw';
    throw new Problem(400, `${shown} is ${cause}. Name the winner by a seat's column, unlike any strategy.`);
  };

  return (cells, utilities) => {
    const seat = seatOf(cells, cells[layout.winner].trim());
    if (seat === 'draw') utilities.fill(1 / columns.length);
    else utilities.fill(0)[seat] = 1;
  };
}
