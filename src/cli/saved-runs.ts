import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf, Problem } from '../problem.ts';
import type { Disproof } from '../schemas/game.ts';
import type { JobStatus } from '../schemas/job.ts';
import type { JobOptions } from '../schemas/job-settings.ts';
import { FileStore, replaceFile } from '../store/file-store.ts';
import type { FileSubject } from './subject.ts';

/**
 * The folder in which `run` keeps its samples. A run is two files: NAME.run is a store with its game and its job, and
 * NAME.json is a note by which to choose among runs. Each process writes only under a name of its own, so no run can
 * overwrite another, and one is deleted only when another holds all its samples.
 */

/** Hashes of what a command was given. */
export interface Keys {
  /** The path of the game file. */
  file: string;
  /** The game and its simulator, wherever the file lies. */
  game: string;
  /** The players and the simulator, whatever the range. */
  simulator: string;
  /** Changes when the simulator's own files do. */
  code: string;
  /** The job's settings as they were asked for. */
  settings: string;
}

export interface RunNote {
  keys: Keys;
  jobId: string;
  status: JobStatus;
  /** The queries of this run and of those that it continues. */
  queries: number;
  savedAt: number;
  /** The process that was still running the job when it saved. */
  pid?: number;
  /** Whether its answer has been printed. */
  printed?: boolean;
  disproof?: Disproof;
}

export interface SavedRun extends RunNote {
  /** Its files' path, without the extension. */
  path: string;
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}

/** The simulator as the game names it, apart from how many batches it is sent at once, and where it lies. */
function simulatorIdentity({ game: { simulator }, place }: FileSubject): [unknown, unknown] {
  return [simulator?.type === 'http' ? { ...simulator, concurrency: undefined } : simulator, place];
}

function tableIdentity({ blocks }: FileSubject): string[] {
  return [...blocks.values()].map((block) => Buffer.from(block).toString('base64'));
}

/** `assumeUnchanged` does not count, since it is added to a command in order to resume it. */
export function settingsKey({ assumeUnchanged: _, ...options }: JobOptions, continues = false): string {
  return digest([options, continues]);
}

export function keysOf(file: string, subject: FileSubject, settings: string): Keys {
  const { players, range, metrics, constantSum, designs } = subject.game;
  const simulator = digest([players, designs, simulatorIdentity(subject)]);
  return {
    file: digest(existsSync(file) && statSync(file).isFile() ? realpathSync(file) : file),
    game: digest([simulator, range, metrics, constantSum, tableIdentity(subject)]),
    simulator,
    code: digest([subject.code]),
    settings,
  };
}

export function isStillGoing({ pid }: RunNote): boolean {
  try {
    return pid !== undefined && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function defaultFolder(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'equilibrist');
}

export class SavedRuns {
  readonly folder: string;

  constructor(folder = defaultFolder()) {
    this.folder = folder;
  }

  names(): string[] {
    return existsSync(this.folder) && statSync(this.folder).isDirectory() ? readdirSync(this.folder) : [];
  }

  /** The runs of this game file or of this game, those with the most samples first. */
  of({ file, game }: Keys): SavedRun[] {
    const notes = this.names().filter((name) => name.endsWith('.json') && (name.includes(file) || name.includes(game)));
    const runs = notes.flatMap((name): SavedRun[] => {
      const path = join(this.folder, name.slice(0, -'.json'.length));
      try {
        return existsSync(`${path}.run`) ? [{ ...JSON.parse(readFileSync(`${path}.json`, 'utf8')), path }] : [];
      } catch {
        // Another process has just taken the run over.
        return [];
      }
    });
    return runs.sort((a, b) => b.queries - a.queries || b.savedAt - a.savedAt);
  }

  newPath({ file, game }: Keys): string {
    return join(this.folder, `${file}-${game}-${randomBytes(6).toString('hex')}`);
  }

  read({ path }: SavedRun): FileStore {
    try {
      return FileStore.read(`${path}.run`);
    } catch (error) {
      const detail = `Cannot read the saved run ${path}.run (${messageOf(error)}). Add --fresh to start again.`;
      throw new Problem('conflict', detail);
    }
  }

  /** Without `store`, only the note is written. */
  write({ path, ...note }: SavedRun, store?: FileStore): void {
    store?.write(`${path}.run`);
    replaceFile(`${path}.json`, JSON.stringify(note));
  }

  remove({ path }: SavedRun): void {
    for (const extension of ['json', 'run']) rmSync(`${path}.${extension}`, { force: true });
  }
}
