import type { Budget } from './budget.ts';
import type { Tables } from './tables.ts';
import { range } from './vectors.ts';

/** Dropping strategies is only a shortcut, so it gets no more than this much work. */
const MOST_WORK = 2e8;

/** A game with some of another's strategies, which `kept` lists for each player. */
export interface Subgame {
  game: Tables;
  kept: number[][];
}

export function whole(game: Tables): Subgame {
  return { game, kept: game.sizes.map(range) };
}

/** Drops, again and again, each strategy that another beats in every setting. No equilibrium uses one. */
export function withoutDominated(original: Tables, budget: Budget): Subgame {
  let subgame = whole(original);
  budget.within(MOST_WORK, () => {
    for (;;) {
      const { game, kept } = subgame;
      const left = kept.map((_, p) => undominated(game, p, budget));
      if (left.every(({ length }, p) => length === game.sizes[p])) return;
      budget.spend(20 * game.entries);
      subgame = { game: game.restrict(left), kept: left.map((strategies, p) => strategies.map((s) => kept[p][s])) };
    }
  });
  return subgame;
}

function undominated(game: Tables, player: number, budget: Budget): number[] {
  const payoffs = game.payoffs[player];
  const size = game.sizes[player];
  const beats = (a: number, b: number): boolean => {
    let at = 0;
    // The margin leaves close calls to exact arithmetic.
    while (at < payoffs.length && payoffs[at + a] - payoffs[at + b] > 1e-13 * Math.abs(payoffs[at + a])) at += size;
    budget.spend(10 + at / size);
    return at === payoffs.length;
  };
  const left: number[] = [];
  // A strategy can only be beaten by one that earns more in the first setting.
  for (const s of range(size).sort((a, b) => payoffs[b] - payoffs[a])) if (!left.some((t) => beats(t, s))) left.push(s);
  return left.sort((a, b) => a - b);
}
