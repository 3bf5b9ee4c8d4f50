import type { Outcome } from '../analysis/expected.ts';
import type { Interval } from '../game/estimate.ts';
import { readJsonBlock } from '../sampler/blocks.ts';
import type { JobInput } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { Play } from './candidate.ts';

export const FINDING = 'finding';

/** A job's best candidate so far, with its bounds. Once it has been saved, NaN and ±Infinity are null. */
export interface Finding extends Play, Partial<Outcome> {
  jobId: string;
  regret: Interval;
}

/** A continued job starts with the earlier job's finding, whose bounds are not its own. */
export function readFinding({ id, saved }: Pick<JobInput, 'id' | 'saved'>): Finding | undefined {
  const finding = readJsonBlock<Finding>(saved, FINDING);
  return finding?.jobId === id ? finding : undefined;
}

/** The least ε for which the goal's promise holds: Infinity while there is none. */
export function achievedBy(finding: Pick<Finding, 'regret'> | undefined, { goal }: JobSettings): number {
  return (finding?.regret.upper ?? Infinity) - (goal.type === 'regret' ? (finding?.regret.lower ?? 0) : 0);
}
