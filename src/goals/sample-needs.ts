import type { LinearForm } from '../analysis/linear.ts';
import type { Estimate } from '../game/estimate.ts';

/** Of a sum's terms, those are sampled whose gain per sample is at least this share of the best term's. */
const WORTHWHILE = 0.6;

/** The profiles that a goal wants sampled, each with a guess at how many times narrower it must get. */
export class SampleNeeds {
  readonly factors = new Map<number, number>();
  private readonly game: Estimate;
  private readonly drawn: Float64Array;

  constructor(game: Estimate, drawn: Float64Array) {
    this.game = game;
    this.drawn = drawn;
  }

  grow(profile: number, factor: number): void {
    // A factor that could not be computed, as from an unsampled cell, says only that much is lacking.
    const known = factor >= 1 ? factor : Infinity;
    this.factors.set(profile, Math.max(known, this.factors.get(profile) ?? 1));
  }

  /** Narrows a weighted sum of cells where that is cheapest: by weight × width / samples. */
  narrow({ cells, coefficients }: LinearForm, factor: number): void {
    const { space, lower, upper } = this.game;
    const profiles = cells.map((cell) => space.profileOf(cell));
    const scores = cells.map(
      (cell, k) => (Math.abs(coefficients[k]) * (upper[cell] - lower[cell])) / this.drawn[profiles[k]],
    );
    const bar = WORTHWHILE * scores.reduce((best, score) => Math.max(best, score || 0), 0);
    for (let k = 0; k < cells.length; k++) if (!(scores[k] < bar)) this.grow(profiles[k], factor);
  }
}

/** How many times nearer to `estimate` a bound must come to reach `target`: Infinity if the estimate is past it. */
export function shrinkFactor(estimate: number, bound: number, target: number): number {
  const factor = (bound - estimate) / (target - estimate);
  return factor >= 1 ? factor : Infinity;
}
