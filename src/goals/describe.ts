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
  untested?: number;
}

/** What a promise leaves out in a game with intervals or boxes. */
function coverageClause(untested?: number): string {
  if (untested === undefined) return '';
  const share = untested.toLocaleString('en-US', {
    style: 'percent',
    maximumSignificantDigits: 2,
    roundingMode: 'ceil',
  });
  return ` (this covers the points that were tested, and all but ${share} of each interval or box)`;
}

export function describeGoal(job: Standing): z.output<typeof goalWordsReply> {
  const { goal, epsilon, achievedEpsilon } = job;
  const { wording } = statementOf(goal.type);
  const { title, titleOf } = wording;
  const promise = (tolerance: string): string => wording.promise(tolerance, goal) + coverageClause(job.untested);
  const proved = achievedEpsilon !== null && Number.isFinite(achievedEpsilon);
  return {
    title: titleOf?.(goal) ?? title,
    promise: epsilon === undefined ? undefined : promise(String(epsilon)),
    guarantee: proved ? guaranteeSentence(job, promise(reachedTolerance(achievedEpsilon, epsilon))) : undefined,
  };
}
