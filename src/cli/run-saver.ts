import { messageOf } from '../problem.ts';
import { hasEnded } from '../schemas/job.ts';
import type { Beginning, Command } from './begin-run.ts';
import { isStillGoing, type SavedRun } from './saved-runs.ts';

/** Saving takes at most one part in this many of a run's time. */
const WORK_PER_SAVE = 20;

/** Saves the run of this process. One that cannot be saved goes on, since it may well reach its end. */
export class RunSaver {
  /** The run as it was last saved. */
  saved?: SavedRun;
  private readonly command: Command;
  private readonly beginning: Beginning;
  private readonly path: string;
  private dueAt = 0;
  private timer?: NodeJS.Timeout;
  private warned = false;

  constructor(command: Command, beginning: Beginning) {
    this.command = command;
    this.beginning = beginning;
    this.path = command.runs.newPath(command.keys);
  }

  saveSoon(): void {
    const wait = this.dueAt - performance.now();
    if (wait <= 0) this.save(process.pid);
    else this.timer ??= setTimeout(() => this.save(process.pid), wait);
  }

  /** Returns whether the run is saved. `pid` marks it as still going. */
  save(pid?: number): boolean {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { keys, runs } = this.command;
    const { store, jobId, inherited } = this.beginning;
    const { gameId, status, tally, error } = store.job(jobId);
    const queries = inherited + tally.queries;
    if (queries === 0 && !error?.outlier) return false;
    const { disproof } = store.game(gameId);
    const run = { path: this.path, keys, jobId, status, queries, savedAt: Date.now(), pid, disproof };
    const started = performance.now();
    const isSaved = this.attempt(() => {
      runs.write(run, store);
      this.saved = run;
      this.removePredecessor('at once');
    });
    this.dueAt = started + WORK_PER_SAVE * (performance.now() - started);
    return isSaved;
  }

  /** The same command starts afresh from now on, and the samples stay for --continue. */
  markPrinted(): void {
    const { saved } = this;
    if (!saved || !hasEnded(saved.status)) return;
    this.attempt(() => {
      this.command.runs.write({ ...saved, printed: true });
      this.removePredecessor('when printed');
    });
  }

  private removePredecessor(when: Beginning['replaces']): void {
    const { from, replaces } = this.beginning;
    if (from && replaces === when && !isStillGoing(from)) this.command.runs.remove(from);
  }

  private attempt(write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      if (!this.warned) console.error(`warning: this run cannot be saved (${messageOf(error)}). Set --state.`);
      this.warned = true;
      return false;
    }
  }
}
