import { playMix } from '../analysis/support.ts';
import type { Play } from '../certify/candidate.ts';
import type { NamedDistribution } from '../game/distribution.ts';
import { type Player, seatOwners } from '../game/game.ts';
import type { Mix } from '../game/mix.ts';
import { ProfileSpace, tableSize } from '../game/space.ts';
import { GROUP_EDGES, type ProfileSamples, type SampledProfile } from './profile-samples.ts';

/** Seats that play one mix together: all of a player's, or just one of them. Movers are listed in the order of seats. */
export interface Mover {
  player: number;
  count: number;
  /** The strategies that the search has let it use, in rising order, and its probability of each. */
  strategies: number[];
  weights: number[];
}

/** A strategy number for each of some seats, and the chance that they fall so. */
export interface WeightedSeats {
  seats: number[];
  probability: number;
}

/** Each mover as a player that has only the mover's strategies. */
export function restrictedPlayers(movers: readonly Mover[]): Player[] {
  return movers.map(({ count, strategies }, r) => ({ name: String(r), count, strategies: strategies.map(String) }));
}

export function restrictedSize(movers: readonly Mover[]): number {
  return tableSize(restrictedPlayers(movers)).profiles;
}

/** Every way in which `count` seats can fall under a mover's mix. */
function seatingsOfMover({ strategies, weights }: Mover, count: number): WeightedSeats[] {
  const used = strategies.filter((_, k) => weights[k] > 0);
  if (count === 0 || used.length === 1) return [{ seats: new Array<number>(count).fill(used[0]), probability: 1 }];
  const space = new ProfileSpace([{ name: '', count, strategies: used.map(String) }]);
  const { profiles, probabilities } = playMix(space, [Float64Array.from(weights.filter((weight) => weight > 0))]);
  const seats = new Int32Array(count);
  return Array.from(profiles, (profile, k) => {
    space.writeSeats(profile, seats);
    return { seats: Array.from(seats, (s) => used[s]), probability: probabilities[k] };
  });
}

/** Every way in which the seats can fall. The first seat of the mover `focal`, if one is given, is left as -1. */
export function seatingsOf(movers: readonly Mover[], focal = -1): WeightedSeats[] {
  let seatings: WeightedSeats[] = [{ seats: [], probability: 1 }];
  movers.forEach((mover, r) => {
    const own = seatingsOfMover(mover, r === focal ? mover.count - 1 : mover.count);
    if (r === focal) for (const { seats } of own) seats.unshift(-1);
    // Most movers fall in one way only, and then nothing needs copying.
    if (own.length === 1) for (const { seats } of seatings) seats.push(...own[0].seats);
    else {
      seatings = seatings.flatMap((before) =>
        own.map(({ seats, probability }) => ({
          seats: [...before.seats, ...seats],
          probability: before.probability * probability,
        })),
      );
    }
  });
  return seatings;
}

/** Sorts the seats within each player, in place. */
export function sortSeats(players: readonly Player[], seats: Int32Array): Int32Array {
  for (let p = 0, first = 0; p < players.length; first += players[p++].count) {
    if (players[p].count > 1) seats.subarray(first, first + players[p].count).sort();
  }
  return seats;
}

/** The samples of every profile of the restricted game, in the order of its `space`. */
export function restrictedProfiles(
  players: readonly Player[],
  movers: readonly Mover[],
  samples: ProfileSamples,
): SampledProfile[] {
  const space = new ProfileSpace(restrictedPlayers(movers));
  const owners = seatOwners(space.players);
  const seats = new Int32Array(space.seats);
  return Array.from({ length: space.profiles }, (_, profile) => {
    space.writeSeats(profile, seats);
    return samples.of(
      sortSeats(
        players,
        seats.map((s, seat) => movers[owners[seat]].strategies[s]),
      ),
    );
  });
}

/** The mean of the samples in the first `groups` groups. */
export function meanOfGroups(means: ArrayLike<number>, groups: number): number {
  let sum = 0;
  for (let group = 0; group < groups; group++) sum += means[group] * (GROUP_EDGES[group + 1] - GROUP_EDGES[group]);
  return sum / GROUP_EDGES[groups];
}

/** The utility of each index of the restricted game, from the same seeds at all its `profiles`. */
export function restrictedPayoffs(profiles: SampledProfile[], groups: number): Float64Array {
  return Float64Array.from(
    profiles.flatMap(({ means }) => [...new Set(means)].map((own) => meanOfGroups(own, groups))),
  );
}

/** What the movers play, profile by profile, the likeliest first. */
export function distributionOfMovers(players: readonly Player[], movers: readonly Mover[]): NamedDistribution {
  const owners = seatOwners(players);
  return seatingsOf(movers)
    .map(({ seats, probability }) => ({
      profile: Array.from(sortSeats(players, Int32Array.from(seats)), (s, seat) => players[owners[seat]].strategies[s]),
      probability,
    }))
    .sort((a, b) => b.probability - a.probability);
}

/** What the movers play: a mix if each player's seats agree on one, and else a distribution. */
export function playOf(players: readonly Player[], movers: readonly Mover[]): Play {
  const named = movers.map(({ player, strategies, weights }) =>
    Object.fromEntries(
      strategies.flatMap((s, k) => (weights[k] > 0 ? [[players[player].strategies[s], weights[k]]] : [])),
    ),
  );
  const mix = named.filter((_, r) => movers[r].player !== movers[r - 1]?.player);
  const agree = movers.every(({ player }, r) => JSON.stringify(named[r]) === JSON.stringify(mix[player]));
  return agree ? { mix } : { distribution: distributionOfMovers(players, movers) };
}

/** A mover for each player, which plays its part of `mix`. */
export function moversOfMix(players: readonly Player[], mix: Mix): Mover[] {
  return players.map(({ count }, player) => ({
    player,
    count,
    strategies: [...mix[player].keys()],
    weights: [...mix[player]],
  }));
}
