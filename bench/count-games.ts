/** The games of the suite `counts`. They import no code, since a change to one would void the recorded counts. */
import type { GameDefinition } from '../src/index.ts';

/** A number in [0, 1) that the integers decide. */
function uniform(...keys: number[]): number {
  let hash = 0x9e3779b9;
  for (const key of keys) {
    hash = Math.imul(hash ^ key, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    hash ^= hash >>> 16;
  }
  return (hash >>> 0) / 2 ** 32;
}

function names(count: number): string[] {
  return Array.from({ length: count }, (_, k) => `s${k}`);
}

function numbersOf(profile: readonly string[]): number[] {
  return profile.map((name) => Number(name.slice(1)));
}

/** Random means, and noise of ±0.25 of which `shared` is the same at every profile. */
function matrix(game: number, size: number, shared: number): GameDefinition {
  return {
    players: ['row', 'column'].map((name) => ({ name, strategies: names(size) })),
    range: [0, 1],
    simulator(profile, seed) {
      const [row, column] = numbersOf(profile);
      return [0, 1].map((seat) => {
        const luck = shared * uniform(seed, seat) + (1 - shared) * uniform(seed, seat, row, column);
        return (uniform(game, seat, row, column, 0) + luck) / 2;
      });
    },
  };
}

/** Three drivers choose among three roads, which slow down as they fill. A toll is charged on the first road. */
function crowd(game: number): GameDefinition {
  return {
    players: [{ name: 'driver', count: 3, strategies: names(3) }],
    range: [0, 1],
    metrics: [{ name: 'load', range: [0, 1] }],
    simulator(profile, seed, params) {
      const roads = numbersOf(profile);
      const load = (road: number): number => roads.filter((other) => other === road).length / 3;
      const utilities = roads.map((road, seat) => {
        const toll = road === 0 ? Number(params?.toll ?? 0) : 0;
        const luck = uniform(seed, road, 0) + uniform(seed, seat, 1);
        return 0.5 + 0.3 * uniform(game, road) - 0.3 * load(road) - toll + 0.1 * luck;
      });
      return { utilities, metrics: [0.8 * load(0) + 0.2 * uniform(seed)] };
    },
  };
}

/** Wins and losses, decided by skill and by a part that is not transitive. */
function league(game: number, size: number): GameDefinition {
  const edge = (a: number, b: number): number => 2 * uniform(game, a) + uniform(game, a, b);
  return {
    players: [{ name: 'agent', count: 2, strategies: names(size) }],
    range: [0, 1],
    constantSum: 1,
    simulator(profile, seed) {
      const [a, b] = numbersOf(profile);
      return uniform(seed, a, b) < 1 / (1 + Math.exp(edge(b, a) - edge(a, b))) ? [1, 0] : [0, 1];
    },
  };
}

export const GAMES = {
  matrix: (game) => matrix(game, 4, 0),
  'shared luck': (game) => matrix(game, 4, 0.95),
  'large matrix': (game) => matrix(game, 15, 0.5),
  crowd,
  tolls: (game) => ({ ...crowd(game), designs: [0, 0.1, 0.2].map((toll) => ({ name: `${toll}`, params: { toll } })) }),
  league: (game) => league(game, 6),
  'larger league': (game) => league(game, 7),
} satisfies Record<string, (game: number) => GameDefinition>;

export type GameName = keyof typeof GAMES;
