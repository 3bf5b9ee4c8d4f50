import type { Game, Interval, Player, Utility } from '../../api/types.ts';
import { byPlayer, hasMatchups } from '../../text/games.ts';
import type { Equilibrium } from '../parts/play.tsx';
import { type Axis, axesOf, type Cursor, profileAt, reordered } from './slice.ts';

/** All that is known of one profile. `utilities` is empty if the profile lies beyond what was loaded. */
export interface Entry {
  profile: string[];
  utilities: Utility[];
  equilibrium?: Equilibrium;
  /** True if it repeats a strategy in seats that are distinct. */
  isImpossible: boolean;
}

/** A number that each cell has: a seat's payoff, or a metric. It is undefined in a cell that is not loaded. */
export interface Measure {
  title: string;
  of(entry: Entry, cursor: Cursor): Interval | undefined;
}

/** A league's strategies by their mean payoff against those that they met, best first. */
function strongestFirst({ strategies }: Player, utilities: Utility[]): number[] {
  const totals = new Map(strategies.map((name) => [name, { sum: 0, opponents: 0 }]));
  for (const { profile, strategy, estimate } of utilities) {
    const total = totals.get(strategy);
    if (!total || estimate === null || profile[0] === profile[1]) continue;
    total.sum += estimate;
    total.opponents++;
  }
  const means = [...totals.values()].map(({ sum, opponents }) => (opponents > 0 ? sum / opponents : -Number.MAX_VALUE));
  return [...means.keys()].sort((a, b) => means[b] - means[a]);
}

function repeatsDistinct({ players }: Game, profile: string[]): boolean {
  return byPlayer(players, profile).some((own, p) => players[p].distinct && new Set(own).size < own.length);
}

/** A game's utilities and pure equilibria, looked up by cursor. */
export class Table {
  readonly game: Game;
  readonly axes: Axis[];
  readonly measures: Measure[];
  /** Whether it holds every utility of the game. */
  readonly isWhole: boolean;
  /** In a whole league, the strategy at each position of either axis. Other tables keep the game's order. */
  readonly order?: number[];
  private readonly entries = new Map<string, Entry>();

  constructor(game: Game, utilities: Utility[], equilibria: Equilibrium[]) {
    this.game = game;
    this.isWhole = utilities.length === game.indices;
    const order = this.isWhole && hasMatchups(game) ? strongestFirst(game.players[0], utilities) : undefined;
    this.order = order;
    this.axes = axesOf(game.players).map((axis) => (order ? reordered(axis, order) : axis));
    for (const utility of utilities) this.entry(utility.profile).utilities.push(utility);
    for (const equilibrium of equilibria) this.entry(equilibrium.profile as string[]).equilibrium = equilibrium;
    const payoffs = this.axes.flatMap(({ own, title, player, label }, a): Measure[] => {
      const { name } = game.players[player];
      const of: Measure['of'] = (entry, cursor) =>
        entry.utilities.find((utility) => utility.player === name && utility.strategy === label(cursor[a]));
      return own ? [{ title: `Payoff of ${title}`, of }] : [];
    });
    const metrics = game.metrics.map(
      ({ name }): Measure => ({ title: name, of: (entry) => entry.utilities[0]?.metrics?.[name] }),
    );
    this.measures = [...payoffs, ...metrics];
  }

  entry(profile: string[]): Entry {
    const key = JSON.stringify(profile);
    const entry = this.entries.get(key) ?? {
      profile,
      utilities: [],
      isImpossible: repeatsDistinct(this.game, profile),
    };
    this.entries.set(key, entry);
    return entry;
  }

  /** A cursor as the maps draw it, from one in the game's own order, which links use. */
  toDrawn(cursor: Cursor): Cursor {
    return cursor.map((at) => this.order?.indexOf(at) ?? at);
  }

  fromDrawn(cursor: Cursor): Cursor {
    return cursor.map((at) => this.order?.[at] ?? at);
  }

  at(cursor: Cursor): Entry {
    return this.entry(profileAt(this.game.players, this.axes, cursor));
  }
}
