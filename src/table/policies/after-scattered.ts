import type { JobSettings } from '../../schemas/job-settings.ts';
import { ScatteredBounds } from '../scattered-bounds.ts';
import type { SampleTable } from '../table.ts';
import type { Policy } from './policy.ts';

/** Has a policy start from the bounds that earlier jobs' scattered samples give, if there are any and `delta` is above 0. */
export function afterScattered(policy: Policy, table: SampleTable, settings: JobSettings, delta: number): Policy {
  if (!table.scattered || delta === 0) return policy;
  const bounds = new ScatteredBounds(table, settings, delta);
  const state = table.state('scattered', { looked: false });
  return {
    async prepare(pause) {
      if (!state.looked) await bounds.lookAtAll(pause);
      state.looked = true;
      await policy.prepare?.(pause);
    },
    look: (profile, n) => policy.look(profile, n),
    plan: (pause, budget) => policy.plan(pause, budget),
    verdict: () => policy.verdict(),
    get expected() {
      return policy.expected;
    },
  };
}
