import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { jsonBlock, readJsonBlock } from '../contracts/blocks.ts';
import type { Player } from '../game/game.ts';

const BLOCK = 'strategies';

/** The strategies of a job, by number: those of its game, and then those that it or an earlier job has added. */
export class JobStrategies {
  /** The job's own copy of the game's players, whose lists grow in place. */
  readonly players: Player[];
  /** Set if an extension has moved strategies: for each player, the new number of each old one. */
  readonly renumbering?: number[][];
  private readonly numbers: Map<string, number>[];
  private changed: boolean;

  constructor(players: readonly Player[], saved: BlockSource) {
    const stored = readJsonBlock<string[][]>(saved, BLOCK) ?? [];
    this.players = players.map((player) => ({ ...player, strategies: [...player.strategies] }));
    this.numbers = players.map(({ strategies }) => new Map(strategies.map((name, number) => [name, number])));
    const numbers = stored.map((names, player) => names.map((name) => this.add(player, name)));
    if (numbers.some((own) => own.some((number, old) => number !== old))) this.renumbering = numbers;
    this.changed = true;
  }

  /** The number of a player's strategy, which is added if it is new. */
  add(player: number, name: string): number {
    const numbers = this.numbers[player];
    if (!numbers.has(name)) {
      numbers.set(name, this.players[player].strategies.push(name) - 1);
      this.changed = true;
    }
    return numbers.get(name) as number;
  }

  save(blocks: Blocks): void {
    if (this.changed) blocks.set(BLOCK, jsonBlock(this.players.map(({ strategies }) => strategies)));
    this.changed = false;
  }
}
