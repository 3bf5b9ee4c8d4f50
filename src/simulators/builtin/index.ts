import { listNames, Problem } from '../../problem.ts';
import { parse } from '../../schemas/common.ts';
import type { BuiltinSpec } from '../../schemas/simulator.ts';
import type { Builtin, Model } from './builtin.ts';
import { commute } from './commute.ts';
import { crowding } from './crowding.ts';
import { gamut } from './gamut/index.ts';
import { polymatrix } from './polymatrix.ts';
import { winLoss } from './win-loss.ts';

export const builtins = new Map<string, Builtin>([
  ...gamut,
  ['win-loss', winLoss],
  ['commute', commute],
  ['polymatrix', polymatrix],
  ['crowding', crowding],
]);

/** The game of a builtin simulator, and its parameters with the defaults filled in. */
export function createModel({ name, params }: Omit<BuiltinSpec, 'type'>): {
  model: Model;
  params: Record<string, unknown>;
} {
  const builtin = builtins.get(name);
  if (!builtin) {
    const names = listNames([...builtins.keys()], 50);
    throw new Problem('invalid', `simulator.name: there is no builtin ${JSON.stringify(name)}. Use one of ${names}.`);
  }
  const filled = parse(builtin.params, params ?? {}, 'simulator.params', ['simulator', 'params']);
  return { model: builtin.create(filled), params: filled as Record<string, unknown> };
}
