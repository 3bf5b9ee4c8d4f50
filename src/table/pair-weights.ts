import { deviationsFrom } from '../game/deviations.ts';
import type { ProfileSpace } from '../game/space.ts';
import { divide } from '../stats/ledger.ts';

/**
 * Divides δ among the deviations of a table. One gaining deviation is enough to rule a profile out, and the profiles
 * with the least regret cost most. So most of δ goes to each profile's likely best deviation, and to profiles that look
 * near an equilibrium. The weights read only each pair's first samples, its pilot, which are not bet on.
 *
 * Every constant here is tuning.
 */

/** The samples of a pair's pilot. */
export const PAIR_PILOT = 12;

/** The even part is all that a deviation has until every pilot is complete. */
const { even: EVEN_PART, weighted: WEIGHTED_PART } = divide('deviations', 1);

/** A deviation's weight falls as a normal density, with this many standard errors as its width, below the best one. */
const DOUBT = 1.2;

/** The pilot of a deviation's gain: the sample number at which it starts, its mean, and that mean's standard error. */
export interface PairPilot {
  start: number;
  mean: number;
  error: number;
}

/** The pilot of `there − here`: null if the pair never has samples, and undefined if it has too few yet. */
export type PilotOf = (there: number, here: number) => PairPilot | null | undefined;

/** The deviations whose pilots start at one sample number. After `extends`, those of new strategies start later. */
interface Cohort {
  members: number;
  total: number;
}

export class PairWeights {
  private readonly space: ProfileSpace;
  /** By `there * cells + here`. */
  private readonly weights = new Map<number, number>();
  private readonly parts = new Map<number, number>();
  /** By the sample number at which their pilots start. */
  private readonly cohorts = new Map<number, Cohort>();

  /** A deviation's share before the weights are known, as a multiple of an even share. Its later share is no less. */
  static readonly LEAST = EVEN_PART;

  /** The weights, once every pilot is complete. `scale` is about the least gain that matters. */
  static from(space: ProfileSpace, pilotOf: PilotOf, scale: number): PairWeights | undefined {
    const found = new PairWeights(space);
    for (let profile = 0; profile < space.profiles; profile++) {
      if (!found.weigh(profile, pilotOf, scale)) return undefined;
    }
    return found;
  }

  private constructor(space: ProfileSpace) {
    this.space = space;
  }

  /** A deviation's share of δ, as a multiple of an even share. */
  of(there: number, here: number, start: number): number {
    const weight = this.weights.get(there * this.space.cells + here);
    const cohort = this.cohorts.get(start);
    return weight && cohort ? EVEN_PART + (WEIGHTED_PART * cohort.members * weight) / cohort.total : EVEN_PART;
  }

  /** A deviation's part of the weighted share of the profile that it leaves. Those of one profile sum to at most 1. */
  withinProfile(there: number, here: number): number {
    return this.parts.get(there * this.space.cells + here) ?? 0;
  }

  /**
   * Weighs the deviations from one profile, unless a pilot is incomplete. A deviation is compared only within its
   * cohort, because the pilot of a later cohort has the seeds of an earlier one's later samples.
   */
  private weigh(profile: number, pilotOf: PilotOf, scale: number): boolean {
    const byStart = new Map<number, { key: number; mean: number; error: number }[]>();
    for (const { there, here } of deviationsFrom(this.space, profile)) {
      const pilot = pilotOf(there, here);
      if (pilot === undefined) return false;
      if (pilot === null) continue;
      const rivals = byStart.get(pilot.start) ?? [];
      byStart.set(pilot.start, rivals);
      rivals.push({ key: there * this.space.cells + here, mean: pilot.mean, error: pilot.error });
    }
    for (const [start, rivals] of byStart) {
      const cohort = this.cohorts.get(start) ?? { members: 0, total: 0 };
      this.cohorts.set(start, cohort);
      const best = rivals.reduce((a, b) => (b.mean > a.mean ? b : a));
      const chances = rivals.map(({ mean, error }) => {
        const errors = (best.mean - mean) / (DOUBT * Math.max(error, scale));
        return Math.exp(-(errors * errors) / 2);
      });
      const sum = chances.reduce((total, chance) => total + chance, 0);
      // Ruling a profile out takes samples in inverse proportion to its regret.
      const cost = 1 / Math.max(best.mean, best.error, scale);
      rivals.forEach(({ key }, k) => {
        const weight = (cost * chances[k]) / sum;
        cohort.members++;
        cohort.total += weight;
        this.weights.set(key, weight);
        this.parts.set(key, chances[k] / sum / byStart.size);
      });
    }
    return true;
  }
}
