import type { Interval } from '../../api/types.ts';
import { atMost, count, digits, fixed, margin, placesFor, plusMinus } from '../../text/numbers.ts';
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

/** Whether so many cells may be equilibria that marking them would only hide the map. */
export function mostlyOpen(cells: Cell[]): boolean {
  const open = cells.filter(({ entry }) => entry.equilibrium?.certain === false).length;
  return open > Math.max(4, cells.length / 2);
}

/** Shades the cells by a number, from `least` or the slice's least up to its greatest. */
function layer(
  cells: Cell[],
  numberOf: (cell: Cell) => number | null,
  word: (value: number) => string,
  text: (cell: Cell, value: number) => [string, string?],
  least = Infinity,
): Layer {
  const numbers = cells.map(numberOf);
  const known = numbers.filter((value) => value !== null);
  const [low, high] = [Math.min(least, ...known), Math.max(...known)];
  const vague = mostlyOpen(cells);
  const tiles = numbers.map((value, k): Tile => {
    const found = cells[k].entry.equilibrium;
    const gap = cells[k].value ? 'blank' : cells[k].entry.isImpossible ? 'impossible' : 'unloaded';
    return {
      gap: value === null ? gap : undefined,
      shade: value === null ? null : high > low ? (value - low) / (high - low) : 0.3,
      text: () => (value === null ? [gap === 'blank' ? '–' : ''] : text(cells[k], value)),
      mark: found?.certain ? 'certain' : found && !vague ? 'possible' : undefined,
    };
  });
  return { tiles, scale: known.length > 0 ? [word(low), word(high)] : ['', ''] };
}

/** The significant digits of exact payoffs: four, and more where they lie close together, as 10,000.1 and 10,000.4 do. */
function digitsToTellApart(values: number[]): number {
  const spread = Math.max(...values) - Math.min(...values);
  const largest = Math.max(...values.map(Math.abs));
  return spread > 0 ? Math.min(12, Math.max(4, 3 + Math.ceil(Math.log10(largest / spread)))) : 12;
}

/** All tiles have the same decimal places, chosen for the better known among them. */
export function payoffLayer(cells: Cell[]): Layer {
  const margins = cells.flatMap(({ value }) => (value && margin(value)) || []).sort((a, b) => a - b);
  const places = placesFor(2 * margins[margins.length >> 3]);
  const most = digitsToTellApart(cells.flatMap(({ value }) => value?.estimate ?? []));
  const text = ({ value }: Cell, estimate: number): [string, string?] => {
    const error = margin(value as Interval);
    if (error === 0) return [digits(estimate, most)];
    return error === null ? [digits(estimate, most), 'no bounds'] : plusMinus(value as Interval, places);
  };
  const word = (estimate: number): string => (margins.length > 0 ? fixed(estimate, places) : digits(estimate, most));
  return layer(cells, ({ value }) => value?.estimate ?? null, word, text);
}

export function samplesLayer(cells: Cell[]): Layer {
  return layer(
    cells,
    ({
      entry: {
        utilities: [first],
      },
    }) => (first && first.estimate !== null ? first.samples : null),
    count,
    (_, samples) => [count(samples)],
    0,
  );
}

export function uncertaintyLayer(cells: Cell[]): Layer {
  const word = (most: number): string => `±${atMost(most)}`;
  return layer(
    cells,
    ({ value }) => (value ? margin(value) : null),
    word,
    (_, most) => [word(most)],
    0,
  );
}
