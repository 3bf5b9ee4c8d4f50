import type { Interval } from '../../api/types.ts';
import { atMost, count, digits, estimateOf, margin } from '../../text/numbers.ts';
import type { Tile } from './heat-map.tsx';
import type { Entry } from './table.ts';

/** One cell of the slice on show, and the chosen measure there. */
export interface Cell {
  entry: Entry;
  value?: Interval;
}

export interface Layer {
  tiles: Tile[];
  scale: [string, string];
}

/** Shades the cells by a number, between the least and the greatest that the slice has. */
function layer(
  cells: Cell[],
  numberOf: (cell: Cell) => number | null,
  word: (value: number) => string,
  text: (cell: Cell, value: number) => [string, string?],
): Layer {
  const numbers = cells.map(numberOf);
  const known = numbers.filter((value) => value !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const tiles = numbers.map((value, k): Tile => {
    const found = cells[k].entry.equilibrium;
    return {
      shade: value === null ? null : high > low ? (value - low) / (high - low) : 0.3,
      text: () => (value === null ? ['–'] : text(cells[k], value)),
      mark: found && (found.certain ? 'certain' : 'possible'),
    };
  });
  return { tiles, scale: known.length > 0 ? [word(low), word(high)] : ['', ''] };
}

function plusOrMinus(value: Interval): string | undefined {
  const most = margin(value);
  return most === null ? 'no bounds' : most > 0 ? `±${atMost(most)}` : undefined;
}

export function payoffLayer(cells: Cell[]): Layer {
  const text = ({ value }: Cell): [string, string?] => [estimateOf(value as Interval), plusOrMinus(value as Interval)];
  return layer(cells, ({ value }) => value?.estimate ?? null, digits, text);
}

export function samplesLayer(cells: Cell[]): Layer {
  return layer(
    cells,
    ({ entry }) => entry.utilities[0]?.samples || null,
    count,
    (_, samples) => [count(samples)],
  );
}

export function uncertaintyLayer(cells: Cell[]): Layer {
  const word = (most: number): string => `±${atMost(most)}`;
  return layer(
    cells,
    ({ value }) => (value ? margin(value) : null),
    word,
    (_, most) => [word(most)],
  );
}
