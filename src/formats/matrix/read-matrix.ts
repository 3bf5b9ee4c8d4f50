import { keepsSum } from '../../game/constant-sum.ts';
import type { GameShape, Player } from '../../game/game.ts';
import { MAX_INDICES } from '../../game/space.ts';
import { listNames, Problem } from '../../problem.ts';
import { parse } from '../../schemas/common.ts';
import { players as playersSchema } from '../../schemas/game.ts';
import { tallyKey } from '../../table/observed/tally.ts';
import { type FirstRows, widthOf } from '../csv-head.ts';
import { readCsvRows, usualMarkOf } from '../csv-rows.ts';
import { Intake } from '../intake.ts';
import { TASK_TABLE } from '../logs/find-entrants.ts';
import type { FileSource } from '../logs/log.ts';
import { NumberReader } from '../logs/numbers.ts';
import { readCount } from '../logs/results.ts';
import { looseName } from '../logs/strategy-names.ts';
import { OptionProblem, question } from '../option-problem.ts';
import type { ImportSettings } from '../options.ts';
import { located, notUtf8, quote } from '../text.ts';
import {
  isGap,
  likenessToMatrix,
  type MatrixRow,
  type MatrixShape,
  matrixShape,
  NOT_SQUARE,
  plainValue,
  RECORD,
  splitAtSpaces,
} from './shape.ts';
import { findNamedEdges, withoutSideColumns } from './side-columns.ts';

/** Sums of two opposite cells within this share of each other differ only by rounding or by separate counts. */
const NEARLY = 0.05;
/** Within this share of the largest cell, they differ only by the arithmetic that made them. */
const ROUNDING = 1e-6;
/** A matrix in which at most this share of the pairings misses a sum may have that sum, and some slips. */
const MOST_SLIPS = 1 / 3;
/** Shares, wins out of ten, and percentages. */
const SCALES = [1, 10, 100];

/** How the rows of a matrix are read. */
export interface MatrixDialect extends FirstRows {
  bySpaces: boolean;
}

export interface MatrixGame {
  game: GameShape;
  intake: Intake;
  notes: string[];
}

function cellsOf(cells: string[], bySpaces: boolean): string[] {
  return bySpaces ? splitAtSpaces(cells) : cells.map((cell) => cell.trim());
}

/**
 * The delimiter under which a file's first rows look most like a matrix, if they do under any. With `needsNames`, the same
 * names must be on both its edges.
 */
export function findMatrix(readings: FirstRows[], needsNames = false): MatrixDialect | undefined {
  // Commas come last, since among other delimiters they are decimal marks.
  const dialects = [
    ...readings.toReversed().map((rows) => ({ ...rows, bySpaces: false })),
    { ...readings[0], bySpaces: true },
  ];
  return dialects.find(({ rows, bySpaces }) => {
    const kept = withoutSideColumns(rows.map(({ cells, lines }) => ({ cells: cellsOf(cells, bySpaces), line: lines })));
    return (!needsNames || findNamedEdges(kept) !== undefined) && likenessToMatrix(kept) > 0;
  });
}

/** Reads a table of what each row's strategy earns against each column's. */
export async function readMatrix(
  file: FileSource,
  dialect: MatrixDialect,
  settings: ImportSettings,
): Promise<MatrixGame> {
  const shape = matrixShape(withoutSideColumns(await allRows(file, dialect)));
  if (!settings.decimal && dialect.delimiter === ',' && !dialect.bySpaces) refusePairs(shape);
  const numbers = new NumberReader(usualMarkOf(dialect), settings.decimal);
  const columns = shape.top?.length ?? shape.body.length;
  const values = shape.body.map(({ cells, line }) =>
    Float64Array.from({ length: columns }, (_, k) => {
      const cell = cells[k] ?? '';
      try {
        if (isGap(cell)) return NaN;
        const [, wins, losses] = RECORD.exec(cell) ?? [];
        if (settings.cells === 'wins') return readCount(wins ?? cell);
        if (wins !== undefined) return shareOf(wins, losses);
        return numbers.read(plainValue(cell).replace(/\s*%$/, ''), settings.range, line);
      } catch (error) {
        throw located(error, `line ${line}`);
      }
    }),
  );
  numbers.finish();
  if (!shape.left && !settings.cells) refusePayoffTable(values);
  const league = asLeague(shape, values);
  if (!league) return twoPlayerGame(shape, values, settings);
  const players = playersOf([{ name: 'agent', count: 2, strategies: league.names }]);
  return settings.cells === 'wins'
    ? countedLeague(players, league.values, settings)
    : ratedLeague(players, league.values, settings);
}

/** A cell such as "3,5" may hold a utility for each of two players. */
function refusePairs({ body }: MatrixShape): void {
  const cells = body.flatMap((row) => row.cells).filter((cell) => !isGap(cell));
  if (!cells.every((cell) => /^-?\d\d?, ?-?\d\d?$/.test(cell)) || cells.every((cell) => /^(0,\d+|1,0+)$/.test(cell)))
    return;
  throw question(
    `A cell such as ${quote(cells[0])} may hold the utilities of two players. Those need a row for each profile, under the header row,column,row_utility,column_utility.`,
    [['each cell is one number with a decimal comma', 'decimal', 'comma']],
  );
}

/** In a heuristic payoff table, the first half of each row counts the same number of players. */
function refusePayoffTable(values: Float64Array[]): void {
  const halves = values.map((row) => row.subarray(0, row.length / 2));
  const totals = new Set(
    halves.map((half) =>
      half.every((count) => Number.isInteger(count) && count >= 0) ? half.reduce((a, b) => a + b, 0) : 0,
    ),
  );
  const [players] = totals;
  if (
    values.length < 4 ||
    values[0].length % 2 === 1 ||
    totals.size > 1 ||
    players < 2 ||
    !halves.some((half) => half.includes(players))
  )
    return;
  throw new OptionProblem(
    'cells',
    `This seems to be a heuristic payoff table of ${players} players. Give it a header such as n_hawk,n_dove,u_hawk,u_dove.`,
    'If it is a matchup matrix, put the names of the strategies on its left.',
  );
}

/** The share of wins in a record such as 6-4. It is NaN for 0-0, which was never played. */
function shareOf(...record: [wins: string, losses: string]): number {
  const [wins, losses] = record.map((part) => Number(part.replace(',', '.')));
  return wins / (wins + losses);
}

async function allRows(file: FileSource, dialect: MatrixDialect): Promise<MatrixRow[]> {
  const rows: MatrixRow[] = [];
  let held = 0;
  await readCsvRows(file, { ...dialect, bytes: 0, lines: 0 }, (raw, line) => {
    const cells = cellsOf(raw, dialect.bySpaces);
    held += cells.length;
    if (held > 1.1 * MAX_INDICES || rows.length > 2 * Math.sqrt(MAX_INDICES)) {
      throw new Problem(
        'too-large',
        `with no header that names results, the file is read as a matchup matrix, and it is too large for one.`,
      );
    }
    if (widthOf(cells) > 0) rows.push({ cells, line });
  });
  return rows;
}

function playersOf(players: Player[]): Player[] {
  const names = players.flatMap(({ strategies }) => strategies);
  if (names.some((name) => name.includes('\uFFFD'))) throw located(notUtf8(), 'In the names');
  return parse(playersSchema, players, 'players', ['players']);
}

/** The names and the square of values of a matrix whose rows and columns are the same strategies. */
function asLeague(
  { left, top }: MatrixShape,
  values: Float64Array[],
): { names: string[]; values: Float64Array[] } | undefined {
  if (!left || !top) return { names: left ?? top ?? values.map((_, k) => String(k + 1)), values: squared(values) };
  const columnOf = new Map([
    ...top.map((name, k) => [looseName(name), k] as const),
    ...top.map((name, k) => [name, k] as const),
  ]);
  const order = left.map((name) => columnOf.get(name) ?? columnOf.get(looseName(name)));
  if (order.every((k) => k !== undefined) && new Set(order).size === top.length) {
    return { names: left, values: values.map((row) => Float64Array.from(order, (k) => row[k as number])) };
  }
  // Columns may be headed by short forms of the names, which opposite cells with one sum bear out.
  const isInOrder = left.length === top.length && order.every((k, row) => k === undefined || k === row);
  return isInOrder && left.length > 2 && nearlyConstantSum(values) !== undefined ? { names: left, values } : undefined;
}

function squared(values: Float64Array[]): Float64Array[] {
  if (values.every(({ length }) => length === values.length)) return values;
  throw new Problem('invalid', `The matrix has ${values.length} rows and ${values[0].length} columns. ${NOT_SQUARE}`);
}

function oppositeSums(values: Float64Array[]): number[] {
  const sums = values.flatMap((row, i) => Array.from({ length: i }, (_, j) => row[j] + values[j][i]));
  return sums.filter((sum) => !Number.isNaN(sum)).sort((a, b) => a - b);
}

function largestOf(values: Float64Array[]): number {
  return values.reduce((most, row) => row.reduce((inRow, value) => Math.max(inRow, Math.abs(value) || 0), most), 0);
}

/** The sum that opposite cells have, or nearly. */
function nearlyConstantSum(values: Float64Array[]): number | undefined {
  const sums = oppositeSums(values);
  if (sums.length === 0) return undefined;
  const median = sums[sums.length >> 1];
  const size = largestOf(values);
  const fits = (sum: number, slack: number): boolean => sums.every((other) => Math.abs(other - sum) <= slack);
  const usual = [0, ...SCALES].sort((a, b) => Math.abs(a - median) - Math.abs(b - median))[0];
  if (fits(usual, ROUNDING * size)) return usual;
  if (fits(median, ROUNDING * size)) return Number(median.toPrecision(12));
  return fits(usual, NEARLY * Math.max(usual, size)) ? usual : undefined;
}

/** The sum of a matrix that gives each pairing only once: twice its diagonal, or the scale of its values. */
function sumOfTriangle(values: Float64Array[]): number | undefined {
  if (oppositeSums(values).length > 0) return undefined;
  const diagonal = values.map((row, i) => row[i]).find((value) => !Number.isNaN(value));
  if (diagonal !== undefined) return 2 * diagonal;
  return values.some((row) => row.some((value) => value < 0)) ? 0 : SCALES.find((scale) => largestOf(values) <= scale);
}

/** Asks about a matrix whose opposite cells add up to a usual sum in all but a few pairings. */
function askAboutSlips(names: string[], values: Float64Array[]): void {
  const sums = oppositeSums(values);
  const misses = (sum: number, total: number): boolean => Math.abs(total - sum) > NEARLY * sum;
  const sum = SCALES.find((scale) => sums.filter((total) => misses(scale, total)).length < MOST_SLIPS * sums.length);
  if (sum === undefined) return;
  const slips = values.flatMap((row, i) =>
    [...row.subarray(0, i)].flatMap((value, j) =>
      misses(sum, value + values[j][i])
        ? `${quote(names[i])} and ${quote(names[j])} (${value} and ${values[j][i]})`
        : [],
    ),
  );
  throw question(
    `Opposite cells add up to ${sum}, except those of ${slips.slice(0, 5).join('; ')}. Correct them, if that is a slip.`,
    [
      ['they should be averaged', 'constantSum', String(sum)],
      ['they are right as they are', 'cells', 'utilities'],
    ],
  );
}

/** A league whose cells are utilities. Where opposite cells have one sum, it fills the diagonal and lone gaps. */
function ratedLeague(players: Player[], values: Float64Array[], settings: ImportSettings): MatrixGame {
  const notes: string[] = [];
  const sum = settings.constantSum ?? nearlyConstantSum(values) ?? sumOfTriangle(values);
  if (sum === undefined && !settings.cells) askAboutSlips(players[0].strategies, values);
  const diagonal = values.map((row, i) => row[i]);
  const isPlaceholder =
    SCALES.includes(sum as number) &&
    values.length > 2 &&
    diagonal.every((value) => value === 0) &&
    values.some((row) => row.some((value) => value > (sum as number) / 2));
  if (isPlaceholder) notes.push(`The zeros on the diagonal were taken for empty cells.`);
  const size = largestOf(values);
  const mirrors = isPlaceholder ? [] : diagonal.filter((value) => !Number.isNaN(value)).map((value) => 2 * value);
  const totals = [...oppositeSums(values), ...mirrors];
  const isConstant =
    sum !== undefined && (settings.constantSum !== undefined || totals.every((total) => keepsSum(sum, total, size)));
  if (
    sum !== undefined &&
    settings.constantSum !== undefined &&
    totals.filter((total) => Math.abs(total - sum) > NEARLY * size).length > MOST_SLIPS * totals.length
  ) {
    throw new OptionProblem(
      'constantSum',
      `Opposite cells of the matrix are far from adding up to ${sum}.`,
      'Leave out the option constantSum.',
    );
  }

  const intake = new Intake();
  for (let i = 0; i < values.length; i++) {
    const mirror =
      sum !== undefined && (isConstant || Number.isNaN(diagonal[i]) || isPlaceholder) ? sum / 2 : diagonal[i];
    addPayoffs(intake, [i, i], [mirror]);
    for (let j = i + 1; j < values.length; j++)
      addPayoffs(intake, [i, j], pairing(values[i][j], values[j][i], sum, isConstant));
  }
  if (isConstant)
    notes.push(
      totals.every((total) => keepsSum(sum, total, size))
        ? `Opposite cells add up to ${sum}.`
        : `Opposite cells were averaged, so that they add up to ${sum}.`,
    );
  else if (sum !== undefined) {
    notes.push(
      `Opposite cells add up to ${sum} only roughly. With the option constantSum=${sum} they are averaged, which Elo needs.`,
    );
  } else if (
    values.every((row) => row.every((value) => Number.isNaN(value) || (Number.isInteger(value) && value >= 0)))
  ) {
    notes.push('The cells were taken as utilities. If they count wins, set the option cells=wins.');
  }
  return {
    game: { players, metrics: [], range: settings.range, constantSum: isConstant ? sum : undefined },
    intake,
    notes,
  };
}

/** The two utilities of a pairing, from its two cells. */
function pairing(above: number, below: number, sum: number | undefined, isConstant: boolean): number[] {
  if (sum === undefined) return [above, below];
  if (Number.isNaN(above)) return [sum - below, below];
  if (Number.isNaN(below)) return [above, sum - above];
  const excess = isConstant && Math.abs(above + below - sum) > 1e-12 * Math.abs(sum) ? (above + below - sum) / 2 : 0;
  return [above - excess, below - excess];
}

function addPayoffs(intake: Intake, seats: number[], payoffs: number[]): void {
  if (payoffs.every(Number.isNaN)) return;
  const key = tallyKey(0, false, seats);
  intake.add(key, payoffs, payoffs.length);
  const missing = payoffs.findIndex(Number.isNaN);
  if (missing >= 0) intake.tally.incomplete.set(key, [missing]);
}

/** A league whose cells count the row's wins over the column. */
function countedLeague(players: Player[], wins: Float64Array[], { range = [0, 1] }: ImportSettings): MatrixGame {
  const intake = new Intake();
  for (let i = 0; i < wins.length; i++) {
    for (let j = i + 1; j < wins.length; j++) {
      const key = tallyKey(0, false, [i, j]);
      if (wins[i][j] > 0) intake.add(key, [1, 0], 2, wins[i][j]);
      if (wins[j][i] > 0) intake.add(key, [0, 1], 2, wins[j][i]);
    }
  }
  return { game: { players, metrics: [], range, constantSum: 1 }, intake, notes: ['The cells count wins.'] };
}

/** A matrix with other names on top than on the left holds one player's utilities, and the sum gives the other's. */
function twoPlayerGame(
  { left = [], top = [], corner = '' }: MatrixShape,
  values: Float64Array[],
  settings: ImportSettings,
): MatrixGame {
  const { constantSum, range } = settings;
  const sizes = top.map((_, k) => largestOf(values.map((row) => row.subarray(k, k + 1)))).filter(Boolean);
  const hasOwnScales = top.length > 2 && Math.max(...sizes) > 20 * Math.min(...sizes);
  if (
    constantSum === undefined &&
    (hasOwnScales || /^(model|system|method|algorithm|task|benchmark|dataset)s?\b/i.test(corner))
  ) {
    throw new Problem('invalid', `${TASK_TABLE} A matchup matrix has the same names on both edges.`);
  }
  if (constantSum === undefined || settings.cells === 'wins') {
    throw new OptionProblem(
      'constantSum',
      `The file has no column of results, and as a matrix its rows (${listNames(left)}) are not its columns (${listNames(top)}). A table of models by tasks is not rated. For a league, give both the same names.`,
      `If the rows and the columns are two players' strategies, set the option constantSum to what their utilities add up to.`,
    );
  }
  const players = playersOf([
    { name: 'row', count: 1, strategies: left },
    { name: 'column', count: 1, strategies: top },
  ]);
  const intake = new Intake();
  for (const [i, row] of values.entries()) {
    for (const [j, value] of row.entries()) addPayoffs(intake, [i, j], [value, constantSum - value]);
  }
  return { game: { players, metrics: [], range, constantSum }, intake, notes: [] };
}
