import type { GameShape, Player } from '../game/game.ts';
import { listNames, Problem } from '../problem.ts';
import { unescapeFormula } from './csv-write.ts';
import { checkSize, MAX_NAME_LENGTH, MAX_STRATEGIES } from './limits.ts';
import { quote, SAVE_AS_UTF8 } from './text.ts';

/** Spellings that are remembered, beyond which each is looked up anew. */
const MOST_SPELLINGS = 50_000;

/** A name without regard to letter case and spacing. */
export function looseName(name: string): string {
  return name.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}

/** Numbers one player's strategies as a CSV spells them. If the player has none yet, it gains each new one. */
export class StrategyNames {
  private readonly game: GameShape;
  private readonly player: Player;
  private readonly letterCase?: 'ignore' | 'keep';
  private readonly open: boolean;
  private readonly spelt = new Map<string, number>();
  private readonly alike = new Map<string, number[]>();

  constructor(game: GameShape, player: Player, letterCase?: 'ignore' | 'keep') {
    this.game = game;
    this.player = player;
    this.letterCase = letterCase;
    this.open = player.strategies.length === 0;
    for (const [s, name] of player.strategies.entries()) this.remember(name, s);
  }

  private remember(name: string, s: number): void {
    const key = looseName(name);
    this.spelt.set(name, s);
    this.alike.set(key, [...(this.alike.get(key) ?? []), s]);
  }

  number(cell: string): number {
    let s = this.spelt.get(cell);
    if (s === undefined) {
      const name = unescapeFormula(cell.trim());
      s = this.spelt.get(name) ?? this.match(name) ?? this.append(name);
      if (this.spelt.size < MOST_SPELLINGS && cell.length <= MAX_NAME_LENGTH) this.spelt.set(cell, s);
    }
    return s;
  }

  private match(name: string): number | undefined {
    if (name === '') throw new Problem(400, 'it is empty. Fill in the strategy, or remove the row.');
    if (name.includes('\uFFFD')) throw new Problem(400, SAVE_AS_UTF8);
    const alike = this.alike.get(looseName(name));
    if (!alike || this.letterCase === 'keep') return undefined;
    if (!this.open || this.letterCase === 'ignore') return alike.length === 1 ? alike[0] : undefined;
    throw new Problem(
      400,
      `${quote(name)} differs from ${quote(this.player.strategies[alike[0]])} only in letter case or spacing. Add letterCase=ignore if they are one strategy, or letterCase=keep if they are two.`,
    );
  }

  private append(name: string): number {
    const { strategies } = this.player;
    if (!this.open) {
      throw new Problem(
        400,
        `player ${quote(this.player.name)} has no strategy ${quote(name)}, only ${listNames(strategies)}. A game's strategies never change: import all the rows as a new game, with strategies= listing any that are still to come.`,
      );
    }
    if (name.length > MAX_NAME_LENGTH) throw new Problem(400, `a name has at most ${MAX_NAME_LENGTH} characters.`);
    if (strategies.length === MAX_STRATEGIES)
      throw new Problem(422, `a player has at most ${MAX_STRATEGIES} strategies.`);
    this.remember(name, strategies.push(name) - 1);
    checkSize(this.game);
    return strategies.length - 1;
  }
}
