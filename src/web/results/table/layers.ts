import type { Interval } from '../../api/types.ts';
import { atMost, count, digits, fixed, margin, placesFor } from '../../text/numbers.ts';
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
    return {
      shade: value === null ? null : high > low ? (value - low) / (high - low) : 0.3,
      text: () => (value === null ? ['–'] : text(cells[k], value)),
      mark: found?.certain ? 'certain' : found && !vague ? 'possible' : undefined,
    };
  });
  return { tiles, scale: known.length > 0 ? [word(low), word(high)] : ['', ''] };
}

/** All tiles have the same decimal places, chosen for the better known among them. */
export function payoffLayer(cells: Cell[]): Layer {
  const margins = cells.flatMap(({ value }) => (value && margin(value)) ?? []).sort((a, b) => a - b);
  const places = placesFor(2 * margins[margins.length >> 3]);
  const text = ({ value }: Cell, estimate: number): [string, string?] => {
    const most = margin(value as Interval);
    if (most === 0) return [digits(estimate, 4)];
    return most === null
      ? [digits(estimate), 'no bounds']
      : [fixed(estimate, places), `±${fixed(most, places, 'ceil')}`];
  };
  const word = (estimate: number): string => (Number.isFinite(places) ? fixed(estimate, places) : digits(estimate, 4));
  return layer(cells, ({ value }) => value?.estimate ?? null, word, text);
}

export function samplesLayer(cells: Cell[]): Layer {
  return layer(
    cells,
    ({ entry }) => entry.utilities[0]?.samples || null,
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
