import type { HttpSpec } from '../../schemas/simulator.ts';
import type { SimulatorKind } from '../kind.ts';
import { Supervisor } from '../supervisor.ts';
import { checkUrl } from './address.ts';
import { hideSecrets, restoreSecrets } from './secrets.ts';

/** A server that the service posts batches to. */
export const httpKind: SimulatorKind<HttpSpec> = {
  maskSecrets: hideSecrets,
  restoreSecrets,
  runsOnWorkers: false,
  check: ({ url }) => checkUrl(url),

  createOpener() {
    // Jobs that run at the same time with the same URL and settings share a Supervisor, and so its limits.
    const shared = new Map<string, Supervisor>();
    return {
      async open(game, { params, ...spec }) {
        const { HttpTransport, httpPolicy } = await import('./transport.ts');
        for (const [key, supervisor] of shared) if (supervisor.jobs === 0) shared.delete(key);
        const key = JSON.stringify(spec);
        const supervisor = shared.get(key) ?? new Supervisor(new HttpTransport(spec), httpPolicy(spec));
        shared.set(key, supervisor);
        return supervisor.open(game, params);
      },
    };
  },
};
