import { type Range, UNBOUNDED } from '../../game/game.ts';
import { evenShare } from '../../stats/ledger.ts';
import { type LikelyInterval, withLikely } from '../../stats/likely.ts';
import { exactly } from '../linear.ts';
import { groupsOf, type Meeting, Wins } from './meetings.ts';
import { rankRanges, ranksOf } from './ranks.ts';
import { centre, strengthErrors } from './strength-errors.ts';
import { drawsBetween, StrengthFit } from './strengths.ts';

/** 400 points are a factor of 10 in the odds. */
const POINTS_PER_LOGIT = 400 / Math.LN10;

/** The lead in points that takes this share of a match. */
export function eloOfShare(share: number): number {
  const within = Math.min(1, Math.max(0, share));
  return POINTS_PER_LOGIT * Math.log(within / (1 - within));
}

export function shareOfElo(points: number): number {
  return 1 / (1 + Math.exp(-points / POINTS_PER_LOGIT));
}

/** Per agent. One that never played has no estimates. */
export interface EloRatings {
  ratings: LikelyInterval[];
  ranks: LikelyInterval[];
  /** What to order a list by, so that thin evidence does not lead: the low end of a rating's likely interval. */
  merits: number[];
}

/** The Elo ratings of agents, from their meetings. */
export class Elo {
  readonly groups: number[][];
  /** In logits, with the mean 0 in each group. */
  readonly strengths: Float64Array;
  private readonly wins: Wins;
  private readonly fit: StrengthFit;

  constructor(agents: number, meetings: Meeting[]) {
    this.groups = groupsOf(agents, meetings);
    this.wins = new Wins(agents, meetings);
    this.fit = new StrengthFit(agents, meetings.concat(drawsBetween(this.wins.tiers, meetings)));
    this.strengths = this.groups.reduce(centre, this.fit.strengths);
  }

  /** The group that has bounds: nothing places the others beside it. */
  private groupOf(anchor?: number): number[] {
    return this.groups.find((group) => anchor === undefined || group.includes(anchor)) as number[];
  }

  private points(anchor?: number): number[] {
    const points = Array.from(this.strengths, (strength) => POINTS_PER_LOGIT * strength);
    const origin = anchor === undefined ? 0 : points[anchor];
    for (const agent of this.groupOf(anchor)) points[agent] -= origin;
    for (const group of this.groups) if (group.length === 1) points[group[0]] = NaN;
    return points;
  }

  /** Ratings with no errors. If the shares are `exact` these are their own bounds, and otherwise they have none. */
  estimates(exact: boolean, anchor?: number): EloRatings {
    const points = this.points(anchor);
    const placed = new Set(exact ? this.groupOf(anchor) : []);
    const ratings = points.map((estimate, agent) =>
      placed.has(agent) && !Number.isNaN(estimate)
        ? exactly(estimate)
        : { estimate, lower: -Infinity, upper: Infinity },
    );
    return {
      ratings: ratings.map((rating) => withLikely(rating, UNBOUNDED)),
      ranks: ranksOf(ratings, points).map((rank) => withLikely(rank, UNBOUNDED)),
      merits: points,
    };
  }

  /**
   * Ratings whose bounds hold together with chance 1 − δ in the limit of many matches, and ranks whose bounds do so too.
   * `dependence` multiplies every variance, where the matches are not independent.
   */
  intervals(delta: number, anchor?: number, dependence = 1): EloRatings {
    const group = this.groupOf(anchor);
    const rated = this.estimates(false, anchor);
    if (group.length === 1) return rated;
    const points = this.points(anchor);
    const { covariance, quantile } = strengthErrors(this.fit.curvature, this.fit.noise(), group);
    const toPoints = (variance: number): number => POINTS_PER_LOGIT * Math.sqrt(dependence * Math.max(0, variance));
    const variances: number[] = [];
    for (const agent of group) variances[agent] = covariance(agent, agent);
    const errors = variances.map(toPoints);
    const errorBetween = (a: number, b: number): number => toPoints(variances[a] + variances[b] - 2 * covariance(a, b));

    const core = this.wins.tiers.find(([agent]) => errors[agent] !== undefined) as number[];
    const fromCore = this.wins.boundedAgainst(core[0]);
    const { below, above } = anchor === undefined ? fromCore : this.wins.boundedAgainst(anchor);
    // An anchor has no error, and each of two agents has the other's.
    const free = anchor !== undefined || group.length === 2 ? group.length - 1 : group.length;
    const [together, alone] = [quantile(evenShare(delta, 2 * free)), quantile(delta / 2)];
    const merits = points.map(() => NaN);
    for (const agent of group) {
      const estimate = points[agent];
      const error = anchor === undefined ? errors[agent] : errorBetween(agent, anchor);
      const around = (count: number): Range => [
        below[agent] || agent === anchor ? estimate - count * error : -Infinity,
        above[agent] || agent === anchor ? estimate + count * error : Infinity,
      ];
      const [lower, upper] = around(together);
      rated.ratings[agent] = { estimate, lower, upper, likely: around(alone) };
      merits[agent] = estimate - alone * errors[agent];
    }

    const leadsBy = (count: number) => (a: number, b: number) => {
      if (!fromCore.below[a] || !fromCore.above[b]) return false;
      // The error of a difference lies between the difference and the sum of the two errors, which settles most pairs.
      const lead = (points[a] - points[b]) / count;
      return lead > errors[a] + errors[b] || (lead > Math.abs(errors[a] - errors[b]) && lead > errorBetween(a, b));
    };
    const orderedPairs = group.length * (group.length - 1);
    const bounds = rankRanges(points, leadsBy(quantile(evenShare(delta, orderedPairs))));
    const likely = rankRanges(points, leadsBy(alone));
    const ranks = rated.ranks.map(({ estimate }, agent) => {
      const [lower, upper] = bounds[agent];
      return { estimate, lower, upper, likely: likely[agent] };
    });
    return { ratings: rated.ratings, ranks, merits };
  }
}
