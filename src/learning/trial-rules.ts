import type { Player } from '../game/game.ts';

/** Two slow but general ways to a Nash equilibrium, after Perchet, *Introduction to Learning Equilibria*. */

/** A k-uniform mix: per player, how many of k equal shares each strategy has. */
export type UniformMix = number[][];

/** Chooses the mix to try after one that failed, or nothing if none is left. */
type NextMix = (
  shares: UniformMix,
  discontent: boolean[],
  random: () => number,
  mostShares: number,
) => UniformMix | undefined;

/**
 * Babichenko's bound, for ε as a share of the range: the average of this many draws from a Nash equilibrium is an
 * ε-Nash equilibrium with probability 1 − δ. So a k-uniform one exists, and this many draws are enough to test a mix.
 */
export function sparseSampleBound(players: readonly Player[], epsilon: number, delta: number): number {
  const seats = players.reduce((sum, { count }) => sum + count, 0);
  const strategies = Math.max(...players.map((player) => player.strategies.length));
  return Math.ceil((32 * Math.log((8 * seats * strategies) / (Math.min(epsilon, 1) * delta))) / epsilon ** 2);
}

/** Puts all `k` shares on the first strategy. */
export function firstShares(strategies: number, k: number): number[] {
  return Array.from({ length: strategies }, (_, s) => (s === 0 ? k : 0));
}

/** Steps to the next way to deal out the same shares. After the last it returns false, and is back at the first. */
function step(shares: number[]): boolean {
  const first = shares.findIndex((count) => count > 0);
  const count = shares[first];
  shares[first] = 0;
  const isLast = first === shares.length - 1;
  shares[0] = isLast ? count : count - 1;
  if (!isLast) shares[first + 1]++;
  return !isLast;
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

/** Every k-uniform mix for k = 1, 2, 3…, leaving out those that a smaller k has had. */
const kUniform: NextMix = (last, _discontent, _random, mostShares) => {
  const shares = last.map((counts) => [...counts]);
  do {
    if (shares.some(step)) continue;
    if (shares[0][0] >= mostShares) return undefined;
    for (const counts of shares) counts[0]++;
  } while (shares.flat().reduce(gcd) > 1);
  return shares;
};

/** While anyone is discontent, the others experiment with this chance, so that no mix is out of reach. */
const EXPERIMENT = 0.1;

/** A random mix takes one more share with this chance, so simple mixes come up most. */
const ANOTHER_SHARE = 0.7;

/** A player who felt regret in the last block picks a new mix at random. */
const regretTesting: NextMix = (shares, discontent, random) =>
  shares.map((counts, p) => {
    if (!discontent[p] && random() >= EXPERIMENT) return counts;
    const drawn = counts.map(() => 0);
    do drawn[Math.floor(random() * drawn.length)]++;
    while (random() < ANOTHER_SHARE);
    return drawn;
  });

export const trialRules = { 'regret-testing': regretTesting, 'k-uniform': kUniform };
