import { type DifferenceTest, leastSeriesDifference } from '../../stats/differences.ts';
import { outcomeSeries } from '../../table/outcome-series.ts';
import type { SampleTable } from '../../table/table.ts';
import type { SampleNeeds } from '../sample-needs.ts';
import { leaderOf } from './leader.ts';
import { Presser } from './press.ts';
import { type Criterion, estimateOf, type Study, seemsToRegret } from './study.ts';

/**
 * The race between designs. The leader w is within ε of the best once, for every rival d,
 *
 *     (value at the best equilibrium of d) − (value at the worst equilibrium of w)  ≤  ε.
 *
 * That excess is bounded by the two designs' own bounds, or seed by seed: by the greatest paired bound over the profiles
 * that may be those two equilibria. The true two are fixed before any sample, so a pair of designs needs one share of δ,
 * however many profiles are tried.
 */

export interface Entrant {
  name: string;
  table: SampleTable;
}

/** Paired bounds are tried once the leader has at most this many possible equilibria. Tuning. */
const MOST_PAIRED = 32;

/** A rival this many ε behind is pressed until it is certainly worse, which costs little more. Tuning. */
const CLEARLY_BEHIND = 4;

/**
 * A value is not narrowed below this share of ε, nor below half of what the leader lacks by the estimates. What still
 * stands in the way then is no lack of samples. Tuning.
 */
const NARROWEST = 1 / 4;

export class DesignRace {
  readonly studies: Study[];
  /** The design that is set against all others, and the least ε for which the promise holds of it. */
  readonly leader: number;
  readonly epsilon: number;
  readonly entrants: Entrant[];
  readonly criterion: Criterion;
  private readonly test?: DifferenceTest;
  private readonly pairedExcess = new Map<string, number>();

  /** `test` bounds the difference of two designs' values, if samples are paired. */
  constructor(entrants: Entrant[], studies: Study[], criterion: Criterion, test?: DifferenceTest, leader?: number) {
    this.entrants = entrants;
    this.studies = studies;
    this.criterion = criterion;
    this.test = test;
    this.leader = leader ?? this.likeliestWinner();
    this.epsilon = Math.max(0, ...this.rivals().map((rival) => this.excess(rival)));
  }

  /** Whether the leader is within `epsilon` of every rival or, with none, every rival is ruled out. */
  isProved(epsilon?: number): boolean {
    if (this.studies.some(({ guess }) => guess.includes(NaN))) return false;
    return epsilon === undefined ? this.rivals().every((rival) => this.isRuledOut(rival)) : this.epsilon <= epsilon;
  }

  /** The race as an answer gives it. Until it is proved, the design with the best estimate leads. */
  asAnswered(epsilon?: number): DesignRace {
    const { entrants, studies, criterion, test } = this;
    const leader = leaderOf(studies.map((study) => Math.fround(estimateOf(study))));
    if (leader === this.leader || this.isProved(epsilon)) return this;
    return new DesignRace(entrants, studies, criterion, test, leader);
  }

  private others(design: number): number[] {
    return [...this.studies.keys()].filter((other) => other !== design);
  }

  private rivals(): number[] {
    return this.others(this.leader);
  }

  /** By the estimates, how far the design's worst equilibrium lies below the best one of any other. */
  private shortfall(design: number): number {
    const { studies } = this;
    return Math.max(...this.others(design).map((other) => studies[other].guess[1])) - studies[design].guess[0];
  }

  private likeliestWinner(): number {
    const shortfalls = this.studies.map((_, design) => Math.fround(this.shortfall(design)));
    return Math.max(0, shortfalls.indexOf(Math.min(...shortfalls)));
  }

  /** An upper bound on how far an equilibrium of the rival can lie above one of the leader. */
  excess(rival: number): number {
    const [own, leading] = [this.studies[rival], this.studies[this.leader]];
    const byBounds = own.bounds[1] - leading.bounds[0];
    if (own.basis !== 'pure' || leading.basis !== 'pure' || byBounds < 0) return byBounds;
    return own.possible.reduce((most, { profile }) => Math.max(most, this.excessAt(rival, profile)), -Infinity);
  }

  /** The same, if this profile is the rival's best equilibrium. */
  private excessAt(rival: number, profile: number): number {
    const [own, leading] = [this.studies[rival], this.studies[this.leader]];
    const byBounds = own.values.upper[profile] - leading.bounds[0];
    if (leading.basis !== 'pure' || byBounds < 0 || leading.possible.length > MOST_PAIRED) return byBounds;
    const each = leading.possible.map(({ profile: theirs }) => {
      const byCells = own.values.upper[profile] - leading.values.lower[theirs];
      return byCells < 0 ? byCells : Math.min(byCells, this.paired(rival, profile, theirs));
    });
    return Math.max(...each);
  }

  private paired(rival: number, profile: number, theirs: number): number {
    const { test, entrants, criterion } = this;
    const key = `${rival} ${profile} ${theirs}`;
    let excess = this.pairedExcess.get(key);
    if (excess === undefined) {
      const own = outcomeSeries(entrants[rival].table, profile, criterion.metric);
      const leading = outcomeSeries(entrants[this.leader].table, theirs, criterion.metric);
      const [ahead, behind] = criterion.extreme === 'max' ? [leading, own] : [own, leading];
      excess = test && ahead && behind ? -leastSeriesDifference(test, ahead, behind) : Infinity;
      this.pairedExcess.set(key, excess);
    }
    return excess;
  }

  /** Whether every equilibrium of the design is certainly worse than every one of some other design. */
  isRuledOut(design: number): boolean {
    const { studies, leader } = this;
    const beaten = this.others(design).some((other) => studies[design].bounds[1] < studies[other].bounds[0]);
    return beaten || (design !== leader && this.excess(design) < 0);
  }

  /** Whether it is proved that no design is within `aim` of every other, whichever equilibria are played. */
  dependsOnEquilibrium(aim: number): boolean {
    const proved = this.studies.map(({ established, values, bounds }) => ({
      worstAtMost: established.reduce((least, { profile }) => Math.min(least, values.upper[profile]), bounds[1]),
      bestAtLeast: established.reduce((most, { profile }) => Math.max(most, values.lower[profile]), bounds[0]),
    }));
    return proved.every(({ worstAtMost }, design) =>
      this.others(design).some((other) => proved[other].bestAtLeast - worstAtMost > aim),
    );
  }

  /** Whether a design that is still in the race has a profile that seems to be an equilibrium only by the tolerance. */
  countsNearEquilibria(): boolean {
    return this.studies.some(
      ({ established, tolerance }, design) =>
        !this.isRuledOut(design) && established.some((one) => seemsToRegret(one, tolerance)),
    );
  }

  /**
   * The samples that each design needs to bring `epsilon` down to `aim`. The room between the leader and its nearest
   * rival is shared: the leader's lower bound is pushed up to a floor, and the rivals' upper bounds down to `aim` above it.
   */
  needs(aim: number): SampleNeeds[] {
    const { studies, leader, entrants } = this;
    const { guess, bounds } = studies[leader];
    const room = aim - this.shortfall(leader);
    const narrowest = Math.max(NARROWEST * aim, -room / 2);
    const pressers = studies.map((study, d) => new Presser(study, entrants[d].table, narrowest));
    const floor = Math.max(bounds[0], guess[0] - Math.max(room, aim / 2) / 2);
    if (floor > bounds[0]) pressers[leader].raiseTo(floor);
    for (const rival of this.rivals()) {
      const allowed = studies[rival].guess[1] < floor - CLEARLY_BEHIND * aim ? 0 : aim;
      if (this.excess(rival) <= allowed) continue;
      pressers[rival].lowerTo(floor + allowed, (profile) => this.excessAt(rival, profile) <= allowed);
    }
    // By the estimates no design wins, but one of their equilibria may be an illusion.
    if (room <= 0) {
      for (const [design, study] of studies.entries()) if (study.guess[1] >= floor) pressers[design].settleLikely();
    }
    return pressers.map(({ needs }) => needs);
  }
}
