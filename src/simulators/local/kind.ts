import type { LocalSpec } from '../../schemas/simulator.ts';
import type { SimulatorKind } from '../kind.ts';
import { Supervisor } from '../supervisor.ts';
import { findLocal, listLocal } from './folder.ts';
import { localTransport } from './index.ts';

/** A module or a program in the operator's folder of simulators. */
export const localKind: SimulatorKind<LocalSpec> = {
  maskSecrets: (spec) => spec,
  runsOnWorkers: true,

  check({ name }, { simulators, redis }) {
    // Workers have folders of their own.
    if (!redis) findLocal(simulators, name);
  },

  list: ({ simulators }) =>
    listLocal(simulators).map(({ name, description, protocol }) => ({ type: 'local', name, description, protocol })),

  createOpener(options) {
    // Jobs that run at the same time on the same simulator share its Supervisor, and so its processes.
    const shared = new Map<string, { supervisor: Supervisor; version?: string }>();
    return {
      async open(game, { name, params }) {
        const declaration = findLocal(options.simulators, name);
        for (const [other, { supervisor }] of shared) if (supervisor.jobs === 0) shared.delete(other);
        const running = shared.get(name);
        if (running && running.version === declaration.version && !running.supervisor.failed)
          return running.supervisor.open(game, params);

        // One that has failed or changed is loaded afresh, while running jobs keep the code that they began with.
        // quiesce runs one copy of a program, so only its manifest can ask for more.
        const concurrency = declaration.protocol === 'quiesce' ? undefined : options.concurrency;
        const policy = { concurrency, ...declaration };
        const supervisor = new Supervisor(localTransport(declaration), policy, running?.supervisor.slots);
        shared.set(name, { supervisor, version: declaration.version });
        return supervisor.open(game, params);
      },
    };
  },
};
