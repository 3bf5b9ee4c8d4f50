import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { JobState } from '../library/job.ts';
import { messageOf, Problem } from '../problem.ts';

/** Saving takes at most one part in this many of a run's time. */
const WORK_PER_SAVE = 20;

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}

/** `pid` is the process that was still running the job when it saved. */
interface Saved {
  state: JobState;
  pid?: number;
}

function isAnotherLiveProcess(pid: number | undefined): boolean {
  try {
    return pid !== undefined && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function defaultFolder(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'equilibrist');
}

/**
 * The file of an unfinished run. Its name is a hash of the job and one of the simulator's code, so a run finds only
 * its own samples, and those of an edited or failed simulator are kept but not taken unless asked for.
 */
export class SavedRun {
  private readonly folder: string;
  private readonly job: string;
  private readonly file: string;
  private dueAt = 0;
  private warned = false;

  /** `job` is all that decides the result, apart from `code`, which changes when the simulator's files do. */
  constructor(job: unknown, code: unknown, folder = defaultFolder()) {
    this.folder = folder;
    this.job = digest(job);
    this.file = join(folder, `${this.job}-${digest([code])}.run`);
  }

  /** This job's files, whatever the simulator's code was. */
  private files(): string[] {
    const names = existsSync(this.folder) && statSync(this.folder).isDirectory() ? readdirSync(this.folder) : [];
    return names.filter((name) => name.startsWith(this.job)).map((name) => join(this.folder, name));
  }

  /** The newest of them. */
  latest(): string | undefined {
    const whole = this.files().filter((file) => file.endsWith('.run'));
    return whole.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
  }

  /**
   * What this very run left, or with `any` whatever this job saved last. Copies of one command that run side by side
   * are meant to be independent, so one that is still running has left nothing.
   */
  load(any: boolean): JobState | undefined {
    const file = any ? this.latest() : this.file;
    if (!file || !existsSync(file)) return undefined;
    try {
      const { state, pid }: Saved = deserialize(readFileSync(file));
      return any || !isAnotherLiveProcess(pid) ? state : undefined;
    } catch (error) {
      throw new Problem(
        'conflict',
        `Cannot read the saved run ${file} (${messageOf(error)}). Add --fresh to start again.`,
      );
    }
  }

  /** Returns whether it is saved. A run that cannot be saved goes on, since it may well reach its end. */
  save(state: JobState, pid?: number): boolean {
    const started = performance.now();
    const partial = `${this.file}.${process.pid}`;
    const failed = state.job.status === 'failed';
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(partial, serialize({ state, pid } satisfies Saved), { flush: true });
      renameSync(partial, this.file);
      if (failed) renameSync(this.file, join(this.folder, `${this.job}-failed.run`));
      return true;
    } catch (error) {
      if (!this.warned) console.error(`warning: this run cannot be saved (${messageOf(error)}). Set --state.`);
      this.warned = true;
      return false;
    } finally {
      this.dueAt = started + WORK_PER_SAVE * (performance.now() - started);
    }
  }

  saveIfDue(state: JobState): void {
    if (performance.now() >= this.dueAt) this.save(state, process.pid);
  }

  discard(): void {
    for (const file of this.files()) rmSync(file, { force: true });
  }
}
