import { unescapeFormula } from '../csv-write.ts';
import { DECIMAL } from '../text.ts';
import { type Columns, columnKey, wordsOf } from './columns.ts';
import { looseName } from './strategy-names.ts';

/** What a result says, unless it is the winner's name: which seat won, or what share of the win the first seat got. */
export type Verdict = { seat: number } | { share: number } | 'draw' | 'unfinished' | 'blank';

const DRAW =
  /^(draw|drawn|drew|tie|tied|both ?_?(bad|good)|equal|stalemate|d|t|x|=|1[/⁄]2( ?[-–:] ?1[/⁄]2)?)([ _]\(?[\w ]*\)?)?$/;
const UNFINISHED =
  /^(\*|\?|-+|–|unfinished|aborted|abandoned|cancell?ed|postponed|ongoing|in.progress|pending|scheduled|unplayed|not.played|no.result|no.contest|void)$/;
const BLANK = /^(|na|n\/a|#n\/a|nan|null|none)$/;
const WON = /^(w|win|won|victory|true|yes)$/;
const LOST = /^(l|loss|lose|lost|defeat|false|no)$/;
const SCORE = /^(\d+(?:\.\d+)?) ?[-–—:] ?(\d+(?:\.\d+)?)$/;
const WINS_SUFFIX = /[ _](wins?|won|(is[ _])?better)$/;

/** Names for the first and the second of two seats, whatever their columns are called. */
const POSITIONS = [
  ['first', 'left', 'a'],
  ['second', 'right', 'b'],
];

/** Further names for the two sides of a pair of columns, by the word for its first. */
const SIDE_NAMES = new Map([
  ...['home', 'host', 'h'].map((word): [string, string[][]] => [
    word,
    [
      ['h', 'home'],
      ['a', 'v', 'away', 'visitor'],
    ],
  ]),
  ['white', [['w'], ['b']]],
  ['left', [['l'], ['r']]],
  ['red', [['r'], ['b']]],
]);

export function isDraw(cell: string): boolean {
  return DRAW.test(looseName(cell));
}

/** The first side's lead in a score such as 3-1 or [3, 1]. NaN for any other cell. */
export function leadIn(cell: string): number {
  const [, own, other] = SCORE.exec(looseName(cell).replace(/^[[(](.+), ?(.+)[\])]$/, '$1-$2')) ?? [];
  return Number(own) - Number(other);
}

export function isScore(cell: string): boolean {
  return !Number.isNaN(leadIn(cell));
}

/** Whether a cell says that there is no result, or no score. */
export function isMissing(cell: string): boolean {
  const loose = looseName(cell);
  return BLANK.test(loose) || UNFINISHED.test(loose);
}

/** Tells what the cells of a result column mean. */
export class Verdicts {
  /** Spellings that name a seat by its column or its side, as `columnKey` has them. */
  private readonly seatNames = new Map<string, number>();
  private readonly codes = new Map<string, Verdict>();
  /** Of two seats, the one that results speak of first: White in 1-0, whatever the order of the seats. */
  private readonly first?: number;
  /** Whether a score such as 3-1 is in the order of the seats, as the columns' names leave that open. */
  private readonly scoresFollowSeats: boolean;
  /** Whether a word such as "win" or "true" speaks of the first seat. */
  private readonly speaksOfFirst: boolean;
  /** What a number is: the first seat's share of the win, or the mark of the winning seat. */
  private readonly numbers?: 'share' | 'percent' | 'sign' | 'one to two';

  constructor(columns: Columns, result: number, seats: readonly number[], codes: readonly string[] = []) {
    const [pair] = seats.length === 2 ? columns.pairs(seats) : [];
    if (seats.length === 2) {
      this.first = seats.indexOf(columns.firstSide(seats));
      const inOrder = [this.first, 1 - this.first];
      for (const [side, seat] of inOrder.entries()) for (const name of POSITIONS[side]) this.seatNames.set(name, seat);
      // Beside a D and no B, an A may be the away side.
      if (columns.values(result).has('d') && !columns.values(result).has('b')) this.seatNames.delete('a');
      for (const [side, word] of pair?.sides.entries() ?? []) this.nameSide(word, inOrder[side]);
      // Beside a W, an L is a loss and not the left seat.
      const initials =
        pair?.sides[0] === 'left' && columns.values(result).has('w') ? [] : SIDE_NAMES.get(pair?.sides[0]);
      for (const [side, names] of initials?.entries() ?? [])
        for (const name of names) this.seatNames.set(name, inOrder[side]);
    }
    for (const [seat, k] of seats.entries()) this.seatNames.set(columns.keys[k], seat);
    const meanings: Verdict[] = [{ seat: 0 }, { seat: 1 }, 'draw'];
    for (const [k, code] of codes.entries()) this.codes.set(codeKey(code), meanings[k]);

    this.scoresFollowSeats = columns.listsAwayFirst(seats);
    const words = columns.words[result];
    const side = pair?.sides.findIndex((word) => words.includes(word) && word !== 'winner') ?? -1;
    // A column such as `b_won` speaks of the second seat.
    if (side === 1 && this.first !== undefined) this.first = 1 - this.first;
    const seen = [...columns.values(result)].map(numberOf).filter((value) => !Number.isNaN(value));
    const namesSeat = words.some((word) => /^(winner|victor|label|vote|choice|preference)$/.test(word));
    // Under `black,white`, a "win" or a 1 may be either's. Under `player_0,player_1`, a 1 may be the second's number.
    const isTurned = /^(white|home)$/.test(pair?.sides[0]) && pair.columns[1] < pair.columns[0];
    const isNumbered = pair?.sides[0] === '0' && seen.length > 0 && seen.every(Number.isInteger);
    const mayBeEither = side < 0 && !namesSeat && (isNumbered || (isTurned && seen.length <= 3));
    this.speaksOfFirst = side >= 0 || !(namesSeat || mayBeEither);
    this.numbers = this.meaningOfNumbers(seen, words, pair?.sides[0] === '1' || columns.values(result).has('x'));
    // A number is the name of the seat `player_1` or `player_0` only if it means nothing else, and every number names one.
    if (this.numbers || mayBeEither || seen.some((value) => !this.seatNames.has(String(value))))
      for (const mark of ['0', '1', '2']) this.seatNames.delete(mark);
  }

  private nameSide(word: string, seat: number): void {
    if (word === '') return;
    for (const name of [
      word,
      `p${word}`,
      `player${word}`,
      `player_${word}`,
      `model_${word}`,
      `team_${word}`,
      `${word}_team`,
    ]) {
      this.seatNames.set(name, seat);
    }
  }

  /** `countsFromOne` says that 1 and 2 stand for the seats, as their columns do or as in 1, X, 2. */
  private meaningOfNumbers(seen: number[], words: string[], countsFromOne: boolean): Verdicts['numbers'] {
    const all = (...allowed: number[]): boolean => seen.every((value) => allowed.includes(value));
    const isRate = words.some((word) => /^(rate|winrate|pct|percent|percentage)$/.test(word));
    if (isRate) return seen.some((value) => value > 1) ? 'percent' : 'share';
    // Under `score` or `points`, a 2 is more likely two points than the second seat.
    const isPoints = words.some((word) => /^(score|points)$/.test(word));
    if (seen.some((value) => value > 1)) {
      return countsFromOne && !isPoints && seen.every((value) => value >= 1 && value <= 2) ? 'one to two' : undefined;
    }
    if (seen.includes(-1)) return all(-1, 0, 1) && this.speaksOfFirst ? 'sign' : undefined;
    return this.speaksOfFirst ? 'share' : undefined;
  }

  /** Whether the cell is so plainly a seat or a draw that a strategy of that name makes it ambiguous. */
  isOutright(cell: string, seatKeys: readonly string[]): boolean {
    return seatKeys.includes(columnKey(cell)) || /^(draw|tie)$/i.test(cell.trim());
  }

  /** The meaning that the option `codes` gives a cell. */
  coded(cell: string): Verdict | undefined {
    return this.codes.get(codeKey(cell));
  }

  of(cell: string): Verdict | undefined {
    const loose = looseName(unescapeFormula(cell.trim()));
    const key = columnKey(loose.replace(WINS_SUFFIX, ''));
    const seat = this.seatNames.get(key) ?? this.seatNames.get(wordsOf(key).join('_'));
    if (this.codes.size > 0 && !Number.isNaN(numberOf(loose))) return this.coded(loose);
    if (seat !== undefined && Number.isNaN(numberOf(loose))) return { seat };
    if (BLANK.test(loose)) return 'blank';
    if (UNFINISHED.test(loose)) return 'unfinished';
    if (DRAW.test(loose)) return 'draw';
    if (this.first === undefined) return undefined;
    const share = this.firstShare(loose);
    if (share === undefined) return this.markedSeat(numberOf(loose));
    const first = this.scoresFollowSeats && isScore(loose) ? 0 : this.first;
    return { share: first === 0 ? share : 1 - share };
  }

  /** A number that is a seat's own mark, as 1 is of `player_1`. */
  private markedSeat(mark: number): Verdict | undefined {
    const seat = this.seatNames.get(String(mark));
    return seat === undefined ? undefined : { seat };
  }

  private firstShare(loose: string): number | undefined {
    if (isScore(loose)) return (Math.sign(leadIn(loose)) + 1) / 2;
    if (this.speaksOfFirst && WON.test(loose)) return 1;
    if (this.speaksOfFirst && LOST.test(loose)) return 0;
    const value = numberOf(loose);
    if (this.numbers === 'one to two') return value >= 1 && value <= 2 ? 2 - value : undefined;
    if (this.numbers === 'sign') return [0, 0.5, 1][value + 1];
    const share = loose.endsWith('%') || this.numbers === 'percent' ? value / 100 : value;
    return this.numbers && share >= 0 && share <= 1 ? share : undefined;
  }
}

function numberOf(loose: string): number {
  const text = loose.replace(',', '.').replace('−', '-').replace(/ ?%$/, '');
  return DECIMAL.test(text) ? Number(text) : NaN;
}

/** `1.0` is the code `1`. */
function codeKey(cell: string): string {
  const loose = looseName(cell);
  return Number.isNaN(numberOf(loose)) ? loose : String(numberOf(loose));
}
