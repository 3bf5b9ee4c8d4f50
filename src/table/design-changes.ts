import { type GameShape, type Range, UNBOUNDED } from '../game/game.ts';
import { around } from '../stats/bounds/bound.ts';
import { bettingTest, leastSeriesDifference, normalTest } from '../stats/differences.ts';
import { divide, evenShare, generationShare } from '../stats/ledger.ts';
import { riseInterval, type Side } from '../stats/two-samples.ts';
import type { ObservedBasis } from './observed/build.ts';
import { CellShares } from './observed/cell-shares.ts';
import type { SampleTable } from './table.ts';

/** Bounds an index's mean in the second of two designs less that in the first. */
export type ChangeBounds = (index: number) => Range;

type Tables = [first: SampleTable, second: SampleTable];

/** The δ of each design's part of a job. */
export function deltaOfJobDesign({ designs }: GameShape, delta: number): number {
  return designs ? evenShare(divide('designs', delta).designs, designs.length) : delta;
}

/**
 * For a job of `designs` designs and this `delta`: by the differences of samples that share their seeds. Each index has a
 * share of δ for each ordered pair of designs.
 */
export function pairedChanges([first, second]: Tables, designs: number, delta: number): ChangeBounds | undefined {
  const { pairing } = first.header;
  if (!pairing || !second.pairs) return undefined;
  const share = evenShare(divide('designs', delta).changes, designs * (designs - 1) * first.space.indices);
  const [low, high] = first.range(0);
  const test = pairing.asymptotic ? normalTest(share) : bettingTest(high - low, share, pairing.scales[0]);
  return (index) => {
    const [before, after] = [first.pairs?.series(index), second.pairs?.series(index)];
    if (!before || !after) return UNBOUNDED;
    return [leastSeriesDifference(test, after, before), -leastSeriesDifference(test, before, after)];
  };
}

/** In a table with more indices than this, a change is bounded closely only if it may turn out certain. Tuning. */
const MANY_INDICES = 2000;
const PROMISING = 0.45;

/** The δ for comparing two designs of a log, by their numbers from 0. Each has a share for those before it. */
function deltaOfComparison(delta: number, pair: number[]): number {
  const later = Math.max(...pair);
  return evenShare(generationShare(divide('observedDesigns', delta).comparisons, later - 1), later);
}

/** For the designs numbered `pair` of a log, whose rows are independent. */
export function independentChanges(
  tables: Tables,
  pair: number[],
  game: GameShape,
  basis: ObservedBasis,
): ChangeBounds {
  const [{ space }] = tables;
  const shares = new CellShares(game, basis.sizes, deltaOfComparison(basis.delta, pair));
  const reweighed = new Set(tables.flatMap((table) => table.header.independence?.excluded ?? []));
  const seats = new Int32Array(space.seats);
  const { constantSum } = game;
  const mirrored = constantSum !== undefined && space.seats === 2;
  function bound(index: number): Range {
    const profile = space.profileOf(index);
    const [first, second] = tables.map(
      (table): Side => ({ summary: table.summary(index, table.drawn.data[profile]), interval: table.interval(index) }),
    );
    const change = second.summary.mean - first.summary.mean;
    const radii = tables.map((table) => table.radius(index));
    const reach = radii[0] + radii[1];
    const promising = Math.abs(change) >= (space.indices > MANY_INDICES ? PROMISING * reach : 0);
    // A cell whose seatings weigh equally, or in which some rows have no value, is not the plain mean of its rows.
    const isPlain = !reweighed.has(profile) && !tables.some((table) => table.interval(index) === table.range(index));
    if (!promising || !isPlain || !(reach > 0 && reach < Infinity)) return UNBOUNDED;
    if (basis.bound === 'normal') return around(change, Math.hypot(...radii));
    space.writeSeats(profile, seats);
    const indices = mirrored ? space.slots(profile).length : 1;
    return riseInterval(first, second, tables[0].range(index), indices * shares.of([...seats]));
  }
  if (!mirrored) return bound;
  // Under a constant sum the two utilities of a match are one number. It is bounded once, with the δ of both.
  const bounded = new Map<number, Range>();
  return (index) => {
    const profile = space.profileOf(index);
    const [lower, upper] = bounded.get(profile) ?? bound(space.firstIndex[profile]);
    bounded.set(profile, [lower, upper]);
    return index === space.firstIndex[profile] ? [lower, upper] : [-upper, -lower];
  };
}
