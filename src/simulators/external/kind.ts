import { Problem } from '../../problem.ts';
import type { ExternalSpec } from '../../schemas/simulator.ts';
import type { SimulatorKind } from '../kind.ts';

/** Takers fetch the work and report back. The service gives its host a LeaseDesk in place of this opener. */
export const externalKind: SimulatorKind<ExternalSpec> = {
  maskSecrets: (spec) => spec,
  runsOnWorkers: false,

  createOpener: () => ({
    async open() {
      throw new Problem(
        'impossible',
        'simulator: the takers of an external simulator fetch its work from a service. Post this game to one, or give it another simulator.',
      );
    },
  }),
};
