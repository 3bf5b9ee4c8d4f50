import type { GameShape } from '../../game/game.ts';
import { roundingTolerance } from '../../stats/rounding.ts';

/** Whether two answers, each a utility per seat and then the metrics, are the same but for rounding. */
export type SameAnswer = (a: ArrayLike<number>, b: ArrayLike<number>) => boolean;

/** The comparison learns the size of a simulator's utilities, and of each metric, from the answers that it is shown. */
export function answerComparison({ range, metrics }: GameShape): SameAnswer {
  const utilities = { range, size: 0 };
  const ofMetrics = metrics.map((metric) => ({ range: metric.range, size: 0 }));
  return (a, b) => {
    const seats = a.length - metrics.length;
    const scaleOf = (k: number): typeof utilities => (k < seats ? utilities : ofMetrics[k - seats]);
    for (let k = 0; k < a.length; k++) scaleOf(k).size = Math.max(scaleOf(k).size, Math.abs(a[k]));
    for (let k = 0; k < a.length; k++) {
      if (!(Math.abs(a[k] - b[k]) <= roundingTolerance(scaleOf(k).size, scaleOf(k).range))) return false;
    }
    return true;
  };
}
