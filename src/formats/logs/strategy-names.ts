import type { GameShape, Player } from '../../game/game.ts';
import { listNames, Problem } from '../../problem.ts';
import { unescapeFormula } from '../csv-write.ts';
import { checkSize, MAX_NAME_LENGTH, MAX_STRATEGIES } from '../limits.ts';
import { question } from '../option-problem.ts';
import type { Group, LogSettings } from '../options.ts';
import { notUtf8, quote } from '../text.ts';

/** Spellings that are remembered, beyond which each is looked up anew. */
export const MOST_SPELLINGS = 50_000;

/** A long whole number, as a spreadsheet or pandas writes it once it has become a float. */
const ROUNDED_ID = /^\d\.\d{4,}e\+(1[1-9]|[2-9]\d)$/i;

/** A name as it looks: without regard to invisible characters, spacing, or how an accent is encoded. */
function visibleName(name: string): string {
  return name
    .normalize()
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\u200B\u200E\u200F\u00AD]/gu, '')
    .trim();
}

function withoutPointZero(name: string): string {
  return name.replace(/^(-?\d+)\.0$/, '$1');
}

/** A name without regard to letter case or width either. pandas writes the id 7 as 7.0 in a column that has gaps. */
export function looseName(name: string): string {
  return withoutPointZero(visibleName(name.normalize('NFKC')).toLowerCase());
}

/** The option `same`, with more spellings than it was `given`. */
export function sameOption(given: Group[] = [], more: Group[] = []): string {
  return [...given, ...more].map(({ name, items }) => `${name}:${items}`).join(';');
}

/** Numbers one player's strategies as a log spells them. If its list is `open`, the player gains each new one. */
export class StrategyNames {
  private readonly game: GameShape;
  readonly player: Player;
  private readonly letterCase?: 'ignore' | 'keep';
  private readonly same: Group[];
  /** The names that the option `same` gives, by the `looseName` of each other spelling. */
  private readonly respelt: Map<string, string>;
  private readonly open: boolean;
  /** The strategies that it had before this file, which may be spelt in any letter case. */
  private readonly settled: number;
  private readonly spelt = new Map<string, number>();
  private readonly alike = new Map<string, number[]>();

  constructor(game: GameShape, player: Player, open: boolean, { letterCase, same = [] }: LogSettings) {
    this.game = game;
    this.player = player;
    this.letterCase = letterCase;
    this.same = same;
    this.respelt = new Map(same.flatMap(({ name, items }) => items.map((item) => [looseName(item), name])));
    this.open = open;
    this.settled = player.strategies.length;
    for (const [s, name] of player.strategies.entries()) this.remember(name, s);
  }

  private remember(name: string, s: number): void {
    const key = looseName(name);
    this.alike.set(key, [...(this.alike.get(key) ?? []), s]);
  }

  number(cell: string): number {
    let s = this.spelt.get(cell);
    if (s === undefined) {
      // A copy, since a slice would keep its whole chunk of the file alive.
      const spelling = structuredClone(cell);
      const written = unescapeFormula(spelling.trim());
      const name = this.respelt.get(looseName(written)) ?? written;
      s = this.match(name) ?? this.append(name);
      if (this.spelt.size < MOST_SPELLINGS && cell.length <= MAX_NAME_LENGTH) this.spelt.set(spelling, s);
    }
    return s;
  }

  /** The strategy with this name, or else the only one with this `looseName`. */
  find(name: string, loose: string): number | undefined {
    const respelt = this.respelt.get(loose);
    const alike = this.alike.get(respelt ? looseName(respelt) : loose);
    return alike?.length === 1 ? alike[0] : alike?.find((s) => this.player.strategies[s] === name);
  }

  private match(name: string): number | undefined {
    const loose = looseName(name);
    if (loose === '') throw new Problem('invalid', 'it is empty. Fill in the strategy, or remove the row.');
    if (name.includes('\uFFFD')) throw notUtf8();
    if (ROUNDED_ID.test(name)) {
      throw new Problem('invalid', `${quote(name)} is an id that has lost its last digits. Write the ids as text.`);
    }
    const { strategies } = this.player;
    const alike = this.alike.get(loose);
    const [near] = this.alike.get(loose.endsWith('.') ? loose.slice(0, -1) : `${loose}.`) ?? [];
    if (!alike && near !== undefined && this.letterCase !== 'keep') {
      throw question(`${quote(name)} differs from ${quote(strategies[near])} only by a full stop.`, [
        ['they are one strategy', 'same', sameOption(this.same, [{ name: strategies[near], items: [name] }])],
        ['they are two', 'letterCase', 'keep'],
      ]);
    }
    const same =
      alike?.find((s) => strategies[s] === name) ??
      alike?.find((s) => withoutPointZero(visibleName(strategies[s])) === withoutPointZero(visibleName(name)));
    if (same !== undefined && same >= this.settled && strategies[same] === `${name}.0`) strategies[same] = name;
    if (!alike || same !== undefined || this.letterCase === 'keep') return same;
    if (alike[0] < this.settled || this.letterCase === 'ignore') return this.find(name, loose);
    throw question(`${quote(name)} differs from ${quote(strategies[alike[0]])} only in letter case.`, [
      ['they are one strategy', 'letterCase', 'ignore'],
      ['they are two', 'letterCase', 'keep'],
    ]);
  }

  private append(name: string): number {
    const { strategies } = this.player;
    if (!this.open) {
      throw new Problem(
        'invalid',
        `player ${quote(this.player.name)} has no strategy ${quote(name)}, only ${listNames(strategies)}. The option strategies listed all that it may have. Correct the name, or import all the rows as a new game without that option.`,
      );
    }
    if (name.length > MAX_NAME_LENGTH)
      throw new Problem('invalid', `a name has at most ${MAX_NAME_LENGTH} characters.`);
    if (strategies.length === MAX_STRATEGIES)
      throw new Problem('impossible', `a player has at most ${MAX_STRATEGIES} strategies.`);
    this.remember(name, strategies.push(name) - 1);
    checkSize(this.game);
    return strategies.length - 1;
  }
}
