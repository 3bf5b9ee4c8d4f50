import type { Pause } from '../../contracts/pause.ts';
import type { Range } from '../../game/game.ts';
import { bestStake, logWealth, twoPoint } from '../../stats/bounds/wealth.ts';
import { evenShare, twoSidedThreshold, weightedShare } from '../../stats/ledger.ts';
import type { Summary } from '../../stats/summary.ts';
import type { SampleTable } from '../table.ts';

/** What the pilot says of each cell. It depends on the pilot alone, so the bets on later samples stay fair. */
export interface Bets {
  /** The favourite stakes of the lower and the upper side, at `2 * cell` and `2 * cell + 1`; 0 for none. */
  stakes: Float32Array;
  /** The log of the wealth that each side must reach: ln(2/δᵢ), where the δᵢ sum to δ. */
  thresholds: Float64Array;
  /** The samples after the pilot that each profile is expected to need. */
  needs: Float64Array;
}

/** The number of samples that every profile gets first. `precision` is c/ε. Its constants are tuning. */
export function pilotSize(precision: number, cells: number, delta: number): number {
  const L = Math.log((2 * cells) / delta);
  const hoeffding = (precision * precision * L) / 2;
  return Math.ceil(Math.max(Math.min(64, hoeffding / 12), 0.05 * precision * L));
}

/** The stake with the best growth on the pilot against a mean `epsilon` below its own, and that growth per sample. */
function favourite(pilot: Summary, sign: 1 | -1, range: Range, epsilon: number): { stake: number; growth: number } {
  const law = twoPoint(pilot, sign);
  const floor = sign === 1 ? range[0] : -range[1];
  // Within ε of its end of the range this side is already known. Should the mean lie further in, bet as from there.
  const mu = Math.max(law.mean - epsilon, floor + epsilon / 2);
  if (mu >= law.mean) return { stake: 0, growth: Infinity };
  const stake = bestStake(law, mu, floor);
  return { stake, growth: law.mean - epsilon <= floor ? Infinity : logWealth(law, stake, mu) / law.n };
}

/** A cell whose cost is well below its profile's highest holds nothing up. Its weight falls by this power. Tuning. */
const LAGGARD_POWER = 4;

/** The profiles that start at one sample number. After `extends`, those of the new strategies start later. */
interface Cohort {
  cells: number;
  weight: number;
}

/** Chooses a cell's two stakes, and returns about how many samples it takes to earn one nat on each side. */
function chooseStakes(table: SampleTable, cell: number, epsilon: number, stakes: Float32Array): number {
  if (epsilon === Infinity) return 0;
  const range = table.range(cell);
  const pilot = table.pilotSummary(cell, table.header.pilotSize);
  const lower = favourite(pilot, 1, range, epsilon);
  const upper = favourite(pilot, -1, range, epsilon);
  stakes[2 * cell] = lower.stake;
  stakes[2 * cell + 1] = upper.stake;
  // No law costs more than Hoeffding's, and one wild cost would take all of δ.
  const worst = (range[1] - range[0]) ** 2 / (2 * epsilon * epsilon);
  return Math.min(worst, (1 / Math.max(0, lower.growth) + 1 / Math.max(0, upper.growth)) / 2);
}

/**
 * Chooses stakes, and gives more of δ to the cells that cost more samples and that hold their profile up. δ moves only
 * within a cohort, because the pilot of a later cohort has the seeds of an earlier one's later samples.
 */
export async function placeBets(
  table: SampleTable,
  tolerance: (cell: number) => number,
  delta: number,
  pause: Pause,
): Promise<Bets> {
  const { space } = table;
  const stakes = new Float32Array(2 * space.cells);
  const costs = new Float32Array(space.cells);
  const weights = new Float64Array(space.cells);
  const cohorts = new Map<number, Cohort>();
  for (let profile = 0; profile < space.profiles; profile++) {
    const columns = space.columns(profile);
    const cohort = cohorts.get(table.firstSample(profile)) ?? { cells: 0, weight: 0 };
    cohorts.set(table.firstSample(profile), cohort);
    let highest = 0;
    for (let column = 0; column < columns; column++) {
      const cell = space.cell(profile, column);
      costs[cell] = chooseStakes(table, cell, tolerance(cell), stakes);
      highest = Math.max(highest, costs[cell]);
    }
    for (let column = 0; column < columns; column++) {
      const cell = space.cell(profile, column);
      weights[cell] = highest > 0 ? costs[cell] * (costs[cell] / highest) ** LAGGARD_POWER : 0;
      cohort.weight += weights[cell];
    }
    cohort.cells += columns;
    if (profile % 256 === 0) await pause();
  }
  const needs = new Float64Array(space.profiles);
  // Each threshold takes the place of its weight.
  const thresholds = weights;
  for (let cell = 0; cell < space.cells; cell++) {
    const profile = space.profileOf(cell);
    const cohort = cohorts.get(table.firstSample(profile)) as Cohort;
    const ofCohort = cohort.cells * evenShare(delta, space.cells);
    thresholds[cell] = twoSidedThreshold(weightedShare(ofCohort, cohort.cells, weights[cell], cohort.weight));
    needs[profile] = Math.max(needs[profile], costs[cell] * thresholds[cell]);
  }
  return { stakes, thresholds, needs };
}
