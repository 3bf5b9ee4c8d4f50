import type { ProfileSpace } from '../game/space.ts';
import { ALWAYS, type Deviation, type RegretKind } from './regret.ts';

type Lineups = ProfileSpace['lineups'][number];

/** A deviation, apart from what it gains. */
export type Incentive = Pick<Deviation, 'player' | 'from' | 'to'>;

/** All the deviations of a player that a kind of regret counts. */
export function incentivesOf(space: ProfileSpace, player: number, kind: RegretKind): Incentive[] {
  const strategies = [...space.players[player].strategies.keys()];
  return (kind === 'swap' ? strategies : [ALWAYS]).flatMap((from) =>
    strategies.filter((to) => to !== from).map((to) => ({ player, from, to })),
  );
}

const usersOfStrategies = new WeakMap<Lineups, number[][]>();

/** The rising numbers of the lineups that use a strategy. On a fine grid they are a small share of all. */
function lineupsUsing(lineups: Lineups, strategy: number): number[] {
  let users = usersOfStrategies.get(lineups);
  if (!users) {
    users = Array.from({ length: lineups.strategies }, (): number[] => []);
    for (let k = 0; k < lineups.size; k++) {
      for (let e = lineups.start[k]; e < lineups.start[k + 1]; e++) users[lineups.strategy[e]].push(k);
    }
    usersOfStrategies.set(lineups, users);
  }
  return users[strategy];
}

/**
 * The constraint that a deviation puts on a correlated equilibrium. Visits, profile by profile, each group of `seats`
 * that would deviate, with the index that they would earn `there` and the one that they earn `here`.
 */
export function forEachIncentive(
  space: ProfileSpace,
  { player, from, to }: Incentive,
  visit: (profile: number, there: number, here: number, seats: number) => void,
): void {
  const lineups = space.lineups[player];
  const stride = space.strides[player];
  for (const k of from === ALWAYS ? new Array(lineups.size).keys() : lineupsUsing(lineups, from)) {
    const moves: { strategy: number; shift: number; seats: number }[] = [];
    for (let e = lineups.start[k]; e < lineups.start[k + 1]; e++) {
      const strategy = lineups.strategy[e];
      if (strategy === to || (from !== ALWAYS && strategy !== from)) continue;
      moves.push({ strategy, shift: (lineups.move(k, strategy, to) - k) * stride, seats: lineups.seats[e] });
    }
    if (moves.length === 0) continue;
    for (let block = k * stride; block < space.profiles; block += lineups.size * stride) {
      for (let profile = block; profile < block + stride; profile++) {
        for (const { strategy, shift, seats } of moves) {
          visit(profile, space.index(profile + shift, player, to), space.index(profile, player, strategy), seats);
        }
      }
    }
  }
}
