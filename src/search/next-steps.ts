import type { GameShape } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import { type MeasuredDeviation, MoverDeviations } from './deviations.ts';
import { GROUP_EDGES, groupsFor, type ProfileSamples, type Wanted, want } from './profile-samples.ts';
import { type Mover, restrictedProfiles, restrictedSize } from './restricted-game.ts';
import { FIRST_SEEDS, type SearchState } from './state.ts';

/**
 * The samples that the search's next steps will probably want. A small round takes some of them on, and free slots
 * draw others ahead. Every constant here is tuning.
 */

/** As multiples of a least round: the most that one is filled up to, and what the first spends on a tiny table. */
const FULLEST = 2;
const TINY_TABLE = { usually: 0.8, atMost: 1.5 };

/** Each closer look multiplies a deviation's seeds by at least this. */
export const GROWTH = 1.4;

/** The present step, and the one after it. Later ones are seldom guessed right. */
const STEPS = 2;

/** Where the search stands. */
export interface Position {
  game: GameShape;
  state: SearchState;
  samples: ProfileSamples;
  measured: MeasuredDeviation[];
  seedsDeserved(deviation: MeasuredDeviation): number;
}

/** Until the restricted game is solved, any of its strategies may be played. */
function expectedMovers({ movers, solved }: SearchState): Mover[] {
  if (solved) return movers;
  return movers.map((mover) => ({ ...mover, weights: mover.strategies.map(() => 1 / mover.strategies.length) }));
}

/** If the candidate stays, the restricted game and its doubtful deviations go on to more seeds, a step at a time. */
export function* nextSteps({ game, state, samples, measured, seedsDeserved }: Position): Generator<Wanted> {
  const movers = expectedMovers(state);
  const deviations: MoverDeviations[] = [];
  const deserved = measured.map(seedsDeserved);
  const restricted = restrictedProfiles(game.players, movers, samples);
  let seeds = GROUP_EDGES[restrictedSize(movers) === 1 ? restricted[0].groups : state.groups];
  for (let step = 0; step < STEPS; step++) {
    const wanted: Wanted = new Map();
    want(wanted, restricted, groupsFor(seeds));
    for (const [k, { mover, strategy, seeds: own }] of measured.entries()) {
      const isDoubtful = deserved[k] > Math.max(own, seeds / GROWTH);
      deviations[mover] ??= new MoverDeviations(game.players, movers, mover, samples);
      want(wanted, deviations[mover].profilesOf(strategy), groupsFor(isDoubtful ? seeds : FIRST_SEEDS));
    }
    yield wanted;
    if (deserved.every((most) => most <= seeds)) return;
    seeds = Math.max(seeds + FIRST_SEEDS, GROWTH * seeds);
  }
}

function sizeOf(wanted: Wanted): number {
  return [...wanted].reduce((sum, [profile, groups]) => sum + GROUP_EDGES[groups] - GROUP_EDGES[profile.groups], 0);
}

function together(first: Wanted, second: Wanted): Wanted {
  const both = new Map(first);
  for (const [profile, groups] of second) want(both, [profile], groups);
  return both;
}

/** The first samples of a tiny table, most of which the search would ask for piece by piece. */
function wholeTable({ game: { players }, samples }: Position, least: number): Wanted {
  const wanted: Wanted = new Map();
  const { profiles } = tableSize(players);
  if (profiles * FIRST_SEEDS > TINY_TABLE.atMost * least) return wanted;
  const all = players.map(({ count, strategies }, player) => ({
    player,
    count,
    strategies: [...strategies.keys()],
    weights: [],
  }));
  const seeds = Math.max(FIRST_SEEDS, Math.floor((TINY_TABLE.usually * least) / profiles));
  want(wanted, restrictedProfiles(players, all, samples), groupsFor(seeds));
  return wanted;
}

/** What is `wanted`, and if that is fewer than `least` queries, what the next steps will probably want too. */
export function filledRound(position: Position, wanted: Wanted, least: number): Wanted {
  let round = position.state.spent === 0 ? together(wanted, wholeTable(position, least)) : wanted;
  if (sizeOf(round) >= least) return round;
  for (const step of nextSteps(position)) {
    const fuller = together(round, step);
    if (sizeOf(fuller) > FULLEST * least) break;
    round = fuller;
    if (sizeOf(round) >= least) break;
  }
  return round;
}
