import type { Call } from '../api/call.ts';
import type { Game, Interval, Job, Page, Utility } from '../api/types.ts';
import { type Reply, useReply } from '../api/use-reply.ts';
import { fitsTable } from '../text/games.ts';

/** What the views of a page ask about: a job, or a game that has a table of its own. */
export interface Source {
  game: Game;
  job?: Job;
  /** `['jobs', ID]` or `['games', ID]`: the start of the page's links, and of its requests. */
  base: string[];
  /** In a game with designs, the one that a view is about. Views of them all have none. */
  design?: string;
  /** The size of a large payoff, against which rounding error is judged. */
  scale: number;
}

/** A known game declares no range, so its scale is taken from this many payoffs. */
const PAYOFFS_FOR_SCALE = 200;

/** A computed number this small beside the payoffs is rounding error. */
const ROUNDING = 1e-14;

export function useSource(game: Game, job?: Job): Reply<Source> {
  const base = job ? ['jobs', job.id] : ['games', game.id];
  const known = game.kind === 'known';
  const call = {
    path: `games/${game.id}/utilities`,
    query: { design: game.designs?.[0].name, limit: PAYOFFS_FOR_SCALE },
  };
  const { data, error } = useReply<Page<Utility>>(known ? call : undefined);
  const payoffs = known ? data?.items.map(({ estimate }) => estimate ?? 0) : (game.range ?? []);
  return { data: payoffs && { game, job, base, scale: Math.max(0, ...payoffs.map(Math.abs)) }, error };
}

export function designNames({ designs = [] }: Game): string[] {
  return designs.map(({ name }) => name);
}

export function callOf({ base, design }: Source, route: string, query?: Call['query']): Call {
  return { path: [...base, route].join('/'), query: { design, ...query } };
}

/** False where the samples are kept in no table, so that only a job's own answer can be shown. */
export function hasTable({ game, job }: Source): boolean {
  return job?.hasTable !== false && fitsTable(game);
}

/** True unless the page is about a job with a narrower question than every payoff. */
export function asksForTable({ job }: Source): boolean {
  return !job || job.goal.type === 'utilities';
}

/** True if the payoffs are estimates, and false if they are known. */
export function isSampled({ game }: Source): boolean {
  return game.kind !== 'known';
}

/** True if the bounds rest on a normal approximation. Nothing is then called certain. */
export function isApproximate({ game, job }: Source): boolean {
  return job?.asymptotic ?? game.observed?.bound === 'normal';
}

/** True if a payoff or a gain is known about as closely as the job's own answer. */
export function isWithinTolerance({ job }: Source, { lower, upper }: Interval): boolean {
  const tolerance = job?.goal.type === 'best-design' ? undefined : (job?.epsilon ?? job?.achievedEpsilon);
  return lower !== null && upper !== null && upper - lower <= 2 * (tolerance ?? 0);
}

/** A computed payoff or gain, with 0 in place of mere rounding error. */
export function tidy({ scale }: Source, { estimate, lower, upper, likely }: Interval): Interval {
  const snap = (value: number | null): number | null =>
    value !== null && Math.abs(value) < ROUNDING * scale ? 0 : value;
  return { estimate: snap(estimate), lower: snap(lower), upper: snap(upper), likely };
}
