import { checkTableSize, tableSize } from '../game/space.ts';
import { goalOf } from '../goals/index.ts';
import { tableShares } from '../goals/shares.ts';
import { GoalTracker } from '../goals/tracker.ts';
import { Problem } from '../problem.ts';
import type { Algorithm, JobInput, Pause, Sampler } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { SEED_SPACE } from '../stats/seeds.ts';
import { rehearse } from '../table/forecast.ts';
import { openJobTable } from '../table/job-table.ts';
import { afterScattered } from '../table/policies/after-scattered.ts';
import { BettingPsp } from '../table/policies/betting-psp.ts';
import { GoalDirected } from '../table/policies/goal-directed.ts';
import { centreEstimates, type Policy, pairCells } from '../table/policies/policy.ts';
import { ScheduledPsp } from '../table/policies/psp.ts';
import { sampleLimits, scheduleFor, worstCaseSamples } from '../table/sample-counts.ts';
import { SampleTable } from '../table/table.ts';
import { TableSampler } from '../table/table-sampler.ts';
import { TableWithCertificates } from './table-with-certificates.ts';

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

/** Whether a job bets with a pilot. It depends on the settings alone, never on samples. */
function usesPilot(table: SampleTable, settings: JobSettings): boolean {
  const { goal, bound, epsilon, continueFrom, maxQueries = Infinity } = settings;
  const affordable = continueFrom
    ? epsilon !== undefined
    : maxQueries >= PILOTS_IN_BUDGET * table.space.profiles * table.header.pilotSize;
  return goal.type === 'utilities' && bounds[bound].bets === true && affordable;
}

function startSampler(job: JobInput, pause: Pause, mayTest: boolean): Sampler {
  const { game, settings } = job;
  const { epsilon, goal } = settings;
  const table = openJobTable(job);
  const shares = tableShares(game, settings);
  pairCells(table, settings, shares.pairs);
  const sampler = (policy: Policy): Sampler =>
    new TableSampler(table, afterScattered(policy, table, settings, shares.scattered), settings, pause);
  if (goal.type === 'utilities' && epsilon !== undefined) centreEstimates(table, settings, epsilon);
  const schedule = scheduleFor(game, settings);
  if (schedule) {
    const policy = new ScheduledPsp(table, settings, schedule, shares.cells);
    return sampler(goal.type === 'utilities' ? policy : judgedBy(new GoalTracker(table, job), policy));
  }
  if (usesPilot(table, settings)) return sampler(new BettingPsp(table, settings, shares.cells));
  const tracker = new GoalTracker(table, job);
  const filler = sampler(new GoalDirected(table, settings, tracker, shares.cells));
  return mayTest && shares.certificates > 0
    ? new TableWithCertificates(filler, table, tracker, job, shares.certificates)
    : filler;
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

  async forecast(job) {
    const { game, settings } = job;
    const { profiles, indices } = tableSize(game.players);
    const past = settings.continueFrom ? openJobTable(job) : undefined;
    const total = (samples: number): number => {
      const lacking = past?.drawn.data.reduce((sum, n) => sum + Math.max(0, samples - n), 0) ?? profiles * samples;
      return Math.min(Math.ceil(lacking), settings.maxQueries ?? Infinity);
    };
    const [fewest, most] = sampleLimits(game, settings, goalOf(settings.goal.type).enough(settings.goal));
    const expectedQueries =
      past &&
      (await rehearse(
        startSampler(job, () => undefined, false),
        past,
        job,
      ));
    const least = goalOf(settings.goal.type).partial ? Math.min(1, total(1)) : total(fewest);
    // The scattered samples of earlier jobs may be all that it needs.
    const minQueries = past?.scattered ? 0 : least;
    return { profiles, indices, minQueries, maxQueries: total(most), expectedQueries };
  },

  start: (job, pause) => startSampler(job, pause, true),

  answer: (job, paging) =>
    new GoalTracker(job.opened instanceof SampleTable ? job.opened : openJobTable(job), job).answer(paging),
};

/** The same table, with all profiles sampled alike. */
export const globalAlgorithm: Algorithm = { ...pspAlgorithm, fields: ['samples'] };
