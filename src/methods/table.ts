import { checkTableSize, tableSize } from '../game/space.ts';
import { goalOf } from '../goals/index.ts';
import { tableShares } from '../goals/shares.ts';
import { GoalTracker } from '../goals/tracker.ts';
import { Problem } from '../problem.ts';
import type { Algorithm, Method, OpenJob } from '../samples/method.ts';
import { bounds } from '../stats/bounds/index.ts';
import { SEED_SPACE } from '../stats/seeds.ts';
import { BettingPsp } from '../table/policies/betting-psp.ts';
import { GoalDirected } from '../table/policies/goal-directed.ts';
import { centreEstimates, type Policy, pairCells } from '../table/policies/policy.ts';
import { ScheduledPsp } from '../table/policies/psp.ts';
import { sampleLimits, scheduleFor, worstCaseSamples } from '../table/sample-counts.ts';
import type { SampleTable } from '../table/table.ts';
import { TableAndCertificates } from './table-and-certificates.ts';
import { TableRounds, useEarlierDraws } from './table-rounds.ts';

/** Samples on a fixed schedule, and judges the result by another goal than `utilities`. */
function judgedBy(tracker: GoalTracker, policy: Policy): Policy {
  return {
    look: (profile, n) => policy.look(profile, n),
    plan: async (pause, budget) => ({
      ...(await policy.plan(pause, budget)),
      ...tracker.verdict(await tracker.improve()),
    }),
    verdict: () => tracker.attainment(),
  };
}

/** A pilot pays only if the budget is at least this many times its cost. */
const PILOTS_IN_BUDGET = 4;

/** Whether a job bets with a pilot. It depends on its settings and those of earlier jobs, never on samples. */
function usesPilot(table: SampleTable, { settings, state }: OpenJob): boolean {
  const { goal, bound, epsilon, continueFrom, maxQueries = Infinity } = settings;
  const addsToBets = table.header.budget !== undefined && state.inherited('betting') !== undefined;
  const affordable = continueFrom
    ? epsilon !== undefined || addsToBets
    : maxQueries >= PILOTS_IN_BUDGET * table.space.profiles * table.header.pilotSize;
  return goal.type === 'utilities' && bounds[bound].bets === true && affordable;
}

function start(job: OpenJob): Method {
  const { game, settings, samples, state } = job;
  const { epsilon, goal } = settings;
  const table = samples.openTable();
  const shares = tableShares(game, settings);
  pairCells(table, settings, shares.pairs);
  useEarlierDraws(job, table, shares.scattered);
  if (goal.type === 'utilities' && epsilon !== undefined) centreEstimates(table, settings, epsilon);
  const roundsBy = (policy: Policy): Method => new TableRounds(job, table, policy);
  const schedule = scheduleFor(game, settings);
  if (schedule) {
    const policy = new ScheduledPsp(table, settings, schedule, shares.cells);
    return roundsBy(goal.type === 'utilities' ? policy : judgedBy(new GoalTracker(table, job), policy));
  }
  if (usesPilot(table, job)) return roundsBy(new BettingPsp(table, settings, shares.cells, state.own('betting', {})));
  const tracker = new GoalTracker(table, job);
  const rounds = roundsBy(new GoalDirected(table, settings, tracker, shares.cells));
  return shares.certificates > 0
    ? new TableAndCertificates(job, { table, tracker, rounds }, shares.certificates)
    : rounds;
}

/** Keeps statistics for every index, and samples each profile until it no longer matters. */
export const pspAlgorithm: Algorithm = {
  fields: [],
  hasTable: () => true,
  answersFromTable: true,

  check(game, settings) {
    checkTableSize(game);
    const { epsilon, maxQueries, samples, bound, goal } = settings;
    goalOf(goal.type).check?.(game, goal);
    if (epsilon === undefined || maxQueries !== undefined || samples !== undefined || bounds[bound].asymptotic) return;
    const needed = worstCaseSamples(game, settings, epsilon);
    if (needed < SEED_SPACE) return;
    throw new Problem(
      'impossible',
      `epsilon: ${epsilon} could need ${needed.toPrecision(2)} samples of a profile, and there are 2^31 seeds. ` +
        'Raise the tolerance, narrow the range, or set a budget of queries to see how far it goes.',
    );
  },

  forecast({ game, settings, samples }) {
    const { profiles, indices } = tableSize(game.players);
    const past = settings.continueFrom ? samples.openTable() : undefined;
    const total = (count: number): number => {
      const lacking = past?.drawn.data.reduce((sum, n) => sum + Math.max(0, count - n), 0) ?? profiles * count;
      return Math.min(Math.ceil(lacking), settings.maxQueries ?? Infinity);
    };
    const [fewest, most] = sampleLimits(game, settings, goalOf(settings.goal.type).enough(settings.goal));
    const least = goalOf(settings.goal.type).partial ? Math.min(1, total(1)) : total(fewest);
    // The scattered samples of earlier jobs may be all that it needs.
    const minQueries = past?.scattered ? 0 : least;
    return { profiles, indices, minQueries, maxQueries: total(most) };
  },

  start,

  answer: (job, paging) => new GoalTracker(job.samples.openTable(), job).answer(paging),
};

/** The same table, with all profiles sampled alike. */
export const globalAlgorithm: Algorithm = { ...pspAlgorithm, fields: ['samples'] };
