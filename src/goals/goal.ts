import type { Distribution } from '../game/distribution.ts';
import type { Estimate } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import type { ProfileSpace } from '../game/space.ts';
import type { GoalSpec } from '../schemas/goal.ts';
import type { SampleTable } from '../table/table.ts';
import type { SampleNeeds } from './sample-needs.ts';

export type SpecOf<Type extends GoalSpec['type']> = Extract<GoalSpec, { type: Type }>;

/** A solver's proposal, such as a mix. It is saved as JSON. */
export type Candidate = number[][];

/** How near a goal is, on the intervals as they stand. */
export interface Assessment {
  /** The least ε for which the promise holds. */
  epsilon: number;
  /** What that ε would be if the estimates were the truth. It says when to solve again. */
  drift?: number;
  /** Asks for the samples that would bring `epsilon` down to `aim`. Any choice is sound, so this is a heuristic. */
  request(needs: SampleNeeds, aim: number): void;
  /** The play at the answer, where the goal's `metrics` are wanted. */
  outcomes(): Iterable<Distribution>;
}

export interface GoalInput<Spec> {
  game: Estimate;
  /**
   * For a goal that `seeksExtreme`: tighter bounds, of which one side holds at any one profile that the samples had no
   * part in choosing, such as the truly best. They need no union over profiles.
   */
  alone: Estimate;
  table: SampleTable;
  spec: Spec;
  /** Empty unless the goal has `solve`. */
  candidate: Candidate;
}

/** A value of the job's `goal.type`. The sampling loop is in `../policies/goal-directed.ts`. */
export interface Goal<Spec = GoalSpec> {
  /** Throws a Problem if the goal has no meaning in this game. */
  check?(game: GameShape, spec: Spec): void;
  /** The radius, as a share of ε, that meets the goal once every index has it; 0 if no radius is sure to. */
  enough(spec: Spec): number;
  /** True if it reads only some profiles, so that the others need no first samples. */
  partial?: boolean;
  seeksExtreme?: boolean;
  /** Proposes an answer that is exact for `payoffs`. It may run in another thread. */
  solve?(space: ProfileSpace, payoffs: Float64Array): Promise<Candidate>;
  /** The candidate that plays just this profile, if there is one. */
  fromProfile?(space: ProfileSpace, profile: number): Candidate | undefined;
  assess(question: GoalInput<Spec>): Assessment;
  /** The fields of `GET /v1/jobs/{id}/answer`. */
  answer(question: GoalInput<Spec>): object;
}
