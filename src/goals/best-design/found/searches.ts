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

interface SearchRecord {
  proposer: object;
  start?: Mix;
  queries: number;
  /** Its draws in the open round. */
  draws: number;
}

export interface SearchesState {
  records: SearchRecord[];
  /** The queries that each search is to have at the end of this stage. */
  ends: [first: number, second: number];
}

export class Searches implements InRounds {
  private readonly source: SearchSource;
  private readonly state: SearchesState;
  private readonly proposers: Proposer[];

  static begin(start?: Mix): SearchesState {
    return { records: [{ proposer: {}, start, queries: 0, draws: 0 }], ends: [0, 0] };
  }

  constructor(source: SearchSource, state: SearchesState) {
    this.source = source;
    this.state = state;
    this.proposers = state.records.map(({ proposer, start }) => source.open(proposer, start));
  }

  get first(): Proposer {
    return this.proposers[0];
  }

  /** The queries of the first search so far. */
  get length(): number {
    return this.state.records[0].queries;
  }

  get hasSecond(): boolean {
    return this.state.records.length > 1;
  }

  /** What the first and the second search would play now. */
  proposals(): (MixProposal | undefined)[] {
    return this.proposers.map((proposer) => proposer.propose() as MixProposal | undefined);
  }

  /** The queries that would bring the searches to these lengths. */
  costOf(ends: SearchesState['ends']): number {
    return ends.reduce((cost, end, k) => cost + Math.max(0, end - (this.state.records[k]?.queries ?? 0)), 0);
  }

  extendTo(ends: SearchesState['ends']): void {
    this.state.ends = ends;
  }

  plan(queries: number, random: () => number): Draw[] {
    const { records, ends } = this.state;
    const draws: Draw[] = [];
    let left = queries;
    for (const k of [0, 1]) {
      if (k === records.length && (ends[k] === 0 || !this.beginSecond(random))) break;
      const room = Math.floor(Math.min(left, ends[k] - records[k].queries));
      const own = room > 0 ? this.proposers[k].plan(room, random) : [];
      if (own.length === 0) ends[k] = 0;
      records[k].draws = own.length;
      for (const draw of own) {
        draws.push(draw);
        left -= draw.length;
      }
    }
    return draws;
  }

  learn(draws: Drawn[]): void {
    let next = 0;
    for (const [k, record] of this.state.records.entries()) {
      const own = draws.slice(next, next + record.draws);
      if (record.draws > 0) this.proposers[k].learn(own);
      for (const { profiles } of own) record.queries += profiles.length;
      next += record.draws;
      record.draws = 0;
    }
  }

  /** Returns false if the first search has no play yet to keep away from. */
  private beginSecond(random: () => number): boolean {
    const [found] = this.proposals();
    if (!found) return false;
    const record = { proposer: {}, start: this.source.farFrom(found.play.mix, random), queries: 0, draws: 0 };
    this.state.records.push(record);
    this.proposers.push(this.source.open(record.proposer, record.start));
    return true;
  }
}
