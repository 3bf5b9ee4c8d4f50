import { solveLinear } from '../analysis/nash/vectors.ts';
import type { Drawn } from '../certify/proposer.ts';
import { carriedShare, type Luck, luckWeights, measureLuck } from './luck.ts';
import { sum } from './numbers.ts';
import { opponentCount, type Role, seatRoles } from './roles.ts';

/**
 * A model of what each strategy earns, near the play that it has seen:
 *
 *     utility = mean + Σ slope × (opponents who play a strategy − how many did on average)
 *
 * With two seats that is the whole table. With more it is the game's tangent. Every seat of every run is a sample.
 */

/** What is known of one strategy of one role. */
export interface Line {
  /** The sum of its samples' weights, which fade, and of their squares. */
  weight: number;
  weightSquares: number;
  mean: number;
  /** The sum of its squared errors of prediction, each times its weight squared. */
  errorSquares: number;
  /** Only for a strategy on the shortlist. Each list has an entry per strategy of the shortlist. */
  against?: Against;
}

interface Against {
  /** How many opponents played it, on average over the samples. */
  met: number[];
  slopes: number[];
  /** The weighted sum of squares that each slope rests on. */
  evidence: number[];
  /** How much of the samples' weight had its luck read from the same seat's runs with that strategy. */
  compared: number[];
}

export interface ModelState {
  /** Per role and strategy. */
  lines: Line[][];
  /** The strategies that have slopes and that slopes are against, ordered by role. */
  shortlist: Entry[];
  /** Per role. */
  luck: Luck[];
}

export interface Entry {
  role: number;
  strategy: number;
}

/** The evidence for a slope of 0 before any sample, with one opponent. */
const SLOPE_PRIOR = 2;

/** A strategy's noise starts as that of its role, which counts as this many samples. */
const POOLED_SAMPLES = 20;

/** A strategy without samples is taken to be average, with this many times the variance of one sample. */
const UNSEEN = 100;

/** Differences below this share of a utility are rounding. */
const RESOLUTION = 1e-9;

export class Model {
  readonly roles: Role[];
  readonly state: ModelState;
  /**
   * The evidence that a slope starts with: all opponents together are expected to matter about as much as the noise. The
   * seats of one role pull the same way, and different roles independently.
   */
  private readonly prior: number;

  constructor(roles: Role[], state: ModelState) {
    this.roles = roles;
    this.state = state;
    const opponents = Math.max(1, sum(roles.map(({ count }) => count)) - 1);
    this.prior = (SLOPE_PRIOR * opponents ** 2) / Math.min(opponents, roles.length);
    for (const [role, { size }] of roles.entries()) {
      state.lines[role] ??= [];
      state.luck[role] ??= { products: 0, squares: 0 };
      const lines = state.lines[role];
      while (lines.length < size) lines.push({ weight: 0, weightSquares: 0, mean: 0, errorSquares: 0 });
    }
  }

  /** For each strategy of the shortlist, how many opponents of a seat of `role` play it on average under `mix`. */
  opponents(role: number, mix: number[][]): number[] {
    return this.state.shortlist.map(
      (other) => opponentCount(this.roles, role, other.role) * mix[other.role][other.strategy],
    );
  }

  /** Replaces the shortlist. A strategy that is new to it is taken to have met the play `mix`, and has no slopes yet. */
  relist(shortlist: Entry[], mix: number[][]): void {
    const { state } = this;
    const oldPlaces = this.places();
    const kept = shortlist.map(({ role, strategy }) => oldPlaces[role][strategy]);
    if (kept.length === state.shortlist.length && kept.every((place, k) => place === k)) return;
    const olds = shortlist.map(({ role, strategy }) => state.lines[role][strategy].against);
    for (const { role, strategy } of state.shortlist) delete state.lines[role][strategy].against;
    state.shortlist = shortlist;
    for (const [k, { role, strategy }] of shortlist.entries()) {
      const old = olds[k];
      const opponents = this.opponents(role, mix);
      state.lines[role][strategy].against = {
        met: kept.map((place, j) => old?.met[place] ?? opponents[j]),
        slopes: kept.map((place) => old?.slopes[place] ?? 0),
        evidence: kept.map((place) => old?.evidence[place] ?? 0),
        compared: kept.map((place) => old?.compared[place] ?? 0),
      };
    }
  }

  /** Multiplies the weight of all samples so far by `factor`. */
  fade(factor: number): void {
    for (const line of this.state.lines.flat()) {
      line.weight *= factor;
      line.weightSquares *= factor ** 2;
      line.errorSquares *= factor ** 2;
      const { evidence = [], compared = [] } = line.against ?? {};
      for (let j = 0; j < evidence.length; j++) {
        evidence[j] *= factor;
        compared[j] *= factor;
      }
    }
    for (const luck of this.state.luck) {
      luck.products *= factor;
      luck.squares *= factor;
    }
  }

  /** Takes in a round, each utility less the seat's luck with the seed. */
  learn(draws: Drawn[], picks: number[][]): void {
    const { lines, shortlist, luck } = this.state;
    const seats = seatRoles(this.roles);
    const places = this.places();
    this.guessUnseen(draws, seats);
    const errors = this.errorsOf(draws, seats, places);
    measureLuck(luck, errors, seats);
    const carried = luck.map(carriedShare);
    const counts = new Float64Array(shortlist.length);
    const surprises = new Float64Array(shortlist.length);
    for (const [d, { profiles, values }] of draws.entries()) {
      const placed = profiles.map((profile) => seats.map((role, seat) => places[role][profile[seat]]));
      for (const [k, profile] of profiles.entries()) {
        const weight = picks[d][k];
        const shares = luckWeights(picks[d].slice(0, profiles.length), k);
        counts.fill(0);
        for (const place of placed[k]) countIn(counts, place, 1);
        for (let seat = 0; seat < seats.length; seat++) {
          const role = seats[seat];
          const line = lines[role][profile[seat]];
          let lucky = 0;
          for (let j = 0; j < shares.length; j++) {
            lucky += carried[role] * shares[j] * errors[d][j][seat];
            if (line.against) countIn(line.against.compared, placed[j][seat], weight * carried[role] * shares[j]);
          }
          const surprise = weight * (errors[d][k][seat] - lucky);
          countIn(counts, placed[k][seat], -1);
          this.add(line, values[k][seat] - lucky, weight, counts);
          countIn(counts, placed[k][seat], 1);
          countIn(surprises, placed[k][seat], surprise);
          line.weightSquares += weight ** 2;
          line.errorSquares += surprise ** 2;
        }
      }
    }
    for (const [role, own] of places.entries()) this.passOn(lines[role], own, surprises);
  }

  /** Takes in an average that was measured elsewhere against these opponents, and is worth so many samples. */
  learnAverage(line: Line, utility: number, samples: number, opponents: number[], noise: number): void {
    this.add(line, utility, samples, opponents);
    line.weightSquares += samples;
    line.errorSquares += samples * noise;
  }

  /** For each strategy of a role: its utility against `mix`, the variance of that estimate, and that of one sample. */
  estimate(role: number, mix: number[][]): { utilities: number[]; variances: number[]; noises: number[] } {
    const lines = this.state.lines[role];
    const opponents = this.opponents(role, mix);
    const average = this.averageOf(role) ?? 0;
    const pooled = sum(lines.map((line) => line.errorSquares)) / sum(lines.map((line) => line.weightSquares)) || 0;
    const least = (RESOLUTION * (Math.abs(average) || RESOLUTION)) ** 2;
    const noises = lines.map(
      (line) => (line.errorSquares + POOLED_SAMPLES * pooled) / (line.weightSquares + POOLED_SAMPLES) + least,
    );
    const utilities: number[] = [];
    const variances: number[] = [];
    for (const [strategy, { weight, weightSquares, mean, against }] of lines.entries()) {
      let utility = weight > 0 ? mean : average;
      let doubt = weight > 0 ? weightSquares / weight ** 2 : UNSEEN;
      for (let j = 0; against && j < opponents.length; j++) {
        const shift = opponents[j] - against.met[j];
        utility += against.slopes[j] * shift;
        doubt += shift ** 2 / (this.prior + against.evidence[j]);
      }
      utilities.push(utility);
      variances.push(doubt * noises[strategy]);
    }
    return { utilities, variances, noises };
  }

  /** Per role and strategy, its place on the shortlist, or -1. */
  private places(): number[][] {
    const places = this.state.lines.map((lines) => lines.map(() => -1));
    for (const [place, { role, strategy }] of this.state.shortlist.entries()) places[role][strategy] = place;
    return places;
  }

  private averageOf(role: number): number | undefined {
    const lines = this.state.lines[role];
    const total = sum(lines.map(({ weight }) => weight));
    return total > 0 ? sum(lines.map(({ weight, mean }) => weight * mean)) / total : undefined;
  }

  /** Predicts that a strategy without samples earns its role's average: so far, or else in these draws. */
  private guessUnseen(draws: Drawn[], seats: number[]): void {
    for (const [role, lines] of this.state.lines.entries()) {
      const seat = seats.indexOf(role);
      const utilitiesNow = (): number[] => draws.flatMap(({ values }) => values.map((run) => run[seat]));
      const average = this.averageOf(role) ?? sum(utilitiesNow()) / utilitiesNow().length;
      for (const line of lines) if (line.weight === 0) line.mean = average;
    }
  }

  /** Per draw, run and seat: the utility less its prediction. */
  private errorsOf(draws: Drawn[], seats: number[], places: number[][]): number[][][] {
    const { lines } = this.state;
    const intercepts = lines.map((own) =>
      own.map(
        ({ mean, against }) => against?.met.reduce((rest, met, j) => rest - against.slopes[j] * met, mean) ?? mean,
      ),
    );
    const errorsIn = (profile: ArrayLike<number>, utilities: ArrayLike<number>): number[] => {
      const counts = new Map<number, number>();
      for (const [seat, role] of seats.entries()) {
        const place = places[role][profile[seat]];
        if (place >= 0) counts.set(place, (counts.get(place) ?? 0) + 1);
      }
      return seats.map((role, seat) => {
        const strategy = profile[seat];
        const slopes = lines[role][strategy].against?.slopes;
        let error = utilities[seat] - intercepts[role][strategy];
        if (!slopes) return error;
        for (const [place, count] of counts) error -= slopes[place] * count;
        return error + slopes[places[role][strategy]];
      });
    };
    return draws.map(({ profiles, values }) => profiles.map((profile, k) => errorsIn(profile, values[k])));
  }

  /**
   * A sample's luck was read from the means of other strategies, so when a round corrects those, its own must follow.
   * Otherwise a few strategies that are only compared with each other keep a shared error, and play sticks to them.
   * `surprises` are the round's weighted errors, by which each mean has already moved alone.
   */
  private passOn(lines: Line[], places: number[], surprises: Float64Array): void {
    const listed = lines.flatMap((line, s) => (places[s] >= 0 && line.weight > 0 ? { line, place: places[s] } : []));
    const width = listed.length + 1;
    const system = new Float64Array(listed.length * width);
    for (const [i, { line, place }] of listed.entries()) {
      const { compared } = line.against as Against;
      for (const [j, other] of listed.entries())
        system[i * width + j] = Number(i === j) - compared[other.place] / line.weight;
      system[i * width + width - 1] = surprises[place] / line.weight;
    }
    solveLinear(system, listed.length, 1);
    for (const [i, { line, place }] of listed.entries()) {
      line.mean += system[i * width + width - 1] - surprises[place] / line.weight;
    }
  }

  /** One step of recursive least squares, in which the slopes are taken to be independent. */
  private add(line: Line, utility: number, weight: number, opponents: ArrayLike<number>): void {
    const share = weight / (line.weight + weight);
    if (line.against) {
      const { met, slopes, evidence } = line.against;
      const worth = share * line.weight;
      let error = utility - line.mean;
      let leverage = 0;
      for (let j = 0; j < met.length; j++) {
        const shift = opponents[j] - met[j];
        error -= slopes[j] * shift;
        leverage += (shift * shift) / (this.prior + evidence[j]);
      }
      const step = (worth * error) / (1 + worth * leverage);
      for (let j = 0; j < met.length; j++) {
        const shift = opponents[j] - met[j];
        slopes[j] += (step * shift) / (this.prior + evidence[j]);
        evidence[j] += worth * shift * shift;
        met[j] += share * shift;
      }
    }
    line.mean += share * (utility - line.mean);
    line.weight += weight;
  }
}

function countIn(counts: Float64Array | number[], place: number, change: number): void {
  if (place >= 0) counts[place] += change;
}
