import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { parseJobOptions } from '../library/estimate.ts';
import type { JobOptions } from '../schemas/job-settings.ts';
import { FileStore } from '../store/file-store.ts';
import type { OldJson } from '../store/migrations/step.ts';
import { storedGame } from './begin-run.ts';
import { digest, type Keys, type SavedRuns, settingsKey, simulatorIdentity, tableIdentity } from './saved-runs.ts';
import type { FileSubject } from './subject.ts';

/**
 * Upgrades the runs that version 0.1 saved. Such a file holds a job but not its game. Its name is a hash of the game
 * and the settings, and then one of the simulator's code, so a run is upgraded when a command brings its game.
 */

const OLD_NAME = /^([0-9a-f]{24})-([0-9a-f]{24}|failed)\.run$/;

/** The settings of the command that made the job, if it was given this game. */
function commandOf(hash: string, subject: FileSubject, settings: OldJson, asked: JobOptions): OldJson | undefined {
  const { players, range, metrics } = subject.game;
  const game = ['0.1.0', players, range, metrics, ...simulatorIdentity(subject), tableIdentity(subject)];
  // After --resume, a failed run went on as a new job with what was left of its budget.
  const budget = settings.continueFrom ? asked.maxQueries : settings.maxQueries;
  const commands = [settings.seed, undefined].map((seed) => ({
    ...settings,
    seed,
    maxQueries: budget,
    continueFrom: undefined,
  }));
  return commands.find((command) => digest([...game, command]) === hash);
}

/** The settings as this version reads the same flags. Version 0.1 filled in "psp" where no algorithm was named. */
function askedNow({ keepSamples: _, algorithm, ...settings }: OldJson, asked: JobOptions): JobOptions {
  const wasLeftOut = algorithm === 'psp' && asked.algorithm !== 'psp';
  return parseJobOptions({ ...settings, algorithm: wasLeftOut ? undefined : algorithm });
}

function readOld(file: string): OldJson | undefined {
  try {
    return deserialize(readFileSync(file));
  } catch {
    // It may be another game's, so it must not stop this command.
    return undefined;
  }
}

export function upgradeOldRuns(runs: SavedRuns, subject: FileSubject, keys: Keys, asked: JobOptions): void {
  for (const name of runs.names()) {
    const [, hash, code] = OLD_NAME.exec(name) ?? [];
    const file = join(runs.folder, name);
    const old = hash ? readOld(file) : undefined;
    const command = old && commandOf(hash, subject, old.state.job.settings, asked);
    if (!command) continue;
    const { job, blocks, history } = old.state;
    job.gameId = subject.game.id;
    const store = FileStore.from({
      format: 1,
      games: [{ game: structuredClone(storedGame(subject.game)), blocks: new Map() }],
      jobs: [{ job, blocks, input: new Map(), history }],
    });
    // The game itself was read by this version, so what the steps did to its copy is dropped.
    store.addGame(storedGame(subject.game), subject.blocks);
    const settings = settingsKey(askedNow(command, asked));
    const { status, tally } = store.job(job.id);
    const note = { jobId: job.id, status, queries: tally.queries, savedAt: statSync(file).mtimeMs, pid: old.pid };
    runs.write({ ...note, keys: { ...keys, code, settings }, path: runs.newPath(keys) }, store);
    rmSync(file, { force: true });
  }
}
