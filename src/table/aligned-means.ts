import { seatMatrix } from '../analysis/alternatives.ts';
import type { PairedBounds } from '../game/estimate.ts';
import type { SampleTable } from './table.ts';

/**
 * Estimates of a table's cells whose differences are good estimates of gains. Cells with different numbers of samples
 * have met different noise, which would pass for gains. So where noise is shared, each of a seat's alternatives is
 * estimated as the best known of them plus their paired difference. `plain` holds the cells' own estimates.
 */
export function alignedMeans(table: SampleTable, plain: Float64Array, pairs: PairedBounds): Float64Array {
  const { space } = table;
  const drawn = (cell: number): number => table.drawn.data[space.profileOf(cell)];
  const aligned = plain.slice();
  for (let player = 0; player < space.players.length; player++) {
    const { rows, columns, indices } = seatMatrix(space, player);
    for (let column = 0; column < columns; column++) {
      const line = Array.from({ length: rows }, (_, row) => indices[row * columns + column]);
      const known = line.reduce((a, b) => (drawn(b) > drawn(a) ? b : a));
      for (const cell of line) {
        if (cell !== known && table.pairs?.isSharper(cell, known))
          aligned[cell] = plain[known] + pairs.mean(cell, known);
      }
    }
  }
  return aligned;
}
