import { fullDrawCost } from '../certify/draws.ts';
import { guessesOf } from '../certify/prices.ts';
import type { Draw, Drawn, Proposal, Proposer } from '../certify/proposer.ts';
import type { Player } from '../game/game.ts';
import { MAX_INDICES, tableSize } from '../game/space.ts';

export interface NashFirstState {
  /** The queries of the search and of the learners, and whose round is open. */
  searched: number;
  learned: number;
  isLearning: boolean;
  /** The search's proposals that have failed. */
  failures: number;
}

/** The search has the queries of so many full draws to itself. After that the learners get this share. */
const HEAD_START = 200;
const LEARNERS_SHARE = 0.3;

/**
 * The learners go on alone once so many of the search's proposals have failed. With too many players for slopes, the
 * search is sure of one wrong play after another, and would use up the job's attempts.
 */
const MOST_FAILURES = 5;

/** A mix may stand for a distribution only if it can be written out in this many profiles. */
const MOST_LISTED = 250_000;

/** The players, with only the strategies that a mix uses. */
export function supportOf(players: readonly Player[], mix: number[][]): Player[] {
  return players.map((player, p) => ({ ...player, strategies: player.strategies.filter((_, s) => mix[p][s] > 0) }));
}

function doubtOf(proposal: Proposal | undefined): number {
  const guesses = proposal ? guessesOf(proposal) : [];
  return guesses.reduce((most, { mean, error }) => Math.max(most, mean + error), guesses.length > 0 ? 0 : Infinity);
}

/**
 * Looks for a correlated equilibrium. A Nash equilibrium is one, and is far cheaper to certify, so the search for that
 * comes first. Only learners are sure to find one in every game, so they play beside it, and take over if it fails.
 */
export class NashFirst implements Proposer {
  private readonly players: readonly Player[];
  private readonly search: Proposer;
  private readonly learners?: Proposer;
  private readonly state: NashFirstState;

  static begin(): NashFirstState {
    return { searched: 0, learned: 0, isLearning: false, failures: 0 };
  }

  /** There are no `learners` where they could not hold what they must remember. */
  constructor(players: readonly Player[], search: Proposer, learners: Proposer | undefined, state: NashFirstState) {
    this.players = players;
    this.search = search;
    this.learners = learners;
    this.state = state;
  }

  private get hasFailed(): boolean {
    return this.learners !== undefined && this.state.failures >= MOST_FAILURES;
  }

  get shortfall(): string | undefined {
    return this.hasFailed ? this.learners?.shortfall : undefined;
  }

  plan(queries: number, random: () => number): Draw[] {
    const { state, learners } = this;
    const pastHeadStart = state.searched + state.learned - HEAD_START * fullDrawCost(this.players);
    const isTheirTurn = this.hasFailed || state.learned < LEARNERS_SHARE * pastHeadStart;
    const learning = isTheirTurn ? (learners?.plan(queries, random) ?? []) : [];
    state.isLearning = learning.length > 0;
    return state.isLearning || this.hasFailed ? learning : this.search.plan(queries, random);
  }

  learn(draws: Drawn[]): void {
    const { state } = this;
    (state.isLearning ? this.learners : this.search)?.learn(draws);
    for (const { profiles } of draws) state[state.isLearning ? 'learned' : 'searched'] += profiles.length;
  }

  propose(): Proposal | undefined {
    const nash = this.hasFailed ? undefined : this.search.propose();
    const learned = this.learners?.propose();
    if (!nash || !('mix' in nash.play)) return learned;
    if (learned && doubtOf(learned) < doubtOf(nash)) return learned;
    const { profiles, indices } = tableSize(supportOf(this.players, nash.play.mix));
    if (profiles <= MOST_LISTED && indices <= MAX_INDICES) return nash;
    return learned ?? { play: { mix: nash.play.mix.map(likeliestOnly) } };
  }

  reject(tested: Proposal): void {
    if (!('mix' in tested.play)) return;
    this.state.failures++;
    this.search.reject?.(tested);
  }
}

function likeliestOnly(weights: number[]): number[] {
  const likeliest = weights.reduce((best, weight, s) => (weight > weights[best] ? s : best), 0);
  return weights.map((_, s) => Number(s === likeliest));
}
