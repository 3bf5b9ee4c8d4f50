import { countDeviations } from '../game/deviations.ts';
import type { PairedBounds } from '../game/estimate.ts';
import { seatOwners } from '../game/game.ts';
import { sortedSeats } from '../game/seats.ts';
import { bettingTest, type DifferenceTest, normalTest } from '../stats/differences.ts';
import { evenShare } from '../stats/ledger.ts';
import { NO_SAMPLES, type Summary, variance, withSample } from '../stats/summary.ts';
import type { BoundTerms } from '../table/any-count-bounds.ts';
import type { SampleTable } from '../table/table.ts';
import type { Draw } from './draws.ts';

/** The one seat in which two profiles differ, or -1. */
function deviatingSeat(a: Int32Array, b: Int32Array): number {
  const seat = a.findIndex((strategy, k) => strategy !== b[k]);
  return a.findLastIndex((strategy, k) => strategy !== b[k]) === seat ? seat : -1;
}

/**
 * Paired bounds for queries, from the draws that tried a deviation from their first profile. Whether a draw has a
 * deviation was settled before its seed was used, so each deviation's gains are independent and alike. Each has an even
 * share of δ. Where the table has paired bounds too, the tighter one counts.
 */
export class DrawPairs implements PairedBounds {
  private readonly table: SampleTable;
  private readonly rounds: Iterable<Draw>[];
  private readonly test: DifferenceTest;
  /** By `a * cells + b`, where a < b: the samples of a − b. They are summed up when they are first needed. */
  private summaries?: Map<number, Summary>;

  constructor(table: SampleTable, rounds: Iterable<Draw>[], { delta, asymptotic, scales }: BoundTerms) {
    const [low, high] = table.range(0);
    const share = evenShare(delta, Math.max(1, countDeviations(table.space.players)));
    this.table = table;
    this.rounds = rounds;
    this.test = asymptotic ? normalTest(share) : bettingTest(high - low, share, scales[0]);
  }

  lower(a: number, b: number): number {
    const { table } = this;
    const differences = this.differences(a, b);
    const inTable = table.pairs?.lower(a, b) ?? -Infinity;
    if (!differences) return inTable;
    const variances = [a, b].map((cell) => variance(table.pooledSummary(table.space.profileOf(cell), cell)) || 0);
    return Math.max(inTable, this.test.lower(differences, a < b ? 1 : -1, Math.sqrt(Math.max(...variances))));
  }

  mean(a: number, b: number): number {
    const { pairs } = this.table;
    const differences = this.differences(a, b);
    if (!differences || differences.n < (pairs?.shared(a, b) ?? 0)) return pairs?.mean(a, b) ?? NaN;
    return a < b ? differences.mean : -differences.mean;
  }

  private keyOf(a: number, b: number): number {
    return Math.min(a, b) * this.table.space.cells + Math.max(a, b);
  }

  private differences(a: number, b: number): Summary | undefined {
    this.summaries ??= this.sumUp();
    return this.summaries.get(this.keyOf(a, b));
  }

  private sumUp(): Map<number, Summary> {
    const owners = seatOwners(this.table.space.players);
    const summaries = new Map<number, Summary>();
    for (const round of this.rounds) {
      for (const draw of round) {
        for (const [key, value] of this.differencesIn(draw, owners)) {
          summaries.set(key, withSample(summaries.get(key) ?? NO_SAMPLES, value));
        }
      }
    }
    return summaries;
  }

  /** One sample of each deviation that a draw tried. Two seats that try the same one share their luck, so one counts. */
  private differencesIn(draw: Draw, owners: Int32Array): Map<number, number> {
    const { space } = this.table;
    const profileOf = (k: number): number => space.fromSeats(sortedSeats(space.players, draw.profile(k)));
    const first = profileOf(0);
    const differences = new Map<number, number>();
    for (let k = 1; k < draw.size; k++) {
      const seat = deviatingSeat(draw.profile(0), draw.profile(k));
      if (seat < 0) continue;
      const here = space.index(first, owners[seat], draw.strategy(0, seat));
      const there = space.index(profileOf(k), owners[seat], draw.strategy(k, seat));
      const gain = draw.utility(k, seat) - draw.utility(0, seat);
      differences.set(this.keyOf(there, here), there < here ? gain : -gain);
    }
    return differences;
  }
}
