import type { Mix } from '../../game/mix.ts';
import type { Collection } from './collection.ts';
import { enumerateConstantSum, enumerateEquilibria } from './exact/enumerate.ts';
import type { Expectation } from './expectation.ts';
import { ExactPaths, FloatPaths, type Paths } from './lemke-howson.ts';
import { visitPureMixes } from './pure.ts';
import { ROUNDING } from './rounding.ts';
import type { Tables } from './tables.ts';
import { isOnlySolution } from './unique.ts';
import { solveMatrixGame } from './zero-sum.ts';

/** Where each player has more strategies than this, enumeration seldom ends, so it gets only ENUMERATION_WORK. */
const ENUMERABLE = 32;
const ENUMERATION_WORK = 2e9;
/** With more strategies than this, only games with small whole payoffs get anywhere, and those do so sooner. */
const LARGE = 100;
const LARGE_WORK = 5e8;
/** Games with more payoffs than this are not enumerated. */
const MOST_ENTRIES = 500_000;
/** The work spent on paths to further equilibria. */
const PATH_WORK = 1e9;
const SHORTEST_CAP = 16;
/** Where payoffs are unrelated, one of this many paths mostly ends within the shortest cap. */
const SHORT_TRIES = 16;
/** After this many paths in floats have gone wrong, the game is left to exact arithmetic. */
const MOST_FAILURES = 4;

/** True if what one seat gains the other loses, up to rounding and each player's units. */
function isConstantSum({ payoffs, sizes, scales }: Tables): boolean {
  const [first, second = first] = payoffs;
  const [rows, columns = rows] = sizes;
  const [width, otherWidth = width] = scales.map(({ low, high }) =>
    high - low > 1e-6 * Math.abs(high) ? high - low : 0,
  );
  const rate = Math.abs(otherWidth / width - 1) < 1e-9 ? 1 : otherWidth / width;
  if (!(rate > 0 && rate < Infinity)) return false;
  // Each sum is known to within its own rounding, and one constant must fit them all.
  let low = -Infinity;
  let high = Infinity;
  for (let i = 0; i < rows && low <= high; i++) {
    for (let j = 0; j < columns; j++) {
      const a = rate * first[j * rows + i];
      const b = second[i * columns + j];
      const error = ROUNDING * (Math.abs(a) + Math.abs(b));
      low = Math.max(low, a + b - error);
      high = Math.min(high, a + b + error);
    }
  }
  return low <= high;
}

/**
 * One equilibrium, always. Paths differ hugely in length, so it tries the labels in turn: every path is cut short, but
 * after the first few every fourth gets four times as long, every sixteenth sixteen times, and so on.
 */
function shortPath(expectation: Expectation, floats: Paths): Mix {
  const { game, budget, strategies } = expectation;
  let paths = floats;
  for (let attempt = 1, failures = 0; ; attempt++) {
    let cap = SHORTEST_CAP;
    for (let rest = attempt - SHORT_TRIES; rest > 0 && rest % 4 === 0; rest /= 4) cap *= 4;
    const mix = paths.follow((attempt + Math.floor(attempt / strategies)) % strategies, cap);
    if (mix && (paths === floats ? expectation.isEquilibrium(mix) : expectation.isNearEquilibrium(mix))) return mix;
    const astray = mix !== undefined || attempt > 1000 * strategies;
    if (paths === floats && astray && ++failures >= MOST_FAILURES) paths = new ExactPaths(game, budget);
  }
}

/** Collects equilibria of two players, or of one with two seats, and returns true if they are all the extreme ones. */
export function solveTwoSeats(expectation: Expectation, found: Collection): boolean {
  const { game, budget, strategies } = expectation;
  const [rows, columns = rows] = game.sizes;
  visitPureMixes(game, budget, (mix) => found.add(mix));
  const constantSum = isConstantSum(game);
  if (constantSum) {
    // The last player's table has a row for each strategy of the first, which wants its entries small.
    const matrix = game.payoffs[game.sizes.length - 1].map((payoff) => -payoff);
    const { row, column } = solveMatrixGame(matrix, rows, columns, budget);
    const mix = [row, column].slice(0, game.sizes.length);
    if (expectation.isNearEquilibrium(mix)) {
      found.add(mix);
      if (found.mixes.length === 1 && isOnlySolution(matrix, row, column)) return true;
    }
  }
  if (!constantSum || found.mixes.length === 0) {
    const paths = new FloatPaths(game, budget);
    if (found.mixes.length === 0) found.add(shortPath(expectation, paths));
    budget.within(PATH_WORK, () => {
      for (const cap of [SHORTEST_CAP, 4 * SHORTEST_CAP, 64 * SHORTEST_CAP]) {
        for (let label = 0; label < strategies; label++) {
          const mix = paths.follow(label, cap);
          if (mix && expectation.isEquilibrium(mix)) found.add(mix);
        }
      }
    });
  }
  if (game.entries > MOST_ENTRIES) return false;
  const fewer = Math.min(rows, columns);
  const work = fewer <= ENUMERABLE ? Infinity : fewer <= LARGE ? ENUMERATION_WORK : LARGE_WORK;
  return found.enumerate(work, (visit) => {
    let passed = true;
    (constantSum ? enumerateConstantSum : enumerateEquilibria)(game, budget, (mix) => {
      if (expectation.isNearEquilibrium(mix)) visit(mix);
      else passed = false;
    });
    return passed;
  });
}
