import type { SimulatorListing, SimulatorSpec } from '../schemas/simulator.ts';
import type { SimulatorOptions } from './kind.ts';
import { kindOf, kinds } from './kinds.ts';
import { listLocal } from './local/folder.ts';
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

/** Whether a job runs a user's code, which has to be checked. One that plays on a table runs none. */
export function needsChecks(
  spec: SimulatorSpec | undefined,
  { tableFrom }: { tableFrom?: string },
): spec is SimulatorSpec {
  return spec !== undefined && !kindOf(spec).trusted && tableFrom === undefined;
}

export function listSimulators(options: SimulatorOptions): SimulatorListing[] {
  return Object.values(kinds).flatMap((kind) => kind.list?.(options) ?? []);
}
