import type { z } from 'zod';
import type { Interval as Bounded } from '../../game/estimate.ts';
import type { goalListing } from '../../goals/describe.ts';
import type { AnswerOf, GoalType } from '../../goals/index.ts';
import type { queries } from '../../queries/index.ts';
import type { interval } from '../../schemas/common.ts';
import type { forecastReply } from '../../schemas/job.ts';

export type { Player } from '../../game/game.ts';
export type { Page } from '../../schemas/common.ts';
export type { GameReply as Game } from '../../schemas/game.ts';
export type { JobReply as Job, Round } from '../../schemas/job.ts';
export type { GoalType };

export type Interval = z.output<typeof interval> & { likely?: [number | null, number | null] };
export type Answer<Type extends GoalType = GoalType> = Sent<AnswerOf<Type>> & { note?: string };
export type GoalListing = z.output<typeof goalListing>;
export type Forecast = z.output<typeof forecastReply>;

/** A value as it arrives in JSON, where an interval may hold nulls. */
export type Sent<T> = T extends Bounded
  ? Omit<T, keyof Interval> & Interval
  : T extends object
    ? { [Key in keyof T]: Sent<T[Key]> }
    : T;

export type QueryReply<Name extends keyof typeof queries> = Sent<Awaited<ReturnType<(typeof queries)[Name]['run']>>> & {
  note?: string;
};

export type Utility = QueryReply<'utilities'>['items'][number];
