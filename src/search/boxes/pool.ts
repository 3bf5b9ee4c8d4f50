import type { Draw, Drawn } from '../../certify/proposer.ts';
import { seatOwners } from '../../game/game.ts';
import { randomSource } from '../../game/hash.ts';
import { normalized } from '../numbers.ts';
import { type Role, rolesOf } from '../roles.ts';
import { type SearchState, TangentSearch } from '../search.ts';
import { evenPoints, type Points, type Shares } from './points.ts';
import { type Support, supportOf } from './support.ts';

/**
 * The search over lists (search/search.ts), run on a pool of choices. A player with a list has each of its strategies. A
 * player with a box has single points, and patches: parts of the box, in which a seat picks one of a few points at random.
 *
 * Where payoffs jump as one number passes another, as in an auction, a mix of points loses to a bid just above any of
 * them. A mix of patches does not, and its payoffs are smooth, so that a few choices are enough.
 */

interface Patch {
  low: Shares;
  high: Shares;
}

interface Choice {
  strategies: number[];
  /** Set for a patch, until it has been halved. */
  patch?: Patch;
}

export interface PoolState {
  /** Per player. The search knows a choice by its place here. */
  choices: Choice[][];
  search: SearchState;
}

const POINTS_A_PATCH = 8;

/** A player's pool stops growing at this size. */
const MOST_CHOICES = 64;

/** A patch is halved once it is played this often. */
const WORTH_HALVING = 0.25;

/** A mix leaves out the choices that are rarer than this share of its likeliest. */
const RARE = 0.01;

export const onePoint = (strategy: number): Choice => ({ strategies: [strategy] });

/** Cuts a patch across its longest side. */
function halves({ low, high }: Patch): Patch[] {
  const lengths = low.map((from, side) => high[side] - from);
  const side = lengths.indexOf(Math.max(...lengths));
  const middle = low[side] + lengths[side] / 2;
  return [
    { low, high: high.with(side, middle) },
    { low: low.with(side, middle), high },
  ];
}

function choiceOf(points: Points, player: number, patch: Patch): Choice {
  const { low, high } = patch;
  const grain = Math.min(...low.map((from, side) => high[side] - from)) / 1000;
  const within = (at: Shares): Shares => at.map((share, side) => low[side] + share * (high[side] - low[side]));
  const spread = evenPoints(low.length, POINTS_A_PATCH, randomSource(player));
  return { patch, strategies: spread.map((at) => points.strategyAt(player, within(at), grain)) };
}

/** The patches that cover a box, which is halved so many times over. */
export function patchesOf(points: Points, player: number, halvings: number): Choice[] {
  const sides = points.sides(player);
  let patches: Patch[] = [{ low: new Array(sides).fill(0), high: new Array(sides).fill(1) }];
  for (let done = 0; done < halvings; done++) patches = patches.flatMap(halves);
  return patches.map((patch) => choiceOf(points, player, patch));
}

function rolesOfPool(points: Points, choices: Choice[][]): Role[] {
  return points.players.map((player, p) =>
    points.sides(p) > 0 ? { count: player.count, size: choices[p].length } : rolesOf([player])[0],
  );
}

/** `ofBox` gives the choices of each player that has a box. */
export function beginPool(points: Points, ofBox: (player: number) => Choice[], start?: Support): PoolState {
  const choices = points.players.map((player, p) =>
    points.sides(p) > 0 ? ofBox(p) : [...player.strategies.keys()].map(onePoint),
  );
  const mix = start?.map((own, p) => {
    const probabilities = new Map(own.map(({ strategy, probability }) => [strategy, probability]));
    return choices[p].map(({ strategies }) => probabilities.get(strategies[0]) ?? 0);
  });
  return { choices, search: TangentSearch.begin(rolesOfPool(points, choices), mix) };
}

export class Pool {
  private readonly points: Points;
  private readonly state: PoolState;
  private readonly owners: Int32Array;

  constructor(points: Points, state: PoolState) {
    this.points = points;
    this.state = state;
    this.owners = seatOwners(points.players);
  }

  private get search(): TangentSearch {
    return new TangentSearch(rolesOfPool(this.points, this.state.choices), this.state.search);
  }

  /** Adds the halves of the patches that are played most, and the player's best reply if it has one that gains. */
  refine(player: number, reply?: number): void {
    const { points, state } = this;
    const choices = state.choices[player];
    for (const [place, probability] of state.search.mix[player].entries()) {
      const { patch } = choices[place];
      if (!patch || probability < WORTH_HALVING || choices.length >= MOST_CHOICES) continue;
      choices.push(...halves(patch).map((half) => choiceOf(points, player, half)));
      delete choices[place].patch;
    }
    if (reply !== undefined && !choices.some(({ strategies }) => strategies.includes(reply)))
      choices.push(onePoint(reply));
  }

  /** The mix that the search is at. */
  present(): Support {
    return this.spelledOut(this.state.search.mix);
  }

  /** Its best guess at an equilibrium of the pool. */
  settled(): Support {
    return this.spelledOut(this.search.propose().play.mix);
  }

  private spelledOut(mixOfChoices: number[][]): Support {
    const mix = mixOfChoices.map((own, p) => {
      const least = RARE * Math.max(...own);
      const kept = normalized(own.map((probability) => (probability < least ? 0 : probability)));
      const probabilities: number[] = [];
      for (const [place, probability] of kept.entries()) {
        const { strategies } = this.state.choices[p][place];
        for (const strategy of strategies)
          probabilities[strategy] = (probabilities[strategy] ?? 0) + probability / strategies.length;
      }
      return probabilities;
    });
    return supportOf(mix);
  }

  /** A seat has one random number for all the patches of a draw, so that its profiles differ only as the search meant. */
  plan(queries: number, random: () => number): Draw[] {
    const { owners, state } = this;
    return this.search.plan(queries, random).map((draw) => {
      const uniforms = Array.from(owners, random);
      return draw.map((places) =>
        places.map((place, seat) => {
          const { strategies } = state.choices[owners[seat]][place];
          return strategies[Math.floor(uniforms[seat] * strategies.length)];
        }),
      );
    });
  }

  learn(draws: Drawn[]): void {
    const places = this.state.choices.map(
      (own) => new Map(own.flatMap(({ strategies }, place) => strategies.map((s) => [s, place]))),
    );
    const placed = (profile: ArrayLike<number>): number[] =>
      Array.from(profile, (strategy, seat) => places[this.owners[seat]].get(strategy) as number);
    this.search.learn(draws.map(({ profiles, values }) => ({ profiles: profiles.map(placed), values })));
  }
}
