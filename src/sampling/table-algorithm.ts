import type { GameShape } from '../game/game.ts';
import { SEED_SPACE } from '../game/hash.ts';
import { checkTableSize, tableSize } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { hoeffdingSamples } from './bounds/hoeffding.ts';
import { DirectTest } from './direct-test.ts';
import { rehearse } from './forecast.ts';
import { goalOf } from './goals/index.ts';
import { Pursuit } from './goals/pursuit.ts';
import { sharesOf } from './goals/shares.ts';
import { BettingPsp } from './policies/betting-psp.ts';
import { GoalDirected } from './policies/goal-directed.ts';
import { pilotSize } from './policies/pilot.ts';
import { centreEstimates, type Policy, precisions } from './policies/policy.ts';
import { pspSchedule, scheduledPolicy } from './policies/psp.ts';
import type { Algorithm, JobInput, Pause, Sampler } from './sampler.ts';
import { SampleTable } from './table.ts';
import { TableSampler } from './table-sampler.ts';

function countCells(game: GameShape): number {
  const { profiles, indices } = tableSize(game.players);
  return indices + profiles * game.metrics.length;
}

/** The samples per profile that are enough whatever the noise. */
function worstCaseSamples(game: GameShape, settings: JobSettings, epsilon: number): number {
  return hoeffdingSamples(Math.max(...precisions(game, settings, epsilon)), 1, settings.delta / countCells(game));
}

function pilotSizeFor(game: GameShape, { epsilon, delta, maxQueries = Infinity }: JobSettings): number {
  const affordable = Math.max(64, Math.ceil((0.03 * maxQueries) / tableSize(game.players).profiles));
  const wanted =
    epsilon && game.range ? pilotSize((game.range[1] - game.range[0]) / epsilon, countCells(game), delta) : affordable;
  return Number.isFinite(wanted) ? Math.min(wanted, affordable) : 64;
}

/** The sample counts of a job that fixes them in advance. */
function scheduleFor(game: GameShape, settings: JobSettings): number[] | undefined {
  const { algorithm, bound, epsilon, samples, maxQueries, continueFrom } = settings;
  const affordable = Math.floor((maxQueries ?? Infinity) / tableSize(game.players).profiles);
  const single = (count: number): number[] => [continueFrom ? count : Math.max(1, Math.min(count, affordable))];
  if (samples !== undefined) return single(samples);
  if (settings.goal.type !== 'utilities') return undefined;
  if (epsilon === undefined) return algorithm === 'global' && !continueFrom ? single(SEED_SPACE - 1) : undefined;
  if (bound === 'hoeffding' && algorithm === 'global') return single(worstCaseSamples(game, settings, epsilon));
  if (bound === 'betting' || bound === 'normal') return undefined;
  return pspSchedule(precisions(game, settings, epsilon), countCells(game), settings.delta, settings.beta);
}

/** Samples on a fixed schedule, and judges the result by another goal than `utilities`. */
function judgedBy(pursuit: Pursuit, policy: Policy): Policy {
  return {
    look: policy.look,
    plan: async (pause, budget) => ({
      ...(await policy.plan(pause, budget)),
      ...pursuit.verdict(await pursuit.improve()),
    }),
    verdict: () => pursuit.verdict(pursuit.assess()),
  };
}

/** Whether a job bets with a pilot. It depends on the settings alone, never on samples. */
function usesPilot(table: SampleTable, settings: JobSettings): boolean {
  const { goal, bound, epsilon, continueFrom, maxQueries = Infinity } = settings;
  const affordable = continueFrom
    ? epsilon !== undefined
    : maxQueries >= 4 * table.space.profiles * table.header.pilotSize;
  return goal.type === 'utilities' && bound === 'betting' && affordable;
}

function openTable({ game, id, saved, settings }: JobInput): SampleTable {
  return SampleTable.open(game, id, saved, pilotSizeFor(game, settings));
}

function startSampler(job: JobInput, pause: Pause, mayTest: boolean): Sampler {
  const { game, settings } = job;
  const { epsilon, goal } = settings;
  const table = openTable(job);
  const sampler = (policy: Policy): Sampler => new TableSampler(table, policy, settings, pause);
  if (goal.type === 'utilities' && epsilon !== undefined) centreEstimates(table, settings, epsilon);
  const schedule = scheduleFor(game, settings);
  if (schedule) {
    const policy = scheduledPolicy(table, settings, schedule);
    return sampler(goal.type === 'utilities' ? policy : judgedBy(new Pursuit(table, job), policy));
  }
  if (usesPilot(table, settings)) return sampler(new BettingPsp(table, settings));
  const pursuit = new Pursuit(table, job);
  const filler = sampler(new GoalDirected(table, settings, pursuit));
  return mayTest && sharesOf(settings).tests > 0 ? new DirectTest(filler, table, pursuit, job) : filler;
}

/** The fewest and the most samples that one profile could need. */
function sampleLimits(game: GameShape, settings: JobSettings): [fewest: number, most: number] {
  const { bound, delta, epsilon, goal } = settings;
  const schedule = scheduleFor(game, settings);
  if (schedule) return [schedule[0], schedule[schedule.length - 1]];
  if (epsilon === undefined) return [goal.type === 'utilities' ? Infinity : 1, Infinity];
  const radius = epsilon * goalOf(goal.type).enough(goal);
  if (bound === 'normal' || radius === 0) return [1, Infinity];
  // Even samples that never vary must rule out a rare, large loss.
  const precision = Math.max(...precisions(game, settings, epsilon));
  const quiet = Math.log((2 * tableSize(game.players).profiles) / delta) / -Math.log1p(-2 / precision);
  // At worst the bets stand on a sliver of their prior and of δ, and the last step overshoots.
  const loud = 1.5 * worstCaseSamples(game, { ...settings, delta: delta * 1e-4 }, radius) + 64;
  return [goal.type === 'utilities' && quiet >= 1 ? Math.floor(quiet) : 1, loud];
}

/** `psp` and `global`: the algorithms that keep statistics for every index. */
export const tableAlgorithm: Algorithm = {
  check(game, settings) {
    checkTableSize(game);
    const { epsilon, maxQueries, samples, bound, goal } = settings;
    goalOf(goal.type).check?.(game, goal);
    if (epsilon === undefined || maxQueries !== undefined || samples !== undefined || bound === 'normal') return;
    const needed = worstCaseSamples(game, settings, epsilon);
    if (needed < SEED_SPACE) return;
    throw new Problem(
      422,
      `epsilon: ${epsilon} could need ${needed.toPrecision(2)} samples of a profile, and there are 2^31 seeds. ` +
        'Raise epsilon, narrow the range, or set maxQueries to see how far a budget goes.',
    );
  },

  async forecast(job) {
    const { game, settings } = job;
    const { profiles, indices } = tableSize(game.players);
    const past = settings.continueFrom ? openTable(job) : undefined;
    const total = (samples: number): number => {
      const lacking = past?.drawn.data.reduce((sum, n) => sum + Math.max(0, samples - n), 0) ?? profiles * samples;
      return Math.min(Math.ceil(lacking), settings.maxQueries ?? Infinity);
    };
    const [fewest, most] = sampleLimits(game, settings);
    const expectedQueries =
      past &&
      (await rehearse(
        startSampler(job, () => undefined, false),
        past,
        job,
      ));
    const minQueries = goalOf(settings.goal.type).partial ? Math.min(1, total(1)) : total(fewest);
    return { profiles, indices, minQueries, maxQueries: total(most), expectedQueries };
  },

  start: (job, pause) => startSampler(job, pause, true),

  answer: (job) => new Pursuit(openTable(job), job).answer(),
};
