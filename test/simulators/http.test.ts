import { once } from 'node:events';
import { createServer } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { SimulatorHost } from '../../src/simulators/host.ts';
import { startService, startSimulator } from '../support/service.ts';
import play from './fixtures/play.mjs';
import { batchOf, callOf, folderOf, freePort, party, runOnce, startProcess } from './support.ts';

const host = new SimulatorHost({});
const open = (spec) => host.open({ ...party, simulator: { type: 'http', ...spec } });
const sizeOf = ({ batch }) => batch.reduce((sum, { seeds }) => sum + seeds.length, 0);

async function serve(intercept) {
  const server = await startSimulator(play, intercept);
  onTestFinished(server.stop);
  return server;
}

/** Python's plain server: one request at a time, and a listen queue of five. It prints each request's size. */
async function servePython(port, version, seconds) {
  const script = `import json, time
from http.server import BaseHTTPRequestHandler, HTTPServer
class Handler(BaseHTTPRequestHandler):
    protocol_version = "${version}"
    def do_POST(self):
        batch = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["batch"]
        size = sum(len(entry["seeds"]) for entry in batch)
        print(size, flush=True)
        time.sleep(${seconds} * size)
        rows = lambda row: [[row for _ in entry["seeds"]] for entry in batch]
        body = json.dumps({"utilities": rows([1, 2, 2, 2]), "metrics": rows([0])}).encode()
        self.send_response_only(200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)
server = HTTPServer(("127.0.0.1", ${port}), Handler)
print("ready", flush=True)
server.serve_forever()`;
  const server = await startProcess('python3', [`${folderOf({ 'plain.py': script })}/plain.py`], /ready/);
  onTestFinished(() => server.stop());
  return server;
}

test.each([
  [404, /answered 404 Not Found \("no such page"\). Check the path/],
  [307, /Redirects are not followed/],
  [200, /the reply is not JSON \("no such page"\)/],
])('a %i that holds no result fails at once', async (status, cause) => {
  const server = await serve((_request, response) => response.writeHead(status, { location: '/' }).end('no such page'));
  await expect(runOnce(open({ url: server.url }), batchOf(1))).rejects.toThrow(cause);
  expect(server.seen.requests).toBe(1);
});

test('a port that speaks another protocol fails at once', async () => {
  const other = createServer((socket) => socket.on('error', () => {}).end('-ERR unknown command\r\n'));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => other.close());
  for (const scheme of ['http', 'https']) {
    const url = `${scheme}://127.0.0.1:${other.address().port}`;
    await expect(runOnce(open({ url }), batchOf(1))).rejects.toThrow(/Check its scheme/);
  }
});

test('a reply without end is cut off', async () => {
  function* spaces() {
    for (;;) yield ' '.repeat(65_536);
  }
  const { url } = await serve((_request, response) => pipeline(Readable.from(spaces()), response, () => {}));
  await expect(runOnce(open({ url }), batchOf(1))).rejects.toThrow(/too large/);
});

test('a reply that its connection cuts off is retried, with or without a length', async () => {
  const heads = ['', 'content-length: 99\r\n', 'transfer-encoding: chunked\r\n'];
  const server = await serve(({ socket }) => {
    const head = heads.pop();
    return (
      head !== undefined &&
      socket.end(`HTTP/1.1 200 OK\r\n${head}\r\n${/chunked/.test(head) ? '63\r\n' : ''}{"utilities": [[`)
    );
  });
  await runOnce(open({ url: server.url }), batchOf(1));
  expect(server.seen).toEqual({ requests: 4, queries: 1 });
});

const ONE_ANSWER = '{"utilities": [[[1, 2, 2, 2]]], "metrics": [[[0.5]]]}';

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('a reply packed with %s is read, but not without limit', async (encoding, pack) => {
  let text = ONE_ANSWER;
  const { url } = await serve((_request, response) =>
    response.writeHead(200, { 'content-encoding': encoding }).end(pack(text)),
  );
  expect([...(await runOnce(open({ url }), batchOf(1))).samples]).toEqual([1, 2, 2, 2, 0.5]);
  text += ' '.repeat(2 ** 21);
  await expect(runOnce(open({ url }), batchOf(1))).rejects.toThrow(/too large/);
});

test('a batch that is withdrawn while its reply is unpacked does not spoil the next one', async () => {
  const packed = gzipSync(ONE_ANSWER + ' '.repeat(2 ** 19));
  let onReply;
  const { url } = await serve((_request, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(packed, onReply),
  );
  const simulator = await open({ url, concurrency: 1 });
  onTestFinished(() => simulator.close());
  const next = callOf();
  for (let k = 0; k < 20; k++) {
    const controller = new AbortController();
    onReply = () => setTimeout(() => controller.abort(), k % 4);
    await simulator.run(batchOf(1), callOf(controller.signal)).catch(() => {});
    onReply = undefined;
    await simulator.run(batchOf(1), next);
  }
  expect(next.notices).toEqual([]);
});

test('a 100 that was not asked for is passed over', async () => {
  const server = await serve((_request, response) => void response.writeContinue());
  expect((await runOnce(open({ url: server.url }), batchOf(1))).lost).toBeUndefined();
  expect(server.seen.requests).toBe(1);
});

test('the proxy variables are obeyed, except for this machine', async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const direct = await serve();
  const relayed = [];
  const proxy = await serve(
    ({ url, headers }) => void relayed.push([url, headers.host, atob(headers['proxy-authorization'].slice(6))]),
  );
  const proxyUrl = new URL(proxy.url).origin.replace('//', '//me:hunter2@');
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  vi.stubEnv('http_proxy', proxyUrl);
  // This address is not a loopback one, yet leads to the test's own server.
  const url = direct.url.replace('127.0.0.1', '0.0.0.0');
  await runOnce(open({ url }), batchOf(1));
  expect(relayed).toEqual([[url, new URL(url).host, 'me:hunter2']]);
  await runOnce(open({ url: direct.url }), batchOf(1));
  vi.stubEnv('no_proxy', '0.0.0.0');
  await runOnce(open({ url }), batchOf(1));
  expect([proxy.seen.requests, direct.seen.requests]).toEqual([1, 2]);
});

test('https goes through the tunnel of a proxy', async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  let asked;
  const proxy = createServer((socket) =>
    socket.once('data', (data) => {
      asked = String(data);
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n');
    }),
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close());
  const { port } = proxy.address();
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  vi.stubEnv('https_proxy', `127.0.0.1:${port}`);
  await expect(runOnce(open({ url: `https://0.0.0.0:${port}/` }), batchOf(1))).rejects.toThrow(
    /through the proxy.*407/,
  );
  expect(asked).toMatch(`CONNECT 0.0.0.0:${port} HTTP/1.1`);
});

test('a job that waits for a slot is told what holds up the others', async () => {
  const spec = { url: `http://127.0.0.1:${await freePort()}`, concurrency: 1 };
  const controller = new AbortController();
  const calls = [callOf(controller.signal), callOf(controller.signal)];
  const runs = Promise.allSettled(calls.map((call) => runOnce(open(spec), batchOf(1), call)));
  await expect.poll(() => calls.every(({ notices }) => /ECONNREFUSED/.test(notices[0]))).toBe(true);
  controller.abort();
  await runs;
});

test('Retry-After is obeyed', async () => {
  const times = [];
  const { url } = await serve(
    (_request, response) =>
      times.push(performance.now()) === 1 && response.writeHead(429, { 'retry-after': '1' }).end(),
  );
  await runOnce(open({ url }), batchOf(1));
  expect(times[1] - times[0]).toBeGreaterThan(990);
});

test.each([
  ['hangs', () => true, /no answer within 0.05 s, at profile .* with seed/],
  ['always fails', (_request, response) => response.writeHead(503).end(), /answered 503.*gave up/],
  [
    'wants a week off',
    (_request, response) => response.writeHead(429, { 'retry-after': '604800' }).end(),
    /asked for a wait/,
  ],
])('a simulator that %s is given up', async (_what, intercept, cause) => {
  const { url } = await serve(intercept);
  const timeoutMs = intercept.length === 0 ? 50 : undefined;
  await expect(runOnce(open({ url, timeoutMs, retryMs: 100 }), batchOf(20))).rejects.toThrow(cause);
});

test.each([
  ['times out', () => true],
  ['is refused', (response) => response.writeHead(413).end()],
])('a batch that is so large that it %s is cut up', async (_what, refuse) => {
  const { url } = await serve((_request, response, body) => sizeOf(body) > 30 && refuse(response));
  const simulator = await open({ url, timeoutMs: 500 });
  const { samples } = await runOnce(simulator, batchOf(20, 2));
  expect(samples).toEqual((await runOnce(open({ url: (await serve()).url }), batchOf(20, 2))).samples);
  expect(simulator.maxBatch).toBeLessThan(100);
});

describe('through the service', () => {
  let service;
  beforeAll(async () => {
    service = await startService();
  });
  afterAll(() => service.stop());

  async function start(spec, samples) {
    const game = await service.post('/v1/games', { ...party, simulator: { type: 'http', ...spec } });
    return service.post('/v1/jobs', { gameId: game.id, algorithm: 'global', samples });
  }
  const noticeOf = (job) =>
    expect.poll(async () => JSON.stringify(await service.get(`/v1/jobs/${job.id}`)), { timeout: 10_000 });

  test('concurrency and maxBatch hold over several jobs', async () => {
    const most = { now: 0, requests: 0, queries: 0 };
    const { url } = await serve(async (_request, _response, body) => {
      most.requests = Math.max(most.requests, ++most.now);
      most.queries = Math.max(most.queries, sizeOf(body));
      await sleep(10);
      most.now--;
    });
    const jobs = await Promise.all([1, 2, 3].map(() => start({ url, concurrency: 3, maxBatch: 5 }, 30)));
    for (const { id } of jobs) expect((await service.finish(id)).status).toBe('succeeded');
    expect(most).toEqual({ now: 0, requests: 3, queries: 5 });
  });

  test.each(['HTTP/1.0', 'HTTP/1.1'])(
    'a late server that takes one %s request at a time repeats no work',
    async (version) => {
      const port = await freePort();
      const job = await start({ url: `http://127.0.0.1:${port}` }, 10);
      await noticeOf(job).toMatch(/cannot be reached \(ECONNREFUSED\)/);
      const server = await servePython(port, version, 0.01);
      const ended = await service.finish(job.id);
      expect(ended).toMatchObject({ status: 'succeeded', queries: 80 });
      expect(server.log.slice(1).reduce((sum, size) => sum + Number(size), 0)).toBe(80 + ended.checkQueries);
    },
  );

  test('a server that takes one request at a time catches up after time-outs', async () => {
    let queue = Promise.resolve();
    let served = 0;
    const { url } = await serve(async (_request, _response, body) => {
      queue = queue.then(() => sleep(++served === 2 ? 600 : 150 * sizeOf(body)));
      await queue;
    });
    const job = await start({ url, timeoutMs: 280 }, 1);
    const ended = await service.finish(job.id);
    expect(ended).toMatchObject({ status: 'succeeded', queries: 8 });
    expect(served - ended.checkQueries).toBeLessThan(40);
  });

  test('secrets reach the simulator, and no reply or log even if it echoes them', async () => {
    let status = 500;
    let received;
    const { url } = await serve((request, response) => {
      received = [request.url, request.headers['x-key'], atob(request.headers.authorization.slice(6))];
      return response.writeHead(status).end(JSON.stringify([received, request.headers]));
    });
    const secretUrl = `${url.replace('//', '//me:hunter%402@')}?key=hunter3`;
    const job = await start({ url: secretUrl, headers: { 'X-Key': 'hunter4' } }, 1);
    await noticeOf(job).toMatch(/answered 500/);
    const waiting = await service.get('/v1/jobs');
    status = 401;
    const ended = await service.finish(job.id);
    expect(ended.error.detail).toMatch(/401/);
    expect(received).toEqual(['/simulate?key=hunter3', 'hunter4', 'me:hunter@2']);
    expect(JSON.stringify([waiting, ended, await service.get('/v1/games'), service.log])).not.toMatch(/hunter|bWU6/);
  });
});
