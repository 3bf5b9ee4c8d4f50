import { Problem } from '../problem.ts';
import { findStrategy, type Player } from './game.ts';

/** A probability per strategy, for each player. All of a player's seats draw from it independently. */
export type Mix = Float64Array[];

/** A mix as the API writes it. A missing name means 0. */
export type NamedMix = Record<string, number>[];

export function toMix(weights: number[][]): Mix {
  return weights.map((own) => Float64Array.from(own));
}

/** Typed decimals such as 0.333333 three times miss 1 by less than this, and are rescaled. */
const SUM_TOLERANCE = 1e-5;

/** Rescales weights that should sum to 1, and refuses those that do not. */
export function normalize(weights: Float64Array, field: string): Float64Array {
  const sum = weights.reduce((total, weight) => total + weight, 0);
  if (weights.some((weight) => !(weight >= 0))) throw new Problem('invalid', `${field}: no entry may be negative.`);
  if (!(Math.abs(sum - 1) <= SUM_TOLERANCE)) {
    throw new Problem('invalid', `${field}: the entries sum to ${sum}. Make them sum to 1.`);
  }
  return weights.map((weight) => weight / sum);
}

export function parseMix(players: readonly Player[], named: NamedMix, field = 'mix'): Mix {
  if (named.length !== players.length) {
    throw new Problem(
      'invalid',
      `${field}: give one object for each of the ${players.length} players, not ${named.length}.`,
    );
  }
  return players.map((player, p) => {
    const weights = new Float64Array(player.strategies.length);
    for (const [name, weight] of Object.entries(named[p]))
      weights[findStrategy(player, name, `${field}[${p}]`)] = weight;
    return normalize(weights, `${field}[${p}]`);
  });
}

/** One player's probabilities by name, without the zeros. */
export function nameWeights(player: Player, weights: ArrayLike<number>): Record<string, number> {
  return Object.fromEntries(player.strategies.flatMap((name, s) => (weights[s] > 0 ? [[name, weights[s]]] : [])));
}

export function nameMix(players: readonly Player[], mix: Mix): NamedMix {
  return players.map((player, p) => nameWeights(player, mix[p]));
}
