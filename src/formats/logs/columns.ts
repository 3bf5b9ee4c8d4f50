import { listNames } from '../../problem.ts';
import { unescapeFormula } from '../csv-write.ts';
import { OptionProblem } from '../option-problem.ts';
import { DECIMAL, located, notUtf8, quote } from '../text.ts';
import type { Log } from './log.ts';
import { looseName } from './strategy-names.ts';

/** A column's name as it is compared: `Row Utility` is `row_utility`. */
export function columnKey(name: string): string {
  return unescapeFormula(name.trim())
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+|(?<=.)-/g, '_');
}

/** The columns of football-data.co.uk, which many football logs copy. */
const ABBREVIATIONS = new Map([
  ['fthg', 'home goals'],
  ['ftag', 'away goals'],
  ['hg', 'home goals'],
  ['ag', 'away goals'],
  ['ftr', 'result'],
  ['gf', 'goals for'],
  ['ga', 'goals against'],
]);

/** The words of a name, in lower case: `HomeTeam`, `home_team` and `home.team` have the same two, and `p1` has two. */
export function wordsOf(name: string): string[] {
  const spaced = (ABBREVIATIONS.get(name.toLowerCase()) ?? name.slice(0, 200))
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/\b(home|away|white|black)(?=team|score|goal|player|name)/g, '$& ')
    .replace(/\b(team|player|model|score|game|match|race)(?=(a|b|id|name)\b)/g, '$& ');
  return spaced.match(/\p{L}+|\d+/gu) ?? [];
}

/** The words by which two columns' names tell the first side from the second. */
const SIDES = [
  ['a', 'b'],
  ['1', '2'],
  ['0', '1'],
  ['one', 'two'],
  ['first', 'second'],
  ['home', 'away'],
  ['home', 'visitor'],
  ['home', 'visiting'],
  ['home', 'road'],
  ['home', 'guest'],
  ['host', 'guest'],
  ['h', 'a'],
  ['white', 'black'],
  ['left', 'right'],
  ['red', 'blue'],
  ['x', 'y'],
  ['i', 'j'],
  ['row', 'column'],
  ['for', 'against'],
  ['winner', 'loser'],
  ['winners', 'losers'],
  ['winning', 'losing'],
  ['', 'opponent'],
  ['', 'opp'],
  ['player', 'opponent'],
  ['team', 'opponent'],
  ['my', 'opponent'],
  ['my', 'opp'],
  ['my', 'their'],
  ['our', 'their'],
];

/** A column that names the other side of a row that is written from one side's point of view. */
export const OTHER_SIDE =
  /(^| )(opp|oppo|opponents?|opposing|opposition|rival|enemy|villain|against|versus|vs|their)( |$)/;

/** Two columns that say the same of each side, such as `home_score` and `away_score`. */
export interface ColumnPair {
  columns: [first: number, second: number];
  /** The word that marks each side. */
  sides: string[];
  /** The words that they share. */
  stem: string[];
}

/** A log's columns, by their positions. */
export class Columns {
  readonly names: string[];
  readonly keys: string[];
  readonly words: string[][];
  readonly preview: string[][];
  private readonly first = new Map<string, number>();
  private readonly repeated = new Set<string>();
  private readonly valueSets = new Map<number, Set<string>>();

  constructor({ header, preview }: Pick<Log, 'header' | 'preview'>) {
    this.names = header.map(unescapeFormula);
    this.keys = header.map(columnKey);
    this.words = this.names.map(wordsOf);
    this.preview = preview;
    for (const [k, key] of this.keys.entries()) {
      if (this.first.has(key)) this.repeated.add(key);
      else this.first.set(key, k);
    }
  }

  has(name: string): boolean {
    return this.first.has(columnKey(name));
  }

  /** The column that `option` names. `use` says what it is needed for. */
  find(name: string, option: string, use: string): number {
    const key = columnKey(name);
    const k = this.first.get(key);
    if (k === undefined) throw new OptionProblem(option, `There is no column ${quote(name)} ${use}.`, this.listed());
    if (this.repeated.has(key)) throw new OptionProblem(option, `Two columns are named ${quote(name)}. Rename one.`);
    if (name.includes('\uFFFD')) throw located(notUtf8(), 'In the header');
    return k;
  }

  /** The columns that have a name, other than these. */
  apartFrom(names: readonly (string | undefined)[]): number[] {
    const keys = new Set(names.map((name) => columnKey(name ?? ''))).add('');
    return [...this.keys.keys()].filter((k) => !keys.has(this.keys[k]));
  }

  namesOf(columns: readonly number[]): string[] {
    return columns.map((k) => this.names[k]);
  }

  /** A sentence for a message. */
  listed(): string {
    return `The columns are ${listNames(this.names.filter(Boolean), 40)}.`;
  }

  /** Those of `among` whose words, joined by spaces, match. */
  named(among: readonly number[], pattern: RegExp): number[] {
    return among.filter((k) => pattern.test(this.words[k].join(' ')));
  }

  /** The different values in a column's first rows, in lower case, without the empty one. */
  values(k: number): Set<string> {
    let values = this.valueSets.get(k);
    if (!values) {
      values = new Set([...new Set(this.preview.map((cells) => cells[k].slice(0, 600)))].map(looseName));
      values.delete('');
      this.valueSets.set(k, values);
    }
    return values;
  }

  holdsText(k: number): boolean {
    return [...this.values(k)].some((value) => !DECIMAL.test(value.replace(',', '.')));
  }

  /** Whether some name occurs in both columns. */
  shareNames([a, b]: readonly number[]): boolean {
    return [...this.values(a)].some((value) => this.values(b).has(value));
  }

  /** Of two seats, the one that a result speaks of: White, the home team, the one that is no opponent, or the left one. */
  firstSide(seats: readonly number[]): number {
    const opponents = this.named(seats, OTHER_SIDE);
    if (opponents.length === 1) return seats.find((k) => k !== opponents[0]) as number;
    return this.pairs(seats)[0]?.columns[0] ?? Math.min(...seats);
  }

  /** Whether the away team is left of the home team. A score such as 3-1 may then begin with either. */
  listsAwayFirst(seats: readonly number[]): boolean {
    const [pair] = seats.length === 2 ? this.pairs(seats) : [];
    return pair?.sides[0] === 'home' && pair.columns[1] < pair.columns[0];
  }

  /** Whether every one of these columns has its own name among its values, as when a row of data is taken for a header. */
  holdOwnNames(among: readonly number[]): boolean {
    return among.every((k) => this.values(k).has(looseName(this.names[k])));
  }

  /** The pairs of columns whose names differ only in their side. */
  pairs(among: readonly number[]): ColumnPair[] {
    const byWords = new Map(among.map((k) => [this.words[k].join(' '), k]));
    const pairs = new Map<string, ColumnPair>();
    for (const second of among) {
      const words = this.words[second];
      for (const sides of SIDES) {
        const at = words.lastIndexOf(sides[1]);
        const first = at < 0 ? undefined : byWords.get(words.with(at, sides[0]).filter(Boolean).join(' '));
        if (first === undefined) continue;
        pairs.set(`${first} ${second}`, { columns: [first, second], sides, stem: words.toSpliced(at, 1) });
      }
    }
    return [...pairs.values()];
  }
}
