import { newGame } from '../core/new-game.ts';
import { planJob } from '../core/new-job.ts';
import { excludes } from '../core/refutation.ts';
import { Problem } from '../problem.ts';
import type { Disproof, Game } from '../schemas/game.ts';
import type { JobOptions } from '../schemas/job-settings.ts';
import { kindOf } from '../simulators/kinds.ts';
import { FileStore } from '../store/file-store.ts';
import { isStillGoing, type Keys, type SavedRun, type SavedRuns } from './saved-runs.ts';
import type { FileSubject } from './subject.ts';
import { count } from './text.ts';

export interface ResumeFlags {
  fresh?: boolean;
  resume?: boolean;
  continue?: boolean;
}

/** What `run` was asked to do, and where it keeps its samples. */
export interface Command extends ResumeFlags {
  subject: FileSubject;
  options: JobOptions;
  keys: Keys;
  runs: SavedRuns;
}

/** A stored job that is ready to run. */
export interface Beginning {
  store: FileStore;
  jobId: string;
  /** The queries of earlier jobs whose samples it has taken over. */
  inherited: number;
  /** The saved run that it goes on from. */
  from?: SavedRun;
  /** Whether it holds every sample of that run: from its start, or once it has ended well. */
  replaces?: 'at once' | 'when printed';
}

/** The game as a saved run holds it: without the simulator's secrets. */
export function storedGame(game: Game): Game {
  return { ...game, simulator: game.simulator && kindOf(game.simulator).maskSecrets(game.simulator) };
}

function queriesOf({ queries }: SavedRun): string {
  return count(queries, 'query', 'queries');
}

/** The last value outside this game's range that a run of the same simulator knew of, if any. */
function knownDisproof({ subject, keys, fresh }: Command, saved: SavedRun[]): Disproof | undefined {
  const last = saved
    .filter(
      (run) => run.keys.simulator === keys.simulator && run.disproof && excludes(subject.game, run.disproof.outlier),
    )
    .sort((a, b) => b.savedAt - a.savedAt)[0];
  if (!last?.disproof) return undefined;
  // Where the simulator may have been mended, the query is only asked again.
  return { ...last.disproof, checkable: last.disproof.checkable || Boolean(fresh) || last.keys.code !== keys.code };
}

function afresh(command: Command, saved: SavedRun[]): Beginning {
  const { subject, options } = command;
  const store = new FileStore();
  store.addGame({ ...storedGame(subject.game), disproof: knownDisproof(command, saved) }, subject.blocks);
  const job = planJob(store, subject.game.id, options);
  store.addJob(job);
  return { store, jobId: job.id, inherited: 0 };
}

/** A new job that continues a saved one. If the file's game has changed since, it must be an extension of the old. */
function continued(command: Command, from: SavedRun, saved: SavedRun[], options = command.options): Beginning {
  const { subject, keys, runs } = command;
  const store = runs.read(from);
  const old = store.job(from.jobId);
  let game = store.game(old.gameId);
  if (from.keys.game !== keys.game) {
    const { name, players, range, metrics, constantSum, designs, simulator } = subject.game;
    const request = { name, players, range, metrics, constantSum, designs, simulator };
    game = storedGame({ ...newGame(request, game).game, simulator });
    if (!range && game.range) throw new Problem('invalid', 'range: the saved run has one. Give it, or a wider one.');
    store.addGame(game, subject.blocks);
  }
  store.changeGame(game.id, { disproof: knownDisproof(command, saved) ?? game.disproof });
  const job = planJob(store, game.id, { ...options, continueFrom: old.id });
  store.addJob(job);
  store.forget(game.id === old.gameId ? old.id : old.gameId);
  const keepsAll = old.tally.hasTable && job.tally.hasTable;
  return { store, jobId: job.id, inherited: from.queries, from, replaces: keepsAll ? 'when printed' : undefined };
}

/** Goes on with the job that an earlier run of this very command left. */
function resumed(command: Command, from: SavedRun, saved: SavedRun[]): Beginning {
  console.error(`Resuming after ${queriesOf(from)}. If the simulator has changed, stop and add --fresh.`);
  const store = command.runs.read(from);
  const job = store.job(from.jobId);
  const { status, tally, settings } = job;
  if (status === 'failed') {
    const maxQueries = settings.maxQueries && Math.max(1, settings.maxQueries - tally.queries);
    return { ...continued(command, from, saved, { ...command.options, maxQueries }), replaces: 'at once' };
  }
  settings.assumeUnchanged = command.options.assumeUnchanged;
  store.saveCheckpoint({ job, blocks: new Map(), rounds: [], samples: [] });
  return { store, jobId: from.jobId, inherited: from.queries - tally.queries, from, replaces: 'at once' };
}

/** Continues the saved run with the most samples that can be, and prefers those of the same simulator. */
function continuedFromBest(command: Command, saved: SavedRun[]): Beginning {
  const { keys } = command;
  const isSame = (run: SavedRun): number =>
    Number(run.keys.simulator === keys.simulator && run.keys.code === keys.code);
  const candidates = saved.filter((run) => !isStillGoing(run)).sort((a, b) => isSame(b) - isSame(a));
  let firstRefusal: Problem | undefined;
  for (const from of candidates) {
    try {
      const beginning = continued(command, from, saved);
      console.error(`Continuing from the samples of ${queriesOf(from)}.`);
      return beginning;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      firstRefusal ??= error;
    }
  }
  const cause = saved.length > 0 ? 'is still going' : 'is not saved';
  throw (
    firstRefusal ?? new Problem('not-found', `--continue: an earlier run of this game file ${cause}. Leave it out.`)
  );
}

/** Decides whether a command resumes a saved run, continues one, or starts afresh. */
export function beginRun(command: Command): Beginning {
  const { keys, runs } = command;
  const saved = runs.of(keys);
  if (command.fresh) return afresh(command, saved);
  const ofThisCommand = saved.filter((run) => run.keys.game === keys.game && run.keys.settings === keys.settings);
  const unfinished = ofThisCommand.filter((run) => !run.printed);
  if (command.resume) {
    const from = unfinished.find((run) => !isStillGoing(run)) ?? unfinished[0];
    if (from) return resumed(command, from, saved);
    throw new Problem('not-found', '--resume: no run of this game, simulator and settings is saved. Leave it out.');
  }
  // Copies of one command that run side by side are meant to be independent.
  const interrupted = unfinished.find(
    (run) => run.keys.code === keys.code && run.status !== 'failed' && !isStillGoing(run),
  );
  // Only stored seeds that give their old answers can show that the simulator is the same.
  if (interrupted && runs.read(interrupted).job(interrupted.jobId).tally.repeatable)
    return resumed(command, interrupted, saved);
  if (command.continue) return continuedFromBest(command, saved);
  const beginning = afresh(command, saved);
  if (unfinished.length > 0) {
    console.error(
      'Starting afresh: the saved run is still going, or its simulator failed, has changed or cannot be checked by its seeds. See --resume.',
    );
  }
  return beginning;
}
