import { type Finding, uncertified } from '../../../certify/finding.ts';
import type { Draw, Drawn } from '../../../certify/proposer.ts';
import { inDesign } from '../../../game/designs.ts';
import { randomSource } from '../../../game/hash.ts';
import { mostDrawsInRound } from '../../../samples/draws.ts';
import { sum } from '../../../search/numbers.ts';
import { NO_SAMPLES, type Summary, withSample } from '../../../stats/summary.ts';
import { leaderOf } from '../leader.ts';
import { guessAtEquilibrium } from './doubt.ts';
import { Effort, type Step, WITH_ALTERNATIVES } from './effort.ts';
import { Searches, type SearchesState, type SearchSource } from './searches.ts';
import { type Comparison, comparisonOf, learnDifferences, type Standings, standingsOf } from './standings.ts';
import type { RaceTerms } from './terms.ts';
import { Trial, type TrialState } from './trial.ts';
import { usualGapIn } from './usual-gap.ts';
import { isProved, type Verdict, verdictOf } from './verdict.ts';

/**
 * The race between the designs' found plays. Of these steps, it always takes the first that has something to do:
 *
 *   measure  each new play, and the other plays that may be its design's equilibrium
 *   search   further where the doubt about a play could change the winner, and freeze what is proposed
 *   compare  the leader's play with those that it has yet to beat, on shared seeds
 *   certify  the regret of each play
 */

export interface RaceState {
  /** `met` has the metric in the runs of a design's searches, but for their first step, which plays almost at random. */
  entries: { name: string; searches: SearchesState; met: Summary; trial?: TrialState }[];
  step?: Step;
  comparisons: Comparison[];
  verdict?: Verdict;
}

export class FoundRace {
  private readonly state: RaceState;
  private readonly terms: RaceTerms;
  private readonly searches: Searches[];
  /** Empty until the first search has ended. */
  private readonly trials: Trial[];
  private readonly effort: Effort;

  /** The state of a new race, which goes on with the searches of an `earlier` job's. */
  static begin(names: string[], earlier?: RaceState): RaceState {
    const searchesOf = (name: string): SearchesState =>
      Searches.begin(earlier?.entries.find((entry) => entry.name === name)?.searches);
    return { entries: names.map((name) => ({ name, searches: searchesOf(name), met: NO_SAMPLES })), comparisons: [] };
  }

  /** The state of an earlier job's whole race, for a job with another ε, tolerance, budget or untested share. */
  static resume({ game, untested = 0 }: RaceTerms, earlier: RaceState): RaceState {
    const keptOf = (finding: Finding): Finding =>
      (finding.untested ?? 0) <= untested ? finding : uncertified(game, finding.play);
    const entries = earlier.entries.map(({ name, searches, met, trial }) => ({
      name,
      met,
      searches: Searches.begin(searches),
      trial: trial && { ...trial, finding: keptOf(trial.finding), attempt: undefined, certifiedAs: undefined },
    }));
    return { entries, comparisons: earlier.comparisons };
  }

  constructor(terms: RaceTerms, sources: SearchSource[], state: RaceState) {
    this.terms = terms;
    this.state = state;
    this.searches = state.entries.map(({ searches }, design) => new Searches(sources[design], searches));
    this.trials = state.entries.flatMap(({ trial }) => (trial ? [new Trial(terms, trial)] : []));
    this.effort = new Effort(terms, this.searches, this.trials);
  }

  /** Each design's draws in the next round, or nothing once the race has ended. `queries` are all that it has left. */
  plan(queries: number, random: () => number): Draw[][] | undefined {
    const { state } = this;
    for (;;) {
      state.step ??= this.openStep(queries, random);
      if (!state.step) return undefined;
      const round = this.planRound(state.step, queries, random);
      if (round.some((draws) => draws.length > 0)) return round;
      if (state.step.kind === 'search' && !this.freeze(state.step)) return undefined;
      state.step = undefined;
    }
  }

  /** Takes in each design's draws of the round. */
  learn(round: Drawn[][]): void {
    const { state, trials } = this;
    const runs = round.map((): number[] => []);
    for (const [design, draws] of round.entries()) {
      if (draws.length === 0) continue;
      try {
        if (state.step?.kind === 'search') this.learnSearch(design, draws);
        else if (state.step?.kind === 'certify') trials[design].learnCertificate(draws);
        else runs[design] = trials[design].learnRuns(draws);
      } catch (error) {
        throw inDesign(state.entries[design].name, error);
      }
    }
    learnDifferences(state.comparisons, trials, runs);
  }

  forecast(epsilon: number): ReturnType<Effort['forecast']> {
    return this.effort.forecast(epsilon, this.isMeasured ? this.standings() : undefined);
  }

  private learnSearch(design: number, draws: Drawn[]): void {
    const { game, quantities, metric } = this.terms;
    const entry = this.state.entries[design];
    entry.searches.usualGap ||= usualGapIn(game, draws);
    const runs = entry.trial ? draws.flatMap(({ values }) => values) : [];
    for (const run of runs) entry.met = withSample(entry.met, quantities[metric].of(run));
    this.searches[design].learn(draws);
  }

  private get isMeasured(): boolean {
    return this.trials.length > 0 && this.trials.every(({ runs }) => runs.n > 0);
  }

  private standings(): Standings {
    return standingsOf(this.terms, this.trials, this.state.comparisons);
  }

  /**
   * A proved winner is the best at the plays. Short of that, the leader is the likeliest to be best at equilibrium, and the
   * verdict's ε holds of that design too.
   */
  private judge(standings: Standings): Verdict {
    const { state, terms, trials } = this;
    const verdict = verdictOf(terms, trials, standings);
    if (isProved(verdict, terms.epsilon)) return verdict;
    const items = verdict.items.map((item, design) => {
      const estimate = guessAtEquilibrium(
        terms,
        item.value.estimate,
        standings.doubts[design],
        state.entries[design].met,
      );
      return { ...item, value: { ...item.value, estimate } };
    });
    const leader = leaderOf(items.map(({ value }) => terms.sign * value.estimate));
    const { rivals } = standingsOf(terms, trials, state.comparisons, leader);
    return { leader, epsilon: Math.max(verdict.epsilon, ...rivals.map(({ excess }) => excess)), items };
  }

  /** Judges the race, and sets up its next step. The last verdict stands while a new play has yet to be measured. */
  private openStep(queries: number, random: () => number): Step | undefined {
    const { state, searches, trials, effort } = this;
    const standings = trials.length > 0 ? this.standings() : undefined;
    const step = standings ? effort.next(standings, queries) : effort.first(queries);
    if (standings && this.isMeasured && step?.kind !== 'measure') state.verdict = this.judge(standings);
    for (const [design, amount] of step?.amounts.entries() ?? []) {
      if (amount === 0) continue;
      if (step?.kind === 'search') searches[design].extendBy(amount);
      else if (step?.kind === 'compare') this.pair(design, (standings as Standings).leader);
      else if (step?.kind === 'certify') {
        trials[design].state.certifiedAs = design === standings?.leader ? 'leader' : 'rival';
        trials[design].certify(amount, searches[design].first, random);
      }
    }
    return step;
  }

  private pair(design: number, leader: number): void {
    if (design === leader) return;
    const { comparisons } = this.state;
    const comparison = comparisonOf(comparisons, this.trials, design, leader);
    if (!comparisons.includes(comparison)) comparisons.push(comparison);
  }

  /** Ends a search: its plays go on trial. Returns false if the budget did not last for a play in every design. */
  private freeze({ amounts }: Step): boolean {
    const { state, terms, searches, trials } = this;
    const designs = [...searches.keys()].filter((design) => amounts[design] > 0 || !trials[design]);
    // Strategies may hardly matter in one design, so all take the widest gap.
    const usualGap = Math.max(...searches.map(({ state }) => state.usualGap));
    const frozen = designs.map((design) => Trial.begin(terms, searches[design], usualGap, trials[design]));
    if (!frozen.every((trial) => trial !== undefined)) return false;
    for (const [k, design] of designs.entries()) {
      state.entries[design].trial = frozen[k];
      trials[design] = new Trial(terms, frozen[k]);
    }
    return true;
  }

  private planRound({ kind, amounts }: Step, queries: number, random: () => number): Draw[][] {
    const { searches, trials } = this;
    if (kind === 'measure' || kind === 'compare') return this.planRuns(amounts, WITH_ALTERNATIVES[kind], random);
    let left = queries;
    return searches.map((own, design) => {
      if (amounts[design] === 0) return [];
      const draws =
        kind === 'search' ? own.plan(left, random) : trials[design].planCertificate(left, own.first, random);
      left -= sum(draws.map(({ length }) => length));
      return draws;
    });
  }

  /** Takes a round off the runs that each design has yet to get. */
  private planRuns(runs: number[], share: number, random: () => number): Draw[][] {
    const { trials, terms } = this;
    const most = mostDrawsInRound(terms.game, sum(trials.map((trial, d) => (runs[d] > 0 ? trial.runCost(share) : 0))));
    const key = Math.floor(random() * 2 ** 32);
    return trials.map((trial, design) => {
      const count = Math.min(most, runs[design]);
      runs[design] -= count;
      return trial.planRuns(count, share, (run) => randomSource(key, run));
    });
  }
}
