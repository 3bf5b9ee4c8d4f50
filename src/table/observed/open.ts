import type { GameShape } from '../../game/game.ts';
import { countCells } from '../../game/space.ts';
import { jsonBlock, readJsonBlock } from '../../sampler/blocks.ts';
import type { BlockSource, Blocks } from '../../sampler/sampler.ts';
import { SampleTable } from '../table.ts';
import { buildTable, type ObservedBasis } from './build.ts';
import { LogRows } from './samples.ts';

/**
 * The table of a league grows with the square of its agents, most of whom never met. So a large league stores only its
 * rows, and its table is built when it is read.
 */

/** The block that stands in for the table. It has the game as it was then, since a job keeps a copy while the game grows. */
const UNBUILT = 'unbuilt';

const MOST_STORED_CELLS = 100_000;

export function storesTable(game: GameShape): boolean {
  return game.players.length > 1 || game.designs !== undefined || countCells(game) <= MOST_STORED_CELLS;
}

export function unbuiltTable({ players, range, metrics, constantSum }: GameShape, basis: ObservedBasis): Blocks {
  return new Map([[UNBUILT, jsonBlock({ game: { players, range, metrics, constantSum }, basis })]]);
}

/** The table that `owner` saved, or that its rows give. */
export function openTable(game: GameShape, owner: string, blocks: BlockSource): SampleTable {
  if (!blocks.get(UNBUILT)?.length) return SampleTable.open(game, owner, blocks);
  const saved = readJsonBlock(blocks, UNBUILT) as { game: GameShape; basis: ObservedBasis };
  const { players } = saved.game;
  return buildTable({ ...saved.game, id: owner }, saved.basis, LogRows.load(blocks, players).counted(players));
}
