import type { Step } from './step.ts';

/** A job says whether it has a table, which used to follow from its algorithm. */
export const hasTable: Step = {
  job({ job }) {
    job.tally.hasTable = job.settings.algorithm !== 'no-regret';
  },
};
