import { z } from 'zod';
import type { SimulatorListing, SimulatorSpec } from '../schemas/simulator.ts';
import { builtins } from './builtin/index.ts';
import type { SimulatorOptions } from './host.ts';
import { checkUrl } from './http/address.ts';
import { hideSecrets } from './http/secrets.ts';
import { findLocal, listLocal } from './local/folder.ts';
import { redisAddress } from './queue/url.ts';

/** Throws a Problem if the folder cannot be read, or the Redis URL is not one. */
export function checkOptions({ simulators, redis }: SimulatorOptions): void {
  listLocal(simulators);
  if (redis) redisAddress(redis);
}

/** Throws a Problem if a game may not use this simulator. It opens no socket and starts nothing. */
export function checkSimulator(spec: SimulatorSpec, options: SimulatorOptions): void {
  if (spec.type === 'http') checkUrl(spec.url);
  // Workers have folders of their own.
  if (spec.type === 'local' && !options.redis) findLocal(options.simulators, spec.name);
}

/** The simulator as replies show it, without its secrets. */
export function publicSpec(spec: SimulatorSpec): Record<string, unknown> {
  return spec.type === 'http' ? hideSecrets(spec) : spec;
}

/** Whether the simulator is given seeds, as far as that is known before it runs. */
export function takesSeeds(spec: SimulatorSpec, options: SimulatorOptions): boolean {
  try {
    return spec.type !== 'local' || ['module', 'lines'].includes(findLocal(options.simulators, spec.name).protocol);
  } catch {
    return true;
  }
}

export function listSimulators(options: SimulatorOptions): SimulatorListing[] {
  const generated = [...builtins].map(([name, { description, params }]) => ({
    type: 'builtin' as const,
    name,
    description,
    params: params.parse({}) as Record<string, unknown>,
    schema: z.toJSONSchema(params, { io: 'input', unrepresentable: 'any' }),
  }));
  const local = listLocal(options.simulators).map(({ name, description, protocol }) => ({
    type: 'local' as const,
    name,
    description,
    protocol,
  }));
  return [...generated, ...local];
}
