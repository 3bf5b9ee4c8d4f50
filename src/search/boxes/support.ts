import { profileSource } from '../../certify/draws.ts';
import type { GainGuess } from '../../certify/proposer.ts';
import type { Player } from '../../game/game.ts';

/** A mix as the strategies that each player uses, the likeliest first. A job on a box has thousands that it does not. */
export type Support = { strategy: number; probability: number }[][];

export function supportOf(mix: number[][]): Support {
  return mix.map((own) =>
    own
      .flatMap((probability, strategy) => (probability > 0 ? { strategy, probability } : []))
      .sort((a, b) => b.probability - a.probability),
  );
}

export function mixOf(support: Support): number[][] {
  return support.map((own) => {
    const mix = new Array<number>(1 + Math.max(...own.map(({ strategy }) => strategy))).fill(0);
    for (const { strategy, probability } of own) mix[strategy] += probability;
    return mix;
  });
}

/** Returns a function that draws a profile. */
export function profilesFrom(players: readonly Player[], support: Support, random: () => number): () => number[] {
  const drawPlaces = profileSource(players, { mix: support.map((own) => own.map(({ probability }) => probability)) });
  const choices = players.flatMap(({ count }, p) => new Array<Support[number]>(count).fill(support[p]));
  return () => drawPlaces(random).map((place, seat) => choices[seat][place].strategy);
}

/** Guesses by strategy number. */
export function gainsOf(seen: (GainGuess & { strategy: number })[][]): (GainGuess | null)[][] {
  return seen.map((own) => {
    const gains: GainGuess[] = [];
    for (const { strategy, ...gain } of own) gains[strategy] = gain;
    return Array.from(gains, (gain) => gain ?? null);
  });
}
