import { checkCertifiable } from '../learning/check.ts';
import { boundTable, keepsTable } from '../samples/later-queries.ts';
import type { Algorithm, OpenJob } from '../samples/method.ts';
import { divide } from '../stats/ledger.ts';
import { CertifiedMethod, type Search } from './certified.ts';
import { certifiedAnswer } from './certified-answer.ts';
import { certifiedLimits } from './certified-limits.ts';
import { learnersOf } from './no-regret.ts';

function searchOf(job: OpenJob): Search {
  return learnersOf(job);
}

/** Looks for an equilibrium without filling a table, and certifies it on fresh seeds. */
export const searchAlgorithm: Algorithm = {
  fields: [],
  hasTable: keepsTable,
  answersFromTable: false,
  check: checkCertifiable,
  forecast: certifiedLimits,

  start(job) {
    const { certificates, table } = divide('search', job.settings.delta);
    boundTable(job, table);
    const search = job.settings.goal.type === 'regret' ? undefined : searchOf(job);
    return new CertifiedMethod(job, { delta: certificates, search, fillsTable: true });
  },

  answer: certifiedAnswer,
};
