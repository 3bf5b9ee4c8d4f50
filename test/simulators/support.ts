import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { packageFile } from '../../src/package-file.ts';
import { writeSeeds } from '../../src/stats/seeds.ts';
import { scratch } from '../support/service.ts';

export const fixtures = packageFile('test/simulators/fixtures');

/** The game of fixtures/play.mjs. */
export const party = {
  players: [
    { name: 'host', count: 1, strategies: ['a', 'bb'] },
    { name: 'guest', count: 3, strategies: ['ccc', 'ddddd'] },
  ],
  range: [0, 10],
  metrics: [{ name: 'noise', range: [0, 1] }],
};

/** `count` samples each of (a; ccc, ccc, ddddd) and, if there are two entries, of (bb; ddddd, ddddd, ddddd). */
export function batchOf(count, entries = 1) {
  return {
    seed: 11,
    keys: Int32Array.of(1, 7).slice(0, entries),
    from: new Int32Array(entries),
    counts: new Int32Array(entries).fill(count),
    seats: Int32Array.of(0, 0, 0, 1, 1, 1, 1, 1).slice(0, 4 * entries),
    keepSamples: true,
  };
}

export function seedsOf(count) {
  const seeds = new Int32Array(count);
  writeSeeds(11, 0, count, seeds);
  return [...seeds];
}

/** A Call that keeps its notices. */
export function callOf(signal = new AbortController().signal) {
  const notices = [];
  return { signal, notices, notify: (notice) => notices.push(notice) };
}

/** Answers one batch, and closes the simulator. */
export async function runOnce(opening, batch, call = callOf()) {
  const simulator = await opening;
  try {
    return await simulator.run(batch, call);
  } finally {
    await simulator.close();
  }
}

/** A new folder with these files. Those that start with #! are executable. */
export function folderOf(files, folder = scratch()) {
  for (const [name, text] of Object.entries(files))
    writeFileSync(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  return folder;
}

/** A process that has ended but has not been collected by its parent counts as gone. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a process, and resolves once it has printed a line that matches `ready`. */
export async function startProcess(command, args, ready) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const log = [];
  const closed = once(child, 'close');
  await new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr])
      createInterface({ input }).on('line', (line) => log.push(line) && ready.test(line) && resolve());
    closed.then(() => reject(new Error(log.join('\n'))), reject);
  });
  async function stop(signal = 'SIGTERM') {
    child.kill(signal);
    return (await closed)[0];
  }
  return { pid: child.pid, log, stop };
}

export const hasRedis = !spawnSync('redis-server', ['--version']).error;
export const NO_REDIS = 'redis-server is not installed, so workers are not tested';

export async function startRedis(port, more = []) {
  port ??= await freePort();
  const args = ['--port', port, '--bind', '127.0.0.1', '--save', '', '--dir', scratch(), '--requirepass', 'hunter2'];
  const server = await startProcess('redis-server', [...args, ...more].map(String), /Ready to accept/);
  return { ...server, port, url: `redis://:hunter2@127.0.0.1:${port}` };
}

export function startWorker(url, { folder = fixtures, concurrency = 2, ready = /worker ready/ } = {}) {
  const args = ['worker', '--redis', url, '--simulators', folder, '--concurrency', String(concurrency)];
  return startProcess(process.execPath, [packageFile('dist/cli/main.js'), ...args], ready);
}
