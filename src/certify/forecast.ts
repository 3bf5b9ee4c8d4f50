import type { Loop } from './loop.ts';

export interface QueriesLeft {
  likely: number;
  range: [low: number, high: number];
}

/** A guess at the queries that a loop still needs to reach ε. */
export function forecastQueries(loop: Loop, epsilon: number): QueriesLeft {
  const { guesses, searched, attempt } = loop.state;
  if (loop.latest && attempt?.kind !== 'glance') {
    const likely = Math.max(loop.latest.queriesLeft(), loop.latest.queriesForMetrics());
    return { likely, range: [likely / 2, 3 * likely] };
  }
  const ties = Array.from({ length: loop.drawCost - 1 }, () => ({ mean: 0, error: 0, variance: 0 }));
  const ideal = loop.prices().ideal(guesses.length > 0 ? guesses : ties, epsilon);
  const likely = 1.5 * ideal + Math.max(0, ideal - searched);
  return { likely, range: guesses.length > 0 ? [likely / 3, 3 * likely] : [0, Infinity] };
}
