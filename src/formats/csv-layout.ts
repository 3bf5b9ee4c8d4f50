import type { Metric } from '../game/game.ts';
import { listNames, Problem } from '../problem.ts';
import type { CsvHead } from './csv-head.ts';
import { unescapeFormula } from './csv-write.ts';
import type { Group } from './options.ts';
import { quote, SAVE_AS_UTF8 } from './text.ts';

const UTILITY = '_utility';
const WINNER = 'winner';

/** A column's name as it is compared: `Row Utility` is `row_utility`. */
export function columnKey(name: string): string {
  return unescapeFormula(name.trim())
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+|(?<=.)-/g, '_');
}

export function isHeader(cells: string[]): boolean {
  const keys = cells.map(columnKey);
  return keys.filter(Boolean).length > 1 && keys.some((key) => key === WINNER || key.endsWith(UTILITY));
}

export const HEADER_HINT =
  'A header names a column for each seat, and a column <seat>_utility for each or one column winner, as in row,column,row_utility,column_utility.';

export interface LayoutOptions {
  /** Players and the columns of their seats. */
  seats?: Group[];
  /** True when `seats` lists every player of the game, in order. */
  complete: boolean;
  metrics: Metric[];
  ignore?: string[];
}

/** The meaning of a CSV's columns, by their positions. */
export interface Layout {
  names: string[];
  players: { name: string; seats: number[] }[];
  /** Per seat, by player. Absent where there is a winner instead. */
  utilities?: number[];
  winner: number;
  metrics: number[];
}

class Columns {
  readonly names: string[];
  readonly keys: string[];
  private readonly first = new Map<string, number>();
  private readonly repeated = new Set<string>();

  constructor(header: string[]) {
    this.names = header.map(unescapeFormula);
    this.keys = header.map(columnKey);
    for (const [k, key] of this.keys.entries()) {
      if (this.first.has(key)) this.repeated.add(key);
      else this.first.set(key, k);
    }
  }

  has(key: string): boolean {
    return this.first.has(key);
  }

  /** `use` says what the column is needed for. */
  find(name: string, use: string): number {
    const key = columnKey(name);
    const k = this.first.get(key);
    if (k === undefined) {
      throw new Problem(
        'invalid',
        `there is no column ${quote(name)} ${use}. The header has ${listNames(this.names)}.`,
      );
    }
    if (this.repeated.has(key)) throw new Problem('invalid', `two columns are named ${quote(name)}. Rename one.`);
    if (name.includes('\uFFFD')) throw new Problem('invalid', SAVE_AS_UTF8);
    return k;
  }
}

export function layoutOf({ header, preview }: CsvHead, options: LayoutOptions): Layout {
  const columns = new Columns(header);
  const { names, keys } = columns;
  const metrics = options.metrics.map(({ name }) => columns.find(name, 'for that metric'));
  const players = (options.seats ?? []).map(({ name, items }) => ({
    name,
    seats: items.map((item) => columns.find(item, `for a seat of ${quote(name)}`)),
  }));
  const named = players.flatMap(({ seats }) => seats);
  const taken = new Set<number>();
  const twice = [...named, ...metrics].find((k) => taken.size === taken.add(k).size);
  if (twice !== undefined) throw new Problem('invalid', `seats and metrics name column ${quote(names[twice])} twice.`);
  const ignored = new Set(options.ignore?.map(columnKey)).add('');
  const free = [...keys.keys()].filter((k) => !taken.has(k) && !ignored.has(keys[k]));

  const paid = free.filter((k) => keys[k].endsWith(UTILITY));
  const winner = paid.length > 0 ? -1 : columns.find(WINNER, `and none that ends in ${UTILITY}`);
  let found: number[] = [];
  if (winner < 0) found = paid.flatMap((k) => seatPaidBy(columns, k, ignored)).filter((k) => !taken.has(k));
  else if (named.length === 0) found = contestants(columns, free, winner, preview);
  if (options.complete && found.length > 0) {
    throw new Problem(
      'invalid',
      `column ${quote(names[found[0]])} is no seat of this game. Add ignore=${names[found[0]]}.`,
    );
  }
  if (named.length === 0 && found.length < 2) {
    const [only = 'agent'] = found.map((k) => names[k]);
    throw new Problem(
      'invalid',
      `fewer than two seats are among ${listNames(names)}. ${HEADER_HINT} For one player, add seats=${only}:${only}.`,
    );
  }
  for (const k of new Set(found)) players.push({ name: names[k], seats: [columns.find(names[k], 'for a seat')] });
  if (!options.complete) players.sort((a, b) => Math.min(...a.seats) - Math.min(...b.seats));
  if (winner >= 0) return { names, players, winner, metrics };
  const utilities = players.flatMap(({ seats }) => seats.map((k) => columns.find(names[k] + UTILITY, 'for that seat')));
  return { names, players, utilities, winner, metrics };
}

/** The seat whose utility is in column `k`. A stray utility is refused, as its seat may be misspelt. */
function seatPaidBy(columns: Columns, k: number, ignored: Set<string>): number | [] {
  const key = columns.keys[k].slice(0, -UTILITY.length);
  if (ignored.has(key)) return [];
  if (columns.has(key)) return columns.find(key, 'for a seat');
  const name = columns.names[k];
  throw new Problem(
    'invalid',
    `column ${quote(name)} has no column ${quote(key)} of strategies. Add it, or add ignore=${name}.`,
  );
}

/** The seats of a file with a winner: the two other columns, or all the others if the winner names each. */
function contestants({ names, keys }: Columns, free: number[], winner: number, preview: string[][]): number[] {
  const others = free.filter((k) => k !== winner);
  if (others.length <= 2) return others;
  const winners = new Set(preview.map((cells) => columnKey(cells[winner] ?? '')));
  const unsure = others.filter((k) => !winners.has(keys[k])).map((k) => names[k]);
  if (unsure.length === 0) return others;
  throw new Problem(
    'invalid',
    `it is not clear whether ${listNames(unsure)} are seats. List the other columns, as in ignore=${unsure[0]}, or the seats, as in seats=deck:first,second or seats=home:home;away:away.`,
  );
}
