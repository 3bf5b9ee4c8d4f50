import { geometricPrior, type Prior } from '../stats/bounds/wealth.ts';
import { broadPrior, kellyStake, leastStake, type Scale, topStake } from '../stats/differences.ts';
import type { GainGuess } from './proposer.ts';

/** Priors on stakes from a search's guesses. Any prior that is fixed before the draws is sound, so all this is tuning. */

/** Stakes lie this ratio apart, and this much of a prior ignores the guess. */
const RATIO = 1.3;
const DOUBT = 0.04;

/** The spread of the log of the best stake around its guess: where the gap is well known, and where it is not. */
const NARROW = 0.35;
const WIDE = 0.65;

/** A best stake this many steps above the greatest safe one leaves no doubt. */
const FAR_ABOVE = 5;

/** Returns a function from a guess to the prior for proving that the gain is at most `aim`. */
export function priorsFor(scale: Scale, aim: number): (guess: GainGuess | null) => Prior {
  const broad = broadPrior(scale, aim / 2);
  const top = topStake(scale);
  const steps = Math.max(1, Math.ceil(Math.log(top / leastStake(scale, aim / 8)) / Math.log(RATIO)));
  const known = new Map<string, Prior>();

  /** A log-normal bump `below` steps under the greatest stake, which takes all of the bump that lies above it. */
  function gathered(below: number, spread: number): Prior {
    const bump = (step: number): number => Math.exp(-((((step - below) * Math.log(RATIO)) / spread) ** 2) / 2);
    const weights = Array.from({ length: steps + 1 }, (_, step) => bump(step));
    for (let above = 1; above <= 3 * FAR_ABOVE; above++) weights[0] += bump(-above);
    const floor = (DOUBT * weights.reduce((sum, weight) => sum + weight)) / weights.length;
    const weightOf = (stake: number): number => floor + weights[Math.round(Math.log(top / stake) / Math.log(RATIO))];
    return geometricPrior(top / RATIO ** steps, top / Math.sqrt(RATIO), RATIO, 1, weightOf);
  }

  return (guess) => {
    if (!guess) return broad;
    const gap = Math.max(aim - guess.mean, guess.error, aim / 8);
    const below = Math.round(Math.log(top / kellyStake(scale, gap, guess.variance)) / Math.log(RATIO));
    const shape: [number, number] = [
      Math.min(steps, Math.max(-FAR_ABOVE, below)),
      guess.error < gap / 4 ? NARROW : WIDE,
    ];
    if (!known.has(`${shape}`)) known.set(`${shape}`, gathered(...shape));
    return known.get(`${shape}`) as Prior;
  };
}
