import type { Pause } from '../../contracts/pause.ts';
import type { JobSettings } from '../../schemas/job-settings.ts';
import { bounds } from '../../stats/bounds/index.ts';
import { evenShare } from '../../stats/ledger.ts';
import type { SampleTable } from '../table.ts';
import { type Attainment, type Plan, type Policy, tolerances, utilitiesVerdict, worstError } from './policy.ts';

/**
 * Progressive sampling with pruning: Algorithm 1 of Cousins, Mishra, Areyan Viqueira and Greenwald, "Learning
 * Properties of Simulation-Based Games" (2022).
 *
 *   choose the counts m₁ … m_T                             pspSchedule
 *   for t = 1 … T, while some profile is active:           plan
 *       bring every active profile to mₜ samples           sampleTo
 *       bound each of its indices, with δ / (N T)          look
 *       prune the indices whose radius is at most ε        isActive
 *
 * c is the width of the range, N the number of cells, β the ratio of the counts. The radius is in
 * `stats/bounds/bennett.ts`. The schedule's constants are the paper's, and are proof: they make m_T enough for any noise.
 */

/**
 * The sample counts m₁ … m_T. `precisions` holds c/ε, once more for each metric that has a tolerance of its own; the
 * schedule starts where the coarsest could end and ends where the finest must.
 */
export function pspSchedule(precisions: number[], N: number, delta: number, beta: number): number[] {
  const coarsest = Math.min(...precisions);
  const finest = Math.max(...precisions);
  // T = ⌈log_β(3c / 4ε)⌉. Without the ceiling the last round could fall short of ε.
  const T = Math.max(1, Math.ceil(Math.log((3 * finest * (finest / coarsest)) / 4) / Math.log(beta)));
  const L = Math.log((3 * N * T) / delta);
  const alpha = (2 * coarsest * L) / 3;
  return Array.from({ length: T }, (_, t) => Math.max(2, Math.ceil(alpha * beta ** (t + 1))));
}

/**
 * A long way to the next count is drawn in about this many passes over the profiles, each of at least so many samples.
 * If each profile were drawn in one go, a simulator could change between two profiles without a trace. Both are tuning.
 */
const PASSES = 8;
const LEAST_PASS = 32;

/**
 * Runs Algorithm 1 on any schedule. Under `global` all profiles stay active while one is, and with a single count that
 * is the paper's global sampling.
 */
export class ScheduledPsp implements Policy {
  private readonly table: SampleTable;
  private readonly settings: JobSettings;
  private readonly schedule: number[];
  private readonly counts: Set<number>;
  private readonly last: number;
  /** The δ of one cell at one count. */
  private readonly share: number;
  private readonly tolerance: (cell: number) => number;

  /** `delta` pays for the bounds of all cells. */
  constructor(table: SampleTable, settings: JobSettings, schedule: number[], delta: number) {
    this.table = table;
    this.settings = settings;
    this.schedule = schedule;
    this.counts = new Set(schedule);
    this.last = schedule[schedule.length - 1];
    this.share = evenShare(delta, table.space.cells * schedule.length);
    // With a single count nothing is pruned.
    this.tolerance = tolerances(table, settings, schedule.length > 1 ? (settings.epsilon ?? 0) : 0);
  }

  async plan(pause: Pause): Promise<Plan> {
    const { drawn } = this.table;
    const active = Uint8Array.from(drawn.data, (_, profile) => Number(this.isActive(profile)));
    if (this.settings.algorithm === 'global' && active.includes(1)) active.fill(1);
    let remaining = 0;
    for (let profile = 0; profile < active.length; profile++) {
      const m = drawn.data[profile];
      if (!active[profile] || m >= this.last) continue;
      const next = this.schedule.find((count) => count > m) as number;
      this.sampleTo(profile, next);
      remaining += this.guessFinalCount(profile, next) - m;
      if (profile % 1024 === 0) await pause();
    }
    return { ...this.verdict(), remaining };
  }

  private sampleTo(profile: number, count: number): void {
    const m = this.table.drawn.data[profile];
    const pass = Math.max(LEAST_PASS, Math.ceil(count / PASSES));
    this.table.target.set(profile, Math.min(count, m + pass));
  }

  look(profile: number, m: number): void {
    const { table, last } = this;
    if (m < last && !this.counts.has(m)) return;
    const bound = bounds[this.settings.bound];
    for (let column = 0; column < table.space.columns(profile); column++) {
      const cell = table.space.cell(profile, column);
      const interval = bound.fixed(table.summary(cell, m), table.range(cell), this.share, Math.min(m, last));
      // A pruned index stays pruned, while the other indices of its profile still bring it samples.
      const isPruned = table.error(cell, m) <= this.tolerance(cell);
      const isNarrower = (interval[1] - interval[0]) / 2 <= table.radius(cell);
      if (!isPruned || isNarrower) table.setInterval(cell, interval);
    }
  }

  /** A profile is active while one of its indices is not pruned. */
  private isActive(profile: number): boolean {
    const { table } = this;
    if (table.looked.data[profile] >= this.last) return false;
    return table.drawn.data[profile] === 0 || worstError(table, profile, this.tolerance) > 1;
  }

  /** Only for the forecast. A radius falls faster than 1/√m at first, hence a power below 2. */
  private guessFinalCount(profile: number, next: number): number {
    const { table, last } = this;
    const m = table.drawn.data[profile];
    const cell = table.space.firstIndex[profile];
    const needed = m > 0 ? m * (table.radius(cell) / this.tolerance(cell)) ** 1.5 : last;
    return Math.min(last, Math.max(next, needed || 0));
  }

  verdict(): Attainment {
    return utilitiesVerdict(this.table, this.settings);
  }
}
