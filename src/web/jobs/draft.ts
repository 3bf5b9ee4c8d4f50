import { opensAsLeague } from '../../game/constant-sum.ts';
import type { Game, GoalType, Job } from '../api/types.ts';
import type { Request } from '../forms/form.tsx';
import { CHANCE, FormReader, POSITIVE, wholeFrom } from '../forms/reader.ts';
import { type GoalDraft, goalDraft, hasThresholds, isOffered, methodsFor, readGoal, unitOf } from './goal-fields.tsx';
import { canBuildOn, isDone, isFirstRun } from './state.ts';

/** The fields that every goal has, apart from the budget. */
export type SettingKey = 'samples' | 'name' | 'epsilon' | 'delta' | 'seed' | 'algorithm' | 'bound';

/** The form of a new job, as typed. */
export type Draft = GoalDraft & Record<SettingKey | 'maxQueries', string>;

/** Bounds with a guarantee need a range for the payoffs and for every metric. */
export function lacksRange({ kind, range, metrics }: Game): boolean {
  return kind === 'simulated' && (!range || metrics.some((metric) => !metric.range));
}

function likeliestGoal(game: Game): GoalType {
  const usual: GoalType[] = ['best-design', 'utilities', 'equilibrium', 'ranking'];
  return (
    (opensAsLeague(game) ? ['ranking' as const, ...usual] : usual).find((type) => isOffered(type, game)) ?? 'utilities'
  );
}

/** The goal that the form opens on. */
export function firstGoal(game: Game, old?: Job): GoalDraft {
  return goalDraft(game, old?.goal ?? { type: likeliestGoal(game) });
}

function tighter({ epsilon, achievedEpsilon }: Job): number | undefined {
  if (epsilon && (!achievedEpsilon || achievedEpsilon > 0.9 * epsilon)) return epsilon / 2;
  return achievedEpsilon ? Number((achievedEpsilon / 2).toPrecision(2)) : undefined;
}

/**
 * A job that is done is continued at half the tolerance that it reached, and any other as it was asked for. Without
 * such a job, or where its tolerance is in another unit, the proposal is a fiftieth of the range.
 */
function proposedEpsilon(game: Game, goal: GoalDraft, old?: Job): number | undefined {
  const { name, range } = unitOf(game, goal);
  if (old && unitOf(game, firstGoal(game, old)).name === name) return isDone(old) ? tighter(old) : old.epsilon;
  return range && Number(((range[1] - range[0]) / 50).toPrecision(1));
}

/** What the form proposes beside `goal`. */
export function firstSettings(game: Game, goal: GoalDraft, old?: Job): Record<SettingKey, string> {
  return {
    samples: old && canBuildOn(old) ? 'keep' : 'afresh',
    name: old?.name ?? '',
    epsilon: String(proposedEpsilon(game, goal, old) ?? ''),
    delta: String(old?.delta ?? 0.05),
    seed: '',
    // The service chooses, unless a setting of the old job needs that job's method.
    algorithm: old?.learner || old?.tableFrom ? old.algorithm : (old?.labels?.algorithm ?? ''),
    bound: old?.bound ?? (lacksRange(game) ? '' : 'betting'),
  };
}

/** The budget that was asked of a job. A first run's own is only its cap. */
export function askedBudget(job: Job): number | undefined {
  return isFirstRun(job) ? Number(job.labels?.maxQueries) || undefined : job.maxQueries;
}

/** The bounds that the job can use. Those of Bennett and Hoeffding need a method that fills a table. */
export function boundsFor(game: Game, { goal, algorithm }: Draft): Job['bound'][] {
  const mayFillTable = algorithm !== 'no-regret' && methodsFor(game, goal).includes('psp');
  return mayFillTable ? ['betting', 'bennett', 'hoeffding', 'normal'] : ['betting', 'normal'];
}

/** The request that starts the job. What the form does not show is taken from the job that is continued. */
export function jobRequest(game: Game, draft: Draft, old?: Job): Request {
  const read = new FormReader();
  const sameGoal = old?.goal.type === draft.goal;
  const noEnd = draft.maxQueries.trim() === '' ? 'Enter a tolerance, or else a budget of queries.' : undefined;
  const methods = methodsFor(game, draft.goal);
  const algorithm = methods.find((method) => method === draft.algorithm) ?? methods[0];
  const accepted = read.text('bound', draft.bound, 'Without a range, a job needs approximate bounds. Accept them.');
  const json = {
    gameId: game.id,
    name: read.text('name', draft.name),
    goal: { ...(sameGoal && old.goal), ...readGoal(read, draft, game) },
    epsilon: hasThresholds(draft) ? undefined : read.number('epsilon', draft.epsilon, POSITIVE, noEnd),
    delta: read.number('delta', draft.delta, CHANCE),
    maxQueries: read.number('maxQueries', draft.maxQueries, wholeFrom(1)),
    algorithm: algorithm || undefined,
    bound: accepted && boundsFor(game, draft).find((bound) => bound === accepted),
    ...(old && draft.samples !== 'afresh'
      ? { continueFrom: old.id, assumeUnchanged: draft.samples === 'vouch' || undefined }
      : { seed: read.number('seed', draft.seed, wholeFrom(0)) }),
    ...(old && { beta: old.beta, keepSamples: old.keepSamples }),
    ...(algorithm === old?.algorithm && { tableFrom: old.tableFrom, learner: sameGoal ? old.learner : undefined }),
  };
  return { call: { path: 'jobs', json }, faults: read.faults };
}
