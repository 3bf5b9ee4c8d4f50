import type { Range } from '../../game/game.ts';
import type { Pause } from '../../sampler/sampler.ts';
import { bestStake, logWealth, twoPoint } from '../../stats/bounds/wealth.ts';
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

/** The number of samples that every profile gets first. `precision` is c/ε. */
export function pilotSize(precision: number, cells: number, delta: number): number {
  const L = Math.log((2 * cells) / delta);
  const hoeffding = (precision * precision * L) / 2;
  return Math.ceil(Math.max(Math.min(64, hoeffding / 12), 0.05 * precision * L));
}

/** The stake with the best growth on the pilot against a mean `epsilon` below its own, and that growth per sample. */
function favourite(pilot: Summary, sign: 1 | -1, range: Range, epsilon: number): [stake: number, growth: number] {
  const law = twoPoint(pilot, sign);
  const floor = sign === 1 ? range[0] : -range[1];
  // Within ε of its end of the range this side is already known. Should the mean lie further in, bet as from there.
  const mu = Math.max(law.mean - epsilon, floor + epsilon / 2);
  if (mu >= law.mean) return [0, Infinity];
  const stake = bestStake(law, mu, floor);
  return [stake, law.mean - epsilon <= floor ? Infinity : logWealth(law, stake, mu) / law.n];
}

/** The share of δ that is spread evenly, so that no cell is starved of it. */
const EVEN_SHARE = 0.05;

/** Chooses stakes, and gives more of δ to the cells that cost more samples and that hold their profile up. */
export async function placeBets(
  table: SampleTable,
  tolerance: (cell: number) => number,
  delta: number,
  pause: Pause,
): Promise<Bets> {
  const { space } = table;
  const stakes = new Float32Array(2 * space.cells);
  const costs = new Float32Array(space.cells);
  const shares = new Float64Array(space.cells);
  let total = 0;
  for (let profile = 0; profile < space.profiles; profile++) {
    const cells = Array.from({ length: space.columns(profile) }, (_, column) => space.cell(profile, column));
    for (const cell of cells) {
      const epsilon = tolerance(cell);
      if (epsilon === Infinity) continue;
      const range = table.range(cell);
      const pilot = table.pilotSummary(cell, table.header.pilotSize);
      const [lowerStake, lowerGrowth] = favourite(pilot, 1, range, epsilon);
      const [upperStake, upperGrowth] = favourite(pilot, -1, range, epsilon);
      stakes[2 * cell] = lowerStake;
      stakes[2 * cell + 1] = upperStake;
      // No law costs more than Hoeffding's, and one wild cost would take all of δ.
      const worst = (range[1] - range[0]) ** 2 / (2 * epsilon * epsilon);
      costs[cell] = Math.min(worst, (1 / Math.max(0, lowerGrowth) + 1 / Math.max(0, upperGrowth)) / 2);
    }
    const highest = Math.max(...cells.map((cell) => costs[cell]));
    for (const cell of cells) {
      shares[cell] = highest > 0 ? costs[cell] * (costs[cell] / highest) ** 4 : 0;
      total += shares[cell];
    }
    if (profile % 256 === 0) await pause();
  }
  const thresholds = shares.map((share) => {
    const weight = total > 0 ? EVEN_SHARE / space.cells + ((1 - EVEN_SHARE) * share) / total : 1 / space.cells;
    return Math.log(2 / (delta * weight));
  });
  const needs = new Float64Array(space.profiles);
  for (let cell = 0; cell < space.cells; cell++) {
    const profile = space.profileOf(cell);
    needs[profile] = Math.max(needs[profile], costs[cell] * thresholds[cell]);
  }
  return { stakes, thresholds, needs };
}
