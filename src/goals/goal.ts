import { z } from 'zod';
import type { Solution } from '../contracts/solving.ts';
import type { Distribution } from '../game/distribution.ts';
import type { Estimate } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import type { ProfileSpace } from '../game/space.ts';
import type { Paging } from '../schemas/common.ts';
import type { LikelyTable } from '../table/likely-table.ts';
import type { SampleTable } from '../table/table.ts';
import type { SampleNeeds } from './sample-needs.ts';

const metrics = z
  .record(z.string(), z.number().positive())
  .optional()
  .describe('Metrics that must also be known at the answer, each to its own tolerance.');

type GoalSchema<Type extends string, Fields extends z.ZodRawShape> = z.ZodObject<
  { type: z.ZodLiteral<Type>; metrics: typeof metrics } & Fields,
  z.core.$strict
>;

/** The schema of a job's `goal`: its type, its own fields, and the `metrics` that every goal takes. */
export function goalSchema<Type extends string, Fields extends z.ZodRawShape>(
  type: Type,
  fields: Fields,
): GoalSchema<Type, Fields> {
  return z.strictObject({ type: z.literal(type), metrics, ...fields }) as GoalSchema<Type, Fields>;
}

/** How the command, the dashboard and a job's reply speak of a goal. */
export interface Wording<Spec> {
  /** Names the goal in a list of goals. */
  title: string;
  /** Names one job's goal, where its fields matter. */
  titleOf?(spec: Spec): string;
  /** Helps to choose the goal. */
  hint: string;
  /** What holds once the job has reached the tolerance `epsilon`. It ends a sentence. */
  promise(epsilon: string, spec: Spec): string;
}

export type { Solution };

/** How near a goal is, on the intervals as they stand. */
export interface Assessment {
  /** The least ε for which the promise holds. */
  epsilon: number;
  /** What that ε would be if the estimates were the truth. It says when to solve again. */
  drift?: number;
  /** Asks for the samples that would bring `epsilon` down to `aim`. Any choice is sound, so this is a heuristic. */
  request(needs: SampleNeeds, aim: number): void;
  /** Says why no affordable number of samples would bring `epsilon` down to `aim`, once that is clear. */
  obstacle?(aim: number): string | undefined;
  /** The play at the answer, where the goal's `metrics` are wanted. */
  outcomes(): Iterable<Distribution>;
}

export interface GoalInput<Spec> {
  game: Estimate;
  /**
   * For a goal that `seeksExtreme`: tighter bounds, of which one side holds at any one profile that the samples had no
   * part in choosing, such as the truly best. They need no union over profiles.
   */
  oneSided: Estimate;
  table: SampleTable;
  spec: Spec;
  settings: { epsilon?: number; delta: number };
  /** Empty unless the goal has `solve`. */
  solution: Solution;
}

/** A value of the job's `goal.type`: what may be asked, how it is worded, and what is answered. */
export interface GoalStatement<Schema extends z.ZodObject = z.ZodObject> {
  /** Made by `goalSchema`. */
  schema: Schema;
  /** The fields of its answer, for the API's description. */
  reply: z.ZodRawShape;
  wording: Wording<z.output<Schema>>;
  /** The route of `queries/` that gives the same answer on a game that cannot be sampled, with its parameters. */
  route(spec: z.output<Schema>): { name: string; input?: Record<string, unknown> };
  /** Set if its answer is play near an equilibrium: the concept whose range of each metric is shown beside it. */
  nearEquilibrium?: 'pure' | 'correlated';
  /** Throws a Problem if the goal has no meaning in this game. */
  check?(game: GameShape, spec: z.output<Schema>): void;
}

/** A goal that one table can meet, with what to sample for it. The loop that samples is in `tracker.ts`. */
export interface Goal<Schema extends z.ZodObject = z.ZodObject, Answer extends object = object>
  extends GoalStatement<Schema> {
  /** The radius, as a share of ε, that meets the goal once every index has it; 0 if no radius is sure to. */
  enough(spec: z.output<Schema>): number;
  /** True if it reads only some profiles, so that the others need no first samples. */
  partial?: boolean;
  /** True if paired bounds are of no use to it, so that they get little of δ. */
  readsOnlyCells?: boolean;
  /** True if it looks for the one profile that is highest or lowest, and reads `oneSided`. */
  seeksExtreme?: boolean;
  /** Proposes an answer that is exact for `payoffs`, or none if time runs out. It may run in another thread. */
  solve?(space: ProfileSpace, payoffs: Float64Array, secondsLeft: () => number): Promise<Solution | undefined>;
  /** The solution that plays just this profile, if there is one. */
  fromProfile?(space: ProfileSpace, profile: number): Solution | undefined;
  assess(input: GoalInput<z.output<Schema>>): Assessment;
  /** The goal's own fields in a job's answer. Only an answer that is a list reads `paging`. */
  answer(input: GoalInput<z.output<Schema>> & { likely: LikelyTable }, paging: Paging & { refuted?: boolean }): Answer;
}
