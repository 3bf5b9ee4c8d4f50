import type { Source } from '../source.ts';
import { loadProfiles } from './loading.ts';
import { type Cursor, placed, profileAt, type Slice } from './slice.ts';
import { type Measure, Table } from './table.ts';

/**
 * A whole slice as a matrix of estimates, also where the maps have loaded or drawn only a part of it. Its `corner` says
 * what it shows, and leaves it a matrix that can be uploaded again.
 */
export async function matrixOf(
  source: Source,
  table: Table,
  slice: Slice,
  measure: Measure,
  corner: string,
): Promise<(string | number)[][]> {
  const { game, axes } = table;
  const rows = axes[slice.down];
  const columns = slice.across === undefined ? { size: 1, label: () => measure.title } : axes[slice.across];
  const positions = [...new Array(columns.size).keys()];
  const cursors = Array.from({ length: rows.size }, (_, row) => positions.map((column) => placed(slice, row, column)));
  const profileOf = (cursor: Cursor): string[] => profileAt(game.players, axes, cursor);
  const full = table.isWhole ? table : new Table(game, await loadProfiles(source, cursors.flat().map(profileOf)), []);
  const estimateAt = (cursor: Cursor): number | string =>
    measure.of(full.entry(profileOf(cursor)), cursor)?.estimate ?? '';
  return [
    [corner, ...positions.map((column) => columns.label(column))],
    ...cursors.map((inRow, row) => [rows.label(row), ...inRow.map(estimateAt)]),
  ];
}
