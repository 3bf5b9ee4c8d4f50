import type { Range } from '../../game/game.ts';
import { listNames, Problem } from '../../problem.ts';
import { unescapeFormula } from '../csv-write.ts';
import { MAX_COUNT } from '../limits.ts';
import { type Answer, choicesOf, OptionProblem, question } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { DECIMAL, located, quote } from '../text.ts';
import type { Columns } from './columns.ts';
import { pairShare } from './find-results.ts';
import type { Layout } from './layout.ts';
import type { NumberReader } from './numbers.ts';
import { looseName, MOST_SPELLINGS, type StrategyNames } from './strategy-names.ts';
import { isDraw, isMissing, leadIn, type Verdict, Verdicts } from './verdicts.ts';

/** Takes `count` matches with these utilities, one per seat. With `isMean`, they are only the matches' means. */
export type MatchTaker = (utilities: Float64Array, count: number, isMean: boolean) => void;

/** Reads the results of one log's rows. */
export interface ResultReader {
  /** Whether the row is a game that has no result, and so does not count. */
  isUnfinished(cells: string[]): boolean;
  /** `strategies` has the number of each seat's strategy. */
  read(cells: string[], strategies: readonly number[], line: number, take: MatchTaker): void;
  /** Refuses a file whose results turn out to be ambiguous. */
  finish?(): void;
}

export interface ResultContext {
  columns: Columns;
  layout: Layout;
  settings: LogSettings;
  range?: Range;
  numbers: NumberReader;
  /** The strategies of each seat's player. */
  owners: StrategyNames[];
}

const WIN = Float64Array.of(1, 0);
const LOSS = Float64Array.of(0, 1);
const DRAW = Float64Array.of(0.5, 0.5);

export function resultReader(context: ResultContext): ResultReader {
  const { kind } = context.layout.result;
  if (kind === 'result') return new ResultColumnReader(context);
  return { utilities, scores, totals, 'wins-of': totals, pairs: gamePairs, 'winner-loser': winnerAndLoser }[kind](
    context,
  );
}

/** Reads one cell, and says in which column a Problem arose. */
export function inColumn<T>(columns: Columns, k: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw located(error, `column ${quote(columns.names[k])}`);
  }
}

/** A number of matches. It is whole, so a mark before three digits separates thousands: 1,250 and 1.250 are 1250. */
export function readCount(cell: string): number {
  const text = cell.trim().toLowerCase();
  if (text === 'true' || text === 'false') return Number(text === 'true');
  const isGrouped = /^[1-9]\d{0,2}([,.\s'’]\d{3})+$/.test(text);
  const plain = isGrouped ? text.replace(/\D/g, '') : text.replace(',', '.');
  const count = DECIMAL.test(plain) ? Number(plain) : NaN;
  if (Number.isInteger(count) && count >= 0 && count <= MAX_COUNT) return count;
  throw new Problem('invalid', `${quote(cell)} is not a whole number of matches, from 0 to ${MAX_COUNT}.`);
}

/** `test`, which remembers its answers for the short cells that recur. */
function remembering<T>(test: (cell: string) => T): (cell: string) => T {
  const answers = new Map<string, T>();
  return (cell) => {
    const known = answers.get(cell);
    if (known !== undefined) return known;
    const answer = test(cell);
    // A copy, since a slice would keep its whole chunk of the file alive.
    if (answers.size < MOST_SPELLINGS && cell.length < 1000) answers.set(structuredClone(cell), answer);
    return answer;
  };
}

function utilities({ columns, layout, range, numbers }: ResultContext): ResultReader {
  const paid: number[] = layout.result.columns;
  const values = new Float64Array(paid.length);
  return {
    isUnfinished: () => false,
    read(cells, _strategies, line, take) {
      for (let seat = 0; seat < paid.length; seat++) {
        values[seat] = inColumn(columns, paid[seat], () => numbers.read(cells[paid[seat]], range, line));
      }
      take(values, 1, true);
    },
  };
}

function scores({ columns, layout, numbers }: ResultContext): ResultReader {
  const [first, second]: number[] = layout.result.columns;
  const lacks = remembering(isMissing);
  return {
    isUnfinished: (cells) => lacks(cells[first]) && lacks(cells[second]),
    read(cells, _strategies, line, take) {
      const score = (k: number): number => inColumn(columns, k, () => numbers.read(cells[k], undefined, line));
      const lead = score(first) - score(second);
      take(lead > 0 ? WIN : lead < 0 ? LOSS : DRAW, 1, false);
    },
  };
}

function totals({ columns, layout, settings }: ResultContext): ResultReader {
  const counted: number[] = layout.result.columns;
  const countOf = remembering((cell) => (isMissing(cell) ? 0 : readCount(cell)));
  const lacks = remembering(isMissing);
  const isOneHot =
    counted.length === 2 &&
    counted.every((k) => [...columns.values(k)].every((value) => /^([01]|true|false)$/.test(value)));
  const { played } = layout;
  const countsOf = (cells: string[]): number[] => counted.map((k) => inColumn(columns, k, () => countOf(cells[k])));
  return {
    isUnfinished: (cells) => counted.every((k) => lacks(cells[k])),
    read(cells, _strategies, _line, take) {
      const [wins, second, ...ties] = countsOf(cells);
      const draws = ties.reduce((sum, count) => sum + count, 0);
      const losses = layout.result.kind === 'wins-of' ? second - wins - draws : second;
      const others = played === undefined ? 0 : Math.max(0, (Number(cells[played]) || 0) - wins - losses - draws);
      if (others > 0 && !settings.blank) throw blankProblem(`${others} of the matches are neither a win nor a loss`);
      if (settings.blank === 'draw') take(DRAW, others, false);
      if (losses < 0) throw new Problem('invalid', `there are more wins and draws than the ${second} matches.`);
      if (isOneHot && layout.result.kind === 'totals' && wins === losses) {
        if (wins === 0 && !settings.blank) throw blankProblem('neither side is marked as the winner');
        if (wins === 0 && settings.blank === 'draw') take(DRAW, 1, false);
      }
      take(WIN, wins, false);
      take(LOSS, losses, false);
      take(DRAW, draws, false);
    },
  };
}

function gamePairs({ columns, layout }: ResultContext): ResultReader {
  const counted: number[] = layout.result.columns;
  const shares = counted.map((k) => pairShare(columns.keys[k]) as number);
  return {
    isUnfinished: () => false,
    read(cells, _strategies, _line, take) {
      for (const [at, k] of counted.entries()) {
        take(
          Float64Array.of(shares[at], 1 - shares[at]),
          inColumn(columns, k, () => readCount(cells[k])),
          false,
        );
      }
    },
  };
}

function winnerAndLoser({ columns, layout, settings }: ResultContext): ResultReader {
  const marks = layout.result.columns;
  const [winner, loser] = layout.players[0].seats;
  const isFlag = marks.length === 1 && columns.named(marks, /result|outcome|res|score/).length === 0;
  const marksDraw = remembering((cell) => isDraw(cell) || (isFlag && /^(1(\.0)?|true|yes|y)$/i.test(cell.trim())));
  const isLevel = remembering((score) => leadIn(score) === 0);
  const namesNobody = remembering((cell) => /^(draw|tie)$/i.test(cell.trim()));
  return {
    isUnfinished: (cells) => cells[winner] === '' && cells[loser] === '',
    read(cells, _strategies, _line, take) {
      if (namesNobody(cells[winner]) || namesNobody(cells[loser])) {
        throw new Problem('invalid', 'this draw does not say who played. Name both, and mark it in a column "draw".');
      }
      const mark = marks.map((k) => cells[k]).join('-');
      if (isLevel(mark) && settings.blank !== 'draw') {
        throw question(`the score is ${mark}, and yet there is a winner.`, [
          ['such a match is a draw', 'blank', 'draw'],
          ['it was decided in another way', 'ignore', `${columns.namesOf(marks)}`],
        ]);
      }
      take(marksDraw(mark) || isLevel(mark) ? DRAW : WIN, 1, false);
    },
  };
}

function blankProblem(cause: string): OptionProblem {
  return question(`${cause}.`, [
    ['that is a draw', 'blank', 'draw'],
    ['the game is unfinished', 'blank', 'skip'],
  ]);
}

/** Offers each way in which two or three `values` could mean a win of either of two seats, and a draw. */
function askForCodes(cause: string, values: string[], seats: string[]): OptionProblem {
  if (values.length > 3 && values.every((value) => DECIMAL.test(value) || /[<>=]/.test(value))) {
    return new OptionProblem(
      'result',
      `${cause} The results seem to be grades or margins. Write each as the first seat's share of the win, from 0 to 1, in a column "result".`,
    );
  }
  const codes = values.length <= 3 && seats.length === 2 ? values.toSorted() : [];
  const answers = codes.flatMap((first) =>
    codes
      .filter((second) => second !== first)
      .map((second): Answer => {
        const draws = codes.filter((code) => code !== first && code !== second);
        const meaning = `${quote(first)} is a win of ${quote(seats[0])} and ${quote(second)} one of ${quote(seats[1])}`;
        return [
          meaning + draws.map((code) => `, and ${quote(code)} is a draw`),
          'codes',
          `${[first, second, ...draws]}`,
        ];
      }),
  );
  // One order alone would be taken for advice.
  const orders = answers.map(([, , order]) => `codes=${order}`).join(' or ') || 'codes=FIRST,SECOND,DRAW';
  const advice = `Correct it, or if the results are codes, set the option codes to the values that mean a win of the first seat, a win of the second and a draw, in that order: ${orders}`;
  return new OptionProblem('codes', cause, advice, answers.length > 0 ? choicesOf(answers) : undefined);
}

/** A cell of a result column: as a strategy's name, and what it means otherwise. */
interface Spelling {
  name: string;
  loose: string;
  verdict?: Verdict;
  /** Whether its verdict stands against a strategy of the same name, is ambiguous beside it, or yields to it. */
  strength: 'coded' | 'outright' | 'weak';
}

/** Reads a column that names the winning seat or strategy, or gives a result. The winner gets 1, and a draw splits 1. */
class ResultColumnReader implements ResultReader {
  private readonly context: ResultContext;
  private readonly column: number;
  private readonly seats: number[];
  private readonly spell: (cell: string) => Spelling;
  private readonly utilities: Float64Array;
  private hasBlanks = false;
  private hasDraws = false;

  constructor(context: ResultContext) {
    const { columns, layout, settings } = context;
    this.context = context;
    this.column = layout.result.columns[0] as number;
    this.seats = layout.players.flatMap(({ seats }) => seats);
    this.utilities = new Float64Array(this.seats.length);
    const verdicts = new Verdicts(columns, this.column, this.seats, settings.codes);
    const seatKeys = this.seats.map((k) => columns.keys[k]);
    // Where the first rows never name a winner, a result such as 1 or A is not the name of a strategy either.
    const rows = columns.preview.map((cells) => ({
      isVerdict: verdicts.of(cells[this.column]) !== undefined,
      isName: this.seats.some((k) => looseName(cells[k]) === looseName(cells[this.column])),
      isWeak: typeof verdicts.of(cells[this.column]) === 'object' && !verdicts.isOutright(cells[this.column], seatKeys),
    }));
    const namesNobody =
      rows.every((row) => row.isVerdict) && rows.filter((row) => row.isWeak && !row.isName).length > rows.length / 4;
    this.spell = remembering((cell) => {
      const name = unescapeFormula(cell.trim());
      const coded =
        verdicts.coded(name) ?? (namesNobody && !verdicts.isOutright(name, seatKeys) ? verdicts.of(name) : undefined);
      const strength = coded ? 'coded' : verdicts.isOutright(name, seatKeys) ? 'outright' : 'weak';
      return { name, loose: looseName(name), verdict: coded ?? verdicts.of(name), strength };
    });
  }

  isUnfinished(cells: string[]): boolean {
    const { verdict, loose } = this.spell(cells[this.column]);
    if (verdict !== 'unfinished' && verdict !== 'blank') return false;
    if (loose !== '' && this.seats.some((k) => looseName(cells[k]) === loose)) return false;
    this.hasBlanks ||= verdict === 'blank';
    return verdict === 'unfinished' || this.context.settings.blank !== 'draw';
  }

  read(cells: string[], strategies: readonly number[], _line: number, take: MatchTaker): void {
    const { utilities } = this;
    const verdict = inColumn(this.context.columns, this.column, () => this.verdictOf(cells[this.column], strategies));
    if (typeof verdict === 'string') {
      this.hasDraws = true;
      take(utilities.fill(1 / utilities.length), 1, false);
    } else if ('seat' in verdict) {
      utilities.fill(0)[verdict.seat] = 1;
      take(utilities, 1, false);
    } else {
      utilities[0] = verdict.share;
      utilities[1] = 1 - verdict.share;
      take(utilities, 1, true);
    }
  }

  private verdictOf(cell: string, strategies: readonly number[]): Verdict {
    const { name, loose, verdict, strength } = this.spell(cell);
    if (strength === 'coded') return verdict as Verdict;
    const { owners, columns } = this.context;
    const users: number[] = [];
    for (let seat = 0; seat < owners.length; seat++) {
      if (owners[seat].find(name, loose) === strategies[seat]) users.push(seat);
    }
    const seat = typeof verdict === 'object' && 'seat' in verdict ? verdict.seat : -1;
    if (strength === 'outright' && users.includes(seat)) return verdict as Verdict;
    if (users.length === 0) {
      // In a column of names, `a` is a strategy that did not play, and not the first seat.
      const isStrategy = strength === 'weak' && owners.some((owner) => owner.find(name, loose) !== undefined);
      if (verdict !== undefined && (!isStrategy || verdict === 'blank')) return verdict;
      const seats = listNames(this.seats.map((k) => columns.names[k]));
      throw askForCodes(
        `${quote(name)} is not a seat (${seats}), a strategy in this row, a draw or a result such as 1-0.`,
        [...new Set([...columns.values(this.column), loose].filter((value) => !isMissing(value)))],
        this.seats.map((k) => columns.names[k]),
      );
    }
    // Seats of one player with one strategy share their utility, so any of them will do.
    const areAlike = users.every((user) => owners[user] === owners[users[0]]);
    if (strength === 'weak' && areAlike) return { seat: users[0] };
    const cause = strength === 'weak' ? 'the strategy of several players' : 'both a strategy and a seat or a draw';
    throw new Problem(
      'invalid',
      `${quote(name)} is ${cause}. Name the winner by a seat's column, unlike any strategy.`,
    );
  }

  /** An empty winner is an unfinished game where draws are written out. Elsewhere it may be how draws are written. */
  finish(): void {
    const { columns, settings } = this.context;
    if (!this.hasBlanks || this.hasDraws || settings.blank || columns.named([this.column], /win|victor/).length === 0)
      return;
    throw blankProblem(`Column ${quote(columns.names[this.column])} is empty in some rows, and names no draw`);
  }
}
