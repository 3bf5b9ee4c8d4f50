import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { sum } from '../../src/search/numbers.ts';

/**
 * A game of two players whose designs are tables: `cells[i][j]` holds both utilities and the metric `gain`, in [0.2, 0.8].
 * Noise of ±0.2 is `shared` by all profiles and designs, or drawn apart for each. The ranges that it
 * declares are `loose` times too wide.
 */
export function tableGame(designs, noise = 'shared', loose = 1) {
  const [first] = Object.values(designs);
  const numbers = (length) => Array.from({ length }, (_, k) => k);
  return defineGame({
    players: [
      { name: 'row', strategies: numbers(first.length) },
      { name: 'column', strategies: numbers(first[0].length) },
    ],
    range: [0, loose],
    metrics: [{ name: 'gain', range: [0, loose] }],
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

/** The second strategies are an equilibrium. The first nearly are: the row player gains 0.03 by leaving them. */
export const nearEquilibrium = [
  [
    [0.6, 0.7, 0.8],
    [0.3, 0.3, 0.5],
  ],
  [
    [0.63, 0.3, 0.5],
    [0.7, 0.7, 0.3],
  ],
];

/** The only equilibrium mixes evenly, for a gain of 0.5. The first profile gains 0.8, and the inspector regrets only 0.02. */
export const inspection = [
  [
    [0.5, 0.49, 0.8],
    [0.5, 0.51, 0.8],
  ],
  [
    [0.3, 0.51, 0.2],
    [0.7, 0.49, 0.2],
  ],
];

/** For each trap: its designs, and the gains at each design's equilibria. */
export const traps = {
  'several equilibria': [
    { a: coordination(0.6, 0.7), b: dominant(0.55, 0.8), c: coordination(0.3, 0.5) },
    { a: [0.6, 0.7], b: [0.55], c: [0.3, 0.5] },
  ],
  'only a mixed equilibrium, with pure profiles far below it': [
    { a: pennies([0.8, 0.8, 0.8, 0.2]), b: dominant(0.5) },
    { a: [0.65], b: [0.5] },
  ],
  'a near equilibrium whose metric is far off': [
    { a: nearEquilibrium, b: dominant(0.5) },
    { a: [0.3], b: [0.5] },
  ],
  'exact ties, and a rival just over ε behind': [
    { a: dominant(0.4999), b: dominant(0.6), c: dominant(0.6) },
    { a: [0.4999], b: [0.6], c: [0.6] },
  ],
};

/** One more for `found`. The switch that tempts changes the metric only through the reply to it. */
export const foundTraps = {
  ...traps,
  'an inspector with little at stake': [
    { a: inspection, b: dominant(0.65) },
    { a: [0.5], b: [0.65] },
  ],
};

/** What a play of an answer earns in a design's table, with the gain third, and its regret. */
function judgePlay(cells, play) {
  const [rows, columns] = play;
  const mean = (k, first = rows, second = columns) =>
    sum(first.flatMap((a) => second.map((b) => a.probability * b.probability * cells[a.strategy][b.strategy][k])));
  const pure = (strategy) => [{ strategy, probability: 1 }];
  const gains = [0, 1].flatMap((s) => [mean(0, pure(s)) - mean(0), mean(1, rows, pure(s)) - mean(1)]);
  return { gain: mean(2), regret: Math.max(...gains) };
}

/** Whether an answer under `found` breaks its promise at the plays, and whether it is wrong at every equilibrium. */
export function judgeFound([designs, truth], { design, items }, promised, epsilon) {
  const at = items.map((item) => ({ ...item, truly: judgePlay(designs[item.design], item.play) }));
  const isOutside = (x, { lower, upper }) => x < lower - 1e-9 || x > upper + 1e-9;
  const own = at.find((item) => item.design === design).truly.gain;
  return {
    misses: at.some(
      ({ truly, value, regret }) =>
        isOutside(truly.gain, value) || isOutside(truly.regret, regret) || truly.gain - own > promised + 1e-9,
    ),
    isWrong: Object.values(truth).some((gains) => Math.min(...gains) - Math.max(...truth[design]) > epsilon),
  };
}
