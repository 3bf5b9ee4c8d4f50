import type { Draw, Drawn } from '../../../certify/proposer.ts';
import { inDesign } from '../../../game/designs.ts';
import { randomSource } from '../../../game/hash.ts';
import { mostDrawsInRound } from '../../../samples/draws.ts';
import { sum } from '../../../search/numbers.ts';
import { Effort, type QueriesLeft, type Stages } from './effort.ts';
import { Searches, type SearchesState, type SearchSource } from './searches.ts';
import { type ComparisonsState, learnDifferences, pairWithLeader, Standings } from './standings.ts';
import type { RaceTerms } from './terms.ts';
import { Trial, type TrialState } from './trial.ts';
import { type Verdict, verdictOf } from './verdict.ts';

/**
 * The race between the designs' found plays. It goes in stages of three steps:
 *
 *   search   the designs whose plays are in doubt, for longer each time, and freeze what they propose
 *   certify  those plays
 *   run      the plays of all designs that may still win, on shared seeds
 *
 * Once no doubt matters, or the budget is nearly spent, runs alone decide the race, and then every play gets a last
 * certificate. `effort.ts` says which designs take part in a step, and for how long.
 */

interface Entry {
  name: string;
  searches: SearchesState;
  trial?: TrialState;
}

export interface RaceState {
  step: 'search' | 'certify' | 'run' | 'decide';
  entries: Entry[];
  /** The designs that take part in this step's search or runs, and the runs that each has yet to get. */
  active: number[];
  runs: number;
  stages: Stages;
  comparisons: ComparisonsState;
  verdict?: Verdict;
}

const NEXT_STEP = { search: 'certify', certify: 'run', run: 'decide' } as const;

export class FoundRace {
  readonly state: RaceState;
  readonly effort: Effort;
  private readonly terms: RaceTerms;
  private readonly searches: Searches[];
  /** Empty until the first search has ended. */
  private readonly trials: Trial[];

  /** The searches may be those of an earlier job. */
  static begin(entries: Pick<Entry, 'name' | 'searches'>[]): RaceState {
    const inherited = Math.max(...entries.map(({ searches }) => searches.records[0].queries));
    const stages = { length: 0, inherited };
    return { step: 'decide', entries, active: [], runs: 0, stages, comparisons: { opened: 0, current: [] } };
  }

  /** The state of an earlier job's race, for a job with another ε, tolerance or budget. */
  static resume(earlier: RaceState): RaceState {
    for (const { trial } of earlier.entries) if (trial) trial.isCertified = false;
    return { ...earlier, stages: { ...earlier.stages, inherited: earlier.stages.length } };
  }

  constructor(terms: RaceTerms, sources: SearchSource[], state: RaceState) {
    this.terms = terms;
    this.state = state;
    this.searches = state.entries.map(({ searches }, design) => new Searches(sources[design], searches));
    this.trials = state.entries.flatMap(({ trial }) => (trial ? [new Trial(terms, trial)] : []));
    this.effort = new Effort(terms, this.searches, this.trials, state.stages);
  }

  /** Each design's draws in the next round, or nothing once the race has ended. `queries` are all that it has left. */
  plan(queries: number, random: () => number): Draw[][] | undefined {
    const { state } = this;
    for (;;) {
      if (state.step === 'decide') state.step = this.decide(queries, random);
      if (state.step === 'decide') return undefined;
      const round = this.planStep(queries, random);
      if (round.some((draws) => draws.length > 0)) return round;
      if (state.step === 'search' && !this.freeze(queries, random)) return undefined;
      state.step = NEXT_STEP[state.step];
    }
  }

  /** Takes in each design's draws of the round. */
  learn(round: Drawn[][]): void {
    const { state, trials } = this;
    const values = round.map((): number[] => []);
    for (const [design, draws] of round.entries()) {
      try {
        if (state.step === 'search') this.searches[design].learn(draws);
        else if (state.step === 'certify') trials[design].learnCertificate(draws);
        else values[design] = trials[design].learnRuns(draws);
      } catch (error) {
        throw inDesign(state.entries[design].name, error);
      }
    }
    if (state.step !== 'run') return;
    learnDifferences(state.comparisons, values);
    this.judge();
  }

  forecast(epsilon: number): QueriesLeft {
    const isMeasured = this.trials.length > 0 && this.trials.every(({ runs }) => runs.n > 1);
    return this.effort.forecast(epsilon, isMeasured ? this.standings() : undefined);
  }

  private standings(): Standings {
    return new Standings(this.terms, this.trials, this.state.comparisons);
  }

  private judge(): Standings {
    const standings = this.standings();
    this.state.verdict = verdictOf(this.terms, this.trials, standings);
    return standings;
  }

  /** Sets up the next step and names it, or says `decide` if nothing is left to do. */
  private decide(queries: number, random: () => number): RaceState['step'] {
    const { state, effort } = this;
    const standings = this.trials.length > 0 ? this.judge() : undefined;
    state.active = effort.extendSearches(standings, queries);
    if (state.active.length > 0 || !standings) return 'search';
    Object.assign(state, effort.decidingRuns(standings, queries));
    if (state.runs > 0) return 'run';
    const certificates = effort.lastCertificates(standings, queries);
    for (const [design, allowed] of certificates) {
      this.trials[design].certifyLast(allowed, this.searches[design].first, random);
    }
    this.runAfterCertificates([], effort.leastRuns);
    return certificates.size > 0 ? 'certify' : 'decide';
  }

  /** Ends a search: its plays go on trial. Returns false if the budget did not last for a play in every design. */
  private freeze(queries: number, random: () => number): boolean {
    const { state, terms, searches, trials, effort } = this;
    const frozen = state.active.map((design) => {
      const [first, second] = searches[design].proposals();
      return first && Trial.begin(terms, first, second, state.entries[design].trial);
    });
    if (!frozen.every((trial) => trial !== undefined)) return false;
    for (const [k, design] of state.active.entries()) {
      state.entries[design].trial = frozen[k];
      trials[design] = new Trial(terms, frozen[k]);
      trials[design].certify(effort.glance(design, queries), searches[design].first, random);
    }
    this.runAfterCertificates(state.active, effort.stageRuns);
    return true;
  }

  /** Has these designs run once the certificates are done, and with them all that are not ruled out. */
  private runAfterCertificates(designs: number[], runs: number): void {
    const { state } = this;
    state.active = [...state.entries.keys()].filter(
      (design) => designs.includes(design) || !state.verdict?.items[design].ruledOut,
    );
    state.runs = runs;
  }

  private planStep(queries: number, random: () => number): Draw[][] {
    const { state, searches, trials, effort } = this;
    if (state.step === 'run') return this.planRuns(queries, random);
    if (state.step === 'search') {
      const each = Math.max(0, queries - effort.reserve) / state.active.length;
      return searches.map((own, design) => (state.active.includes(design) ? own.plan(each, random) : []));
    }
    let left = effort.forCertificates(queries);
    return trials.map((trial, design) => {
      const draws = trial.planCertificate(left, searches[design].first, random);
      left -= sum(draws.map(({ length }) => length));
      return draws;
    });
  }

  private planRuns(queries: number, random: () => number): Draw[][] {
    const { state, trials, terms } = this;
    const { active, verdict } = state;
    const cost = sum(active.map((design) => trials[design].runCost));
    // A first round shows which design the others should be paired with.
    const isFirst = active.some((design) => trials[design].runs.n === 0);
    const wanted = isFirst ? Math.ceil(state.runs / 2) : state.runs;
    const runs = Math.floor(Math.min(wanted, queries / cost, mostDrawsInRound(terms.game, cost)));
    state.runs -= runs;
    if (runs > 0 && verdict) pairWithLeader(state.comparisons, trials, verdict.leader, active);
    const key = Math.floor(random() * 2 ** 32);
    const uniformsOf = (run: number): (() => number) => randomSource(key, run);
    return trials.map((trial, design) => (active.includes(design) ? trial.planRuns(runs, uniformsOf) : []));
  }
}
