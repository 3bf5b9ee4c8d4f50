import type { Loop } from './loop.ts';
import { padWithTies } from './prices.ts';

/** What a loop will still cost. The factors come from jobs on many games, and bench/suites/forecasts.ts checks them. */

export interface QueriesLeft {
  likely: number;
  /** It holds the truth in about four jobs of five. The high end is Infinity while nothing is known of the gains. */
  range: [low: number, high: number];
}

/** With its search, a job costs about this many times the certificate of an exact equilibrium, give or take a factor. */
const OVER_IDEAL = 1.5;
const SPREAD = 3.1;

/** That spread allows for a certificate whose price moves by this factor within the errors of the guesses. */
const USUAL_DOUBT = 4;

/** A certificate that is under way ends within this factor of its guess, unless it fails and costs this factor more. */
const UNDER_WAY = 2;
const IF_IT_FAILS = 2.4;

export function forecastQueries(loop: Loop, epsilon: number): QueriesLeft {
  const { guesses, attempt } = loop.state;
  if (loop.latest && attempt?.kind !== 'glance' && (guesses.length > 0 || loop.latest.draws > 0)) {
    const likely = Math.max(loop.latest.queriesLeft(), loop.latest.queriesForMetrics());
    return { likely, range: [likely / UNDER_WAY, likely * UNDER_WAY * IF_IT_FAILS] };
  }
  const prices = loop.prices();
  const padded = padWithTies(guesses, loop.drawCost - 1);
  const [lucky, ideal, unlucky] = [-1, 0, 1].map((errors) =>
    prices.ideal(
      padded.map((guess) => ({ ...guess, mean: guess.mean + errors * guess.error })),
      epsilon,
    ),
  );
  const likely = OVER_IDEAL * ideal;
  const spread = SPREAD * Math.sqrt(Math.max(1, unlucky / lucky / USUAL_DOUBT) || 1);
  return { likely, range: guesses.length > 0 ? [likely / spread, likely * spread] : [0, Infinity] };
}
