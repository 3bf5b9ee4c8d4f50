import { hasBox } from '../game/box.ts';
import { checkCertifiable } from '../learning/check.ts';
import { boundTable, keepsTable } from '../samples/later-queries.ts';
import type { Algorithm, OpenJob } from '../samples/method.ts';
import { rolesOf } from '../search/roles.ts';
import { TangentSearch } from '../search/search.ts';
import { divide } from '../stats/ledger.ts';
import { boxSearchOf } from './boxes.ts';
import { CertifiedMethod, type Search } from './certified.ts';
import { certifiedAnswer } from './certified-answer.ts';
import { certifiedLimits } from './certified-limits.ts';
import { withLearners } from './no-regret.ts';

export function searchOf(job: OpenJob): Search | undefined {
  if (job.game.players.some(hasBox)) return boxSearchOf(job);
  if (job.settings.goal.type === 'regret') return undefined;
  const roles = rolesOf(job.game.players);
  const nash: Search = {
    name: 'tangent',
    open: (state, start) =>
      new TangentSearch(roles, Object.assign(state, { ...TangentSearch.begin(roles, start), ...state })),
  };
  return job.settings.goal.type.endsWith('correlated') ? withLearners(job, nash) : nash;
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
    return new CertifiedMethod(job, { delta: certificates, search: searchOf(job), fillsTable: true });
  },

  answer: certifiedAnswer,
};
