import { z } from 'zod';
import { bestDesign } from './best-design/index.ts';
import { challenge } from './challenge.ts';
import { coarseCorrelated, correlated } from './correlated.ts';
import { equilibrium } from './equilibrium.ts';
import type { Goal, GoalStatement } from './goal.ts';
import { maximin } from './maximin.ts';
import { pureEquilibriaGoal } from './pure-equilibria.ts';
import { ranking } from './ranking.ts';
import { regret } from './regret.ts';
import { utilities } from './utilities.ts';
import { welfare } from './welfare.ts';

/** Every goal, in the order in which users are offered them. The schemas and types below follow from this list. */
const registered = [
  utilities,
  pureEquilibriaGoal,
  equilibrium,
  regret,
  welfare,
  maximin,
  correlated,
  coarseCorrelated,
  ranking,
  challenge,
  bestDesign,
];

type Registered = (typeof registered)[number];

export type GoalSpec = z.output<Registered['schema']>;

declare module '../schemas/job-settings.ts' {
  interface GoalRegistry {
    spec: GoalSpec;
  }
}

export type GoalType = GoalSpec['type'];

/** The fields that a goal adds to a job's answer. */
export type AnswerOf<Type extends GoalType> = Awaited<
  ReturnType<Extract<Registered, { schema: { shape: { type: z.ZodLiteral<Type> } } }>['answer']>
>;

export const goals = new Map(registered.map((goal) => [goal.schema.shape.type.value, goal as GoalStatement]));

export function statementOf(type: GoalType): GoalStatement {
  return goals.get(type) as GoalStatement;
}

/** For the algorithms of one table, which `methods/choose.ts` never gives a goal about several designs. */
export function goalOf(type: GoalType): Goal {
  return goals.get(type) as Goal;
}

export const goalSpec = z
  .discriminatedUnion('type', registered.map(({ schema }) => schema) as [Registered['schema']], {
    error: `must be an object such as {"type": "equilibrium"}, whose type is one of ${[...goals.keys()].join(', ')}`,
  })
  .meta({ id: 'Goal', description: 'What must be known when the job ends.' });
