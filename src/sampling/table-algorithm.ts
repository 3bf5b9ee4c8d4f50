import type { GameShape } from '../game/game.ts';
import { SEED_SPACE } from '../game/hash.ts';
import { checkTableSize, tableSize } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { hoeffdingSamples } from './bounds/hoeffding.ts';
import { bounds } from './bounds/index.ts';
import { BettingPsp } from './policies/betting-psp.ts';
import { goalDirected } from './policies/goal-directed.ts';
import { pilotSize } from './policies/pilot.ts';
import { type Policy, precisions, tolerances } from './policies/policy.ts';
import { pspSchedule, scheduledPolicy } from './policies/psp.ts';
import type { Algorithm, JobInput } from './sampler.ts';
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

function choosePolicy(table: SampleTable, { game, settings }: JobInput): Policy {
  const { algorithm, bound, epsilon, goal, maxQueries = Infinity } = settings;
  const pruning = algorithm === 'psp';
  const schedule = scheduleFor(game, settings);
  if (schedule) {
    table.header.tolerance = epsilon;
    const tolerance = tolerances(table, settings, schedule.length > 1 ? (epsilon as number) : 0);
    return scheduledPolicy(table, bounds[bound], schedule, settings.delta, tolerance, pruning);
  }
  const affordsPilot = settings.continueFrom
    ? epsilon !== undefined
    : maxQueries >= 4 * table.space.profiles * table.header.pilotSize;
  if (goal.type === 'utilities' && bound === 'betting' && affordsPilot) return new BettingPsp(table, settings, pruning);
  return goalDirected(table, settings);
}

/** `psp` and `global`: the algorithms that keep statistics for every index. */
export const tableAlgorithm: Algorithm = {
  check(game, settings) {
    checkTableSize(game);
    const { epsilon, maxQueries, samples, bound } = settings;
    if (epsilon === undefined || maxQueries !== undefined || samples !== undefined || bound === 'normal') return;
    const needed = worstCaseSamples(game, settings, epsilon);
    if (needed < SEED_SPACE) return;
    throw new Problem(
      422,
      `epsilon: ${epsilon} could need ${needed.toPrecision(2)} samples of a profile, and there are 2^31 seeds. ` +
        'Raise epsilon, narrow the range, or set maxQueries to see how far a budget goes.',
    );
  },

  forecast({ game, settings }) {
    const { profiles, indices } = tableSize(game.players);
    return { profiles, indices, minQueries: profiles, maxQueries: settings.maxQueries ?? 0 };
  },

  start(job, pause) {
    const table = SampleTable.open(job.game, job.id, job.saved, pilotSizeFor(job.game, job.settings));
    return new TableSampler(table, choosePolicy(table, job), job.settings, pause);
  },

  answer: () => ({}),
};
