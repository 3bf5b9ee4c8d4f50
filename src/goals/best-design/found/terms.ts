import { outcomeNames } from '../../../analysis/outcomes.ts';
import { type GameShape, type Range, seatCount, UNBOUNDED } from '../../../game/game.ts';

/** What a race between found plays is asked. */
export interface RaceTerms {
  /** The game that each design is. */
  game: GameShape;
  quantities: Quantity[];
  /** The place of the race's metric among them. */
  metric: number;
  /** 1 if more of the metric is better, else −1. */
  sign: 1 | -1;
  epsilon?: number;
  /** The regret to prove of every play. */
  tolerance?: number;
  budget?: number;
  normal: boolean;
  /** The δ of each design's regrets, outcomes and comparisons, and that of `likely` intervals. */
  deltas: { regret: number; outcomes: number; comparisons: number; level: number };
  /** The queries of a draw that tries every deviation. */
  drawCost: number;
  /** In a game with boxes: the share of each that a certificate may leave out. */
  untested?: number;
}

/** Welfare or a metric. */
export interface Quantity {
  name: string;
  range: Range;
  /** Reads it from the utilities and metrics of one run. */
  of(values: ArrayLike<number>): number;
}

export function rangeOf(game: GameShape, metric: string): Range {
  return quantitiesOf(game).find(({ name }) => name === metric)?.range ?? UNBOUNDED;
}

export function quantitiesOf(game: GameShape): Quantity[] {
  const seats = seatCount(game.players);
  function welfare(values: ArrayLike<number>): number {
    let sum = 0;
    for (let seat = 0; seat < seats; seat++) sum += values[seat];
    return (game.constantSum ?? sum) / seats;
  }
  const exact: Range | false = game.constantSum !== undefined && [game.constantSum / seats, game.constantSum / seats];
  return outcomeNames(game.metrics).map((name) => {
    const metric = game.metrics.findIndex((other) => other.name === name);
    if (metric < 0) return { name, range: exact || (game.range ?? UNBOUNDED), of: welfare };
    return { name, range: game.metrics[metric].range ?? UNBOUNDED, of: (values) => values[seats + metric] };
  });
}
