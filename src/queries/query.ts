import type { z } from 'zod';
import type { TeamGame } from '../analysis/teams.ts';
import type { Estimate } from '../game/estimate.ts';
import type { Player } from '../game/game.ts';
import type { Paging } from '../schemas/common.ts';
import type { ChangeBounds } from '../table/design-changes.ts';
import type { SampleTable } from '../table/table.ts';

export interface QueryContext {
  game: Estimate;
  /** The samples behind `game`. A known game has none. */
  table?: SampleTable;
  /** Set where `game` is a team game, whose profiles and indices are not those of `table`. */
  teams?: TeamGame;
  /** The chance that any bound of `game` fails. */
  delta: number;
  /** True when they hold only in the limit of many samples. */
  asymptotic: boolean;
  paging: Paging;
  /** In a log of contests that is held as their pairs: how many entrants a contest had, on average. */
  entrants?: number;
  /** No bound holds. The reply's own are withdrawn afterwards, but nothing may be left out on their account. */
  refuted?: boolean;
}

export interface DesignsContext {
  /** In the order of the game's designs. */
  designs: { name: string; game: Estimate }[];
  /** Bounds how a cell's mean changes between two of them, given by their numbers, more tightly than their own bounds do. */
  changesBetween(first: number, second: number): ChangeBounds | undefined;
  paging: Paging;
}

/** A question about a game. It is served under `/v1/games/{id}/` and `/v1/jobs/{id}/`, and by the library. */
export interface Query<
  Params extends z.ZodRawShape = z.ZodRawShape,
  Body extends z.ZodRawShape = z.ZodRawShape,
  Reply extends object = object,
> {
  summary: string;
  /** Its own fields of the query string. */
  params: Params;
  /** The fields of its JSON body. A query that has them is a POST. */
  body?: Body;
  /** The fields of its reply, for the API's description. */
  reply: z.ZodRawShape;
  run(
    context: QueryContext,
    input: z.output<z.ZodObject<Params>> & z.output<z.ZodObject<Body>>,
  ): Reply | Promise<Reply>;
  /** Answers on a game with designs when the request names none. Without it, the request must name one. */
  acrossDesigns?(
    context: DesignsContext,
    input: z.output<z.ZodObject<Params>> & z.output<z.ZodObject<Body>>,
  ): Reply | Promise<Reply>;
}

export function defineQuery<
  Params extends z.ZodRawShape,
  Reply extends object,
  Body extends z.ZodRawShape = Record<never, never>,
>(query: Query<Params, Body, Reply>): Query<Params, Body, Reply> {
  return query;
}

export const CLAMPED = 'Some utilities may be negative within their bounds, and the power mean counts such a one as 0.';

/** What a reply on a game with numeric strategies must not be taken to promise. */
export function onlyListedNumbers(players: readonly Player[]): string | false {
  const numeric = players.some((player) => player.numeric);
  return numeric && 'The guarantee covers the listed numbers as strategies, and none between or beyond them.';
}

/** The `note` of a reply, from the sentences that apply. */
export function notes(...sentences: (string | false | undefined)[]): { note?: string } {
  const note = [...new Set(sentences)].filter(Boolean).join(' ');
  return note ? { note } : {};
}
