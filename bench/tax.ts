import { randomSource } from '../src/game/hash.ts';
import { sum } from './games/game.ts';

/** A duopoly whose sales are taxed at several rates. The price is a − Q, with a uniform in [85, 135]. */

const QUANTITIES = [0, 7, 14, 21, 28, 35, 42];

export const SIX_RATES = [0.1, 0.25, 0.4, 0.55, 0.7, 0.8];

export const RATES_24 = Array.from({ length: 24 }, (_, k) => 0.1 + (0.7 * k) / 23);

export interface TaxMarket {
  definition: {
    players: { name: string; strategies: number[] }[];
    range: [number, number];
    metrics: { name: string; range: [number, number] }[];
    designs: { name: string; params: { rate: number } }[];
  };
  simulate(
    quantities: number[],
    seed: number,
    params: Record<string, unknown>,
  ): { utilities: number[]; metrics: number[] };
  /** The expected tax under a design, where the firms draw these quantities. */
  taxAt(design: string, play: { strategy: unknown; probability: number }[][]): number;
  /** By design: the tax at each pure equilibrium, found by trying every deviation on the expected profits. */
  truth: Map<string, number[]>;
}

export function taxMarket(seed: number, rates: number[]): TaxMarket {
  const random = randomSource(seed, 0x7a8);
  const costs = [15 + 15 * random(), 15 + 15 * random()];
  const outcome = (quantities: number[], demand: number, rate: number) => {
    const total = quantities[0] + quantities[1];
    const price = demand - total;
    return {
      utilities: quantities.map((q, firm) => q * ((1 - rate) * price - costs[firm])),
      metrics: [rate * price * total],
    };
  };
  const taxesAtEquilibrium = (rate: number): number[] => {
    const expected = (quantities: number[]) => outcome(quantities, 110, rate);
    const isStable = (profile: number[]): boolean =>
      profile.every((_, firm) =>
        QUANTITIES.every((q) => expected(profile.with(firm, q)).utilities[firm] <= expected(profile).utilities[firm]),
      );
    const profiles = QUANTITIES.flatMap((first) => QUANTITIES.map((second) => [first, second]));
    return profiles.filter(isStable).map((profile) => expected(profile).metrics[0]);
  };
  const designs = rates.map((rate) => ({ name: `${(100 * rate).toFixed(0)}%`, params: { rate } }));
  const taxAt: TaxMarket['taxAt'] = (design, [first, second]) => {
    const { rate } = designs[designs.findIndex(({ name }) => name === design)].params;
    const taxOf = (quantities: unknown[]): number => outcome(quantities as number[], 110, rate).metrics[0];
    return sum(
      first.flatMap((a) => second.map((b) => a.probability * b.probability * taxOf([a.strategy, b.strategy]))),
    );
  };
  return {
    taxAt,
    definition: {
      players: ['a', 'b'].map((name) => ({ name, strategies: QUANTITIES })),
      range: [-1300, 3300],
      metrics: [{ name: 'tax', range: [0, 3700] }],
      designs,
    },
    simulate: (quantities, run, { rate }) => outcome(quantities, 85 + 50 * randomSource(run)(), rate as number),
    truth: new Map(designs.map(({ name, params }) => [name, taxesAtEquilibrium(params.rate)])),
  };
}
