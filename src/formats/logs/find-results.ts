import type { LogSettings } from '../options.ts';
import { DECIMAL } from '../text.ts';
import { type ColumnPair, Columns } from './columns.ts';
import { isMissing } from './verdicts.ts';

/** The columns in which a log says how a match ended. Lists are in the order of the seats. */
export type ResultColumns =
  | { kind: 'utilities'; columns: number[] }
  /** The winner's name or seat, or a result such as 1-0. */
  | { kind: 'result'; columns: [result: number] }
  /** The two seats are the winner and the loser. Further columns may show a draw: a mark, or the score. */
  | { kind: 'winner-loser'; columns: number[] }
  | { kind: 'scores'; columns: number[] }
  /** The first seat's wins, its losses, and any columns of draws. One-hot columns are totals of one match. */
  | { kind: 'totals'; columns: number[] }
  /** The first seat's wins, all the matches, and any columns of draws. */
  | { kind: 'wins-of'; columns: number[] }
  /** Counts of pairs of games by the first seat's two results, such as WD: a pentanomial. A pair is one sample. */
  | { kind: 'pairs'; columns: number[] };

/** A way to read a log's results. */
export interface ResultReading {
  result: ResultColumns;
  /** The seats, where the result's columns settle them. */
  seats?: number[];
  /** The word that marks the side of the result's first column, and of its second. */
  sides?: string[];
}

const MOST_READINGS = 20;

export const UTILITY = '_utility';

const WINNER = /^(\w+ )?(winner|victor|winning)( (name|id|team|model|player|side|colou?r|agent|deck|engine|seat))?$/;
/** The names that mean the result of the match and nothing else. */
export const PLAIN_RESULT = /^((match|game|final) )?(winner|result|outcome)$/;
const RESULT = /^((match|game|final|ft) )?(result|outcome|res)$/;
const OTHER_RESULT =
  /^((\w+ ){0,2}(won|win|result|outcome)|(final )?score|label|vote|verdict|preference|preferred|choice|win ?(rate|pct|percent|percentage))$/;
const SCORE_WORD = /^(scores?|goals?|points?|pts|runs|marks?|results?|outcomes?)$/;
const PAYOFF_WORD = /^(payoffs?|utility|utilities|rewards?|returns?|profits?)$/;
const WIN_WORD = /^(wins?|won|winner|victories)$/;
const FILLER_WORD = /^(final|ft|full|time|total|team|player|players|model|p|is|num|n|of|count)$/;
const WINS = /^((n|num|total) )?(wins?|won|w)$/;
const LOSSES = /^((n|num|total) )?(loss|losses|lost|l)$/;
const DRAWS = /^((n|num|total|is|winner) )?(draws?|drawn|ties?|tied|(tie )?both ?bad)$/;
export const MATCHES = /^((n|num|total) )?(games|matches|played|battles|total|n|count)( played)?$/;

export const RESULT_HINT =
  'A log has a column for each seat, and either a column <seat>_utility for each, or a result: a column winner or result, the columns winner and loser, two scores, or wins and losses.';

/** Whether a row names some column of results, and so could be a log's header. */
export function namesResults(header: string[]): boolean {
  const columns = new Columns({ header, preview: [] });
  return columns.keys.some((key) => key.endsWith(UTILITY)) || findResults(columns, [...header.keys()]).length > 0;
}

/** The reading that the options name, if they name one. */
export function namedResults(
  columns: Columns,
  { result, loser, scores, totals, ignore = [] }: LogSettings,
): ResultReading | undefined {
  const find = (option: string, names: string[]): number[] =>
    names.map((name) => columns.find(name, option, `for the option ${option}`));
  if (scores) return { result: { kind: 'scores', columns: find('scores', scores) } };
  if (totals) return { result: { kind: 'totals', columns: find('totals', totals) } };
  if (loser) {
    const seats = [...find('result', [result ?? 'winner']), ...find('loser', [loser])];
    return winnerAndLoser(columns, columns.apartFrom(ignore), seats);
  }
  return result === undefined ? undefined : { result: { kind: 'result', columns: [find('result', [result])[0]] } };
}

/** Every way in which the `free` columns could hold results, the likeliest first. */
export function findResults(columns: Columns, free: number[]): ResultReading[] {
  const pairs = columns.pairs(free);
  const single = (pattern: RegExp): ResultReading[] =>
    columns.named(free, pattern).map((k) => ({ result: { kind: 'result', columns: [k] } }));
  const numeric = (pattern: RegExp): number[] => columns.named(free, pattern).filter((k) => holdsNumbers(columns, k));
  const numericPairs = (word: RegExp): ColumnPair[] =>
    pairs.filter(
      (pair) => !isByOutcome(pair) && isAbout(pair, word) && pair.columns.every((k) => holdsNumbers(columns, k)),
    );
  const draws = numeric(DRAWS);
  const [[wins], [losses], [matches]] = [WINS, LOSSES, MATCHES].map(numeric);
  const totals = numericPairs(WIN_WORD).map(
    ({ columns: pair, sides }): ResultReading => ({ result: { kind: 'totals', columns: [...pair, ...draws] }, sides }),
  );
  if (wins !== undefined && (losses ?? matches) !== undefined) {
    const kind = losses === undefined ? 'wins-of' : 'totals';
    // Beside a count, a lone `won` or `win` says who won all those matches.
    if (kind === 'totals' || columns.words[wins].includes('wins')) {
      const initials = columns.keys[wins] === 'w' ? numeric(/^[dt]$/) : [];
      totals.push({ result: { kind, columns: [wins, losses ?? matches, ...draws, ...initials] } });
    }
  }
  const scores = numericPairs(SCORE_WORD).map(
    ({ columns: pair, sides }): ResultReading => ({ result: { kind: 'scores', columns: pair }, sides }),
  );
  const gamePairs = free.filter((k) => pairShare(columns.keys[k]) !== undefined && holdsNumbers(columns, k));
  const shares = new Set(gamePairs.map((k) => pairShare(columns.keys[k])));
  // A matrix may have strategies that are named 0 to 2, but no two columns of seats beside them.
  const hasSeats = columns.named(free, /^(?!p? ?\d)/).filter((k) => !gamePairs.includes(k)).length > 1;
  if (shares.size === 5 && hasSeats && columns.named(free, PLAIN_RESULT).length === 0)
    return [{ result: { kind: 'pairs', columns: gamePairs } }];
  const isPlain = ({ result }: ResultReading): number => columns.named(result.columns, PLAIN_RESULT).length;
  const readings = [
    ...single(WINNER).sort((a, b) => isPlain(b) - isPlain(a)),
    ...pairs.filter(isByOutcome).map((pair) => winnerAndLoser(columns, free, pair.columns)),
    ...single(RESULT),
    ...totals,
    ...scores,
    ...single(OTHER_RESULT),
  ];
  const payoffs = numericPairs(PAYOFF_WORD).map(
    ({ columns: pair, sides }): ResultReading => ({ result: { kind: 'utilities', columns: pair }, sides }),
  );
  return readings.length > 0 ? readings.slice(0, MOST_READINGS) : payoffs.slice(0, 1);
}

/** The share of the points in a pair of games, if a column is named for one: `wd`, `dd_wl`, `1.5`, `p3` or `ptnml.3`. */
export function pairShare(key: string): number | undefined {
  const results = /^([ldw])([ldw])([_/+]?[ldw]{2})?$/.exec(key);
  if (results) return ('ldw'.indexOf(results[1]) + 'ldw'.indexOf(results[2])) / 4;
  if (/^([01]([.,][05])?|2(\.0)?)$/.test(key)) return Number(key.replace(',', '.')) / 2;
  return /^(p|pairs?|ptnml|penta[a-z]*)[._]?[0-4]$/.test(key) ? Number(key.at(-1)) / 4 : undefined;
}

export function isByOutcome({ sides }: ColumnPair): boolean {
  return sides[0].startsWith('win');
}

function isAbout({ stem }: ColumnPair, word: RegExp): boolean {
  return stem.some((part) => word.test(part)) && stem.every((part) => word.test(part) || FILLER_WORD.test(part));
}

function holdsNumbers(columns: Columns, k: number): boolean {
  const values = [...columns.values(k)].filter((value) => !isMissing(value));
  const numbers = values.filter((value) => DECIMAL.test(value.replace(/[,\s]/g, '')) || /^(true|false)$/.test(value));
  return 2 * numbers.length >= values.length;
}

export function winnerAndLoser(columns: Columns, free: number[], seats: number[]): ResultReading {
  const others = free.filter((k) => !seats.includes(k));
  const [draw] = [...columns.named(others, DRAWS), ...columns.named(others, RESULT)];
  const scores = columns.pairs(others).find((pair) => isByOutcome(pair) && isAbout(pair, SCORE_WORD))?.columns;
  const marks = draw === undefined ? (scores ?? columns.named(others, /^(final )?score$/).slice(0, 1)) : [draw];
  return { result: { kind: 'winner-loser', columns: marks }, seats };
}
