import type { JobSettings } from '../../schemas/job-settings.ts';
import { bounds } from '../../stats/bounds/index.ts';
import type { SampleTable } from '../table.ts';
import { type Policy, tolerances, utilitiesVerdict } from './policy.ts';

/**
 * Progressive sampling with pruning: Algorithm 1 of Cousins, Mishra, Areyan Viqueira and Greenwald, "Learning
 * Properties of Simulation-Based Games" (2022). Its radius is in `../bounds/bennett.ts`.
 */

/**
 * The sample counts m₁ … m_T for N cells. `precisions` holds c/ε, once more for each metric that has a tolerance of
 * its own; the schedule starts where the coarsest could end and ends where the finest must.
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
 * Brings every active profile to each count of `schedule` in turn. An index is pruned once its radius is within its
 * tolerance, and a profile is active while one of its indices is not. Under `global` all stay active while one is,
 * and with a single count that is the paper's global sampling.
 */
export function scheduledPolicy(table: SampleTable, settings: JobSettings, schedule: number[]): Policy {
  const { space, drawn, looked, target } = table;
  const { algorithm, bound, delta, epsilon = 0 } = settings;
  const tolerance = tolerances(table, settings, schedule.length > 1 ? epsilon : 0);
  const last = schedule[schedule.length - 1];
  const counts = new Set(schedule);
  const share = delta / (space.cells * schedule.length);

  const isActive = (profile: number): boolean => {
    if (looked.data[profile] >= last) return false;
    for (let column = 0; column < space.columns(profile); column++) {
      const cell = space.cell(profile, column);
      if (table.radius(cell) > tolerance(cell)) return true;
    }
    return drawn.data[profile] === 0;
  };

  return {
    look(profile, m) {
      if (m < last && !counts.has(m)) return;
      for (let column = 0; column < space.columns(profile); column++) {
        const cell = space.cell(profile, column);
        const interval = bounds[bound].fixed(table.summary(cell, m), table.range(cell), share, Math.min(m, last));
        // A pruned index stays pruned, while the other indices of its profile still bring it samples.
        const pruned = table.radius(cell) <= tolerance(cell);
        if (!pruned || (interval[1] - interval[0]) / 2 <= table.radius(cell)) table.setInterval(cell, interval);
      }
    },

    async plan(pause) {
      const active = Uint8Array.from(drawn.data, (_, profile) => Number(isActive(profile)));
      if (algorithm === 'global' && active.includes(1)) active.fill(1);
      let remaining = 0;
      for (let profile = 0; profile < space.profiles; profile++) {
        const m = drawn.data[profile];
        if (!active[profile] || m >= last) continue;
        const next = schedule.find((count) => count > m) as number;
        target.set(profile, next);
        const cell = space.firstIndex[profile];
        const needed = m > 0 ? m * (table.radius(cell) / tolerance(cell)) ** 1.5 : last;
        remaining += Math.min(last, Math.max(next, needed)) - m;
        if (profile % 1024 === 0) await pause();
      }
      return { ...utilitiesVerdict(table, settings), remaining };
    },

    verdict: () => utilitiesVerdict(table, settings),
  };
}
