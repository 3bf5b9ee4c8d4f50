import { geometricPrior, type Prior } from '../stats/bounds/wealth.ts';
import { kellyStake, leastStake, type Scale, topStake } from '../stats/differences.ts';
import type { GainGuess } from './proposer.ts';

/**
 * Priors on stakes from a search's guesses. Any prior that is fixed before the draws is sound, so all this is tuning.
 * Stakes are counted in steps below the greatest one.
 */

const RATIO = 1.3;

/** Without a guess, the greatest stake has this much of a betting prior, since it is best wherever luck is shared. */
const AT_TOP = 0.55;

/** Below the stake for a gap of half the aim, the weights fall as this power, down to that for this share of the aim. */
const TAPER = 1;
const LEAST_GAP = 1 / 500;

/** With a guess, this much of the prior ignores it. */
const DOUBT = 0.1;

/** The spread of the log of the best stake around its guess: where the gap is well known, and where it is not. */
const NARROW = 0.4;
const WIDE = 0.7;

/** A best stake this many steps above the greatest leaves no doubt. */
const FAR_ABOVE = 5;

function scaled(weights: number[], total: number): number[] {
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => (weight * total) / sum);
}

/**
 * Returns a function from a guess to the prior for proving that the gain is at most `aim`. If the gains are known to be
 * `noisy` beside the gaps to be proved, the greatest stake is not favoured.
 */
export function priorsFor(scale: Scale, aim: number, noisy = false): (guess: GainGuess | null) => Prior {
  const top = topStake(scale);
  const stepOf = (stake: number): number => Math.round(Math.log(top / stake) / Math.log(RATIO));
  const steps = Array.from({ length: 1 + Math.max(1, stepOf(leastStake(scale, LEAST_GAP * aim))) }, (_, step) => step);
  const usual = scale.normal ? steps.length / 2 : Math.max(1, stepOf(leastStake(scale, aim / 2)));
  const atTop = scale.normal || noisy ? 0 : AT_TOP;
  const broad = scaled(
    steps.map((step) => RATIO ** (-TAPER * Math.max(0, step - usual))),
    1 - atTop,
  );
  broad[0] += atTop;

  /** A log-normal bump round one step. The greatest stake takes all of it that lies above. */
  function gathered(centre: number, spread: number): number[] {
    const bump = (step: number): number => Math.exp(-((((step - centre) * Math.log(RATIO)) / spread) ** 2) / 2);
    const weights = steps.map(bump);
    for (let above = 1; above <= 3 * FAR_ABOVE; above++) weights[0] += bump(-above);
    return scaled(weights, 1 - DOUBT).map((weight, step) => weight + DOUBT * broad[step]);
  }

  const priorOf = (weights: number[]): Prior =>
    geometricPrior(
      top / RATIO ** (steps.length - 1),
      top / Math.sqrt(RATIO),
      RATIO,
      1,
      (stake) => weights[stepOf(stake)],
    );
  const unguessed = priorOf(broad);
  const known = new Map<string, Prior>();
  return (guess) => {
    if (!guess) return unguessed;
    const gap = Math.max(aim - guess.mean, guess.error, aim / 8);
    const centre = Math.min(steps.length - 1, Math.max(-FAR_ABOVE, stepOf(kellyStake(scale, gap, guess.variance))));
    const spread = guess.error < gap / 4 ? NARROW : WIDE;
    const key = `${centre} ${spread}`;
    if (!known.has(key)) known.set(key, priorOf(gathered(centre, spread)));
    return known.get(key) as Prior;
  };
}
