import { findNash } from '../../src/analysis/nash/index.ts';
import { ProfileSpace } from '../../src/game/space.ts';

export function spaceOf(sizes: number[], counts: number[] = []): ProfileSpace {
  return new ProfileSpace(
    sizes.map((size, p) => ({
      name: `p${p}`,
      count: counts[p] ?? 1,
      strategies: Array.from({ length: size }, (_, s) => `s${s}`),
    })),
  );
}

/** For games in which every count is 1. */
export function hasPureEquilibrium(space: ProfileSpace, payoffs: Float64Array): boolean {
  const players = space.players.length;
  const stable = new Uint8Array(space.profiles).fill(1);
  space.players.forEach(({ strategies: { length } }, p) => {
    const stride = space.strides[p];
    for (let first = 0; first < space.profiles; first++) {
      if (space.lineup(first, p) > 0) continue;
      let best = -Infinity;
      for (let s = 0; s < length; s++) best = Math.max(best, payoffs[(first + s * stride) * players + p]);
      for (let s = 0; s < length; s++)
        if (payoffs[(first + s * stride) * players + p] < best) stable[first + s * stride] = 0;
    }
  });
  return stable.includes(1);
}

/** The most that a seat gains by leaving a mix, found by trying every assignment of strategies to seats. */
export function regretOf(space: ProfileSpace, payoffs: Float64Array, mix: ArrayLike<number>[]): number {
  const owners = space.players.flatMap(({ count }, p) => new Array<number>(count).fill(p));
  const seats = owners.map(() => 0);
  const regrets = mix.map((weights, p) => {
    const own = owners.indexOf(p);
    const earned = (seat: number): number => {
      if (seat === owners.length) {
        const sorted = space.plain
          ? seats
          : mix.flatMap((_, q) => seats.filter((_, k) => owners[k] === q).sort((a, b) => a - b));
        return payoffs[space.index(space.fromSeats(sorted), p, seats[own])];
      }
      if (seat === own) return earned(seat + 1);
      const chances = mix[owners[seat]];
      let sum = 0;
      for (let s = 0; s < chances.length; s++) {
        seats[seat] = s;
        if (chances[s] > 0) sum += chances[s] * earned(seat + 1);
      }
      return sum;
    };
    const earnings = Array.from(weights, (_, s) => {
      seats[own] = s;
      return earned(0);
    });
    const total = Array.from(weights).reduce((sum, weight) => sum + (weight >= 0 ? weight : Number.NaN), 0);
    if (!(Math.abs(total - 1) < 1e-12)) return Infinity;
    return Math.max(...earnings) - earnings.reduce((sum, earning, s) => sum + earning * weights[s], 0);
  });
  return Math.max(...regrets);
}

export function solve(space: ProfileSpace, payoffs: ArrayLike<number>, limit = 10_000) {
  return findNash(space, Float64Array.from(payoffs), { limit, expired: () => false });
}

/** A game's payoffs, from what a strategy earns given how many seats of each player use each strategy. */
export function tabulate(space: ProfileSpace, earn: (player: number, strategy: number, seats: number[][]) => number) {
  const payoffs = new Float64Array(space.indices);
  for (let profile = 0; profile < space.profiles; profile++) {
    const slots = space.slots(profile);
    const seats = space.players.map(({ strategies }) => strategies.map(() => 0));
    for (const slot of slots) seats[slot.player][slot.strategy] = slot.seats;
    for (const { index, player, strategy } of slots) payoffs[index] = earn(player, strategy, seats);
  }
  return payoffs;
}

/** Mixes as a sorted list of texts, to compare as sets. The offset keeps simple fractions off rounding boundaries. */
export function asSet(mixes: ArrayLike<number>[][]): string[] {
  return mixes
    .map((mix) => mix.map((weights) => Array.from(weights, (w) => (w + 1.3e-11).toFixed(8))).join(' | '))
    .sort();
}
