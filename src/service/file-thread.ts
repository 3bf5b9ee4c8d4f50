import { read, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { workerData } from 'piscina';
import { type NewGame, postedGame } from '../core/new-game.ts';
import { loadSource } from '../core/source.ts';
import { readMore } from '../formats/append.ts';
import { exportGame } from '../formats/export.ts';
import { readGame } from '../formats/import.ts';
import type { ExportOptions, ImportSettings, ObservationSettings } from '../formats/options.ts';
import { type Preview, previewFile } from '../formats/preview.ts';
import { readGameRequest } from '../formats/request-body.ts';
import { inOneDesign } from '../queries/source.ts';
import { threadReader } from '../store/thread-reader.ts';
import { serveTasks } from '../threads/task.ts';

const readStore = threadReader(workerData.db);

/** Reads a file that the main thread holds open, and will close. */
async function* contentOf(fd: number): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; ) {
    const piece = Buffer.allocUnsafe(2 ** 16);
    const { bytesRead } = await promisify(read)(fd, piece, 0, piece.length, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield piece.subarray(0, bytesRead);
  }
}

/** Moves the blocks to shared memory, so that the event loop copies nothing as it passes them to the engine. */
function shared({ game, blocks }: NewGame): NewGame {
  const memory = new SharedArrayBuffer([...blocks.values()].reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const [key, block] of blocks) {
    const view = new Uint8Array(memory, at, block.length);
    view.set(block);
    blocks.set(key, view);
    at += block.length;
  }
  return { game, blocks };
}

const tasks = {
  async createGame(fd: number): Promise<NewGame> {
    const request = readGameRequest(await buffer(contentOf(fd)));
    return shared(
      postedGame(request, {
        game: (id, field) => readStore((store) => store.game(id, field)),
        disprovedGames: () => readStore((store) => store.disprovedGames()),
      }),
    );
  },

  async importGame({ fd, settings }: { fd: number; settings: ImportSettings }): Promise<NewGame> {
    return shared(await readGame(() => contentOf(fd), settings));
  },

  previewFile({ fd, settings }: { fd: number; settings: ImportSettings }): Promise<Preview> {
    return previewFile(() => contentOf(fd), settings);
  },

  async addObservations({
    fd,
    id,
    settings,
  }: {
    fd: number;
    id: string;
    settings: ObservationSettings;
  }): Promise<NewGame> {
    const stored = readStore((store) => ({ game: store.game(id), blocks: store.blocks('game', id) }));
    return shared(await readMore(stored, () => contentOf(fd), settings));
  },

  exportGame({ fd, id, format, design }: { fd: number; id: string } & ExportOptions): void {
    const source = readStore((store) => loadSource(store, { gameId: id }));
    for (const piece of exportGame(inOneDesign(source, design), format)) writeFileSync(fd, piece);
  },
};

export type FileTasks = typeof tasks;

export default serveTasks(tasks);
