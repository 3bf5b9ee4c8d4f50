import { guessesOf } from '../../../certify/prices.ts';
import { sum } from '../../../search/numbers.ts';
import { variance } from '../../../stats/summary.ts';
import type { Searches, SearchesState } from './searches.ts';
import { comparisonTest, type Rival, type Standings } from './standings.ts';
import type { RaceTerms } from './terms.ts';
import type { Trial } from './trial.ts';

/** Divides a race's queries among its designs and its steps. No bound rests on this, so the constants are tuning. */

export interface Stages {
  /** The queries of a first search at the end of the latest stage, and when this job began. */
  length: number;
  inherited: number;
}

export interface QueriesLeft {
  likely: number;
  range: [low: number, high: number];
}

/** The first stage searches for this many full draws. Under a budget it may take a share of that, up to a multiple. */
const FIRST_DRAWS = 20;
const FIRST_SHARE = 0.12;
const FIRST_MULTIPLE = 4;

/** Each stage makes the searches this many times as long. A second search has a share of the first one's length. */
const GROWTH = 1.6;
const SECOND_SHARE = 1 / 3;

/** After a stage, a play gets these shares of the search's length in runs and in a certificate. */
const RUNS_SHARE = 0.03;
const GLANCE_SHARE = 0.03;
const LEAST_RUNS = 32;

/** The searches leave this share of a budget to the end, and the last certificates get this share of that. */
const RESERVE = 0.15;
const CERTIFICATES_SHARE = 0.45;

/** A rival this many ε behind is run until it is ruled out, which costs little more. */
const CLEARLY_BEHIND = 4;

/** A round of runs adds between these shares to the leader's. */
const LEAST_RUN_GROWTH = 1 / 8;
const MOST_RUN_GROWTH = 1 / 2;

/** With an ε, searches end after this many full draws, or this many for each run that measures the metric to ε. */
const MOST_DRAWS = 4096;
const MOST_DRAWS_PER_RUN = 64;

/** A certificate for a tolerance may take this many times what an exact equilibrium would. */
const PATIENCE = 3;

/** A last certificate has at least this many full draws. */
const LEAST_DRAWS = 8;

export class Effort {
  readonly leastRuns = LEAST_RUNS;
  private readonly terms: RaceTerms;
  private readonly searches: Searches[];
  private readonly trials: Trial[];
  private readonly stages: Stages;
  private readonly designs: number[];

  constructor(terms: RaceTerms, searches: Searches[], trials: Trial[], stages: Stages) {
    this.terms = terms;
    this.searches = searches;
    this.trials = trials;
    this.stages = stages;
    this.designs = [...searches.keys()];
  }

  /** The queries that searches leave to the last runs and certificates. */
  get reserve(): number {
    const { budget = 0 } = this.terms;
    return Math.min(budget / 2, Math.max(RESERVE * budget, LEAST_RUNS * this.designs.length));
  }

  get stageRuns(): number {
    return Math.ceil(Math.max(LEAST_RUNS, RUNS_SHARE * this.stages.length));
  }

  /** The queries of the certificate that keeps a design's answer useful after a stage. The last stage needs none. */
  glance(design: number, queries: number): number {
    return this.maySearch(queries) ? GLANCE_SHARE * this.searches[design].length : 0;
  }

  /** Of the queries that are left, those that certificates may take. Runs follow them. */
  forCertificates(queries: number): number {
    return Math.max(0, queries - this.reserve / 8);
  }

  private maySearch(queries: number): boolean {
    return queries > 1.25 * this.reserve + LEAST_RUNS * this.designs.length;
  }

  /**
   * Lengthens the searches of the designs that are in doubt. Any other that has had only one search gets its second,
   * to check on the first. Returns the designs that have searching to do.
   */
  extendSearches(standings: Standings | undefined, queries: number): number[] {
    const { searches, stages, designs } = this;
    if (standings && !this.maySearch(queries)) return [];
    const doubtful = standings ? this.doubtful(standings) : designs;
    const unchecked = designs.filter((design) => !doubtful.includes(design) && !searches[design].hasSecond);
    const seconds = unchecked.map((design) => this.secondLength(searches[design].length));
    if (doubtful.length > 0) stages.length = this.nextLength(doubtful, queries - this.reserve - sum(seconds));
    for (const design of doubtful) searches[design].extendTo(this.endsAt(design, stages.length));
    for (const [k, design] of unchecked.entries()) searches[design].extendTo([0, seconds[k]]);
    return [...doubtful, ...unchecked];
  }

  /** The designs whose searches could still change the winner, or have yet to reach the tolerance. */
  private doubtful(standings: Standings): number[] {
    if (!this.mayLengthen(standings.leader)) return [];
    const contenders = this.contenders(standings).filter((design) => !this.trials[design].state.isSettled);
    return this.designs.filter((design) => contenders.includes(design) || this.trials[design].missesTolerance);
  }

  private contenders({ leader, rivals, doubts }: Standings): number[] {
    const { epsilon } = this.terms;
    const [next, nextButOne] = rivals.toSorted((a, b) => a.gap - b.gap);
    const nearness = (rival: Rival): number => {
      // A rival gains from the leader's fall only until another design takes over.
      const fall = Math.min(doubts[leader][0], (rival === next ? nextButOne : next)?.gap ?? Infinity);
      return (doubts[rival.design][1] + fall) / (rival.gap + (epsilon ?? 0)) || 0;
    };
    const close = rivals.filter((rival) => nearness(rival) > 1).map(({ design }) => design);
    const isLeaderDoubted = rivals.some(({ gap, doubt }) => doubt - gap > (epsilon ?? 0));
    if (epsilon !== undefined) return isLeaderDoubted ? [leader, ...close] : [];
    // A budget with no ε is there to be used.
    const open = rivals.filter(({ design }) => !this.trials[design].state.isSettled);
    const nearest = open.sort((a, b) => nearness(b) - nearness(a)).slice(0, 1);
    return [leader, ...close, ...nearest.map(({ design }) => design)];
  }

  /** With a tie, no length would settle the searches. A job that is continued searches further. */
  private mayLengthen(leader: number): boolean {
    const { epsilon, drawCost } = this.terms;
    if (epsilon === undefined) return true;
    const { length, inherited } = this.stages;
    const runs = variance(this.trials[leader].runs) / epsilon ** 2 || 0;
    const draws = Math.max(MOST_DRAWS, MOST_DRAWS_PER_RUN * runs);
    return length - 2 * inherited < Math.max(drawCost * draws, this.forTolerance(leader));
  }

  /** The queries that a certificate of the tolerance is given. */
  private forTolerance(design: number): number {
    const { tolerance, drawCost } = this.terms;
    if (tolerance === undefined) return 0;
    const trial = this.trials[design];
    const ties = Array.from({ length: drawCost }, () => ({ mean: 0, error: 0, variance: 0 }));
    const prices = [guessesOf(trial.state.proposal), ties].map((guesses) => trial.prices().ideal(guesses, tolerance));
    return PATIENCE * Math.max(...prices);
  }

  private get firstLength(): number {
    return FIRST_DRAWS * this.terms.drawCost;
  }

  private secondLength(length: number): number {
    return Math.max(1, Math.min(length, this.firstLength), SECOND_SHARE * length);
  }

  /** How long a design's two searches are after a stage of this length. */
  private endsAt(design: number, length: number): SearchesState['ends'] {
    return [length, this.searches[design].hasSecond ? this.secondLength(length) : 0];
  }

  private costOfStage(designs: number[], length: number): number {
    return sum(designs.map((design) => this.searches[design].costOf(this.endsAt(design, length))));
  }

  /** The length of the longest stage that costs at most so many queries. */
  private lengthFor(designs: number[], queries: number): number {
    if (queries === Infinity) return Infinity;
    let length = 1;
    while (this.costOfStage(designs, 1.02 * length) <= queries) length *= 1.02;
    return length;
  }

  /** A stage that would leave too little for another takes all that is `spare`. */
  private nextLength(designs: number[], spare: number): number {
    const { firstLength, stages, searches } = this;
    if (this.trials.length === 0) {
      const byBudget = spare < Infinity ? this.lengthFor(designs, FIRST_SHARE * spare) : 0;
      const wanted = Math.max(firstLength, Math.min(FIRST_MULTIPLE * firstLength, byBudget));
      return Math.min(wanted, this.lengthFor(designs, spare / 4));
    }
    const usual = GROWTH * Math.max(stages.length, ...designs.map((design) => searches[design].length));
    return this.costOfStage(designs, usual * GROWTH ** 0.75) > spare ? this.lengthFor(designs, spare) : usual;
  }

  /** The bound on a rival that runs should reach. No runs bring its excess below what the doubt allows. */
  private targetFor({ gap, doubt }: Rival): number {
    const { epsilon = 0 } = this.terms;
    return Math.max(doubt - gap, gap > CLEARLY_BEHIND * epsilon ? 0 : epsilon);
  }

  private needsRuns(rival: Rival): boolean {
    const { gap, doubt, error, bound } = rival;
    const { epsilon = 0 } = this.terms;
    const overlap = doubt - gap - epsilon;
    const mayBeNoise = overlap > 0 && overlap < 3 * error && error > epsilon / 8;
    return Number.isNaN(gap) || bound > this.targetFor(rival) || mayBeNoise;
  }

  /** The next runs of the leader and of the rivals that it has not yet beaten. There are none once that is settled. */
  decidingRuns({ leader, rivals }: Standings, queries: number): { active: number[]; runs: number } {
    const { trials } = this;
    const open = rivals.filter((rival) => this.needsRuns(rival));
    if (open.length === 0) return { active: [], runs: 0 };
    const active = [leader, ...open.map(({ design }) => design)];
    const soonest = Math.min(...open.map((rival) => rival.runsFor(this.targetFor(rival)) || 0));
    const { n } = trials[leader].runs;
    const wanted = Math.max(LEAST_RUNS, LEAST_RUN_GROWTH * n, Math.min(MOST_RUN_GROWTH * n, soonest));
    const spare = queries - (this.uncertified().length > 0 ? CERTIFICATES_SHARE * this.reserve : 0);
    const cost = sum(active.map((design) => trials[design].runCost));
    return { active, runs: Math.floor(Math.min(wanted, spare / cost)) };
  }

  private uncertified(): number[] {
    return this.designs.filter((design) => !this.trials[design].state.isCertified);
  }

  /**
   * The queries that a last certificate deserves. The leader's has the draws that proving ε of a tie takes, so that its
   * regret is bounded as finely as the metric. But it takes at most four times what the whole race did.
   */
  private lastCertificate(design: number, leader: number): number {
    const { terms, searches, trials, designs } = this;
    const { tolerance, epsilon, drawCost } = terms;
    if (tolerance !== undefined) return this.forTolerance(design) + searches[design].length;
    const spentOn = (one: number): number => searches[one].length + trials[one].runs.n;
    const least = Math.max(LEAST_DRAWS * drawCost, spentOn(design) / 4);
    if (design !== leader) return least;
    const draws = epsilon === undefined ? 0 : comparisonTest(terms, 1).samplesFor(epsilon, 0, 0);
    return Math.max(4 * least, Math.min(drawCost * draws, 4 * sum(designs.map(spentOn))));
  }

  /** The queries of the last certificate of each design that lacks one. With only a budget, they use up the reserve. */
  lastCertificates({ leader }: Standings, queries: number): Map<number, number> {
    const { epsilon, tolerance } = this.terms;
    const designs = this.uncertified();
    const wanted = designs.map((design) => this.lastCertificate(design, leader));
    const most = epsilon === undefined && tolerance === undefined ? this.reserve : sum(wanted);
    const scale = Math.min(most, this.forCertificates(queries)) / sum(wanted);
    return new Map(designs.map((design, k) => [design, scale * wanted[k]]));
  }

  /** A guess at the queries that reach ε. Nothing tells how long a search that is in doubt will take. */
  forecast(epsilon: number, standings?: Standings): QueriesLeft {
    const { terms, designs, stages } = this;
    if (!standings) {
      const least = this.costOfStage(designs, this.firstLength) + LEAST_RUNS * designs.length;
      const runs = comparisonTest(terms, designs.length).samplesFor(epsilon, 0, 0);
      return { likely: 5 * least + (2 + terms.drawCost / 2) * runs, range: [least, Infinity] };
    }
    const runs = standings.rivals.filter(({ bound }) => bound > epsilon).map((rival) => rival.runsFor(epsilon));
    const forRuns = sum(runs) + Math.max(0, ...runs);
    const forCertificates = sum(this.uncertified().map((design) => this.lastCertificate(design, standings.leader)));
    const doubtful = this.doubtful(standings);
    const forSearches = this.costOfStage(doubtful, GROWTH ** 3 * stages.length);
    const likely = forSearches + 2 * forRuns + forCertificates;
    const isSure = doubtful.length === 0 && this.searches.every(({ hasSecond }) => hasSecond);
    return { likely, range: [forCertificates / 2, isSure ? 4 * likely : Infinity] };
  }
}
