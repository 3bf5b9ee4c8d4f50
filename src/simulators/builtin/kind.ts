import { z } from 'zod';
import type { BuiltinSpec } from '../../schemas/simulator.ts';
import type { SimulatorKind } from '../kind.ts';
import { builtins } from './index.ts';
import type { BuiltinThreads } from './threads.ts';

/** The generated games, which run on threads of this process. */
export const builtinKind: SimulatorKind<BuiltinSpec> = {
  maskSecrets: (spec) => spec,
  runsOnWorkers: true,
  trusted: true,

  list: () =>
    [...builtins].map(([name, { description, params }]) => ({
      type: 'builtin',
      name,
      description,
      params: params.parse({}) as Record<string, unknown>,
      schema: z.toJSONSchema(params, { io: 'input', unrepresentable: 'any' }),
    })),

  createOpener() {
    let threads: Promise<BuiltinThreads> | undefined;
    return {
      async open(_game, spec) {
        threads ??= import('./threads.ts').then(({ BuiltinThreads }) => new BuiltinThreads());
        return (await threads).open(spec);
      },
      close: async () => (await threads)?.close(),
    };
  },
};
