import { listNames, Problem } from '../problem.ts';
import { columnKey, type Layout } from './csv-layout.ts';
import { looseName, MOST_SPELLINGS, type StrategyNames } from './csv-strategies.ts';
import { unescapeFormula } from './csv-write.ts';
import { quote } from './text.ts';

const DRAW = /^(draw|tie)( \(.*\))?$/i;

interface Spelling {
  name: string;
  loose: string;
  /** What it means if it is not a strategy. */
  outcome?: number | 'draw';
}

/** Reads a winner column, which names a seat, the strategy of one, or a draw. */
export class WinnerReader {
  private readonly seats: string[];
  /** The strategies of each seat's player. */
  private readonly owners: StrategyNames[];
  private readonly spellings = new Map<string, Spelling>();

  constructor({ players, names }: Layout, strategies: StrategyNames[]) {
    this.seats = players.flatMap(({ seats }) => seats.map((k) => names[k]));
    this.owners = players.flatMap(({ seats }, p) => seats.map(() => strategies[p]));
  }

  /** Writes the utility of each seat, given its strategy: 1 for the winner and 0 for the rest, or equal shares. */
  read(cell: string, strategies: number[], utilities: Float64Array): void {
    const seat = this.seatOf(this.spellings.get(cell) ?? this.spell(cell), strategies);
    if (seat === 'draw') utilities.fill(1 / utilities.length);
    else utilities.fill(0)[seat] = 1;
  }

  private spell(cell: string): Spelling {
    const name = unescapeFormula(cell.trim());
    const key = columnKey(name);
    const seat = this.seats.findIndex((column) => columnKey(column) === key);
    const spelling: Spelling = {
      name,
      loose: looseName(name),
      outcome: seat >= 0 ? seat : DRAW.test(name) ? 'draw' : undefined,
    };
    if (this.spellings.size < MOST_SPELLINGS && cell.length < 1000) this.spellings.set(cell, spelling);
    return spelling;
  }

  private seatOf({ name, loose, outcome }: Spelling, strategies: number[]): number | 'draw' {
    const { owners } = this;
    const users: number[] = [];
    for (let seat = 0; seat < owners.length; seat++) {
      if (owners[seat].find(name, loose) === strategies[seat]) users.push(seat);
    }
    if (outcome !== undefined && (users.length === 0 || users.includes(outcome as number))) return outcome;
    if (users.length === 0) {
      const seats = listNames(this.seats);
      throw new Problem('invalid', `${quote(name)} is not a seat (${seats}), a strategy in this row, "draw" or "tie".`);
    }
    // Seats of one player with one strategy share their utility, so any of them will do.
    if (outcome === undefined && users.every((seat) => owners[seat] === owners[users[0]])) return users[0];
    const cause = outcome === undefined ? 'the strategy of several players' : 'both a strategy and a seat or a draw';
    throw new Problem(
      'invalid',
      `${quote(name)} is ${cause}. Name the winner by a seat's column, unlike any strategy.`,
    );
  }
}
