import { checkLearning, learnersFit } from '../learning/check.ts';
import { LearnerPlay } from '../learning/learner-play.ts';
import { NashFirst, type NashFirstState } from '../learning/nash-first.ts';
import { kindOf, learnerOf, wantsMix } from '../learning/plan.ts';
import { TablePlay } from '../learning/table-play.ts';
import type { Algorithm, OpenJob } from '../samples/method.ts';
import { CertifiedMethod, givenMix, type Search } from './certified.ts';
import { certifiedAnswer, certifiedPart } from './certified-answer.ts';
import { certifiedLimits } from './certified-limits.ts';

export function learnersOf({ game, settings }: OpenJob): Search {
  return {
    name: [learnerOf(settings, false), kindOf(settings), wantsMix(settings) ? 'mix' : 'lottery'].join(),
    open: (state, start) => new LearnerPlay(game, settings, state, start),
  };
}

/** For the correlated goals: a search for a Nash equilibrium, with learners to fall back on. */
export function withLearners(job: OpenJob, nash: Search): Search {
  const { game, settings } = job;
  const learners = learnersFit(game, settings) ? learnersOf(job) : undefined;
  return {
    name: `${nash.name},${learners?.name}`,
    open(state: { turns?: NashFirstState; nash?: object; learners?: object }, start) {
      state.turns ??= NashFirst.begin();
      state.nash ??= {};
      state.learners ??= {};
      return new NashFirst(game.players, nash.open(state.nash, start), learners?.open(state.learners), state.turns);
    },
  };
}

/** Learns by playing, against the simulator or on a table. */
export const noRegretAlgorithm: Algorithm = {
  fields: ['learner', 'tableFrom'],
  hasTable: () => false,
  answersFromTable: false,
  check: checkLearning,
  forecast: certifiedLimits,

  start(job) {
    const { goal, delta } = job.settings;
    if (job.table) return new TablePlay(job, job.table, job.state.own(certifiedPart(job.settings), {}), givenMix(job));
    const search = goal.type === 'regret' ? undefined : learnersOf(job);
    return new CertifiedMethod(job, { delta, search, fillsTable: false });
  },

  answer: certifiedAnswer,
};
