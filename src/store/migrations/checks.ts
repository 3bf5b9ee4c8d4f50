import { jsonBlock } from '../../contracts/blocks.ts';
import type { Step } from './step.ts';

/** A job counts the queries of its checks and those drawn ahead, and is `repeatable` only if that was seen. */
export const checks: Step = {
  job({ job, game, blocks }) {
    const { seedless, ...tally } = job.tally;
    const usesNoCode = !game.simulator || game.simulator.type === 'builtin' || job.settings.tableFrom !== undefined;
    job.tally = { ...tally, checkQueries: 0, aheadQueries: 0, repeatable: usesNoCode };
    if (seedless) blocks.set('checks', jsonBlock({ seeds: 'ignored', used: 0, references: [] }));
  },
};
