import type { Range } from '../../game/game.ts';
import { oneSidedThreshold, twoSidedThreshold } from '../ledger.ts';
import { geometricPrior } from './wealth.ts';

/**
 * Bounds on several means at once, from independent samples in [0, 1]. Which mean is sampled next may depend on all
 * results so far, as on a ladder, and the bounds hold at every count. Both are mixtures of supermartingales
 * (Robbins, 1970); docs/proofs.md has the argument under "Logs". The priors are tuning, and all else is proof.
 */

/** The stakes that suit 50 to 100,000 samples get most weight. */
const STAKES = geometricPrior(1e-3, 8, 1.5, 1, (stake) => (stake > 0.03 && stake < 1.3 ? 1 : 0.2));

const GROWTHS = STAKES.stakes.map(Math.expm1);

const BISECTIONS = 30;

/** The log of the mixture over λ of exp(λS − n ln(1 − m + m e^λ)), where S is the sum of the n samples. */
function logWealthAgainst(m: number, n: number, mean: number): number {
  const { stakes, logWeights } = STAKES;
  let wealth = 0;
  for (let k = 0; k < stakes.length; k++) {
    // A term that overflows is beyond any threshold.
    wealth += Math.exp(logWeights[k] + n * (stakes[k] * mean - Math.log1p(m * GROWTHS[k])));
  }
  return Math.log(wealth);
}

function pooledLowerBound(n: number, mean: number, threshold: number): number {
  let rejected = 0;
  let open = mean;
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (rejected + open) / 2;
    if (logWealthAgainst(middle, n, mean) >= threshold) rejected = middle;
    else open = middle;
  }
  return rejected;
}

/** Bounds the average of the expected values of `n` samples whose own average is `mean`. */
export function pooledInterval(n: number, mean: number, delta: number): Range {
  const threshold = twoSidedThreshold(delta);
  return [pooledLowerBound(n, mean, threshold), 1 - pooledLowerBound(n, 1 - mean, threshold)];
}

/** One mean in a weighted sum, with the count of its samples. */
export interface Term {
  weight: number;
  n: number;
}

/** The precisions ρ of the normal priors on stakes, as counts of samples. A prior suits means with about that many. */
const PRIOR_COUNTS = Array.from({ length: 12 }, (_, k) => 4 ** k);

/** The log of the number of ways to choose `chosen` of `all`. */
function logChoose(all: number, chosen: number): number {
  let log = 0;
  for (let k = 1; k <= Math.min(chosen, all - chosen); k++) log += Math.log((all - k + 1) / k);
  return log;
}

/**
 * How far a weighted sum of sample means can lie from that of the true means. It holds for all weights at once, so
 * they may be chosen from the samples. `terms` are any of the `sampled` means that `delta` covers.
 *
 * The errors dⱼ lie in the ellipsoid Σ 4 nⱼ² dⱼ² / (nⱼ + ρ) ≤ 2T + Σ ln(1 + nⱼ/ρ), where the threshold T also pays for
 * the choice of ρ and of the terms. Cauchy-Schwarz then bounds Σ wⱼ dⱼ.
 */
export function jointRadius(terms: Term[], sampled: number, delta: number): number {
  if (terms.length === 0) return 0;
  const choices = Math.log(PRIOR_COUNTS.length * (sampled + 1)) + logChoose(sampled, terms.length);
  const threshold = oneSidedThreshold(delta) + choices;
  let least = Infinity;
  for (const rho of PRIOR_COUNTS) {
    let spread = 0;
    let reach = 2 * threshold;
    for (const { weight, n } of terms) {
      spread += (weight * weight * (n + rho)) / (4 * n * n);
      reach += Math.log1p(n / rho);
    }
    const radius = Math.sqrt(spread * reach);
    if (radius > least) break;
    least = radius;
  }
  return least;
}
