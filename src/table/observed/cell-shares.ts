import { isLeague } from '../../game/constant-sum.ts';
import type { GameShape } from '../../game/game.ts';
import { countCells } from '../../game/space.ts';
import { divide, evenShare, generationShare, nthShare } from '../../stats/ledger.ts';

/**
 * The size of an observed game after its import, and after each later file that made it grow: the number of strategies
 * of each player. The cells that one of these added are a generation.
 */
export type Sizes = number[][];

/** The δ of one design of an observed game, by its number from 0. A game without designs has all of it. */
export function deltaOfDesign({ designs }: GameShape, delta: number, design: number): number {
  return designs ? nthShare(divide('observedDesigns', delta).designs, design + 1) : delta;
}

export function divideObserved({ players }: GameShape, delta: number): { cells: number; rows: number } {
  return divide(isLeague(players) ? 'observedLeague' : 'observed', delta);
}

/** The share of δ of each strategy's row, per player. Like a cell's, it is fixed when the strategy appears. */
export function rowShares(game: GameShape, sizes: Sizes, delta: number): number[][] {
  const { rows } = divideObserved(game, delta);
  const totals = sizes.map((size) => size.reduce((sum, strategies) => sum + strategies, 0));
  const shares = totals.map((total, g) => evenShare(generationShare(rows, g), total - (totals[g - 1] ?? 0)));
  return game.players.map(({ strategies }, p) =>
    strategies.map((_, strategy) => shares[sizes.findIndex((size) => strategy < size[p])]),
  );
}

/** Gives each cell of an observed game its share of δ, which is fixed when the cell appears, with or without rows. */
export class CellShares {
  private readonly sizes: Sizes;
  private readonly owners: number[];
  /** Per generation. */
  private readonly shares: number[];

  /** `delta` is for all cells together. */
  constructor(game: GameShape, sizes: Sizes, delta: number) {
    this.sizes = sizes;
    this.owners = game.players.flatMap(({ count }, p) => new Array<number>(count).fill(p));
    const totals = sizes.map((size) => {
      const players = game.players.map((player, p) => ({ ...player, strategies: player.strategies.slice(0, size[p]) }));
      return countCells({ players, metrics: game.metrics });
    });
    this.shares = totals.map((total, g) => evenShare(generationShare(delta, g), total - (totals[g - 1] ?? 0)));
  }

  /** The share of each cell of the profile that has these strategy numbers in its seats. */
  of(seats: readonly number[]): number {
    const generation = this.sizes.findIndex((size) =>
      seats.every((strategy, seat) => strategy < size[this.owners[seat]]),
    );
    return this.shares[generation];
  }
}
