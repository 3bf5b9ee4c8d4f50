import { Problem } from '../problem.ts';
import { nameStrategy, type Strategy, strategyOf } from './box.ts';
import type { Player } from './game.ts';
import { type NamedMix, normalize } from './mix.ts';

/** A mix as the API writes it with strategies as the simulator gets them. For each player, those that it uses. */
export type ListedPlay = { strategy: Strategy; probability: number }[][];

export function playOf(players: readonly Player[], mix: NamedMix): ListedPlay {
  return players.map((player, p) =>
    Object.entries(mix[p]).map(([name, probability]) => ({ strategy: strategyOf(player, name), probability })),
  );
}

/** Checks a mix or a play that a user wrote in `field`, for any game, and gives it by names, without the zeros. */
export function parsePlay(players: readonly Player[], given: NamedMix | ListedPlay, field: string): NamedMix {
  if (given.length !== players.length) {
    throw new Problem(
      'invalid',
      `${field}: give one entry for each of the ${players.length} players, not ${given.length}.`,
    );
  }
  return players.map((player, p) => {
    const own = given[p];
    const place = `${field}[${p}]`;
    const named: [string, number][] = Array.isArray(own)
      ? own.map(({ strategy, probability }, k) => [
          nameStrategy(player, strategy, `${place}[${k}].strategy`),
          probability,
        ])
      : Object.entries(own).map(([name, probability]) => [nameStrategy(player, name, place), probability]);
    const probabilities = normalize(
      Float64Array.from(named, ([, probability]) => probability),
      place,
    );
    const mix = new Map<string, number>();
    named.forEach(([name], k) => {
      if (probabilities[k] > 0) mix.set(name, (mix.get(name) ?? 0) + probabilities[k]);
    });
    return Object.fromEntries(mix);
  });
}
