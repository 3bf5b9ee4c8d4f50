import { isLeague } from '../../game/constant-sum.ts';
import { MAX_INDICES } from '../../game/space.ts';
import type { Game, GoalType, Job } from '../api/types.ts';
import type { Request } from '../forms/form.tsx';
import { CHANCE, FormReader, POSITIVE, wholeFrom } from '../forms/reader.ts';
import { type GoalKey, goalDraft, measuredMetric, readGoal } from './goal-fields.tsx';

export type JobKey = GoalKey | 'name' | 'epsilon' | 'delta' | 'maxQueries' | 'seed' | 'algorithm' | 'bound';

/** The form of a new job, as typed. */
export type Draft = Record<JobKey, string>;

function isTooLargeForTable({ indices }: Game): boolean {
  return (indices ?? Infinity) > MAX_INDICES;
}

/** Bounds with a guarantee need a range for the payoffs and for every metric. */
export function lacksRange({ range, metrics }: Game): boolean {
  return !range || metrics.some((metric) => !metric.range);
}

/** A wrong range spoils only a job's bounds. Any other refutation spoils its samples. */
export function canContinue({ endedAt, error }: Job): boolean {
  return endedAt !== undefined && (error?.code !== 'refuted' || error.remedy === 'widen-range');
}

/** A job that succeeded is continued at half the tolerance that it reached, and any other at the one it aimed for. */
function proposedEpsilon({ range }: Pick<Game, 'range'>, old?: Job): number | undefined {
  if (old?.epsilon && (old.status !== 'succeeded' || old.refuted)) return old.epsilon;
  const reached = old?.achievedEpsilon || old?.epsilon;
  if (!reached) return range && Number(((range[1] - range[0]) / 50).toPrecision(1));
  const justMet = old.epsilon && reached > 0.9 * old.epsilon;
  return justMet ? (old.epsilon as number) / 2 : Number((reached / 2).toPrecision(2));
}

function likeliestGoal(game: Game): GoalType {
  if (isTooLargeForTable(game)) return 'coarse-correlated';
  if (isLeague(game.players) && game.constantSum !== undefined) return 'ranking';
  return game.designs ? 'best-design' : 'utilities';
}

export function draftOf(game: Game, old?: Job): Draft {
  const goal = goalDraft(game, old?.goal ?? { type: likeliestGoal(game) });
  return {
    ...goal,
    name: old?.name ?? '',
    epsilon: String(proposedEpsilon(measuredMetric(game, goal) ?? game, old) ?? ''),
    delta: String(old?.delta ?? 0.05),
    maxQueries: String(old?.maxQueries ?? ''),
    seed: '',
    // The service chooses, unless a setting of the old job needs that job's method.
    algorithm: old?.learner || old?.tableFrom ? old.algorithm : '',
    bound: old?.bound ?? (lacksRange(game) ? '' : 'betting'),
  };
}

/** The request that starts the job. What the form does not show is taken from the job that is continued. */
export function jobRequest(game: Game, draft: Draft, old?: Job): Request {
  const read = new FormReader();
  const sameGoal = old?.goal.type === draft.goal;
  const noEnd = draft.maxQueries.trim() === '' ? 'Enter a tolerance, or else a budget of queries.' : undefined;
  const json = {
    gameId: game.id,
    name: read.text('name', draft.name),
    goal: { ...(sameGoal && old.goal), ...readGoal(read, draft, game) },
    epsilon: read.number('epsilon', draft.epsilon, POSITIVE, noEnd),
    delta: read.number('delta', draft.delta, CHANCE),
    maxQueries: read.number('maxQueries', draft.maxQueries, wholeFrom(1)),
    seed: read.number('seed', draft.seed, wholeFrom(0)),
    algorithm: read.text('algorithm', draft.algorithm),
    bound: read.text('bound', draft.bound, 'Accept approximate bounds, or edit the game and give it a range.'),
    ...(old && {
      continueFrom: old.id,
      beta: old.beta,
      keepSamples: old.keepSamples,
      tableFrom: old.tableFrom,
      learner: sameGoal && draft.algorithm === old.algorithm ? old.learner : undefined,
    }),
  };
  return { call: { path: 'jobs', json }, faults: read.faults };
}
