import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { packageFile } from '../../src/package-file.ts';

/** A new folder, removed when the process exits. */
export function scratch() {
  if (!scratch.root) {
    scratch.root = mkdtempSync(join(tmpdir(), 'equilibrist-test-'));
    process.once('exit', () => rmSync(scratch.root, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratch.root, 'case-'));
}

/** Calls the API at `url`. `request` returns any reply; the others throw unless it is a success. */
export function client(url, headers = {}) {
  async function request(method, path, body) {
    const raw = typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(url + path, {
      method,
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
      body: raw || body === undefined ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = /json/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }
  async function ok(method, path, body) {
    const reply = await request(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }
  const api = {
    url,
    request,
    get: (path) => ok('GET', path),
    post: (path, body) => ok('POST', path, body),
    delete: (path) => ok('DELETE', path),
    /** The job once it has ended. */
    async finish(id) {
      for (;;) {
        const job = await api.get(`/v1/jobs/${id}?wait=60`);
        if (job.endedAt) return job;
      }
    },
    /** Posts a job and waits for its end. */
    run: async (job) => api.finish((await api.post('/v1/jobs', job)).id),
  };
  return api;
}

/**
 * Runs `equilibrist serve` on a free port. `stop` ends it with a signal and returns its exit code. `onSpawn` is given
 * the process before it listens.
 */
export async function startService({
  db = join(scratch(), 'test.db'),
  args = [],
  env = {},
  headers = {},
  onSpawn,
} = {}) {
  const child = spawn(
    process.execPath,
    [packageFile('dist/cli/main.js'), 'serve', '--port', '0', '--db', db, ...args],
    {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  onSpawn?.(child);
  const log = [];
  const closed = once(child, 'close');
  const url = await new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        log.push(line);
        const address = /listening at (http:[^"\s]+)/.exec(line);
        if (address) resolve(address[1]);
      });
    }
    closed.then(() => reject(new Error(log.join('\n'))));
  });
  async function stop(signal = 'SIGTERM') {
    child.kill(signal);
    return (await closed)[0];
  }
  return { ...client(url, headers), db, log, pid: child.pid, stop };
}

/** The most memory that a process has held, or NaN where the system does not say. */
export function peakMegabytes(pid) {
  const file = `/proc/${pid}/status`;
  return existsSync(file) ? /VmHWM:\s*(\d+)/.exec(readFileSync(file, 'utf8'))[1] / 1024 : NaN;
}

/**
 * A simulator on loopback. `simulate(profile, seed, params)` returns the utilities, or `{utilities, metrics}`.
 * `intercept(request, response, body)` may answer a request itself, and then returns true.
 */
export async function startSimulator(simulate, intercept) {
  const seen = { requests: 0, queries: 0 };
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    seen.requests++;
    if (!body || (await intercept?.(request, response, body))) return;
    const rows = body.batch.map(({ profile, seeds }) => seeds.map((seed) => simulate(profile, seed, body.params)));
    seen.queries += rows.reduce((sum, row) => sum + row.length, 0);
    const pick = (field) => rows.map((row) => row.map((outcome) => outcome[field]));
    response.end(
      JSON.stringify(
        rows[0][0]?.metrics ? { utilities: pick('utilities'), metrics: pick('metrics') } : { utilities: rows },
      ),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  return { url: `http://127.0.0.1:${server.address().port}/simulate`, seen, stop };
}
