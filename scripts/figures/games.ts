import { ProfileSpace } from '../../src/game/space.ts';
import { createModel } from '../../src/simulators/builtin/index.ts';
import type { NoisyModel } from '../../src/simulators/builtin/noise.ts';

/** A game of one of the GAMUT classes. */
export function generate(name: string, params: Record<string, unknown>): NoisyModel {
  return createModel({ name, params }).model as NoisyModel;
}

/** What the paper's formulas need to know of a game. */
export interface Facts {
  /** The width of the range. */
  c: number;
  indices: number;
  /** The largest true variance at each profile. */
  variances: number[];
}

export function factsOf(model: NoisyModel): Facts {
  const space = new ProfileSpace(model.players);
  const seats = new Int32Array(space.seats);
  const variances = Array.from({ length: space.profiles }, (_, profile) => {
    space.writeSeats(profile, seats);
    return Math.max(...model.spreads(seats)) ** 2;
  });
  return { c: model.range[1] - model.range[0], indices: space.indices, variances };
}
