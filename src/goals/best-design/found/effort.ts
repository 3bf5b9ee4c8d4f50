import { sum } from '../../../search/numbers.ts';
import { standardErrorOf } from '../../../stats/likely.ts';
import { variance } from '../../../stats/summary.ts';
import { REACH } from './doubt.ts';
import { SECOND_SHARE, type Searches } from './searches.ts';
import { comparisonTest, type Rival, type Standings } from './standings.ts';
import type { RaceTerms } from './terms.ts';
import type { Trial } from './trial.ts';

/** Chooses a race's next step. No bound rests on this, so the constants are tuning. */

export interface Step {
  /** `measure` runs each play with its alternatives. `compare` runs it beside the leader's, and those more rarely. */
  kind: 'search' | 'measure' | 'compare' | 'certify';
  /** Per design: its queries in a search or a certificate, or else its runs. */
  amounts: number[];
}

/** The share of each kind of runs that has the alternatives too. */
export const WITH_ALTERNATIVES = { measure: 1, compare: 1 / 8 };

/** A search's first step has the queries of so many full draws. A later one has more, or this share of those so far. */
const FIRST_SEARCH = 20;
const LEAST_SEARCH = 40;
const GROWTH = 0.7;

/** With only a budget, the first step has at least this share of it. A shorter one may seem settled by luck. */
const FIRST_SHARE = 0.15;

/** A play and its alternatives have at least so many runs, or this share of a small budget, or so many for each query of its search. */
const LEAST_RUNS = 24;
const FIRST_RUNS_SHARE = 0.02;
const RUNS_A_QUERY = 0.01;

/** Searches leave these shares of a budget: to the last runs, the certificates, and the alternatives that those bring up. */
const RESERVE = { runs: 0.08, certificates: 0.05, alternatives: 0.01 };

/** Designs are alike, so a search is worth at least this share of what its opponent's would be at the same length. */
const ALIKE = 1 / 3;

/** A budget with no ε is there to be used: searches go on until a gap is this many times its doubt. */
const MARGIN = 3;

/** With an ε, a tie ends a search after this many full draws, or this many for each run that measures the metric to ε. */
const MOST_DRAWS = 4096;
const MOST_DRAWS_A_RUN = 64;

/** A rival this many ε behind is run until it is ruled out, which costs little more. */
const CLEARLY_BEHIND = 4;

/** A certificate has at least so many full draws, and the leader's at most this many times what its design has cost. */
const LEAST_DRAWS = 8;
const MOST_FOR_LEADER = 16;

/** The designs that are worth at least half as much as the best get their amount, and the others none. */
function forWorthiest(worths: number[], amountOf: (design: number) => number): number[] {
  const most = Math.max(...worths);
  return worths.map((worth, design) => (worth > most / 2 ? amountOf(design) : 0));
}

export class Effort {
  private readonly terms: RaceTerms;
  private readonly searches: Searches[];
  private readonly trials: Trial[];

  constructor(terms: RaceTerms, searches: Searches[], trials: Trial[]) {
    this.terms = terms;
    this.searches = searches;
    this.trials = trials;
  }

  /** Every design is searched a little, with at most half of the queries. */
  first(queries: number): Step {
    const { drawCost, epsilon, budget = 0 } = this.terms;
    const each = 1 / this.searches.length / (1 + SECOND_SHARE);
    const ofBudget = epsilon === undefined ? FIRST_SHARE * budget * each : 0;
    const length = Math.min(Math.max(FIRST_SEARCH * drawCost, ofBudget), (queries / 2) * each);
    return { kind: 'search', amounts: this.searches.map(({ state }) => Math.max(0, length - state.length)) };
  }

  /** `queries` are all that the race has left. There is no step once it has ended. */
  next(standings: Standings, queries: number): Step | undefined {
    const { budget = 0 } = this.terms;
    const afterCertificates = RESERVE.alternatives * budget;
    const afterRuns = afterCertificates + RESERVE.certificates * budget;
    return (
      this.measure(queries) ??
      this.search(standings, queries - afterRuns - RESERVE.runs * budget) ??
      this.compare(standings, queries - (this.uncertified(standings).length > 0 ? afterRuns : 0)) ??
      this.certify(standings, queries - afterCertificates)
    );
  }

  /** As many of these runs as the queries pay for, if any. */
  private affordRuns(kind: 'measure' | 'compare', runs: number[], queries: number): Step | undefined {
    const cost = sum(runs.map((count, design) => count * this.trials[design].runCost(WITH_ALTERNATIVES[kind])));
    const amounts = runs.map((count) => Math.floor(count * Math.min(1, queries / cost)) || 0);
    return amounts.some((count) => count > 0) ? { kind, amounts } : undefined;
  }

  /** The first runs of new plays and new alternatives. */
  private measure(queries: number): Step | undefined {
    const { budget = Infinity } = this.terms;
    const least = Math.min(LEAST_RUNS, 2 + (FIRST_RUNS_SHARE * budget) / this.trials.length);
    const lacking = this.trials.map(({ runs, alternatives }, design) => {
      const wanted = Math.ceil(Math.max(least, RUNS_A_QUERY * this.searches[design].state.length));
      return Math.max(0, wanted - Math.min(runs.n, ...alternatives.map(({ shift }) => shift.n)));
    });
    return this.affordRuns('measure', lacking, queries);
  }

  /**
   * What one more query is worth in each design's search, and in its runs. A rival that is `gap` behind, with a variance
   * v in that, beats the leader with chance at most v / (v + gap²), by Cantelli's inequality. Each source of v is given
   * its part of that chance, which falls about as the queries spent on it rise.
   */
  private worths({ leader, doubts }: Standings, rivals: Rival[]): Record<'search' | 'runs', number[]> {
    const { trials, searches, terms } = this;
    const worths = { search: trials.map(() => 0), runs: trials.map(() => 0) };
    for (const { design: rival, gap } of rivals) {
      const sources = [leader, rival].map((design, side) => ({
        design,
        ofPlay: (doubts[design][side] / REACH) ** 2,
        ofRuns: standardErrorOf(trials[design].runs) ** 2,
      }));
      const total = sum(sources.map(({ ofPlay, ofRuns }) => ofPlay + ofRuns)) + (gap + (terms.epsilon ?? 0)) ** 2;
      for (const [side, { design, ofPlay, ofRuns }] of sources.entries()) {
        const doubted = Math.max(ofPlay, ALIKE * sources[1 - side].ofPlay);
        const bySearch = this.maySearch(design) ? doubted / total / searches[design].state.length : 0;
        worths.search[design] = Math.max(worths.search[design], bySearch || 0);
        worths.runs[design] = Math.max(worths.runs[design], ofRuns / total / trials[design].runs.n || 0);
      }
    }
    return worths;
  }

  private maySearch(design: number): boolean {
    return !this.trials[design].isSettled && this.searches[design].state.length < this.mostSearch(design);
  }

  /** With a tie, no length would settle a search. A job that is continued searches further. */
  private mostSearch(design: number): number {
    const { epsilon, drawCost } = this.terms;
    if (epsilon === undefined) return Infinity;
    const draws = Math.max(MOST_DRAWS, (MOST_DRAWS_A_RUN * variance(this.trials[design].runs)) / epsilon ** 2 || 0);
    return Math.max(
      drawCost * draws,
      this.trials[design].queriesForTolerance(),
      4 * this.searches[design].state.inherited,
    );
  }

  /** More search where the doubt about a play could change the winner, or the tolerance is missed. */
  private search(standings: Standings, queries: number): Step | undefined {
    const { trials, searches, terms } = this;
    const isDoubted = ({ gap, doubt }: Rival): boolean =>
      terms.epsilon === undefined ? MARGIN * doubt > gap : doubt > gap + terms.epsilon;
    const worths = this.worths(standings, standings.rivals.filter(isDoubted)).search;
    const longer = (design: number): number =>
      Math.max(LEAST_SEARCH * terms.drawCost, GROWTH * searches[design].state.length);
    const wanted = forWorthiest(worths, longer).map((amount, design) => {
      const isMissed = trials[design].missesTolerance && searches[design].state.length < this.mostSearch(design);
      return isMissed ? Math.max(longer(design), trials[design].state.finding.queries) : amount;
    });
    // A new play must be run and certified as well as the one that it replaces, which a far shorter search would not repay.
    const lost = sum(
      trials.map(({ runs, state }, design) => (wanted[design] > 0 ? runs.n + state.finding.queries : 0)),
    );
    const scale = Math.min(1, (queries - lost) / (1 + SECOND_SHARE) / sum(wanted));
    const isWorthIt = sum(wanted) > 0 && scale > 1 / 4;
    return isWorthIt ? { kind: 'search', amounts: wanted.map((amount) => scale * amount) } : undefined;
  }

  /** The bound on a rival that runs should reach. No runs bring its excess below what the doubt allows. */
  private targetFor({ gap, doubt }: Rival): number {
    const { epsilon } = this.terms;
    if (epsilon === undefined) return 0;
    return Math.max(doubt - gap, gap > CLEARLY_BEHIND * epsilon ? 0 : epsilon);
  }

  private unbeaten({ rivals }: Standings): { rival: Rival; runs: number }[] {
    const open = rivals.filter((rival) => !(rival.bound <= this.targetFor(rival)));
    return open.map((rival) => ({ rival, runs: rival.runsFor(this.targetFor(rival)) || 0 }));
  }

  /** Runs of the leader and the rivals that it has yet to beat or, if the queries will not do for all, the closest. */
  private compare(standings: Standings, queries: number): Step | undefined {
    const open = this.unbeaten(standings);
    if (open.length === 0) return undefined;
    const { n } = this.trials[standings.leader].runs;
    const soonest = Math.min(...open.map(({ runs }) => runs));
    const count = Math.ceil(Math.max(LEAST_RUNS, n / 8, Math.min(GROWTH * n, soonest)));
    const rivals = open.map(({ rival }) => rival);
    const worths = this.worths(standings, rivals).runs.with(standings.leader, 0);
    const isShort = sum(open.map(({ runs }) => runs)) > queries && Math.max(...worths) > 0;
    const isOpen = worths.map((_, design) => Number(rivals.some((rival) => rival.design === design)));
    const runs = forWorthiest(isShort ? worths : isOpen, () => count);
    return this.affordRuns('compare', runs.with(standings.leader, count), queries);
  }

  private uncertified({ leader }: Standings): number[] {
    return [...this.trials.keys()].filter((design) => {
      const { certifiedAs } = this.trials[design].state;
      return design === leader ? certifiedAs !== 'leader' : !certifiedAs;
    });
  }

  /**
   * The queries of each certificate that is due: those that its tolerance needs, and those that only narrow its bound. It
   * has what its design has cost. The leader's has the draws that prove ε of a tie, so its bound is as fine as the metric's.
   */
  private certificates(standings: Standings): { needed: number[]; extra: number[] } {
    const { terms, searches, trials } = this;
    const { tolerance, epsilon, drawCost } = terms;
    const draws = epsilon === undefined ? Infinity : comparisonTest(terms, 1).samplesFor(epsilon, 0, 0);
    const [needed, extra] = [trials.map(() => 0), trials.map(() => 0)];
    for (const design of this.uncertified(standings)) {
      const trial = trials[design];
      const cost = searches[design].state.length + trial.runs.n;
      const isFine = design === standings.leader && tolerance === undefined;
      const wanted = isFine ? Math.max(cost, Math.min(drawCost * draws, MOST_FOR_LEADER * cost)) : cost;
      const again = trial.isCertified ? 0 : Math.max(trial.queriesForTolerance(), 2 * trial.state.finding.queries);
      needed[design] = Math.max(LEAST_DRAWS * drawCost, again);
      extra[design] = Math.max(0, wanted - needed[design]);
    }
    return { needed, extra };
  }

  /** With only a budget, the certificates use up their reserve, or half of what is left if that is more. */
  private certify(standings: Standings, queries: number): Step | undefined {
    const { epsilon, tolerance, budget = 0 } = this.terms;
    const { needed, extra } = this.certificates(standings);
    if (sum(needed) === 0) return undefined;
    const spare = Math.max(RESERVE.certificates * budget, queries / 2) - sum(needed);
    const beyond = Math.min(queries - sum(needed), (epsilon ?? tolerance) === undefined ? spare : sum(extra));
    const [ofNeeded, ofExtra] = [Math.min(1, queries / sum(needed)), Math.max(0, beyond) / (sum(extra) || Infinity)];
    const amounts = needed.map((own, design) => own && Math.max(1, ofNeeded * own + ofExtra * extra[design]));
    return { kind: 'certify', amounts };
  }

  /** A guess at the queries that reach ε. Nothing tells how long a search that is in doubt will take. */
  forecast(epsilon: number, standings?: Standings): { likely: number; range: [low: number, high: number] } {
    const { terms, searches } = this;
    if (!standings) {
      const least = sum(this.first(Infinity).amounts) + LEAST_RUNS * searches.length;
      const runs = comparisonTest(terms, 1).samplesFor(epsilon, 0, 0);
      return { likely: 5 * least + 2 * (1 + terms.drawCost) * runs, range: [least, Infinity] };
    }
    const runs = this.unbeaten(standings).map((open) => open.runs);
    const certificates = sum(Object.values(this.certificates(standings)).flat());
    const search = sum(this.search(standings, Infinity)?.amounts ?? []);
    const likely = 8 * search + 2 * (sum(runs) + Math.max(0, ...runs)) + certificates;
    return { likely, range: [certificates / 2, search > 0 ? Infinity : 4 * likely] };
  }
}
