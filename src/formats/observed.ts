import type { NewGame } from '../core/new-game.ts';
import type { Range } from '../game/game.ts';
import { ProfileSpace } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import { bounds } from '../stats/bounds/index.ts';
import { FIELDS, MAX, MIN, type Summary } from '../stats/summary.ts';
import { SampleTable } from '../table/table.ts';
import type { Tally } from './tally.ts';

export type Observed = NonNullable<Game['observed']>;

/** What an observed game keeps for the files that come later. */
export interface ObservedMemory {
  /** Per player, the CSV columns of its seats. */
  seatColumns?: string[][];
  /** The profiles in which a file gave some payoffs fewer samples than others. */
  uneven?: number[];
}

/** Stakes cover intervals down to this share of the range, which takes millions of samples of one profile. */
const NARROWEST = 1 / 400;

/**
 * Bounds for the cells with this range. The stakes depend on nothing in the data, not even on its amount, so δ covers
 * every count at once: a log that was stopped on its results, and any rows that are added later.
 */
function boundsFor(range: Range | undefined, { bound }: Observed, delta: number): (summary: Summary) => Range {
  const known = range ?? [-Infinity, Infinity];
  if (bound === 'normal') return (summary) => bounds.normal.fixed(summary, known, delta, summary.n);
  if (!range) return () => known;
  const watcher = bounds.betting.watch(range, delta, (range[1] - range[0]) * NARROWEST);
  return (summary) => watcher.look(summary, range);
}

export function openTable({ game, blocks }: NewGame): { table: SampleTable; memory: ObservedMemory } {
  const table = SampleTable.open(game, game.id, blocks);
  return { table, memory: table.header.memory };
}

/**
 * Adds a tally to an observed game's table, and returns the game with the blocks that changed. Bounds are made anew
 * from all of a cell's samples, so they do not depend on how the rows were split among files.
 */
export function observe(game: Game, table: SampleTable, tally: Tally): NewGame {
  const { space } = table;
  const observed = game.observed as Observed;
  const memory: ObservedMemory = table.header.memory;
  const closed = new Set(memory.uneven);
  // Profiles without rows take their share of δ too, since rows may come.
  const intervals = [game, ...game.metrics].map(({ range }) =>
    boundsFor(range, observed, observed.delta / space.cells),
  );
  for (const { profile, count, at, uneven } of tally.entries(space)) {
    const before = table.drawn.data[profile];
    if (closed.has(profile) || (uneven.length > 0 && before > 0)) {
      throw new Problem(
        'conflict',
        `Profile ${JSON.stringify(space.names(profile))} has payoffs with missing samples in one file, so no other file can add to it. Leave it out of one of the two.`,
      );
    }
    if (uneven.length > 0) closed.add(profile);
    table.add(profile, before, count, tally.data, at);
    for (let column = 0, columns = space.columns(profile); column < columns; column++) {
      if (uneven.includes(column)) continue;
      const cell = space.cell(profile, column);
      table.setInterval(cell, intervals[space.metricOf(cell) + 1](table.summary(cell, before + count)));
    }
  }
  memory.uneven = [...closed];
  const observations = observed.observations + tally.observations;
  return { game: { ...game, observed: { ...observed, observations } }, blocks: table.save() };
}

/** The utility per index of a tally whose values are the true payoffs. */
export function exactPayoffs(tally: Tally): Float64Array {
  const space = new ProfileSpace(tally.game.players);
  const payoffs = new Float64Array(space.indices).fill(NaN);
  const refuse = (profile: number, cause: string): Problem =>
    new Problem(
      'invalid',
      `A known game has one value for each payoff, but profile ${JSON.stringify(space.names(profile))} ${cause}. To import samples, give range=LO,HI and leave out exact.`,
    );
  for (const { profile, at } of tally.entries(space)) {
    for (let column = 0, columns = space.columns(profile); column < columns; column++) {
      const from = at + column * FIELDS;
      if (tally.data[from + MIN] < tally.data[from + MAX]) throw refuse(profile, 'has several');
      payoffs[space.cell(profile, column)] = tally.data[from + MIN];
    }
  }
  const missing = payoffs.findIndex(Number.isNaN);
  if (missing >= 0) throw refuse(space.profileOf(missing), 'lacks one');
  return payoffs;
}
