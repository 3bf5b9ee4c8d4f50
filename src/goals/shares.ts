import type { GameShape } from '../game/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { divide } from '../stats/ledger.ts';
import { isPairable } from '../table/policies/policy.ts';
import { goalOf } from './index.ts';

/** How a table job divides its δ, by the lines of the ledger. The parts sum to it. */
export interface TableShares {
  /** For the bounds of all cells together. */
  cells: number;
  /** For all paired bounds together. */
  pairs: number;
  /** For certificates of a Nash candidate. */
  certificates: number;
  /** For the one-sided bounds of the one profile that is truly extreme. */
  extreme: number;
  /** For the bounds from the scattered samples of earlier jobs. */
  scattered: number;
}

/** Divides the δ of a job's table between its cells and its pairs. */
export function cellsAndPairs(
  game: GameShape,
  settings: JobSettings,
  delta: number,
): Pick<TableShares, 'cells' | 'pairs'> {
  if (!isPairable(game, settings)) return { ...divide('table', delta), pairs: 0 };
  const { readsOnlyCells, seeksExtreme } = goalOf(settings.goal.type);
  if (readsOnlyCells) return divide('tableOfCells', delta);
  return divide(seeksExtreme ? 'tableOfExtreme' : 'tableOfComparisons', delta);
}

/** What a job sets aside from its table. It does not depend on the game. */
export function sharesAside(settings: JobSettings): Omit<TableShares, 'cells' | 'pairs'> & { table: number } {
  const { goal, delta, algorithm, bound, epsilon, continueFrom } = settings;
  const adaptive = algorithm === 'psp' && bounds[bound].bets;
  const { own, scattered } = adaptive && continueFrom ? divide('continuedTable', delta) : { own: delta, scattered: 0 };
  const none = { table: own, certificates: 0, extreme: 0, scattered };
  if (adaptive && goal.type === 'equilibrium' && epsilon !== undefined) {
    return { ...none, ...divide('tableAndCertificates', own) };
  }
  return adaptive && goalOf(goal.type).seeksExtreme ? { ...none, ...divide('tableAndExtreme', own) } : none;
}

export function tableShares(game: GameShape, settings: JobSettings): TableShares {
  const { table, ...aside } = sharesAside(settings);
  return { ...cellsAndPairs(game, settings, table), ...aside };
}
