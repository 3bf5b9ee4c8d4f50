import type { Pause } from '../../contracts/pause.ts';
import { countDeviations } from '../../game/deviations.ts';
import type { GameShape, Range } from '../../game/game.ts';
import type { JobSettings } from '../../schemas/job-settings.ts';
import { bounds } from '../../stats/bounds/index.ts';
import type { BoundTerms } from '../any-count-bounds.ts';
import type { SampleTable } from '../table.ts';

export interface Attainment {
  /** The least ε for which the goal's promise holds now. */
  epsilon: number;
  /** Whether all that the job asked for is known, its metrics included. */
  met: boolean;
}

export interface Plan extends Attainment {
  /** A guess at the queries that the job still needs. */
  remaining: number;
}

/** How a table job sets its bounds and chooses its rounds. */
export interface Policy {
  /** Gets ready to look, at the start of each `advance`. A policy that has this is not asked to look before it. */
  prepare?(pause: Pause): Promise<void>;
  /** Updates the bounds of a profile that has `n` samples, if it may at that count. */
  look(profile: number, n: number): void;
  /** Raises `table.target` for the next round. Where it raises none, the job ends. */
  plan(pause: Pause, budget: number): Promise<Plan>;
  /** Where the job stands, without planning more. */
  verdict(): Attainment;
}

/** How near the truth each cell must come under the goal `utilities`: Infinity for a metric that it does not name. */
export function tolerances(table: SampleTable, { goal }: JobSettings, epsilon: number): (cell: number) => number {
  const { space } = table;
  const byMetric = space.metrics.map(({ name }) => metricTolerance(goal.metrics, name));
  return (cell) => (cell < space.indices ? epsilon : byMetric[space.metricOf(cell)]);
}

/** Lets the table move each estimate a little, so as to bring both bounds within its tolerance. */
export function centreEstimates(table: SampleTable, { goal }: JobSettings, epsilon: number): void {
  const byMetric = table.space.metrics.map(({ name }) => metricTolerance(goal.metrics, name));
  table.header.tolerances = [epsilon, ...byMetric].map((tolerance) => (tolerance < Infinity ? tolerance : null));
}

/** Has a new table keep the values of its samples, and bound differences with `delta`, unless that is 0. */
export function pairCells(table: SampleTable, settings: JobSettings, delta: number): void {
  if (delta === 0 || !table.isNew) return;
  table.header.pairing = boundTerms(table, settings, delta);
}

export function boundTerms(table: SampleTable, settings: JobSettings, delta: number): BoundTerms {
  const { asymptotic } = bounds[settings.bound];
  return { delta, asymptotic, scales: asymptotic ? [] : scalesOf(table, settings).map(({ scale }) => scale) };
}

/** A table with more deviations than this has no paired bounds, which would cost it more time than its queries. */
const MOST_PAIRED_DEVIATIONS = 500_000;

/** Whether a job's table gets paired bounds. `bennett` and `hoeffding` stay as the paper has them. */
export function isPairable({ players }: GameShape, { bound }: JobSettings): boolean {
  return !bounds[bound].scheduled && countDeviations(players) <= MOST_PAIRED_DEVIATIONS;
}

export function metricTolerance(asked: Record<string, number> | undefined, name: string): number {
  return asked && Object.hasOwn(asked, name) ? asked[name] : Infinity;
}

/**
 * For the utilities, then for each metric: its range, and about how narrow its intervals will have to get.
 * It ignores the samples.
 */
export function scalesOf(
  { space, ranges, header }: SampleTable,
  { epsilon, goal, maxQueries = 1 }: JobSettings,
): { range: Range; scale: number }[] {
  const width = ([low, high]: Range): number => high - low;
  const precision = epsilon === undefined ? 1 / Math.sqrt(header.budget ?? maxQueries) : epsilon / width(ranges[0]);
  const asked = [Infinity, ...space.metrics.map(({ name }) => metricTolerance(goal.metrics, name))];
  return ranges.map((range, kind) => ({ range, scale: Math.min(asked[kind], precision * width(range)) }));
}

/** Range width over tolerance, for the utilities and for each metric that the goal names. */
export function precisions(game: GameShape, { goal }: JobSettings, epsilon: number): number[] {
  const asked = [
    { range: game.range, tolerance: epsilon },
    ...game.metrics.map(({ name, range }) => ({ range, tolerance: metricTolerance(goal.metrics, name) })),
  ];
  return asked.flatMap(({ range, tolerance }) =>
    range && tolerance < Infinity ? [(range[1] - range[0]) / tolerance] : [],
  );
}

/** The greatest error among a profile's cells, as a multiple of its tolerance. */
export function worstError(table: SampleTable, profile: number, tolerance: (cell: number) => number): number {
  const { space } = table;
  const n = table.drawn.data[profile];
  let worst = 0;
  for (let column = 0, columns = space.columns(profile); column < columns; column++) {
    const cell = space.cell(profile, column);
    const ratio = table.error(cell, n) / tolerance(cell);
    // An exact cell at a tolerance of 0, or an unbounded one that nobody asked for, gives NaN and does not count.
    if (ratio > worst) worst = ratio;
  }
  return worst;
}

/** The greatest distance from the estimate of one of a profile's indices to one of its bounds. */
export function widestOf(table: SampleTable, profile: number): number {
  const { indices } = table.space;
  let widest = 0;
  table.scanProfile(profile, (cell, estimate, lower, upper) => {
    const distance = Number.isNaN(estimate) ? Infinity : Math.max(upper - estimate, estimate - lower);
    if (cell < indices && distance > widest) widest = distance;
  });
  return widest;
}

/** The same over the whole table: the ε that the goal `utilities` has reached. */
export function widestIndex(table: SampleTable): number {
  return table.drawn.data.reduce((widest, _, profile) => Math.max(widest, widestOf(table, profile)), 0);
}

/** Whether the goal `utilities` is met. */
export function isEveryCellWithin(table: SampleTable, settings: JobSettings): boolean {
  const tolerance = tolerances(table, settings, settings.epsilon ?? 0);
  return table.drawn.data.every(
    (_, profile) => table.pooledCount(profile) > 0 && worstError(table, profile, tolerance) <= 1,
  );
}

export function utilitiesVerdict(table: SampleTable, settings: JobSettings): Attainment {
  return { epsilon: widestIndex(table), met: isEveryCellWithin(table, settings) };
}
