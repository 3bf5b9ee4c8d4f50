import { SUSPEND } from '../core/runner.ts';
import { opensAsLeague } from '../game/constant-sum.ts';
import type { GameShape } from '../game/game.ts';
import { estimateOf, type JobHandle, parseJobOptions, runJob } from '../library/estimate.ts';
import { queriesOn } from '../library/queries.ts';
import { playsOnTables } from '../methods/choose.ts';
import { hintFor, Problem } from '../problem.ts';
import { hasEnded, type Job, refutationOf } from '../schemas/job.ts';
import { GoalSolvers } from '../service/goal-solvers.ts';
import { MemoryStore } from '../store/memory-store.ts';
import { beginRun, type Command, type ResumeFlags } from './begin-run.ts';
import { EXIT, interruptibly } from './exit.ts';
import { COMMAND_HINTS, SAVED_RUN_HINTS } from './hints.ts';
import { showProgress } from './progress.ts';
import { type GoalFlags, goalFromFlags, questionFor, questionOf } from './question.ts';
import { type ReportFlags, report } from './report.ts';
import { RunSaver } from './run-saver.ts';
import { keysOf, SavedRuns, settingsKey } from './saved-runs.ts';
import { type GameFlags, loadSubject } from './subject.ts';
import { count } from './text.ts';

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
  'assumeUnchanged',
] as const;

interface RunFlags
  extends GameFlags,
    GoalFlags,
    ReportFlags,
    ResumeFlags,
    Partial<Record<'epsilon' | 'maxQueries' | 'seed' | 'beta' | 'samples' | 'learner' | 'assumeUnchanged', unknown>> {
  state?: string;
}

/** Runs the job until it ends or is interrupted, and says whether its samples are saved. */
async function advance(handle: JobHandle, saver: RunSaver): Promise<boolean> {
  if (hasEnded(handle.store.job(handle.id).status)) return saver.save();
  const progress = showProgress();
  return interruptibly(async (signal) => {
    // A run that is being resumed must be seen as taken at once.
    saver.saveSoon();
    await runJob(handle, {
      signal,
      onProgress(job) {
        progress.update(job);
        if (!hasEnded(job.status)) saver.saveSoon();
      },
    }).finally(progress.stop);
    return saver.save();
  }, SUSPEND);
}

function failureOf({ error }: Job, savedQueries: string | undefined): Problem | undefined {
  if (!error) return undefined;
  const kept = savedQueries ? `\nThe samples of ${savedQueries} are saved.` : '';
  const problem = Problem.from({ ...error, detail: error.detail + kept });
  problem.hint = hintFor(error, savedQueries ? SAVED_RUN_HINTS : COMMAND_HINTS);
  return problem;
}

/** A table of utilities says little by itself, so these go with it. */
function usualQuestions(game: GameShape, design: string | undefined): string[] {
  const { players, designs } = game;
  if (!designs || designs.length === 1 || design !== undefined) {
    if (players.some(({ distinct }) => distinct)) return players.length === 1 ? ['ratings'] : [];
    return opensAsLeague(game) ? ['ratings', 'equilibria'] : ['equilibria'];
  }
  const lastTwo = designs.slice(-2).map(({ name }) => encodeURIComponent(name));
  return [...(opensAsLeague(game) ? [] : ['outcomes']), `compare?designs=${lastTwo.join(',')}`];
}

export async function run(file: string, flags: RunFlags): Promise<void> {
  const goal = goalFromFlags(flags);
  const learns = playsOnTables(flags.algorithm);
  const questions = new Map((flags.query ?? []).map((text) => [text, questionOf(text)]));
  const subject = await loadSubject(file, flags);
  const { game } = subject;
  if (!flags.query && !flags.goal && !learns) {
    for (const text of usualQuestions(game, flags.design)) questions.set(text, questionOf(text));
  }
  if (game.kind !== 'simulated' && !learns) {
    const store = new MemoryStore();
    store.addGame(game, subject.blocks);
    const table = queriesOn({ store, hints: COMMAND_HINTS }, { gameId: game.id });
    return report(game, table, flags.goal ? questionFor(goal) : undefined, questions, flags);
  }

  const options = parseJobOptions({ ...Object.fromEntries(SETTINGS.map((name) => [name, flags[name]])), goal });
  const keys = keysOf(file, subject, settingsKey(options, flags.continue));
  const runs = new SavedRuns(flags.state);
  const command: Command = { ...flags, subject, options, keys, runs };
  const beginning = beginRun(command);
  const { store, jobId } = beginning;
  const stored = store.game(store.job(jobId).gameId);
  // The stored game lacks the simulator's secrets.
  const played = { ...subject, game: { ...stored, simulator: game.simulator } };
  // A long solve in this thread would keep Ctrl-C waiting.
  const solvers = new GoalSolvers();
  const handle = { store, id: jobId, subject: played, hints: SAVED_RUN_HINTS, solvers };
  const saver = new RunSaver(command, beginning);
  const isSaved = await advance(handle, saver).finally(() => solvers.close());

  const job = store.job(jobId);
  const queries = count(beginning.inherited + job.tally.queries, 'query', 'queries');
  if (!hasEnded(job.status)) {
    const advice = ` Run the same command${job.tally.repeatable ? '' : ' with --resume'} to resume.`;
    console.error(`Interrupted after ${queries}.${isSaved ? advice : ''}`);
    process.exitCode = EXIT.interrupted;
    return;
  }
  const failure = failureOf(job, isSaved ? queries : undefined);
  // A program that asked for JSON gets a refuted job too, with its estimates.
  if (!failure || (flags.json && refutationOf(job)))
    await report(stored, estimateOf(handle), undefined, questions, flags);
  if (failure) throw failure;
  saver.markPrinted();
  if (job.status !== 'exhausted' || job.settings.epsilon === undefined) return;
  if (isSaved) console.error('The samples are saved. Add --continue to spend a further budget on them.');
  process.exitCode = EXIT.exhausted;
}
