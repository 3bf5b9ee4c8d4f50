import type { GameShape } from '../../game/game.ts';
import type { JobSettings } from '../../schemas/job-settings.ts';
import type { Pause } from '../sampler.ts';
import type { SampleTable } from '../table.ts';

/** How a table job sets its bounds and chooses its rounds. All that it must remember is in the table. */
export interface Policy {
  /** Gets ready to look, at the start of each `advance`. A policy that has this is not asked to look before it. */
  prepare?(pause: Pause): Promise<void>;
  /** Updates the bounds of a profile that has `n` samples, if it may at that count. */
  look(profile: number, n: number): void;
  /**
   * Raises `table.target` for the next round, and guesses how many queries the job still needs.
   * It raises none once the goal is met.
   */
  plan(pause: Pause, budget: number): Promise<number>;
  /** The least ε for which the goal's promise holds now. */
  achievedEpsilon(): number | Promise<number>;
}

/** How near the truth each cell must come under the goal `utilities`: Infinity for a metric that it does not name. */
export function tolerances(table: SampleTable, { goal }: JobSettings, epsilon: number): (cell: number) => number {
  const { space } = table;
  const byMetric = space.metrics.map(({ name }) => metricTolerance(goal.metrics, name));
  return (cell) => (cell < space.indices ? epsilon : byMetric[space.metricOf(cell)]);
}

export function metricTolerance(asked: Record<string, number> | undefined, name: string): number {
  return asked && Object.hasOwn(asked, name) ? asked[name] : Infinity;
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
    if (cell < table.space.indices) widest = Math.max(widest, upper - estimate, estimate - lower);
  });
  return widest;
}
