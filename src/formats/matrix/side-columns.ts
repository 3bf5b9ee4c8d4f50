import { looseName } from '../logs/strategy-names.ts';
import { isMargin, isName, type MatrixRow } from './shape.ts';

/** The names on the left are in one of this many first columns, and those on top in one of this many first rows. */
const MOST_LEFT = 8;
const MOST_ABOVE = 200;

/** The line of dashes under the header of a table in Markdown. */
function isRule({ cells }: MatrixRow): boolean {
  return cells.filter(Boolean).length > 2 && cells.every((cell) => /^(:?-{3,}:?|:-+:?)?$/.test(cell));
}

/** The rows from `first` on whose cell in `column` is one of `names`. */
function namedRows(rows: MatrixRow[], first: number, column: number, names: Set<string>): MatrixRow[] {
  const isNamed = ({ cells }: MatrixRow): boolean => isName(cells[column] ?? '') && names.has(looseName(cells[column]));
  let end = first;
  while (end < rows.length && isNamed(rows[end])) end++;
  return rows.slice(first, end);
}

/** Where the same names are on both edges: the row of those on top, the column of those on the left, and their rows. */
export function findNamedEdges(rows: MatrixRow[]): { top: number; left: number; body: MatrixRow[] } | undefined {
  for (const [top, { cells: header }] of rows.slice(0, MOST_ABOVE).entries()) {
    for (let left = 0; left < Math.min(MOST_LEFT, header.length); left++) {
      if (!isName(rows[top + 1]?.cells[left] ?? '')) continue;
      const body = namedRows(rows, top + 1, left, new Set(header.slice(left + 1).map(looseName)));
      const names = new Set(body.map(({ cells }) => looseName(cells[left])));
      if (names.size >= 2 && names.size === body.length) return { top, left, body };
    }
  }
  return undefined;
}

/**
 * A sheet often has more beside its matrix: a rank, a tier, notes. Where the same names are on both edges, this drops
 * the columns left of the names, and those with another heading that hold text or are named like a total.
 */
export function withoutSideColumns(all: MatrixRow[]): MatrixRow[] {
  const rows = all.filter((row) => !isRule(row));
  const edges = findNamedEdges(rows);
  if (!edges) return rows;
  const { top, left, body } = edges;
  const names = new Set(body.map(({ cells }) => looseName(cells[left])));
  const holdsText = (column: number): boolean => body.some(({ cells }) => isName(cells[column] ?? ''));
  const isDropped = rows[top].cells.map((heading, column) =>
    column <= left ? column < left : !names.has(looseName(heading)) && (isMargin(heading) || holdsText(column)),
  );
  return rows.slice(top).map(({ cells, line }) => ({ cells: cells.filter((_, column) => !isDropped[column]), line }));
}
