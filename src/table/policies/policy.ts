import type { GameShape, Range } from '../../game/game.ts';
import type { Pause } from '../../sampler/sampler.ts';
import type { JobSettings } from '../../schemas/job-settings.ts';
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

/** How a table job sets its bounds and chooses its rounds. All that it must remember is in the table. */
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

/** Has the table keep each estimate within its tolerance of both bounds, once they are near enough. */
export function centreEstimates(table: SampleTable, { goal }: JobSettings, epsilon: number): void {
  const byMetric = table.space.metrics.map(({ name }) => metricTolerance(goal.metrics, name));
  table.header.tolerances = [epsilon, ...byMetric].map((tolerance) => (tolerance < Infinity ? tolerance : null));
}

export function metricTolerance(asked: Record<string, number> | undefined, name: string): number {
  return asked && Object.hasOwn(asked, name) ? asked[name] : Infinity;
}

/**
 * For the utilities, then for each metric: its range, and about how narrow its intervals will have to get.
 * It ignores the samples.
 */
export function scalesOf(
  { space, ranges }: SampleTable,
  { epsilon, goal, maxQueries = 1 }: JobSettings,
): { range: Range; scale: number }[] {
  const width = ([low, high]: Range): number => high - low;
  const precision = epsilon === undefined ? 1 / Math.sqrt(maxQueries) : epsilon / width(ranges[0]);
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

/** The greatest distance from an estimate to one of its bounds: the ε that the goal `utilities` has reached. */
export function widestIndex(table: SampleTable): number {
  let widest = 0;
  table.scan((cell, estimate, lower, upper) => {
    const distance = Number.isNaN(estimate) ? upper - lower : Math.max(upper - estimate, estimate - lower);
    if (cell < table.space.indices && distance > widest) widest = distance;
  });
  return widest;
}

export function utilitiesVerdict(table: SampleTable, settings: JobSettings): Attainment {
  const tolerance = tolerances(table, settings, settings.epsilon ?? 0);
  let met = !table.drawn.data.includes(0);
  for (let cell = 0; met && cell < table.space.cells; cell++) met = table.radius(cell) <= tolerance(cell);
  return { epsilon: widestIndex(table), met };
}
