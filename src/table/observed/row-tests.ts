import type { GameShape } from '../../game/game.ts';
import { designOf, sortedSeats, type TallyKey, unseated } from './tally.ts';

/**
 * The bounds on a log assume that its rows are independent, and that their means stay put. These tests look for rows that
 * agree within a group, and for means that drift. Both read residuals: a utility less the mean of its profile and seating.
 */

/** Tuning: the chance that either test objects to a sound log. It is no part of δ, as it backs no bound. */
const FALSE_ALARM = 1e-3;

/** Tuning: a shorter series is not tested for drift. */
const FEWEST_IN_SERIES = 20;

/** One or more equal matches. Rows are listed in the order of their lines. */
export interface LoggedRow {
  key: TallyKey;
  /** One for each strategy in the profile. */
  utilities: number[];
  weight: number;
  line: number;
  /** NaN if it has no date. */
  time: number;
  /** Its value in each column that could group the rows, as a number. 0 stands for none. */
  labels: number[];
}

interface Residual {
  row: LoggedRow;
  utility: number;
  residual: number;
}

/** The residuals of one strategy: in all its rows, or in one `profile`. */
export interface Series {
  player: number;
  strategy: number;
  profile?: TallyKey;
  residuals: Residual[];
}

function gather<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const lists = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!lists.get(key)?.push(item)) lists.set(key, [item]);
  }
  return lists;
}

function sumOf<Item>(items: Item[], term: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + term(item), 0);
}

function meanOf(residuals: Residual[]): number {
  return sumOf(residuals, ({ row, utility }) => row.weight * utility) / sumOf(residuals, ({ row }) => row.weight);
}

/** The series of each strategy in each profile, and over all its profiles. A seating with one row has no residual. */
export function seriesOf({ players }: GameShape, rows: LoggedRow[]): { byProfile: Series[]; byStrategy: Series[] } {
  const owners = players.flatMap(({ count }, p) => new Array<number>(count).fill(p));
  const [byProfile, byStrategy] = [new Map<string, Series>(), new Map<string, Series>()];
  for (const [key, alike] of gather(rows, (row) => row.key)) {
    if (alike.length < 2) continue;
    const seats = sortedSeats(key, players);
    const firstSeats = [...seats.keys()].filter((at) => seats[at] !== seats[at - 1] || owners[at] !== owners[at - 1]);
    for (const [column, seat] of firstSeats.entries()) {
      const residuals = alike.map((row) => ({ row, utility: row.utilities[column], residual: 0 }));
      const mean = meanOf(residuals);
      for (const one of residuals)
        one.residual = Math.abs(one.utility - mean) > 1e-12 * Math.abs(mean) ? one.utility - mean : 0;
      for (const profile of [unseated(key, players), undefined]) {
        const all = profile ? byProfile : byStrategy;
        const id = `${designOf(key)} ${owners[seat]} ${seats[seat]} ${profile}`;
        const series = all.get(id) ?? { player: owners[seat], strategy: seats[seat], profile, residuals: [] };
        for (const one of residuals) series.residuals.push(one);
        all.set(id, series);
      }
    }
  }
  return { byProfile: [...byProfile.values()], byStrategy: [...byStrategy.values()] };
}

/**
 * How much the rows with one label agree, as a multiple of what chance allows in any of so many `tests`. A group with n
 * residuals, their sum S and their squares' sum Q adds (S² − Q) / n, which for independent rows is about (Q / n)(χ² − 1).
 * The limit on the total is Laurent and Massart's. A row is in the series of each of its strategies, and counts once.
 */
export function agreement(all: Series[], label: number, tests: number): number {
  let [excess, spread, largest, seats] = [0, 0, 0, 1];
  for (const { residuals } of all) {
    for (const [value, group] of gather(residuals, ({ row }) => row.labels[label])) {
      if (value === 0 || group.length < 2) continue;
      const squares = sumOf(group, ({ residual }) => residual ** 2) / group.length;
      excess += sumOf(group, ({ residual }) => residual) ** 2 / group.length - squares;
      spread += squares ** 2 * (1 - 1 / group.length);
      largest = Math.max(largest, squares);
      seats = Math.max(seats, Math.min(2, group[0].row.utilities.length));
    }
  }
  const x = Math.log(tests / FALSE_ALARM);
  return excess / seats / (2 * Math.sqrt((x * spread) / seats) + 2 * x * largest) || 0;
}

/** Tuning: the correlation of neighbours that drift seldom explains, and its size in standard errors. Rows count twice. */
const RUNS = { correlation: 0.4, errors: 6 };

/** Whether results come in runs, as they do with a row for each turn of a match that no column names. */
export function comeInRuns(all: Series[]): boolean {
  let [products, squaredProducts, squares] = [0, 0, 0];
  for (const { residuals } of all) {
    for (let k = 1; k < residuals.length; k++) {
      const product = residuals[k].residual * residuals[k - 1].residual;
      products += product;
      squaredProducts += product ** 2;
      squares += residuals[k].residual ** 2;
    }
  }
  return products > RUNS.correlation * squares && products > RUNS.errors * Math.sqrt(squaredProducts);
}

/** The rows that repeat the label and the profile of an earlier row, if all of them also repeat its result. */
export function countCopies(rows: LoggedRow[], label: number): number {
  const labelled = rows.filter(({ labels }) => labels[label] !== 0);
  const groups = [...gather(labelled, ({ key, labels }) => `${labels[label]} ${key}`).values()];
  const areCopies = groups.every((group) => group.every((row) => row.utilities[0] === group[0].utilities[0]));
  return areCopies ? labelled.length - groups.length : 0;
}

/** Whether each seating's results turn at most once, as they do in a log that was sorted by result. */
export function areSortedByResult(rows: LoggedRow[]): boolean {
  return [...gather(rows, ({ key }) => key).values()].every((alike) => {
    const steps = alike
      .slice(1)
      .map((row, k) => Math.sign(row.utilities[0] - alike[k].utilities[0]))
      .filter(Boolean);
    return steps.filter((step, k) => k > 0 && step !== steps[k - 1]).length <= 1;
  });
}

export type Order = 'line' | 'time';

export interface Drift {
  series: Series;
  /** The first row after the change, and the mean on either side. */
  from: LoggedRow;
  before: number;
  after: number;
}

/**
 * The clearest change of a mean along the rows' `order`, if it is beyond chance. Without one, the running sum of a series'
 * residuals is a Brownian bridge of variance V, which passes ±s with chance at most 2 exp(−2 s² / V). The rows that share
 * the `label` may be dependent, and enter V as one.
 */
export function findDrift({ range }: GameShape, all: Series[], order: Order, label?: number): Drift | undefined {
  const tested = all.filter(({ residuals }) => sumOf(residuals, ({ row }) => row.weight) >= FEWEST_IN_SERIES);
  let clearest = Math.log((4 * tested.length) / FALSE_ALARM) / 2;
  let drift: Drift | undefined;
  for (const series of tested) {
    const sorted = series.residuals
      .filter(({ row }) => !Number.isNaN(row[order]))
      .sort((a, b) => a.row[order] - b.row[order]);
    const variance = varianceOfSum(sorted, range, label);
    const total = sumOf(sorted, ({ row, residual }) => row.weight * residual);
    let sum = 0;
    let cut = 0;
    for (const [k, { row, residual }] of sorted.entries()) {
      const size = (sum - (total * k) / sorted.length) ** 2 / variance;
      if (k > 0 && row[order] > sorted[k - 1].row[order] && variance > 0 && size > clearest)
        [clearest, cut] = [size, k];
      sum += row.weight * residual;
    }
    if (cut > 0)
      drift = { series, from: sorted[cut].row, before: meanOf(sorted.slice(0, cut)), after: meanOf(sorted.slice(cut)) };
  }
  return drift;
}

/** A row of many matches may hide how they vary, so it is given the greatest variance that its range allows. */
function varianceOfSum(residuals: Residual[], [low, high] = [0, 0], label?: number): number {
  const apart = sumOf(residuals, ({ row, utility, residual }) =>
    row.weight === 1 ? residual ** 2 : row.weight * (utility - residual - low) * (high - utility + residual),
  );
  if (label === undefined) return apart;
  const groups = [...gather(residuals, ({ row }) => row.labels[label] || row).values()];
  return Math.max(
    apart,
    sumOf(groups, (group) => sumOf(group, ({ row, residual }) => row.weight * residual) ** 2),
  );
}
