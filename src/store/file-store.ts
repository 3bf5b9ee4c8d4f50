import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { Problem } from '../problem.ts';
import { type GameRecord, type JobRecord, MemoryStore } from './memory-store.ts';
import { LATEST_FORMAT, upgrade } from './migrations/index.ts';

export interface FileContent {
  format: number;
  games: GameRecord[];
  jobs: JobRecord[];
}

/** Replaces a file, which only its owner may read. After a crash it is the old one or the new one, and whole. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const partial = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(partial, content, { flush: true, mode: 0o600 });
  renameSync(partial, path);
}

/** Keeps a few games and jobs in memory, and writes all of them to one file when it is told to. */
export class FileStore extends MemoryStore {
  static read(path: string): FileStore {
    return FileStore.from(deserialize(readFileSync(path)));
  }

  /** Content in an older format goes through the same steps as a database. */
  static from({ format, games, jobs }: FileContent): FileStore {
    if (format > LATEST_FORMAT) throw new Problem('unavailable', `It is from a newer Equilibrist (format ${format}).`);
    const store = new FileStore();
    for (const record of games) store.games.set(record.game.id, record);
    for (const record of jobs) store.jobs.set(record.job.id, record);
    const stored = jobs.map((record) => ({ ...record, game: store.game(record.job.gameId) }));
    upgrade(format, { games, jobs: stored });
    return store;
  }

  write(path: string): void {
    const content: FileContent = {
      format: LATEST_FORMAT,
      games: [...this.games.values()],
      jobs: [...this.jobs.values()],
    };
    replaceFile(path, serialize(content));
  }
}
