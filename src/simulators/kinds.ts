import type { SimulatorSpec } from '../schemas/simulator.ts';
import { builtinKind } from './builtin/kind.ts';
import { externalKind } from './external/kind.ts';
import { httpKind } from './http/kind.ts';
import type { SimulatorKind } from './kind.ts';
import { localKind } from './local/kind.ts';

/** Every kind of simulator, by its `type`. */
export const kinds = {
  builtin: builtinKind,
  local: localKind,
  http: httpKind,
  external: externalKind,
} satisfies { [Spec in SimulatorSpec as Spec['type']]: SimulatorKind<Spec> };

export function kindOf({ type }: SimulatorSpec): SimulatorKind<SimulatorSpec> {
  return kinds[type];
}
