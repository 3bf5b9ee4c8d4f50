import { noRegretAlgorithm } from '../learning/algorithm.ts';
import type { Algorithm } from '../sampling/sampler.ts';
import { tableAlgorithm } from '../sampling/table-algorithm.ts';
import type { JobSettings } from '../schemas/job-settings.ts';

export const algorithms: Record<JobSettings['algorithm'], Algorithm> = {
  psp: tableAlgorithm,
  global: tableAlgorithm,
  'no-regret': noRegretAlgorithm,
};
