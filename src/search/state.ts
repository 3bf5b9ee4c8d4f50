import { scaleOf } from '../certify/gain-bounds.ts';
import type { Outlook } from '../certify/proposer.ts';
import { type Player, seatCount } from '../game/game.ts';
import type { JobInput } from '../sampler/sampler.ts';
import { oneSidedThreshold } from '../stats/ledger.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';
import { allowanceFor } from './allowance.ts';
import { CertificateCosts } from './costs.ts';
import { noSamples, type SamplesState } from './profile-samples.ts';
import type { Mover } from './restricted-game.ts';

/** A deviation is first measured on this many seeds. */
export const FIRST_SEEDS = 4;

/** Gains up to this share of ε are not followed. */
export const SMALL_GAIN = 0.03;

/** Where the answer may be any profile, the seats of a player move one by one if the game has at most this many. */
const MOST_SINGLE_SEATS = 16;

export interface SearchState {
  jobId: string;
  players: Player[];
  samples: SamplesState;
  /** The seeds of all the samples that came before those. */
  taken: number;
  movers: Mover[];
  /** The groups of samples that all profiles of the restricted game have, and whether the movers' mixes solve it. */
  groups: number;
  solved: boolean;
  /** The profiles that best replies have passed since the last new sample. */
  path: number[][];
  lastMover: number;
  /** The share of ε that a deviation may gain without being followed. */
  tolerance: number;
  /** The bound that the certificate is expected to reach. */
  aim: number;
  /** The queries of this job's search, and the count at which it gives way to learners. */
  spent: number;
  allowance: number;
  /** The sum of `clarityOf` over the steps so far. One step's is too much a matter of luck. */
  clarity: number;
  /** Whether learners have failed, so that it goes on whatever that costs. */
  persistent: boolean;
  proposals: number;
  /** A deviation that spoiled a certificate, and the groups of samples that it must get. */
  suspect?: { mover: number; strategy: number; groups: number };
  outlook: Outlook;
}

/** The strategy that a player starts from: the one that an earlier search played most, or else the middle one. */
function firstStrategy({ strategies }: Player, player: number, earlier?: SearchState): number {
  const before = earlier?.movers.find((mover) => mover.player === player);
  if (!earlier || !before) return Math.floor((strategies.length - 1) / 2);
  const likeliest = before.strategies[before.weights.indexOf(Math.max(...before.weights))];
  return strategies.indexOf(earlier.players[player].strategies[likeliest]);
}

function firstMovers(players: Player[], singleSeats: boolean, earlier?: SearchState): Mover[] {
  return players.flatMap((own, player) => {
    const strategy = firstStrategy(own, player, earlier);
    const mover = (count: number): Mover => ({ player, count, strategies: [strategy], weights: [1] });
    return singleSeats ? Array.from({ length: own.count }, () => mover(1)) : [mover(own.count)];
  });
}

/**
 * A continued job keeps the search where it was, with its samples. If strategies were added, they may have been
 * designed from those samples, so it starts from the same place on seeds that nothing has seen.
 */
export function firstState({ id, game, settings }: JobInput, earlier?: SearchState): SearchState {
  const { players } = game;
  const { epsilon, goal, delta } = settings;
  const costs = new CertificateCosts(scaleOf(game, settings), oneSidedThreshold(delta));
  const own = {
    jobId: id,
    players,
    path: [],
    tolerance: earlier?.tolerance ?? SMALL_GAIN,
    aim: epsilon ?? 0,
    allowance: allowanceFor(game, epsilon === undefined ? 0 : costs.draws(epsilon, 0, 0)),
    spent: 0,
    clarity: 0,
    persistent: false,
    proposals: 0,
    suspect: undefined,
    outlook: { activeProfiles: 0, remainingQueries: 0 },
  };
  const singleSeats = goal.type !== 'equilibrium' && seatCount(players) <= MOST_SINGLE_SEATS;
  const ofSameGame = JSON.stringify(earlier?.players) === JSON.stringify(players) ? earlier : undefined;
  if (ofSameGame && (singleSeats || ofSameGame.movers.length === players.length)) return { ...ofSameGame, ...own };

  const { first, size } = SAMPLE_RANGES.search;
  const seen = earlier ? earlier.taken + earlier.samples.seeds : 0;
  const { taken, samples } = ofSameGame ?? { taken: seen, samples: noSamples(first + seen, size - seen) };
  const movers = firstMovers(players, singleSeats, earlier);
  return { ...own, taken, samples, movers, groups: FIRST_SEEDS, solved: true, lastMover: movers.length - 1 };
}
