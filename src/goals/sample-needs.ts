import type { WeightedPair } from '../analysis/differences.ts';
import type { LinearForm } from '../analysis/linear.ts';
import type { Estimate } from '../game/estimate.ts';
import { SHARED_NOISE } from '../table/shared-noise.ts';
import type { SampleTable } from '../table/table.ts';

/** Which samples to draw is a heuristic: the bounds hold whatever it chooses, and every constant here is tuning. */

/** Of a sum's terms, those are sampled whose gain per sample is at least this share of the best term's. */
const WORTHWHILE = 0.6;

/** Of two paired profiles, the one that is ahead grows too unless it has this many times the other's samples. */
const AHEAD = 1.1;

/** A way to show that the cell `a` less the cell `b` is above some bar. */
export interface Comparison {
  a: number;
  b: number;
  /** A guess at the queries that it takes. Infinity if the estimates say that it is not so. */
  cost: number;
  /** By the cells' own bounds: how many times narrower they must get. */
  factor: number;
  /** Set if a paired bound looks cheaper: the samples that the two must share. */
  shared?: number;
}

/** The profiles that a goal wants sampled, each with a guess at how many times narrower it must get. */
export class SampleNeeds {
  readonly factors = new Map<number, number>();
  private readonly game: Estimate;
  private readonly table: SampleTable;

  /** `game` is the table as the goal reads it. */
  constructor(game: Estimate, table: SampleTable) {
    this.game = game;
    this.table = table;
  }

  get hasPairs(): boolean {
    return this.table.pairs !== undefined;
  }

  grow(profile: number, factor: number): void {
    // A factor that could not be computed, as from an unsampled cell, says only that much is lacking.
    const known = factor >= 1 ? factor : Infinity;
    this.factors.set(profile, Math.max(known, this.factors.get(profile) ?? 1));
  }

  /** Narrows a weighted sum of cells where that is cheapest: by weight × width / samples. */
  narrow({ cells, coefficients }: LinearForm, factor: number): void {
    const { space, lower, upper } = this.game;
    const scores = cells.map((cell, k) => (Math.abs(coefficients[k]) * (upper[cell] - lower[cell])) / this.drawn(cell));
    for (const k of worthwhile(scores)) this.grow(space.profileOf(cells[k]), factor);
  }

  /** Whether most of a sum's weight is on pairs that share their noise, so that it is best narrowed by `narrowPairs`. */
  sharesNoise(terms: WeightedPair[]): boolean {
    const { pairs } = this.table;
    if (!pairs) return false;
    let balance = 0;
    for (const { there, here, weight } of terms) {
      const isShared = pairs.canGrow(there, here) && pairs.varianceRatio(there, here) < SHARED_NOISE;
      balance += isShared ? weight : -weight;
    }
    return balance > 0;
  }

  /** Narrows a weighted sum of differences by their paired bounds, where that is cheapest. */
  narrowPairs(terms: WeightedPair[], factor: number): void {
    const { game, table } = this;
    const { pairs } = game;
    if (!pairs || !table.pairs) return;
    const shared = terms.map(({ there, here }) => table.pairs?.shared(there, here) ?? 0);
    const scores = terms.map(
      ({ there, here, weight }, k) => (weight * -(pairs.lower(there, here) + pairs.lower(here, there))) / shared[k],
    );
    // A paired bound is mostly the price of a rare event, which falls as 1/n and not as 1/√n.
    for (const k of worthwhile(scores)) this.share(terms[k].there, terms[k].here, Math.max(1, shared[k]) * factor);
  }

  /** The best guess at the cell `a` less the cell `b`. */
  gain(a: number, b: number): number {
    const { estimate, pairs } = this.game;
    return pairs && this.table.pairs?.isSharper(a, b) ? pairs.mean(a, b) : estimate[a] - estimate[b];
  }

  /** The cheaper way to bring the lower bound of the cell `a` less the cell `b` above `bar`. */
  compare(a: number, b: number, bar: number): Comparison {
    const { estimate, lower, upper } = this.game;
    const gap = this.gain(a, b) - bar;
    if (!(gap > 0)) return { a, b, cost: Infinity, factor: Infinity };
    const sides = [
      { samples: this.drawn(a), radius: estimate[a] - lower[a] },
      { samples: this.drawn(b), radius: upper[b] - estimate[b] },
    ];
    const factor = Math.max(1, (sides[0].radius + sides[1].radius) / gap);
    const byCells = { a, b, cost: Math.fround(costOfNarrowing(sides, gap)), factor };
    const shared = Math.fround(this.table.pairs?.samplesFor(a, b, gap) ?? Infinity);
    if (shared === Infinity) return byCells;
    const cost = this.lacking(a, b, shared) + this.lacking(b, a, shared);
    return byCells.cost < cost ? byCells : { a, b, cost, factor, shared };
  }

  /** Asks for the next samples of a comparison. */
  pursue({ a, b, factor, shared }: Comparison): void {
    if (shared === undefined) this.narrow({ cells: [a, b], coefficients: [1, -1] }, factor);
    else this.share(a, b, shared);
  }

  /** Asks for the next samples towards `wanted` that two cells share. The one that has fewer catches up first. */
  private share(a: number, b: number, wanted: number): void {
    const { space } = this.game;
    const fewest = Math.min(this.usable(a, b), this.usable(b, a));
    for (const [cell, other] of [
      [a, b],
      [b, a],
    ]) {
      const own = this.usable(cell, other);
      if (own > fewest && (own >= wanted || own > AHEAD * fewest)) continue;
      this.grow(space.profileOf(cell), Math.sqrt(1 + this.lacking(cell, other, wanted) / this.drawn(cell)));
    }
  }

  private drawn(cell: number): number {
    return this.table.drawn.data[this.game.space.profileOf(cell)];
  }

  /** A cell's samples from where the other's start. It is negative while it has not got that far. */
  private usable(cell: number, other: number): number {
    const { table } = this;
    const { space } = table;
    const headStart = table.firstSample(space.profileOf(other)) - table.firstSample(space.profileOf(cell));
    return this.drawn(cell) - Math.max(0, headStart);
  }

  private lacking(cell: number, other: number, shared: number): number {
    return Math.max(0, shared - this.usable(cell, other));
  }
}

/** The places of the scores that are near the best, or could not be computed. */
function worthwhile(scores: number[]): number[] {
  const bar = WORTHWHILE * scores.reduce((best, score) => Math.max(best, score || 0), 0);
  return [...scores.keys()].filter((k) => !(scores[k] < bar));
}

/**
 * The fewest further samples that bring the sum of two radii down to `gap`, if each is k/√n. Unless one side is narrow
 * enough already, each then gets a part of the gap in proportion to k^⅔.
 */
function costOfNarrowing(sides: { samples: number; radius: number }[], gap: number): number {
  const [first, second] = sides.map(({ samples, radius }) => Math.cbrt(radius * radius * samples));
  const fair = (gap * first) / (first + second);
  const firstPart = Math.min(sides[0].radius, Math.max(fair, gap - sides[1].radius));
  const cost = [firstPart, gap - firstPart].reduce((sum, part, k) => {
    const { samples, radius } = sides[k];
    return radius > part ? sum + samples * ((radius / part) ** 2 - 1) : sum;
  }, 0);
  return sides[0].radius + sides[1].radius < Infinity ? cost : Number.MAX_SAFE_INTEGER;
}

/** How many times nearer to `estimate` a bound must come to reach `target`: Infinity if the estimate is past it. */
export function shrinkFactor(estimate: number, bound: number, target: number): number {
  const factor = (bound - estimate) / (target - estimate);
  return factor >= 1 ? factor : Infinity;
}
