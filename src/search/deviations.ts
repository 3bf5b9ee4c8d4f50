import type { GainGuess } from '../certify/gain-bounds.ts';
import { type Player, seatCount } from '../game/game.ts';
import { GROUP_EDGES, type ProfileSamples, type SampledProfile } from './profile-samples.ts';
import { type Mover, meanOfGroups, seatingsOf, sortSeats, type WeightedSeats } from './restricted-game.ts';

/** What the search's samples say of one deviation. `variance` is that of one draw of a certificate. */
export interface MeasuredDeviation extends GainGuess {
  mover: number;
  strategy: number;
  /** The standard error of `mean`. */
  error: number;
  /** The seeds that it was measured on, and the queries that each further one takes. */
  seeds: number;
  cost: number;
}

/** One seat's samples in one profile. */
interface Cell {
  profile: SampledProfile;
  means: number[];
}

/** The mean of some groups' means, and the variance of one sample that their scatter shows. */
function scatterOf(means: Float64Array): { mean: number; variance: number } {
  const mean = meanOfGroups(means, means.length);
  let squares = 0;
  for (let group = 0; group < means.length; group++) {
    squares += (GROUP_EDGES[group + 1] - GROUP_EDGES[group]) * (means[group] - mean) ** 2;
  }
  return { mean, variance: squares / (means.length - 1) };
}

/** The deviations of one mover from the movers' mixes. It is good until a mix changes. */
export class MoverDeviations {
  private readonly players: readonly Player[];
  private readonly samples: ProfileSamples;
  private readonly index: number;
  private readonly mover: Mover;
  /** How the other seats can fall. */
  private readonly others: WeightedSeats[];
  /** Per strategy that has been asked about, its cell against each of those. */
  private readonly cells = new Map<number, Cell[]>();
  private readonly measured = new Map<number, MeasuredDeviation>();
  private baselines: { groups: number; means: Float64Array[] } = { groups: 0, means: [] };

  constructor(players: readonly Player[], movers: readonly Mover[], index: number, samples: ProfileSamples) {
    this.players = players;
    this.samples = samples;
    this.index = index;
    this.mover = movers[index];
    this.others = seatingsOf(movers, index);
  }

  private cellsOf(strategy: number): Cell[] {
    let cells = this.cells.get(strategy);
    if (!cells) {
      const firstSeat = seatCount(this.players.slice(0, this.mover.player));
      cells = this.others.map((others) => {
        const seats = Int32Array.from(others.seats);
        seats[others.seats.indexOf(-1)] = strategy;
        const profile = this.samples.of(sortSeats(this.players, seats));
        return { profile, means: profile.means[seats.indexOf(strategy, firstSeat)] };
      });
      this.cells.set(strategy, cells);
    }
    return cells;
  }

  private get played(): number[] {
    return this.mover.strategies.filter((_, k) => this.mover.weights[k] > 0);
  }

  /** The profiles that a deviation leads to. */
  profilesOf(strategy: number): SampledProfile[] {
    return this.cellsOf(strategy).map(({ profile }) => profile);
  }

  /** The profiles that every deviation is compared with. */
  playedProfiles(): SampledProfile[] {
    return this.played.flatMap((strategy) => this.profilesOf(strategy));
  }

  /** The groups of samples that all the played profiles have. */
  playedGroups(): number {
    return this.playedProfiles().reduce((least, { groups }) => Math.min(least, groups), Infinity);
  }

  /** Against each way the others can fall, what the mover's mix earned in each group of samples. */
  private baselinesFor(groups: number): Float64Array[] {
    if (this.baselines.groups >= groups) return this.baselines.means;
    const all = this.playedGroups();
    const means = this.others.map(() => new Float64Array(all));
    this.mover.strategies.forEach((strategy, k) => {
      const weight = this.mover.weights[k];
      if (weight === 0) return;
      this.cellsOf(strategy).forEach((cell, o) => {
        for (let group = 0; group < all; group++) means[o][group] += weight * cell.means[group];
      });
    });
    this.baselines = { groups: all, means };
    return means;
  }

  /** A deviation's gain on the groups of samples that it has, up to `most`; nothing if those are fewer than `least`. */
  measure(strategy: number, least: number, most: number): MeasuredDeviation | undefined {
    const cells = this.cellsOf(strategy);
    const groups = cells.reduce((fewest, { profile }) => Math.min(fewest, profile.groups), most);
    if (groups < least) return undefined;
    const seeds = GROUP_EDGES[groups];
    if (this.measured.get(strategy)?.seeds === seeds) return this.measured.get(strategy);

    const baselines = this.baselinesFor(groups);
    const weighted = new Float64Array(groups);
    const gains = new Float64Array(groups);
    let meanSquare = 0;
    this.others.forEach(({ probability }, o) => {
      for (let group = 0; group < groups; group++) {
        gains[group] = cells[o].means[group] - baselines[o][group];
        weighted[group] += probability * gains[group];
      }
      const { mean, variance } = scatterOf(gains);
      meanSquare += probability * (variance + mean * mean);
    });
    const { mean, variance: perSeed } = scatterOf(weighted);
    // A certificate draws the others' strategies, so its gains vary with those too.
    const variance = Math.max(perSeed, meanSquare - mean * mean);
    const draws = perSeed > 0 ? Math.min((seeds * variance) / perSeed, seeds * cells.length) : seeds;
    const error = Math.sqrt(perSeed / seeds);
    const deviation = { mover: this.index, strategy, mean, variance, draws, error, seeds, cost: cells.length };
    this.measured.set(strategy, deviation);
    return deviation;
  }
}
