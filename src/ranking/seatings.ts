import { NO_SAMPLES, type Summary, withSample } from '../stats/summary.ts';
import { type RaceTerms, roundsToSettle } from './forecast.ts';

/**
 * Whether a league should play each match in both seatings. That doubles a round's cost, and pays where the first move
 * or the opening decides much. A race that has gone on for a while tries it, and keeps to it for as long as it pays.
 * Only earlier rounds decide, so every result remains a sample of its agent's score.
 */

/** Tuning: the trial begins once the agents in doubt have this many rounds, and lasts for this many differences. */
const FIRST_TRIAL = 100;
const TRIAL_SAMPLES = 40;

export class SeatingTrial {
  /** How results differ between agents: in the first seating alone, and in the average of both. */
  private single: Summary = NO_SAMPLES;
  private both: Summary = NO_SAMPLES;

  /** Takes the two results of each agent in one round. */
  add(results: number[][]): void {
    for (let k = 1; k < results.length; k++) {
      const [first, second] = [0, 1].map((seating) => results[k][seating] - results[k - 1][seating]);
      this.single = withSample(withSample(this.single, first), second);
      this.both = withSample(this.both, (first + second) / 2);
    }
  }

  /** `rounds` is the fewest that an agent in doubt has, and `gap` what its closest comparison has to work with. */
  pays(rounds: number, gap: number, terms: RaceTerms): boolean {
    if (this.both.n < TRIAL_SAMPLES) return rounds >= FIRST_TRIAL;
    const [single, both] = [this.single, this.both].map(({ n, m2 }) => roundsToSettle(m2 / n, gap, terms));
    return 2 * both < single;
  }
}
