import { isLeague } from '../../game/constant-sum.ts';
import type { ProfileSpace } from '../../game/space.ts';
import { alternatives } from '../alternatives.ts';

/** A mutant of `player` takes the population to the state `to`. */
export interface Move {
  player: number;
  to: number;
  /** The indices of what the mutant and the resident earn. The move back has them the other way round. */
  mutant: number;
  resident: number;
  /** The number of seats in which the mutant may arise, and the same for the move back. */
  seats: number;
  seatsBack: number;
}

/** The states of alpha-rank: strategies in a league, which is one population, and profiles in any other game. */
export interface Moves {
  states: number;
  /** The number of moves out of all states. Each has a move back. */
  count: number;
  /** Visits the moves out of one state. The object is reused. */
  from(state: number, visit: (move: Move) => void): void;
}

export function countMoves(space: ProfileSpace): Pick<Moves, 'states' | 'count'> {
  const { lineups, profiles } = space;
  if (isLeague(space.players))
    return { states: lineups[0].strategies, count: lineups[0].strategies * (lineups[0].strategies - 1) };
  const count = lineups.reduce(
    (sum, { size, strategy, strategies }) => sum + (profiles / size) * strategy.length * (strategies - 1),
    0,
  );
  return { states: profiles, count };
}

export function movesOf(space: ProfileSpace): Moves {
  const move: Move = { player: 0, to: 0, mutant: 0, resident: 0, seats: 1, seatsBack: 1 };
  if (isLeague(space.players)) {
    const { strategies } = space.lineups[0];
    // After a strategy's mirror match come its matches with each later one, whose utility is the second of two indices.
    const mirrors = new Int32Array(strategies).map((_, s) => space.firstIndex[space.fromSeats([s, s])]);
    const indexOf = (own: number, other: number): number =>
      own < other ? mirrors[own] + 2 * (other - own) - 1 : mirrors[other] + 2 * (own - other);
    const from: Moves['from'] = (state, visit) => {
      for (let to = 0; to < strategies; to++) {
        if (to === state) continue;
        move.to = to;
        move.mutant = indexOf(to, state);
        move.resident = indexOf(state, to);
        visit(move);
      }
    };
    return { ...countMoves(space), from };
  }
  const indices = new Int32Array(Math.max(...space.lineups.map(({ strategies }) => strategies)));
  const from: Moves['from'] = (state, visit) => {
    for (const { index, player, strategy, seats } of space.slots(state)) {
      const lineups = space.lineups[player];
      const lineup = space.lineup(state, player);
      alternatives(space, state, player, strategy, indices);
      move.player = player;
      move.resident = index;
      move.seats = seats;
      for (let mutant = 0; mutant < lineups.strategies; mutant++) {
        if (mutant === strategy) continue;
        const position = lineups.count > 1 ? lineups.position(lineup, mutant) : -1;
        move.to = state + (lineups.move(lineup, strategy, mutant) - lineup) * space.strides[player];
        move.mutant = indices[mutant];
        move.seatsBack = position < 0 ? 1 : 1 + lineups.seats[lineups.start[lineup] + position];
        visit(move);
      }
    }
  };
  return { ...countMoves(space), from };
}

/** Beyond this advantage, e^−x is lost to rounding beside 1. */
const DECISIVE = 37;

/** The log of (1 − e^−x) / (1 − e^−mx): the chance that a mutant with advantage x takes over a population of m. */
export function logFixation(x: number, m: number): number {
  if (x === 0) return -Math.log(m);
  const size = Math.abs(x);
  const ratio = size > DECISIVE ? 0 : Math.log(Math.expm1(-size) / Math.expm1(-m * size));
  return x < 0 ? ratio + (m - 1) * x : ratio;
}
