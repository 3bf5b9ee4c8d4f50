import { listNames, Problem } from '../../problem.ts';
import { type Answer, question } from '../option-problem.ts';
import { quote } from '../text.ts';
import type { Columns } from './columns.ts';
import { PLAIN_RESULT, type ResultColumns } from './find-results.ts';
import { looseName } from './strategy-names.ts';
import { Verdicts } from './verdicts.ts';

/** A column that is left unused, and that looks like a result or a count, is a reason to ask. */

const COUNT = /^((match|game) )?counts?$/;
const RATE = /(rate|pct|percent|percentage)$/;
const FREQUENCY = /^(((n|num|total) )?(games|matches|battles)( played)?|n|frequency|freq|times|occurrences|0)$/;
const SHARE = /^(proportion|share|fraction|percent|percentage|pct|probability|frequency|freq|weight)$/;
const MAYBE_COUNT =
  /^(size|len|weight|total|num|cnt|played|samples|(n|num|number)( of)? (rows|samples|votes|runs|obs)|votes|(row|vote|battle|result) count)$/;

/** Among so many single matches, pairings that recur would also repeat a result. */
const FEWEST_TOTALS = 12;

/** The first seat's share of the win in each of the first rows, or NaN where these columns do not tell it. */
function sharesBy(
  columns: Columns,
  { kind, columns: used }: ResultColumns,
  seats: number[],
  codes?: string[],
): number[] {
  const [k] = used as number[];
  const verdicts = kind === 'result' ? new Verdicts(columns, k, seats, codes) : undefined;
  return columns.preview.map((cells) => {
    if (!verdicts) {
      const [own, other, draws = 0] = used.map((column) => Number.parseFloat(cells[column]));
      if (kind === 'scores') return (Math.sign(own - other) + 1) / 2;
      return (own + draws / 2) / (kind === 'totals' ? own + other + draws : other);
    }
    const named = seats.findIndex((seat) => looseName(cells[seat]) === looseName(cells[k]));
    const verdict = named >= 0 ? { seat: named } : verdicts.of(cells[k]);
    if (cells[seats[0]] === cells[seats[1]] || typeof verdict !== 'object') return verdict === 'draw' ? 0.5 : NaN;
    return 'seat' in verdict ? 1 - verdict.seat : verdict.share;
  });
}

/** Asks which columns hold the results, if `others` tell other results than the `chosen` ones do. */
export function checkResults(
  columns: Columns,
  chosen: ResultColumns,
  others: ResultColumns[],
  seats: number[],
  codes?: string[],
): void {
  if (seats.length !== 2 || chosen.kind === 'winner-loser') return;
  const own = sharesBy(columns, chosen, seats, codes);
  const isPlain = ({ columns: used }: ResultColumns): boolean => columns.named(used, PLAIN_RESULT).length > 0;
  const rivals = others.filter((other) => {
    if (other.kind === 'winner-loser' || other.columns.some((k) => seats.includes(k))) return false;
    if (chosen.kind === 'scores' && other.kind === 'scores') return true;
    const shares = sharesBy(columns, other, seats);
    // Beside `toss_winner`, a `winner` is a rival even if its values need codes.
    if (2 * shares.filter(Number.isNaN).length > shares.length)
      return chosen.kind === 'result' && !isPlain(chosen) && isPlain(other);
    return shares.some((share, row) => Math.abs(share - own[row]) > 0.01);
  });
  if (rivals.length === 0) return;
  const readings = [chosen, ...rivals].filter(({ kind }) => kind !== 'wins-of');
  const lists = [chosen, ...rivals].map(({ columns: used }) => `${columns.namesOf(used)}`);
  const answers = readings.map(({ kind, columns: used }): Answer => {
    const names = columns.namesOf(used);
    return [`the result is in ${names.map(quote).join(' and ')}`, kind, `${names}`];
  });
  if (chosen.kind === 'wins-of')
    answers.unshift([`${listNames(lists.slice(1))} can be left out`, 'ignore', `${lists.slice(1)}`]);
  throw question(`It is not clear which of ${listNames(lists)} decide a match.`, answers);
}

/** Games that were played in pairs are not independent, so counts of the pairs may not go unread. */
export function checkPentanomial(columns: Columns, unused: number[]): void {
  const [k] = columns.named(unused, /^(ptnml|pentanomial)/);
  if (k === undefined) return;
  throw question(
    `Column ${quote(columns.names[k])} seems to count pairs of games. Give those counts as the five columns LL,LD,DD,WD,WW.`,
    [['each game is independent of the others', 'ignore', columns.names[k]]],
  );
}

/**
 * The column that weighs the rows. One named `count` does. So does one named like `games`, as the only other column in a
 * table of totals, where no row repeats the `used` cells of another, or beside a win rate. Any other is asked about if
 * its name suggests a count, or if such a table has it alone, as after pandas' `groupby(…).count()`.
 */
export function findCount(
  columns: Columns,
  unused: number[],
  seats: number[],
  used: number[],
  result: ResultColumns,
): number | undefined {
  const { preview } = columns;
  const isFlag = (k: number): boolean => [...columns.values(k)].every((value) => /^([01]|true|false)$/.test(value));
  if (result.kind === 'wins-of' || (result.kind === 'totals' && !result.columns.every(isFlag))) return undefined;
  const [count] = columns.named(unused, COUNT);
  if (count !== undefined) return count;
  const counts = unused.filter((k) => {
    const numbers = preview.map((cells) => Number(cells[k].replace(/[,.\s](?=\d{3})/g, '')));
    const countsUp = numbers.length > 1 && numbers.every((value, row) => value === numbers[0] + row);
    return (
      numbers.every((value) => Number.isInteger(value) && value >= 0) && numbers.some((value) => value > 1) && !countsUp
    );
  });
  const different = (among: number[]): number =>
    new Set(preview.map((cells) => JSON.stringify(among.map((k) => cells[k])))).size;
  const [frequency] = columns.named(counts, FREQUENCY);
  const isRate = result.kind === 'result' && columns.named(result.columns, RATE).length > 0;
  const isTotals = different(used) === preview.length;
  if (frequency !== undefined && (isRate || (isTotals && unused.length === 1 && result.kind !== 'scores')))
    return frequency;
  const hasRowPerResult =
    isTotals &&
    (counts.length === unused.length || preview.length >= FEWEST_TOTALS) &&
    different(seats) <= (2 / 3) * preview.length;
  const areMatches = different([...used, ...unused.filter((k) => !counts.includes(k))]) < preview.length;
  const [doubtful] = [
    ...columns.named(counts, FREQUENCY),
    ...(areMatches ? [] : columns.named(counts, MAYBE_COUNT)),
    ...(hasRowPerResult && (result.kind === 'result' || result.kind === 'winner-loser') ? counts : []),
  ];
  const [share] = hasRowPerResult ? columns.named(unused, SHARE) : [];
  if (doubtful === undefined && share !== undefined) {
    throw question(
      `Column ${quote(columns.names[share])} seems to give each result's share of the matches. Bounds need their number, in a column "count".`,
      [['each row is one match', 'ignore', columns.names[share]]],
    );
  }
  if (doubtful === undefined) return undefined;
  const name = columns.names[doubtful];
  if (name === '')
    throw new Problem('invalid', `Column ${doubtful + 1} has no name. If it counts matches, name it "count".`);
  throw question(`It is not clear whether column ${quote(name)} says how many matches a row stands for.`, [
    ['it counts matches', 'count', name],
    ['each row is one match', 'ignore', name],
  ]);
}
