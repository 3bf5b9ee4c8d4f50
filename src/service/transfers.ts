import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink, writeFile } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { NewGame } from '../core/new-game.ts';
import { type UploadFormat, withinLimit } from '../formats/limits.ts';
import type { ExportOptions, ImportSettings, ObservationSettings } from '../formats/options.ts';
import type { Preview } from '../formats/preview.ts';
import { Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import { ThreadPool } from '../threads/pool.ts';
import type { FileTasks } from './file-thread.ts';
import type { Service } from './service.ts';

export interface Upload {
  format: UploadFormat;
  body: AsyncIterable<Uint8Array>;
  signal: AbortSignal;
}

/**
 * Moves files in and out of a service. Threads parse and write them, by way of a temporary file, so that a slow client
 * holds no thread and a large file no memory.
 */
export class Transfers {
  private readonly service: Service;
  private pool?: ThreadPool<FileTasks>;
  /** By game: the last addition that was begun. Each reads the table that the one before it stored. */
  private readonly additions = new Map<string, Promise<unknown>>();

  constructor(service: Service) {
    this.service = service;
  }

  private get threads(): ThreadPool<FileTasks> {
    this.pool ??= new ThreadPool('service/file-thread.js', {
      workerData: this.service.options,
      minThreads: 0,
      maxThreads: 3,
      idleTimeout: 10_000,
      atomics: 'disabled',
    });
    return this.pool;
  }

  createGame(upload: Upload): Promise<Game> {
    return this.add(upload, (fd) => this.threads.run('createGame', fd, upload.signal));
  }

  importGame(upload: Upload, settings: ImportSettings): Promise<Game> {
    return this.add(upload, (fd) => this.threads.run('importGame', { fd, settings }, upload.signal));
  }

  previewFile(upload: Upload, settings: ImportSettings): Promise<Preview> {
    return this.receive(upload, (fd) => this.threads.run('previewFile', { fd, settings }, upload.signal));
  }

  private add(upload: Upload, read: (fd: number) => Promise<NewGame>): Promise<Game> {
    return this.receive(upload, async (fd) => this.service.addGame(await read(fd)));
  }

  addObservations(id: string, upload: Upload, settings: ObservationSettings): Promise<Game> {
    return this.receive(upload, (fd) =>
      this.inTurn(id, async () => {
        const updated = await this.threads.run('addObservations', { fd, id, settings }, upload.signal);
        if (!settings.dryRun) await this.service.engine.run('updateGame', updated);
        return updated.game;
      }),
    );
  }

  async exportGame(id: string, options: ExportOptions): Promise<{ bytes: number; stream: Readable }> {
    const file = await this.temporaryFile();
    try {
      // Never aborted: a thread that is still being ended could write to the descriptor after its number is reused.
      await this.threads.run('exportGame', { fd: file.fd, id, ...options });
      return { bytes: (await file.stat()).size, stream: file.createReadStream({ start: 0 }) };
    } catch (error) {
      await file.close();
      throw explained(error);
    }
  }

  private async inTurn<T>(id: string, work: () => Promise<T>): Promise<T> {
    const turn = Promise.resolve(this.additions.get(id)).then(work, work);
    this.additions.set(id, turn);
    try {
      return await turn;
    } finally {
      if (this.additions.get(id) === turn) this.additions.delete(id);
    }
  }

  private async receive<T>({ format, body }: Upload, read: (fd: number) => Promise<T>): Promise<T> {
    const file = await this.temporaryFile();
    try {
      await writeFile(file, withinLimit(format, body));
      return await read(file.fd);
    } catch (error) {
      throw explained(error);
    } finally {
      await file.close();
    }
  }

  /** It lies beside the database, and has no name, so that a crash leaves nothing behind. */
  private async temporaryFile(): Promise<FileHandle> {
    const path = `${this.service.options.db}-${randomUUID()}.tmp`;
    const file = await open(path, 'wx+', 0o600).catch((error) => Promise.reject(explained(error)));
    await unlink(path);
    return file;
  }

  async close(): Promise<void> {
    await this.pool?.close();
  }
}

function explained(error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG') {
    return new Problem(
      'storage-full',
      'The disk that holds the database has no room for this file. Free some space and try again.',
    );
  }
  if (code === 'ERR_WORKER_OUT_OF_MEMORY')
    return new Problem('too-large', 'The file needs more memory than the service has.');
  return error;
}
