import type { SimulatorListing, SimulatorSpec } from '../schemas/simulator.ts';
import type { SimulatorOptions } from './kind.ts';
import { kindOf, kinds } from './kinds.ts';
import { findLocal, listLocal } from './local/folder.ts';
import { redisAddress } from './queue/url.ts';

/** Throws a Problem if the folder cannot be read, or the Redis URL is not one. */
export function checkOptions({ simulators, redis }: SimulatorOptions): void {
  listLocal(simulators);
  if (redis) redisAddress(redis);
}

/** Throws a Problem if a game may not use this simulator. It opens no socket and starts nothing. */
export function checkSimulator(spec: SimulatorSpec, options: SimulatorOptions): void {
  kindOf(spec).check?.(spec, options);
}

/** The simulator as replies show it, without its secrets. */
export function publicSpec(spec: SimulatorSpec): Record<string, unknown> {
  return kindOf(spec).maskSecrets(spec);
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
  return Object.values(kinds).flatMap((kind) => kind.list?.(options) ?? []);
}
