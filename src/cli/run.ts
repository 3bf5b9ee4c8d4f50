import { SUSPEND } from '../core/runner.ts';
import { isLeague } from '../game/constant-sum.ts';
import { type EstimateOptions, estimateOf, planWork, runWork, type Work } from '../library/estimate.ts';
import { queriesOn } from '../library/queries.ts';
import { playsOnTables } from '../methods/choose.ts';
import { Problem } from '../problem.ts';
import { hasEnded, type Job } from '../schemas/job.ts';
import { sourceOf } from '../store/source.ts';
import { EXIT, interruptibly } from './exit.ts';
import { showProgress } from './progress.ts';
import { type GoalFlags, goalFromFlags, questionFor, questionOf } from './question.ts';
import { type ReportFlags, report } from './report.ts';
import { SavedRun } from './saved-run.ts';
import { type FileSubject, type GameFlags, loadSubject } from './subject.ts';
import { count } from './text.ts';
import { version } from './version.ts';

const SETTINGS = [
  'epsilon',
  'delta',
  'maxQueries',
  'seed',
  'algorithm',
  'bound',
  'beta',
  'samples',
  'learner',
] as const;

interface RunFlags
  extends GameFlags,
    GoalFlags,
    ReportFlags,
    Partial<Record<'epsilon' | 'maxQueries' | 'seed' | 'beta' | 'samples' | 'learner', unknown>> {
  fresh?: boolean;
  resume?: boolean;
  state?: string;
}

function queriesOf({ tally }: Job): string {
  return count(tally.queries, 'query', 'queries');
}

/** All that decides a job's result, apart from the code of its simulator. A random seed is part of what is saved. */
function identityOf({ game, blocks, place }: FileSubject, { settings }: Job, seed: unknown): unknown {
  const { players, range, metrics, constantSum, simulator } = game;
  const reached = simulator?.type === 'http' ? { ...simulator, concurrency: undefined } : simulator;
  const table = [...blocks.values()].map((block) => Buffer.from(block).toString('base64'));
  return [version, players, range, metrics, constantSum, reached, place, table, { ...settings, seed }];
}

/** The job that an earlier run of this command left, or else the new one. */
function takeUp(planned: Work, options: EstimateOptions, saved: SavedRun, { fresh, resume = false }: RunFlags): Work {
  const { subject } = planned;
  const state = fresh ? undefined : saved.load(resume);
  if (state) {
    console.error(`Resuming after ${queriesOf(state.job)}. If the simulator has changed, stop and add --fresh.`);
    state.job.gameId = subject.game.id;
    const earlier = { ...planned, state };
    if (state.job.status !== 'failed') return earlier;
    const maxQueries = options.maxQueries && options.maxQueries - state.job.tally.queries;
    return planWork(subject, { ...options, maxQueries, continueFrom: estimateOf(earlier) });
  }
  if (resume)
    throw new Problem('not-found', '--resume: no run of this game, simulator and settings is saved. Leave it out.');
  if (!fresh && saved.latest())
    console.error(
      'Starting afresh: the saved run is still going, or its simulator failed or has changed. See --resume.',
    );
  return planned;
}

/** Runs the job until it ends or is interrupted, and says whether its samples are saved. */
async function advance(work: Work, saved: SavedRun): Promise<boolean> {
  const { state } = work;
  if (hasEnded(state.job.status)) return true;
  const progress = showProgress();
  const onProgress: EstimateOptions['onProgress'] = (job) => {
    progress.update(job);
    if (job.queries > 0 && !hasEnded(job.status)) saved.saveIfDue(state);
  };
  return interruptibly(async (signal) => {
    await runWork(work, { signal, onProgress }).finally(progress.stop);
    return state.job.tally.queries > 0 && saved.save(state);
  }, SUSPEND);
}

export async function run(file: string, flags: RunFlags): Promise<void> {
  const goal = goalFromFlags(flags);
  const learns = playsOnTables(flags.algorithm);
  const questions = new Map((flags.query ?? []).map((text) => [text, questionOf(text)]));
  const subject = await loadSubject(file, flags);
  const { game } = subject;
  if (!flags.query && !flags.goal && !learns) {
    // A table of utilities says little by itself, so its equilibria go with it, and a league's ratings.
    for (const text of isLeague(game.players) ? ['ratings', 'equilibria'] : ['equilibria'])
      questions.set(text, questionOf(text));
  }
  if (game.kind !== 'simulated' && !learns) {
    const table = queriesOn(() => sourceOf(game, undefined, subject.blocks));
    return report(game, table, flags.goal ? questionFor(goal) : undefined, questions, flags);
  }

  const options = { ...Object.fromEntries(SETTINGS.map((name) => [name, flags[name]])), goal } as EstimateOptions;
  const planned = planWork(subject, options);
  const saved = new SavedRun(identityOf(subject, planned.state.job, flags.seed), subject.code, flags.state);
  const work = takeUp(planned, options, saved, flags);
  const isSaved = await advance(work, saved);
  const { job } = work.state;
  if (job.error) {
    const kept = isSaved
      ? `\nThe samples of ${queriesOf(job)} are saved. If they are sound, add --resume to go on from them.`
      : '';
    throw new Problem(job.error.code, job.error.detail + kept);
  }
  if (!hasEnded(job.status)) {
    console.error(`Interrupted after ${queriesOf(job)}.${isSaved ? ' Run the same command to resume.' : ''}`);
    process.exitCode = EXIT.interrupted;
    return;
  }
  await report(game, estimateOf(work), undefined, questions, flags);
  saved.discard();
  if (job.status === 'exhausted' && job.settings.epsilon !== undefined) process.exitCode = EXIT.exhausted;
}
