import { randomSource } from '../../src/game/hash.ts';
import { modelOf, runModel, truthOf } from '../support/jobs.ts';

/** A game from its expected utilities, with uniform noise of up to `noise` either way. */
export function noisy(players, range, expected, noise = 0) {
  function sample(seats, seed) {
    const random = randomSource(
      seed,
      seats.reduce((key, strategy) => 31 * key + strategy, 7),
    );
    return expected(seats).map((mean) => mean + noise * (2 * random() - 1));
  }
  return modelOf({ players, range }, sample, expected);
}

export function bimatrix(strategies, payoffs, range, noise) {
  const players = ['row', 'column'].map((name) => ({ name, strategies }));
  return noisy(players, range, (seats) => payoffs[seats[0]][seats[1]], noise);
}

export const chicken = (noise = 0) =>
  bimatrix(
    ['yield', 'dare'],
    [
      [
        [3, 3],
        [1, 4],
      ],
      [
        [4, 1],
        [0, 0],
      ],
    ],
    [-1, 5],
    noise,
  );

/** Shapley's game, with unequal prizes: play cycles ever more slowly round its only Nash equilibrium. */
export const shapley = (noise = 0) =>
  bimatrix(
    ['a', 'b', 'c'],
    [
      [
        [0, 0],
        [1, 0],
        [0, 0.8],
      ],
      [
        [0, 1],
        [0, 0],
        [0.7, 0],
      ],
      [
        [0.9, 0],
        [0, 0.6],
        [0, 0],
      ],
    ],
    [-0.1, 1.1],
    noise,
  );

export function learn(model, type, options, context) {
  return runModel(model, { algorithm: 'no-regret', goal: { type }, seed: 1, ...options }, context);
}

/** Learns on a model's true table, or on `table`. */
export function learnOnTable(model, type, options, table = truthOf(model)) {
  return learn(model, type, { tableFrom: 'table', ...options }, { table });
}
