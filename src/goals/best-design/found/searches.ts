import type { Draw, Drawn, GainGuess, InRounds, Proposer } from '../../../certify/proposer.ts';

/**
 * The two searches of one design. The first finds the play at which the design is judged. The second begins as far from
 * that play as it can, on draws of its own, and shows how much the result owes to the start and to luck.
 */

export type Mix = number[][];

export interface MixProposal {
  play: { mix: Mix };
  gains?: (GainGuess | null)[][];
}

/** How the job searches a design. */
export interface SearchSource {
  /** `state` is empty at first, and the proposer then begins from `start`, if there is one. */
  open(state: object, start?: Mix): Proposer;
  /** A pure play that has as little as possible in common with `mix`. */
  farFrom(mix: Mix, random: () => number): Mix;
}

export interface SearchesState {
  records: { proposer: object; start?: Mix; queries: number }[];
  /** The search whose turn it is. */
  turn: number;
  /** The queries that the first search is to have, and those that it had when this job began. */
  length: number;
  inherited: number;
  /** From the first round in which any utility varied, and 0 until then. See usual-gap.ts. */
  usualGap: number;
}

/** The second search has this share of the first one's queries. Tuning. */
export const SECOND_SHARE = 1 / 5;

export class Searches implements InRounds {
  readonly state: SearchesState;
  private readonly source: SearchSource;
  private readonly proposers: Proposer[];

  /** The state of new searches, or of an `earlier` job's. */
  static begin(earlier?: SearchesState): SearchesState {
    const records = earlier?.records ?? [{ proposer: {}, queries: 0 }];
    return {
      records,
      turn: 0,
      length: records[0].queries,
      inherited: records[0].queries,
      usualGap: earlier?.usualGap ?? 0,
    };
  }

  constructor(source: SearchSource, state: SearchesState) {
    this.source = source;
    this.state = state;
    this.proposers = state.records.map(({ proposer, start }) => source.open(proposer, start));
  }

  get first(): Proposer {
    return this.proposers[0];
  }

  /** What the first and the second search would play now. */
  proposals(): (MixProposal | undefined)[] {
    return this.proposers.map((proposer) => proposer.propose() as MixProposal | undefined);
  }

  extendBy(queries: number): void {
    this.state.length += queries;
    this.state.turn = 0;
  }

  plan(queries: number, random: () => number): Draw[] {
    const { state } = this;
    for (; state.turn < 2; state.turn++) {
      if (state.turn === state.records.length && !this.beginSecond(random)) break;
      const end = state.length * (state.turn === 0 ? 1 : SECOND_SHARE);
      const room = Math.floor(Math.min(queries, end - state.records[state.turn].queries));
      const draws = room > 0 ? this.proposers[state.turn].plan(room, random) : [];
      if (draws.length > 0) return draws;
    }
    return [];
  }

  learn(draws: Drawn[]): void {
    const { records, turn } = this.state;
    this.proposers[turn].learn(draws);
    for (const { profiles } of draws) records[turn].queries += profiles.length;
  }

  /** Returns false if the first search has no play yet to keep away from. */
  private beginSecond(random: () => number): boolean {
    const [found] = this.proposals();
    if (!found) return false;
    const record = { proposer: {}, start: this.source.farFrom(found.play.mix, random), queries: 0 };
    this.state.records.push(record);
    this.proposers.push(this.source.open(record.proposer, record.start));
    return true;
  }
}
