import { z } from 'zod';
import type { goalWordsReply } from '../schemas/job.ts';
import { type Confidence, guaranteeSentence, reachedTolerance } from './guarantee.ts';
import { type GoalSpec, goals, statementOf } from './index.ts';

export const goalListing = z
  .object({ type: z.string(), title: z.string(), hint: z.string().describe('Helps to choose the goal.') })
  .meta({ id: 'GoalListing' });

export function listGoals(): z.output<typeof goalListing>[] {
  return Array.from(goals, ([type, { wording }]) => ({ type, title: wording.title, hint: wording.hint }));
}

interface Standing extends Confidence {
  goal: GoalSpec;
  epsilon?: number;
  achievedEpsilon: number | null;
}

export function describeGoal(job: Standing): z.output<typeof goalWordsReply> {
  const { goal, epsilon, achievedEpsilon } = job;
  const { title, titleOf, promise } = statementOf(goal.type).wording;
  const proved = achievedEpsilon !== null && Number.isFinite(achievedEpsilon);
  return {
    title: titleOf?.(goal) ?? title,
    promise: epsilon === undefined ? undefined : promise(String(epsilon), goal),
    guarantee: proved ? guaranteeSentence(job, promise(reachedTolerance(achievedEpsilon, epsilon), goal)) : undefined,
  };
}
