import type { GainGuess } from '../certify/proposer.ts';
import { solveLinearGame } from './lemke.ts';
import type { Entry, Model } from './model.ts';
import { indexOfGreatest, normalized, sum, weighted } from './numbers.ts';
import { opponentCount } from './roles.ts';
import { fitSmoother, isOrdered, noSmoother } from './smoothing.ts';

/** The shortlist has at most about so many strategies, which bounds the work of a round and the size of the state. */
const SHORTLIST = 256;

/** With more roles there is no shortlist, and so no slopes: each role replies to the play that it has met. */
const MOST_LINKED_ROLES = 64;

/** A strategy is priced as if it had been sampled more often, by this share of a typical probability in the mix. */
const NEWCOMER = 0.1;

/** Smoothing must also suit the change in utilities when opponents stray this many standard deviations from the mix. */
const PROBE = 2;

/** One role's part of the tangent game. Each list has an entry per strategy. */
interface Side {
  /** Against the mix that the tangent touches, less what that mix earns. */
  utilities: number[];
  errors: number[];
  /** The variance of one sample. */
  noises: number[];
  /** The strategies that may be played, with the slope of each in the probability of each strategy of the shortlist. */
  contenders: number[];
  slopes: number[][];
  /** The covariance matrix of the contenders' utilities, times a vector. */
  covariance(vector: number[]): number[];
}

/** The strategies of a role that are played, and then those that earn most, up to its part of the shortlist. */
function contendersOf(model: Model, role: number, mix: number[][], most: number): number[] {
  const all = mix[role].map((_, strategy) => strategy);
  if (all.length > most) {
    const { utilities } = model.estimate(role, mix);
    const isPlayed = (strategy: number): number => Number(mix[role][strategy] > 1 / most);
    all.sort((a, b) => isPlayed(b) - isPlayed(a) || utilities[b] - utilities[a]);
  }
  const { values } = model.roles[role];
  return all.slice(0, most).sort((a, b) => (values ? values[a] - values[b] : a - b));
}

/** The shortlist that suits `mix`. Short lists go on it whole, and the long ones share what is left. */
export function shortlistFor(model: Model, mix: number[][]): Entry[] {
  const { roles } = model;
  if (roles.length > MOST_LINKED_ROLES) return [];
  let most = SHORTLIST;
  while (sum(roles.map(({ size }) => Math.min(size, most))) > SHORTLIST) most--;
  return roles.flatMap((_, role) => contendersOf(model, role, mix, most).map((strategy) => ({ role, strategy })));
}

/** The game as the model sees it from one mix: linear in the probabilities, and smoothed along ordered strategies. */
export class Tangent {
  private readonly model: Model;
  private readonly mix: number[][];
  private readonly sides: Side[];

  constructor(model: Model, mix: number[][]) {
    this.model = model;
    this.mix = mix;
    this.sides = model.roles.map((_, role) => this.sideOf(role));
  }

  /**
   * An equilibrium of the tangent game in which leaving the play that the samples came from has a price. `caution` sets
   * it, in standard errors of the utilities. So the mix moves as far as the evidence goes, and the price fades as that grows.
   */
  equilibrium(caution: number): number[][] {
    const roles = this.sides.map((_, role) => role);
    if (this.model.state.shortlist.length > 0) return this.solve(roles, caution);
    return roles.flatMap((role) => this.solve([role], caution));
  }

  /** What each strategy of a role would gain over the play `mix`. */
  gains(role: number, mix: number[][]): GainGuess[] {
    const { noises, errors, contenders, slopes, covariance } = this.sides[role];
    const own = mix[role];
    const utilities = this.utilitiesAgainst(role, mix);
    const earned = weighted(utilities, own);
    const noise = weighted(noises, own);
    const played = contenders.map((strategy) => own[strategy]);
    const withPlay = covariance(played);
    const playVariance = weighted(withPlay, played);
    const playSlopes = slopes[0].map((_, j) => sum(slopes.map((row, k) => played[k] * row[j])));
    const gains = utilities.map((utility, strategy) => ({
      mean: utility - earned,
      error: Math.sqrt(errors[strategy] ** 2 + playVariance),
      variance: (1 - own[strategy]) * (noises[strategy] + noise),
    }));
    for (const [k, strategy] of contenders.entries()) {
      gains[strategy].error = Math.sqrt(Math.max(0, gains[strategy].error ** 2 - 2 * withPlay[k]));
      const gainSlopes = slopes[k].map((slope, j) => slope - playSlopes[j]);
      gains[strategy].variance += this.varianceFromOpponents(role, gainSlopes, mix);
    }
    return gains;
  }

  /** The standard error of the utility of each strategy of a role. */
  errors(role: number): number[] {
    return this.sides[role].errors;
  }

  utilitiesAgainst(role: number, mix: number[][]): number[] {
    const { contenders, slopes } = this.sides[role];
    const shifts = this.model.state.shortlist.map(
      ({ role, strategy }) => mix[role][strategy] - this.mix[role][strategy],
    );
    const utilities = this.sides[role].utilities.slice();
    for (const [k, strategy] of contenders.entries()) utilities[strategy] += weighted(slopes[k], shifts);
    return utilities;
  }

  /** The variance that the opponents' picks from `mix` give to a quantity with these slopes. */
  private varianceFromOpponents(role: number, slopes: number[], mix: number[][]): number {
    const { roles, state } = this.model;
    const means = roles.map(() => 0);
    let variance = 0;
    const seats = (other: number): number => Math.max(1, opponentCount(roles, role, other));
    for (const [j, other] of state.shortlist.entries()) {
      const probability = mix[other.role][other.strategy];
      means[other.role] += probability * slopes[j];
      variance += (probability * slopes[j] ** 2) / seats(other.role);
    }
    return Math.max(0, variance - sum(means.map((mean, other) => mean ** 2 / seats(other))));
  }

  private sideOf(role: number): Side {
    const { model, mix } = this;
    const { shortlist, lines } = model.state;
    const listed = shortlist.filter((entry) => entry.role === role).map(({ strategy }) => strategy);
    const contenders = listed.length > 0 ? listed : contendersOf(model, role, mix, SHORTLIST);
    const among = (all: number[]): number[] => contenders.map((strategy) => all[strategy]);
    const { utilities: raw, variances, noises } = model.estimate(role, mix);
    const earned = weighted(raw, mix[role]);
    const utilities = raw.map((utility) => utility - earned);
    const errors = variances.map(Math.sqrt);
    const slopesIn = (j: number, scale: number): number[] =>
      contenders.map((strategy) => scale * (lines[role][strategy].against?.slopes[j] ?? 0));
    // At an equilibrium the utilities are flat, however jagged the game is. The best known slopes show whether it is.
    const spreads = model
      .opponents(role, mix)
      .map((count, j) => Math.sqrt(count * (1 - mix[shortlist[j].role][shortlist[j].strategy])));
    const widest = indexOfGreatest(spreads);
    const probe = slopesIn(widest, PROBE * (spreads[widest] ?? 0));
    const { values } = model.roles[role];
    const points = values ? among(values) : isOrdered(among(utilities)) && contenders;
    const { smooth, covariance } = points
      ? fitSmoother(points, among(utilities), probe, among(variances))
      : noSmoother(among(variances));

    const smoothed = smooth(among(utilities));
    for (const [k, strategy] of contenders.entries()) {
      utilities[strategy] = smoothed[k];
      errors[strategy] = Math.sqrt(covariance(contenders.map((other) => Number(other === strategy)))[k]);
    }
    const columns = shortlist.map((other, j) => smooth(slopesIn(j, opponentCount(model.roles, role, other.role))));
    const slopes = contenders.map((_, k) => columns.map((column) => column[k]));
    return { utilities, errors, noises, contenders, slopes, covariance };
  }

  /** The mixes of some roles, which are all or one. Utilities are measured in each role's standard errors. */
  private solve(roles: number[], caution: number): number[][] {
    const { mix, sides, model } = this;
    const guess = roles.flatMap((role) => sides[role].contenders.map((strategy) => mix[role][strategy]));
    const owners: number[] = [];
    const constants: number[] = [];
    const slopes: number[][] = [];
    for (const [owner, role] of roles.entries()) {
      const side = sides[role];
      const unit = weighted(side.errors, mix[role]);
      const sampled = normalized(model.state.lines[role].map(({ weight }) => weight));
      const typical = weighted(mix[role], mix[role]);
      for (const [k, strategy] of side.contenders.entries()) {
        const price = caution / (sampled[strategy] + NEWCOMER * typical);
        const row = guess.map((_, j) => (side.slopes[k][j] ?? 0) / unit);
        constants.push(side.utilities[strategy] / unit - weighted(row, guess) + price * sampled[strategy]);
        row[owners.length] -= price;
        slopes.push(row);
        owners.push(owner);
      }
    }
    const solution = solveLinearGame({ owners, constants, slopes }, guess) ?? guess;
    return roles.map((role, owner) => {
      const weights = mix[role].map(() => 0);
      const first = owners.indexOf(owner);
      for (const [k, strategy] of sides[role].contenders.entries()) weights[strategy] = solution[first + k];
      return normalized(weights);
    });
  }
}
