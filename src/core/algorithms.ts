import { noRegretAlgorithm } from '../learning/algorithm.ts';
import type { Algorithm } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { tableAlgorithm } from '../table/table-algorithm.ts';

export const algorithms: Record<JobSettings['algorithm'], Algorithm> = {
  psp: tableAlgorithm,
  global: tableAlgorithm,
  'no-regret': noRegretAlgorithm,
};
