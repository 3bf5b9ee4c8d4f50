import { findDesign } from '../game/designs.ts';
import type { Estimate } from '../game/estimate.ts';
import { listNames, Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import type { SampleTable } from '../table/table.ts';

/** What a query reads: a game's own table, or a job's. */
export interface Source {
  game: Game;
  job?: Job;
  estimate: Estimate;
  /** The statistics behind the estimate. A known game has none. */
  table?: SampleTable;
  /** In one of several designs: its share of the job's or the log's δ. */
  delta?: number;
}

/** The same for a game with designs: a source for each, in the game's order. */
export interface DesignSources {
  game: Game;
  job?: Job;
  designs: Source[];
}

/** The one table that a request is about. `design` is required in a game with several, and refused in one with none. */
export function inOneDesign(sources: Source | DesignSources, design?: string): Source {
  const number = design === undefined ? 0 : findDesign(sources.game, design, 'design');
  if (!('designs' in sources)) return sources;
  if (design !== undefined || sources.designs.length === 1) return { ...sources.designs[number], job: sources.job };
  const names = listNames(sources.game.designs?.map(({ name }) => name) ?? []);
  throw new Problem('invalid', `design: is required, since this game has designs. Use one of ${names}.`);
}

/** Whether sources that were loaded earlier serve a query, which may read only played profiles or need them all. */
export function serves(sources: Source | DesignSources, playedOnly: boolean): boolean {
  return playedOnly || 'designs' in sources || !sources.estimate.space.players[0].listed;
}
