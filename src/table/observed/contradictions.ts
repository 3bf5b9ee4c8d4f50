import { isLeague } from '../../game/constant-sum.ts';
import type { GameShape, Range } from '../../game/game.ts';
import type { Summary } from '../../stats/summary.ts';
import { intervalMaker, type ObservedBound } from './intervals.ts';
import { designOf, namesOf, sortedSeats, Tally, type TallyKey, unseated } from './tally.ts';

/**
 * Finds the cells whose new samples contradict their old ones. Like is compared with like: one seating of one profile
 * in one design. With n old and m new samples in a range of width c, a comparison has the weight w = nm / (n + m) and
 * the shift w (new mean − old mean) / c. By Hoeffding's inequality, a sum S of independent shifts whose weights add up
 * to W has the tails of a normal law of variance W / 4, so z = 2S / √W is tested like a standard normal.
 *
 * There are four tests: each cell; each cell by its own variance, which matters in a wide range; and in a league, each
 * agent over all its pairings, and all pairings together, which find changes that are too small to see in any one.
 */

/** Tuning: the chance that a file from an unchanged source is refused. It is no part of δ, as it backs no bound. */
const FALSE_ALARM = 1e-3;
const TESTS = 4;

/** Tuning: fewer samples than this give no interval worth making. */
const FEWEST_FOR_INTERVAL = 10;

/** Tuning: a change that is spread over many pairings is shown by those whose z is at least this share of the greatest. */
const TELLING_SHARE = 0.5;

export interface Contradiction {
  /** The profile's unseated key, and the strategy or the metric that changed in it. */
  key: TallyKey;
  subject: string;
  before: number;
  after: number;
}

/** The comparisons of one cell in one design, a seating each. */
interface ComparedCell {
  key: TallyKey;
  column: number;
  isMetric: boolean;
  range?: Range;
  seatings: { old: Summary; added: Summary }[];
}

interface Shift {
  shift: number;
  weight: number;
}

/** The surest come first. */
export function findContradictions(game: GameShape, bound: ObservedBound, old: Tally, added: Tally): Contradiction[] {
  const cells = compareCells(game, old, added);
  const level = FALSE_ALARM / TESTS;
  const changed = new Set([
    ...cells.filter((cell) => isSignificant(shiftsOf(cell), level / cells.length)),
    ...withDisjointIntervals(cells, bound, level),
  ]);
  if (changed.size === 0 && isLeague(game.players)) {
    const utilities = cells.filter(({ isMetric }) => !isMetric);
    const suspects = ofChangedAgents(utilities, game, level) ?? allIfChanged(utilities, level) ?? [];
    const greatest = suspects.reduce((most, cell) => Math.max(most, sizeOf(cell)), 0);
    for (const cell of suspects) if (sizeOf(cell) >= TELLING_SHARE * greatest) changed.add(cell);
  }
  return [...changed].sort((a, b) => sizeOf(b) - sizeOf(a)).map((cell) => describe(game, cell));
}

function compareCells(game: GameShape, old: Tally, added: Tally): ComparedCell[] {
  // Old samples whose seating is unknown are compared with the new ones of all seatings.
  const alike = new Tally();
  for (const key of added.keys()) {
    const into = old.has(key) ? key : unseated(key, game.players);
    if (old.has(into)) alike.addEntry(added, key, into);
  }
  const cells = new Map<string, ComparedCell>();
  for (const entry of alike.keys()) {
    const key = unseated(entry, game.players);
    const utilities = alike.columns(entry) - game.metrics.length;
    for (let column = 0; column < alike.columns(entry); column++) {
      const { range } = game.metrics[column - utilities] ?? game;
      const compared = cells.get(key + column) ?? { key, column, isMetric: column >= utilities, range, seatings: [] };
      compared.seatings.push({ old: old.summary(entry, column), added: alike.summary(entry, column) });
      cells.set(key + column, compared);
    }
  }
  return [...cells.values()];
}

function weightOf({ old, added }: ComparedCell['seatings'][number]): number {
  return (old.n * added.n) / (old.n + added.n);
}

function shiftsOf({ range, seatings }: ComparedCell): Shift[] {
  const width = range ? range[1] - range[0] : Infinity;
  return seatings.map((seating) => {
    const weight = weightOf(seating);
    return { weight, shift: (weight * (seating.added.mean - seating.old.mean)) / width };
  });
}

function zOf(shifts: Shift[]): number {
  const sum = (field: keyof Shift): number => shifts.reduce((total, shift) => total + shift[field], 0);
  return (2 * sum('shift')) / Math.sqrt(sum('weight'));
}

function sizeOf(cell: ComparedCell): number {
  return Math.abs(zOf(shiftsOf(cell)));
}

function isSignificant(shifts: Shift[], level: number): boolean {
  return zOf(shifts) ** 2 > 2 * Math.log(2 / level);
}

function withDisjointIntervals(cells: ComparedCell[], bound: ObservedBound, level: number): ComparedCell[] {
  const intervals = 2 * cells.reduce((sum, { seatings }) => sum + seatings.length, 0);
  const makers = new Map<Range | undefined, (summary: Summary) => Range>();
  return cells.filter(({ range, seatings }) => {
    const interval = makers.get(range) ?? intervalMaker(range, bound, level / intervals);
    makers.set(range, interval);
    return seatings.some(({ old, added }) => {
      if (Math.min(old.n, added.n) < FEWEST_FOR_INTERVAL) return false;
      const [before, after] = [interval(old), interval(added)];
      const rounding = 1e-9 * Math.abs(old.mean);
      return before[1] + rounding < after[0] || after[1] + rounding < before[0];
    });
  });
}

/** The cells of those agents whose results, over all their pairings, have risen or fallen. */
function ofChangedAgents(cells: ComparedCell[], { players }: GameShape, level: number): ComparedCell[] | undefined {
  const byAgent = new Map<string, ComparedCell[]>();
  for (const compared of cells) {
    const agent = `${designOf(compared.key)} ${sortedSeats(compared.key, players)[compared.column]}`;
    const own = byAgent.get(agent);
    if (own) own.push(compared);
    else byAgent.set(agent, [compared]);
  }
  const changed = [...byAgent.values()].filter((own) => isSignificant(own.flatMap(shiftsOf), level / byAgent.size));
  return changed.length > 0 ? changed.flat() : undefined;
}

/** One cell of each pairing, if the sum of all z² is beyond Laurent and Massart's bound for a χ² law. */
function allIfChanged(cells: ComparedCell[], level: number): ComparedCell[] | undefined {
  const independent = cells.filter(({ column }) => column === 0);
  const squares = independent.flatMap(shiftsOf).map((shift) => zOf([shift]) ** 2);
  const x = -Math.log(level);
  const limit = squares.length + 2 * Math.sqrt(squares.length * x) + 2 * x;
  return squares.reduce((sum, square) => sum + square, 0) > limit ? independent : undefined;
}

function describe({ players, metrics }: GameShape, { key, column, seatings }: ComparedCell): Contradiction {
  const names = namesOf(key, players);
  const strategies = players.flatMap(({ count }) => [...new Set(names.splice(0, count))]);
  const subject = strategies[column] ?? metrics[column - strategies.length].name;
  const total = seatings.reduce((sum, seating) => sum + weightOf(seating), 0);
  const mean = (side: 'old' | 'added'): number =>
    seatings.reduce((sum, seating) => sum + weightOf(seating) * seating[side].mean, 0) / total;
  return { key, subject, before: mean('old'), after: mean('added') };
}
