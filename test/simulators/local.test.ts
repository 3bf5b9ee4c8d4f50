import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { SimulatorHost } from '../../src/simulators/host.ts';
import { findLocal, listLocal } from '../../src/simulators/local/folder.ts';
import { programSimulator } from '../../src/simulators/local/index.ts';
import { ModuleTransport } from '../../src/simulators/local/module.ts';
import { Supervisor } from '../../src/simulators/supervisor.ts';
import { readMean } from '../../src/stats/summary.ts';
import { scratch, startService } from '../support/service.ts';
import { batchOf, callOf, fixtures, folderOf, isRunning, party, runOnce, seedsOf } from './support.ts';

const named = (folder, name, params) =>
  new SimulatorHost({ simulators: folder }).open({ ...party, simulator: { type: 'local', name, params } });
const moduleSimulator = (game, path, { params, ...limits } = {}) =>
  new Supervisor(new ModuleTransport(basename(path), path), limits).open(game, params);
const shell = (script, options) => programSimulator(party, ['sh', '-c', script], options);
const pidsIn = (file) => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []);
const constant = (value) => `export default () => ({ utilities: [1, 1, 1, 1].fill(${value}), metrics: [0] });`;

test('a program that ends without a reply is told what it must write', async () => {
  await expect(runOnce(shell('exit 0'), batchOf(1))).rejects.toThrow(/code 0 before it answered each line/);
});

describe('the folder', () => {
  const folder = folderOf({
    'a.mjs': '',
    'b.py': '',
    'b.json': '\ufeff{"concurrency": 3, "protocol": "quiesce"}\r\n',
    c: '#!/bin/sh',
    'd.json': '{"command": ["java", "Main"], "description": "The market."}',
    'data.json': '{"password": oops}',
    'typo.json': '{"command": ["x"], "concurency": 2}',
    'notes.txt': '',
    '.hidden.mjs': '',
  });
  mkdirSync(join(folder, 'e/script'), { recursive: true });
  folderOf({ batch: '#!/bin/sh' }, join(folder, 'e/script'));

  test('lists what can run', () => {
    expect(listLocal(folder)).toMatchObject([
      { name: 'a', protocol: 'module' },
      { name: 'b', protocol: 'quiesce', concurrency: 3, command: ['python3', join(folder, 'b.py')] },
      { name: 'c', protocol: 'lines', command: [join(folder, 'c')] },
      { name: 'd', protocol: 'lines', command: ['java', 'Main'], cwd: folder },
      { name: 'e', protocol: 'egtaonline', cwd: join(folder, 'e') },
    ]);
  });

  test.each([
    ['../a', /no local simulator/],
    ['notes', /Use one of "a", "b", "c", "d", "e"/],
    ['typo', /typo.json.*unknown field "concurency"/],
    ['data', /data.json cannot be used: it is not JSON$/],
  ])('explains why %s is not a simulator', (name, cause) => expect(() => findLocal(folder, name)).toThrow(cause));
});

describe.each([
  ['module', (options) => moduleSimulator(party, join(fixtures, 'module.mjs'), options)],
  ['program', (options) => programSimulator(party, [process.execPath, join(fixtures, 'program.mjs')], options)],
])('a %s', (_kind, open) => {
  const seed = seedsOf(2)[1];

  test.each([
    ['exit', /exited with code 3/],
    ['segfault', /was ended by SIGSEGV/],
    ['throw', /no such market/],
  ])('that fails at one seed names it: %s', async (fault, cause) => {
    vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const error = await runOnce(open({ params: { fault, seed } }), batchOf(2)).catch((error) => error);
    vi.restoreAllMocks();
    expect(error.message).toMatch(cause);
    expect(error.message).toContain(`with seed ${seed}`);
  });

  test.each(['loop', 'flood'])('that never returns is ended, and prints little: %s', async (fault) => {
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const error = await runOnce(open({ params: { fault }, timeoutMs: 200 }), batchOf(1)).catch((error) => error);
    const printed = write.mock.calls.reduce((sum, [text]) => sum + text.length, 0);
    vi.restoreAllMocks();
    expect(error.message).toMatch(/no answer within 0.2 s/);
    expect(printed).toBeLessThan(70_000);
  });
});

test('a module that hoards memory fails alone', async () => {
  const module = `export { default } from ${JSON.stringify(join(fixtures, 'play.mjs'))};`;
  const folder = folderOf({ 'big.mjs': module, 'big.json': '{"memoryMb": 32}' });
  await expect(runOnce(named(folder, 'big', { fault: 'hoard' }), batchOf(1))).rejects.toThrow(
    /more memory than the memoryMb/,
  );
});

describe('a module', () => {
  const answer = 'return { utilities: [1, 1, 1, 1], metrics: [0] };';
  async function run(source) {
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const folder = folderOf({ 'm.mjs': source, 'm.json': '{"memoryMb": 64, "timeoutMs": 60000}' });
    const outcome = await runOnce(named(folder, 'm'), batchOf(1)).then(
      () => 'answered',
      ({ message }) => message,
    );
    const printed = write.mock.calls.join('');
    write.mockRestore();
    return { outcome, printed };
  }

  test.each([
    ['reads stdin', 'for await (const _ of process.stdin);', /needs a function as its default export/],
    [
      'prints a great deal',
      `export default () => { for (let k = 0; k < 3e5; k++) console.log('step', k); ${answer} };`,
      /^answered$/,
    ],
    [
      'leaves a rejection unhandled',
      `export default () => { Promise.reject(new Error('boom')); ${answer} };`,
      /crashed with "boom", at/,
    ],
    [
      'throws from a timer',
      "export default () => new Promise(() => setTimeout(() => { throw new Error('late'); }));",
      /crashed with "late", at/,
    ],
  ])('that %s does not hang', async (_what, source, outcome) => expect((await run(source)).outcome).toMatch(outcome));

  test('has its last lines shown when it throws', async () => {
    const source =
      "export default () => { for (let k = 0; k <= 3000; k++) console.log('step', k); throw new Error('no'); };";
    expect((await run(source)).printed).toContain('step 3000');
  });
});

test('a repaired module, or one that it imports, is reloaded while another job holds it', async () => {
  const folder = folderOf({ 'm.mjs': "export { default } from './inner.mjs';", 'inner.mjs': 'export default (' });
  const host = new SimulatorHost({ simulators: folder });
  const open = () => host.open({ ...party, simulator: { type: 'local', name: 'm' } });
  const first = await open();
  await expect(first.run(batchOf(1), callOf())).rejects.toThrow(/"m" cannot be loaded/);
  folderOf({ 'inner.mjs': constant(2) }, folder);
  const second = await open();
  expect(readMean((await second.run(batchOf(1), callOf())).summaries, 0)).toBe(2);
  folderOf({ 'm.mjs': constant(3) }, folder);
  expect(readMean((await runOnce(open(), batchOf(1))).summaries, 0)).toBe(3);
  expect(readMean((await second.run(batchOf(1), callOf())).summaries, 0)).toBe(2);
  await Promise.all([first.close(), second.close()]);
});

test('an async module gets at least eight slots', async () => {
  const simulator = await named(fixtures, 'waiting');
  await simulator.run(batchOf(1), callOf());
  expect(simulator.concurrency).toBeGreaterThanOrEqual(8);
  await simulator.close();
});

const reply = '{"utilities":[[[1,1,1,1]]],"metrics":[[[0]]]}';

test.each([
  ['cat /dev/zero', /wrote over \d+ characters/],
  ['yes ""', /wrote over \d+ characters/],
  ['read _; echo starting', /not JSON: "starting".*logs to stderr/],
  [`read _; printf '%s\\n%s\\n' '${reply}' '${reply}'`, /more lines than it was asked for/],
  [`read _; echo '${reply.replace('1,', 'NaN,')}'`, /with seed \d+, the utility of "host" is missing/],
])('a program that runs %s fails clearly', async (script, cause) => {
  await expect(runOnce(shell(script), batchOf(1))).rejects.toThrow(cause);
});

test('a program that cannot start fails at once', async () => {
  const missing = programSimulator(party, [join(scratch(), 'missing')]);
  await expect(runOnce(missing, batchOf(1))).rejects.toThrow(/cannot be started \(ENOENT\)/);
});

test('cancelling ends a program that ignores SIGTERM, and what it started', async () => {
  const file = join(scratch(), 'pids');
  const controller = new AbortController();
  const simulator = shell(`trap '' TERM; sleep 600 & printf '%s\\n' $$ $! > ${file}; wait`);
  const running = runOnce(simulator, batchOf(1), callOf(controller.signal)).catch(() => 'cancelled');
  await expect.poll(() => pidsIn(file).length, { timeout: 20_000 }).toBe(2);
  controller.abort();
  expect(await running).toBe('cancelled');
  await expect.poll(() => pidsIn(file).filter(isRunning)).toEqual([]);
});

test.each(['program', 'module'])(
  'the service lists and runs a local %s, and leaves no process when it is killed',
  async (kind) => {
    const service = await startService({ args: ['--simulators', fixtures] });
    const post = (name, params) =>
      service.request('POST', '/v1/games', { ...party, simulator: { type: 'local', name, params } });
    const pids = join(scratch(), 'pids');
    try {
      const { items } = await service.get('/v1/simulators');
      expect(items).toContainEqual({ type: 'local', name: 'program', protocol: 'lines' });
      expect(items.find(({ name }) => name === 'zero-sum').params.strategies).toBe(10);
      expect((await post('../fixtures/module')).status).toBe(400);
      expect((await post('nothing')).status).toBe(422);
      const job = await service.run({ gameId: (await post(kind)).body.id, epsilon: 1 });
      expect(job).toMatchObject({ status: 'succeeded', repeatable: true });
      await service.post('/v1/jobs', { gameId: (await post(kind, { fault: 'loop', pids })).body.id, epsilon: 1 });
      await expect.poll(() => pidsIn(pids).filter(isRunning).length, { timeout: 20_000 }).toBe(2);
    } finally {
      await service.stop('SIGKILL');
    }
    await expect.poll(() => pidsIn(pids).filter(isRunning), { timeout: 5000 }).toEqual([]);
  },
);
