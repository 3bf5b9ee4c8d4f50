import { GivenMix } from '../certify/given-mix.ts';
import { checkLearning } from '../learning/check.ts';
import { LearnerPlay } from '../learning/learner-play.ts';
import { TablePlay } from '../learning/table-play.ts';
import type { Algorithm } from '../sampler/sampler.ts';
import { divide } from '../stats/ledger.ts';
import { certifiedAnswer, certifiedLimits } from './certified.ts';
import { ProposeAndCertify } from './propose-and-certify.ts';

/** Learns by playing, and builds no table. */
export const noRegretAlgorithm: Algorithm = {
  fields: ['learner', 'tableFrom'],
  hasTable: () => false,
  answersFromTable: false,
  check: checkLearning,
  forecast: certifiedLimits,

  start(job, pause) {
    const { goal, delta } = job.settings;
    if (job.table) return new TablePlay(job, job.table, pause);
    return new ProposeAndCertify(job, { delta: divide('learning', delta).certificates }, (certifier) =>
      goal.type === 'regret' ? new GivenMix(job, goal.mix) : new LearnerPlay(job, certifier),
    );
  },

  answer: certifiedAnswer,
};
