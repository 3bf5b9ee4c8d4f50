import type { BlockSource, Blocks } from '../../contracts/blocks.ts';
import { jsonBlock, readJsonBlock } from '../../contracts/blocks.ts';
import type { GameShape, Player } from '../../game/game.ts';
import { countCells } from '../../game/space.ts';
import { SampleTable } from '../table.ts';
import { buildTable, type ObservedBasis } from './build.ts';
import { LogRows } from './samples.ts';
import { sortedSeats, type Tally, tallyKey, unseated } from './tally.ts';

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

/** The game's one player, with only the lineups that have been played and the mirror matches, which may be known. */
function playedLineups(player: Player, tally: Tally): Player {
  const { count, strategies, distinct } = player;
  const mirrors = distinct ? [] : strategies.map((_, strategy) => tallyKey(0, false, new Array(count).fill(strategy)));
  const keys = new Set(mirrors);
  for (const key of tally.keys()) keys.add(unseated(key, [player]));
  return { ...player, listed: [...keys].sort().map((key) => sortedSeats(key, [player])) };
}

/**
 * The table that `owner` saved, or that its rows give. With `playedOnly`, the latter may leave out the profiles that were
 * never played. That is enough for ratings, whose time and memory then grow only with the log.
 */
export function openTable(game: GameShape, owner: string, blocks: BlockSource, playedOnly = false): SampleTable {
  if (!blocks.get(UNBUILT)?.length) return SampleTable.open(game, owner, blocks);
  const saved = readJsonBlock(blocks, UNBUILT) as { game: GameShape; basis: ObservedBasis };
  const counted = LogRows.load(blocks, saved.game.players).counted(saved.game.players);
  const [player] = saved.game.players;
  const hasRoomForStandIn = player.strategies.length >= player.count;
  const players = [playedOnly && hasRoomForStandIn ? playedLineups(player, counted.tally) : player];
  return buildTable({ ...saved.game, players, id: owner }, saved.basis, counted);
}
