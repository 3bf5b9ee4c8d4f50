import type { Mix } from '../../game/mix.ts';
import type { Expectation } from './expectation.ts';

/** Intervals are cut here rather than in half, where roots often lie. */
const CUT = 0.4871;
/** A coefficient has a sure sign when it exceeds this share of the terms that it sums. */
const MARGIN = 1e-11;
const NARROWEST = 1e-9;

/** De Casteljau's algorithm: a polynomial's Bernstein coefficients on each side of the cut. */
function cut(coefficients: Float64Array): Float64Array[] {
  const left = new Float64Array(coefficients.length);
  const right = coefficients.slice();
  for (let level = 0; level < left.length; level++) {
    left[level] = right[0];
    for (let k = 0; k + level + 1 < right.length; k++) right[k] = (1 - CUT) * right[k] + CUT * right[k + 1];
  }
  return [left, right];
}

/**
 * Visits the mixed equilibria of one player with two strategies and any count, and returns true if they are proved to
 * be all. They are the roots of the second strategy's advantage, a polynomial in its probability whose Bernstein
 * coefficients are the advantages in each setting. It has no root where those keep their sign, and one where they
 * change sign once.
 */
export function visitIndifferences(expectation: Expectation, visit: (mix: Mix) => void): boolean {
  const [losses] = expectation.game.losses;
  const mixAt = (x: number): Mix => [Float64Array.of(1 - x, x)];
  const bisect = (from: number, to: number, firstSign: number): boolean => {
    let [low, high, x] = [from, to, (from + to) / 2];
    for (; low < x && x < high; x = (low + high) / 2) {
      expectation.evaluate(mixAt(x));
      const sign = Math.sign(expectation.losses[0] - expectation.losses[1]);
      if (sign === 0) break;
      if (sign === firstSign) low = x;
      else high = x;
    }
    const passes = x > 0 && x < 1 && expectation.isEquilibrium(mixAt(x));
    if (passes) visit(mixAt(x));
    return passes;
  };
  const isolate = (from: number, to: number, advantages: Float64Array, sizes: Float64Array): boolean => {
    const signs = advantages.filter((advantage) => advantage !== 0).map(Math.sign);
    const changes = signs.filter((sign, k) => k > 0 && sign !== signs[k - 1]).length;
    const unsure = advantages.filter((advantage, k) => Math.abs(advantage) < MARGIN * sizes[k]).length;
    const underflows = (from > 0 && sizes[0] < 1e-290) || (to < 1 && sizes[sizes.length - 1] < 1e-290);
    if (underflows || unsure === advantages.length || to - from < NARROWEST) return false;
    if (unsure === 0 && changes < 2) return changes === 0 || bisect(from, to, signs[0]);
    expectation.budget.spend(2 * advantages.length ** 2);
    const middle = from + CUT * (to - from);
    const [parts, partSizes] = [cut(advantages), cut(sizes)];
    const below = isolate(from, middle, parts[0], partSizes[0]);
    return isolate(middle, to, parts[1], partSizes[1]) && below;
  };
  const advantages = new Float64Array(losses.length / 2).map((_, k) => losses[2 * k] - losses[2 * k + 1]);
  return isolate(0, 1, advantages, advantages.map(Math.abs));
}
