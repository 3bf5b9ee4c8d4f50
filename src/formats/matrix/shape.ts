import { Problem } from '../../problem.ts';
import { widthOf } from '../csv-head.ts';
import { unescapeFormula } from '../csv-write.ts';
import { RESULT_HINT } from '../logs/find-results.ts';
import { looseName } from '../logs/strategy-names.ts';

/** Finds a matchup matrix among a file's rows: its block of numbers, and the names on its edges. */

const VALUE = /^[-+−]?(\d[\d.,\s'’]*|[.,]\d+)(e[-+]?\d+)?\s*%?$/i;
/** Wins and losses, as in 6-4. */
export const RECORD = /^(\d+(?:[.,]5)?) ?[-–:] ?(\d+(?:[.,]5)?)$/;
const GAP = /^(|[-–—]+|x|×|\*|\?|\.|\/|na|n\/a|#n\/a|#div\/0!|nan|null|none|mirror)$/i;
const MARGIN =
  /^(totals?|sum|average|avg\.?|mean|overall|score|rank|tier|points|pts|win ?rate|games|matches|popularity|elo|rating)$/;

export const NOT_SQUARE =
  'A matchup matrix is square. If this is a log or a heuristic payoff table, its header is missing or unknown: add a row that names the columns.';

export interface MatrixRow {
  cells: string[];
  line: number;
}

export interface MatrixShape {
  /** The rows of numbers, without their names. */
  body: MatrixRow[];
  left?: string[];
  top?: string[];
  /** The heading of the names on the left. */
  corner?: string;
}

export function isGap(cell: string): boolean {
  return GAP.test(cell);
}

export function isMargin(name: string): boolean {
  return MARGIN.test(looseName(name));
}

/** A cell without the number of matches that may follow it in brackets, and with a crosstable's ½ as a decimal. */
export function plainValue(cell: string): string {
  return cell.replace(/(?<=[\d%]) ?\((n ?= ?)?[\d,]+\)$/, '').replace(/^(\d*)½$/, (_, whole) => `${whole || 0}.5`);
}

function isValue(cell: string): boolean {
  return VALUE.test(cell) || RECORD.test(cell) || VALUE.test(plainValue(cell));
}

export function isName(cell: string): boolean {
  return !isValue(cell) && !isGap(cell);
}

/** A row whose cells are separated by spaces. The words before its first number are one name. */
export function splitAtSpaces(cells: string[]): string[] {
  const words = (cells.join(',').match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replace(/^"(.*)"$/, '$1'));
  const last = words.findLastIndex(isName);
  return last > 0 && last < words.length - 1 ? [words.slice(0, last + 1).join(' '), ...words.slice(last + 1)] : words;
}

function countValues({ cells }: MatrixRow): number {
  return cells.filter(isValue).length;
}

/**
 * The run of rows with nothing but numbers and gaps after their first cell that holds most numbers. If it `allowsTypos`,
 * one other cell among numbers does not end the run, so that the refusal can name it.
 */
function findBlock(rows: MatrixRow[], allowsTypos = false): { first: number; end: number; values: number } {
  let best = { first: 0, end: 0, values: 0 };
  let run = { ...best };
  for (const [k, row] of rows.entries()) {
    const typos = allowsTypos && countValues(row) > 1 ? 1 : 0;
    if (row.cells.length < 2 || row.cells.slice(1).filter(isName).length > typos)
      run = { first: k + 1, end: k + 1, values: 0 };
    else run = { first: run.first, end: k + 1, values: run.values + countValues(row) };
    if (run.values > 0 && run.values >= best.values) best = run;
  }
  return best;
}

/** How much these rows look like a matrix: the numbers in their block, if it has two rows or more. */
export function likenessToMatrix(all: MatrixRow[]): number {
  const rows = withoutLeftMargin(all);
  const { first, end } = findBlock(rows, true);
  const { values } = findBlock(rows);
  return end - first >= 2 && 2 * (end - first) >= rows.length - first ? values : 0;
}

/** A sheet may begin in its second column. */
function withoutLeftMargin(rows: MatrixRow[]): MatrixRow[] {
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  const isTriangle = rows.every(({ cells }) => !cells.some(isName));
  return margin > 0 && !isTriangle ? rows.map(({ cells, line }) => ({ cells: cells.slice(margin), line })) : rows;
}

/** Whether the block's first row and column number its strategies, as a data frame's index does. */
function hasNumberedEdges(block: MatrixRow[]): boolean {
  const [corner, ...top] = block[0].cells.slice(0, widthOf(block[0].cells));
  const left = block.slice(1).map(({ cells }) => cells[0]);
  if (isValue(corner) || top.length < 2 || `${top}` !== `${left}` || new Set(top).size < top.length) return false;
  return corner !== '' ? isName(corner) : !isGap(block[1].cells[1]) || top.every((cell, k) => +cell === +top[0] + k);
}

export function matrixShape(all: MatrixRow[]): MatrixShape {
  const rows = withoutLeftMargin(all);
  const { first, end } = findBlock(rows, true);
  let block = rows.slice(first, end);
  const width = block.reduce((most, row) => Math.max(most, countValues(row) > 0 ? widthOf(row.cells) : 0), 0);
  let above = rows[first - 1]?.cells ?? [];
  const isNamed = (row: MatrixRow): boolean => countValues(row) > 0 && isName(row.cells[0]);
  const namesAbove = new Set(above.map(looseName));

  // A title or a footnote that a spreadsheet padded with empty cells looks like a row of gaps.
  const isText = (row: MatrixRow): boolean =>
    countValues(row) === 0 &&
    isName(row.cells[0]) &&
    widthOf(row.cells) === 1 &&
    !namesAbove.has(looseName(row.cells[0]));
  const size = width - Number(block.some(isNamed));
  while (block.length > size && isText(block[0])) block = block.slice(1);
  while (block.length > size && isText(block[block.length - 1])) block = block.slice(0, -1);

  const isNumbered = hasNumberedEdges(block);
  if (isNumbered) [above, block] = [block[0].cells, block.slice(1)];
  const hasLeft = isNumbered || block.some(isNamed);
  const left = hasLeft ? block.map(({ cells }) => unescapeFormula(cells[0])) : undefined;
  const body = block.map(({ cells, line }) => ({ cells: cells.slice(Number(hasLeft)), line }));
  const top = topNames(above, width - Number(hasLeft), left, body.length);
  return { ...withoutMargins({ body, left, top }), corner: above[0] };
}

/** The names of the columns, if the row above the block has them, with or without a corner cell. */
function topNames(above: string[], columns: number, left: string[] | undefined, rows: number): string[] | undefined {
  const names = above.slice(0, widthOf(above)).map(unescapeFormula);
  if (!left) return names.length === Math.max(columns, rows) && names.every(Boolean) ? names : undefined;
  const namesLeft = new Set(left.map(looseName));
  if (names.length === rows && names.every((name) => namesLeft.has(looseName(name)))) return names;
  return names.length > columns && names.slice(1).every(Boolean) ? names.slice(1) : undefined;
}

/** Drops a row or a column of totals or averages. */
function withoutMargins({ body, left, top }: MatrixShape): MatrixShape {
  const keeps = (names: string[] | undefined, others: string[] | undefined) => (_: unknown, k: number) =>
    names?.[k] === undefined || !isMargin(names[k]) || (k < names.length - 1 && !!others?.includes(names[k]));
  const [keepsRow, keepsColumn] = [keeps(left, top), keeps(top, left)];
  const dropped = new Set(top?.flatMap((name, k) => (keepsColumn(name, k) ? [] : k)));
  const rows = body
    .filter(keepsRow)
    .map(({ cells, line }) => ({ cells: cells.filter((_, k) => !dropped.has(k)), line }));
  const shape = { body: rows, left: left?.filter(keepsRow), top: top?.filter(keepsColumn) };
  const columns = shape.top?.length ?? rows.length;
  const widths = new Set(rows.map(({ cells }) => cells.length));
  const widest = Math.max(...widths);
  // Only the rows of a triangle are short, and it may lack its diagonal.
  if (!shape.top && rows.length > 2 && widest < columns - Number(widths.size > 1)) {
    throw new Problem(
      'invalid',
      `The file has ${rows.length} rows of ${widest} numbers, and no header that names a result. ${NOT_SQUARE} ${RESULT_HINT}`,
    );
  }
  const wrong = rows.find(({ cells }) => widthOf(cells) > columns);
  if (wrong) {
    const expected = shape.top ? `${columns} names above it` : `${columns} rows`;
    throw new Problem(
      'invalid',
      `line ${wrong.line}: this row of the matrix has ${widthOf(wrong.cells)} cells, and the matrix has ${expected}. ${NOT_SQUARE}`,
    );
  }
  return shape;
}
