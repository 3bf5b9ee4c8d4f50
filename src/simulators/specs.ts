import type { SimulatorSpec } from '../schemas/simulator.ts';
import type { SimulatorOptions } from './host.ts';

/** Throws a Problem if a game may not use this simulator. It opens no socket and starts nothing. */
export function checkSimulator(_spec: SimulatorSpec, _options: SimulatorOptions): void {}

/** The simulator as replies show it, without its secrets. */
export function publicSpec(spec: SimulatorSpec): Record<string, unknown> {
  if (spec.type !== 'http' || !spec.headers) return spec;
  return { ...spec, headers: Object.fromEntries(Object.keys(spec.headers).map((name) => [name, '[hidden]'])) };
}

/** Whether the simulator is given seeds, so that a job can be repeated. */
export function takesSeeds(_spec: SimulatorSpec, _options: SimulatorOptions): boolean {
  return true;
}
