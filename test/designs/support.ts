import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';

/**
 * A game of two players whose designs are tables: `cells[i][j]` holds both utilities and the metric `gain`, in [0.2, 0.8].
 * Noise of ±0.2 is `shared` by all profiles and designs, or drawn apart for each.
 */
export function tableGame(designs, noise = 'shared') {
  const [first] = Object.values(designs);
  const numbers = (length) => Array.from({ length }, (_, k) => k);
  return defineGame({
    players: [
      { name: 'row', strategies: numbers(first.length) },
      { name: 'column', strategies: numbers(first[0].length) },
    ],
    range: [0, 1],
    metrics: [{ name: 'gain', range: [0, 1] }],
    designs: Object.entries(designs).map(([name, cells], salt) => ({ name, params: { cells, salt } })),
    simulator([i, j], seed, { cells, salt }) {
      const random = randomSource(seed, noise === 'shared' ? 0 : 100 * salt + 10 * i + j);
      const [row, column, gain] = cells[i][j].map((mean) => mean + 0.399 * (random() - 0.5));
      return { utilities: [row, column], metrics: [gain] };
    },
  });
}

/** The first strategies are dominant, and earn this gain. The other profiles earn `elsewhere`. */
export const dominant = (gain, elsewhere = 0.5) => [
  [
    [0.7, 0.7, gain],
    [0.7, 0.3, elsewhere],
  ],
  [
    [0.3, 0.7, elsewhere],
    [0.3, 0.3, elsewhere],
  ],
];

/** Two strict equilibria, on the diagonal. */
export const coordination = (first, second) => [
  [
    [0.7, 0.7, first],
    [0.3, 0.3, 0.5],
  ],
  [
    [0.3, 0.3, 0.5],
    [0.7, 0.7, second],
  ],
];

/** Matching pennies, whose only equilibrium plays all four profiles alike. */
export const pennies = ([a, b, c, d]) => [
  [
    [0.8, 0.45, a],
    [0.2, 0.55, b],
  ],
  [
    [0.2, 0.55, c],
    [0.8, 0.45, d],
  ],
];
