import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import simulator from '../../examples/simulators/chicken.mjs';
import { defineGame, JobFailed, Problem, readGame } from '../../src/index.ts';
import { packageFile } from '../../src/package-file.ts';
import { execute } from '../cli/command.ts';
import { scratch, startService } from '../support/service.ts';

const players = ['row', 'column'].map((name) => ({ name, strategies: ['yield', 'dare'] }));
const payoffs = [
  [
    [3, 3],
    [1, 4],
  ],
  [
    [4, 1],
    [0, 0],
  ],
];
const chicken = defineGame({ players, range: [-1, 5], simulator });

const samplesOf = async (estimate) =>
  (await estimate.utilities()).items.reduce((sum, item) => sum + item.samples, 0) / 2;

test('a function gives the result that the service gives for the same module and seed', async () => {
  const service = await startService({ args: ['--simulators', packageFile('examples/simulators')] });
  const { id } = await service.post('/v1/games', {
    players,
    range: [-1, 5],
    simulator: { type: 'local', name: 'chicken' },
  });
  const job = await service.run({ gameId: id, epsilon: 0.1, seed: 4 });
  const theirs = await service.get(`/v1/jobs/${job.id}/utilities`);
  await service.stop();
  const estimate = await chicken.estimate({ epsilon: 0.1, seed: 4 });
  expect(estimate.job).toMatchObject({ status: 'succeeded', queries: job.queries });
  expect(estimate.history.at(-1).queries).toBe(job.queries);
  const { items } = await estimate.utilities();
  for (const [k, { lower }] of theirs.items.entries()) expect(items[k].lower).toBeCloseTo(lower, 6);
  const { minQueries, maxQueries } = await chicken.forecast({ epsilon: 0.1 });
  expect(job.queries).toBeGreaterThanOrEqual(minQueries);
  expect(job.queries).toBeLessThanOrEqual(maxQueries);
});

test('every query answers on a known game, and on the file that it exports', async () => {
  const known = defineGame({ players, payoffs });
  const file = join(scratch(), 'chicken.nfg');
  await writeFile(file, known.export('nfg'));
  for (const game of [known, await readGame(file)]) {
    const nash = await game.equilibria({ concept: 'nash' });
    expect(nash.items.map(({ utilities }) => utilities[0].estimate).sort()).toEqual([1, 2, 4]);
    expect((await game.utilities()).items.map(({ estimate }) => estimate)).toEqual(payoffs.flat(2));
    expect((await game.regret({ profile: ['dare', 'dare'] })).regret.upper).toBe(1);
    expect((await game.welfare({ rho: '-inf' })).max.value.estimate).toBe(3);
    expect((await game.maximin({ player: 'row' })).items[0].value.estimate).toBeCloseTo(1, 9);
    expect((await game.anarchy()).priceOfAnarchy.estimate).toBeCloseTo(3 / 2.5, 9);
    expect((await game.dominance()).items).toEqual([]);
    expect((await game.rankings()).items[0].mass.estimate).toBeCloseTo(0.5, 3);
    expect((await game.equilibria({ teams: [['row', 'column']] })).items[0].utilities[0].estimate).toBe(3);
  }
});

test.each([
  ['psp', 'equilibrium'],
  ['no-regret', 'coarse-correlated'],
])("with %s, the goal %s gives an answer whose true regret is within the job's bound", async (algorithm, type) => {
  const estimate = await chicken.estimate({ epsilon: 0.2, seed: 1, algorithm, goal: { type } });
  const { mix, distribution, regret } = await estimate.answer();
  const truth = await defineGame({ players, payoffs }).regret(mix ? { mix } : { distribution, concept: type });
  expect(truth.regret.estimate).toBeLessThanOrEqual(regret.upper + 1e-9);
  expect(regret.upper).toBeLessThanOrEqual(0.2);
});

test('an aborted job keeps its samples, and continuing it leaves it as it was', async () => {
  const controller = new AbortController();
  const onProgress = ({ queries }) => queries > 0 && controller.abort();
  const cut = await chicken.estimate({ epsilon: 0.001, seed: 1, signal: controller.signal, onProgress });
  expect(cut.job.status).toBe('cancelled');
  const continued = await chicken.estimate({ maxQueries: 500, continueFrom: cut });
  expect(await samplesOf(cut)).toBe(cut.job.queries);
  expect(await samplesOf(continued)).toBe(cut.job.queries + continued.job.queries);
});

test('a failure names the query, and carries the samples so far', async () => {
  let calls = 0;
  const game = defineGame({
    players,
    range: [-1, 5],
    simulator: (...query) => (++calls === 1000 ? [9, 9] : simulator(...query)),
  });
  const error = await game.estimate({ epsilon: 0.05, seed: 1 }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(JobFailed);
  expect(error.message).toMatch(/At profile .* with seed \d+.* outside the range/);
  expect(await samplesOf(error.estimate)).toBeGreaterThan(100);
  expect((await game.estimate({ epsilon: 0.05, continueFrom: error.estimate })).job.status).toBe('succeeded');
});

test('an error in onProgress stops the job and is thrown', async () => {
  const onProgress = () => {
    throw new RangeError('mine');
  };
  await expect(chicken.estimate({ epsilon: 0.001, onProgress })).rejects.toThrow(RangeError);
});

test('an async function gets its parameters, and as many calls at once as it allows', async () => {
  let [open, most] = [0, 0];
  async function slow(_profile, _seed, { pay }) {
    most = Math.max(most, ++open);
    await sleep(5);
    open--;
    return [pay, pay];
  }
  const game = defineGame({ players, range: [0, 9], simulator: slow }, { concurrency: 3, params: { pay: 7 } });
  const { items } = await (await game.estimate({ algorithm: 'global', samples: 20 })).utilities();
  expect(items[0]).toMatchObject({ mean: 7, samples: 20 });
  expect(most).toBe(3);
});

test('a mistake is a Problem that names the field', async () => {
  expect(() => defineGame({ players, range: [5, 1], simulator })).toThrow(/^range: /);
  expect(() => chicken.extend({ players: [players[0]] })).toThrow(Problem);
  await expect(chicken.estimate({ epsilonn: 1 })).rejects.toThrow(/unknown field "epsilonn"/);
  await expect(chicken.estimate({ epsilon: 1, continueFrom: 'job_1' })).rejects.toThrow(/^continueFrom: /);
  await expect(chicken.equilibria()).rejects.toThrow(/estimate\(/);
  const other = await defineGame({ players, range: [-1, 5], simulator }).estimate({ epsilon: 1 });
  await expect(chicken.estimate({ epsilon: 1, continueFrom: other })).rejects.toThrow(/another game/);
});

test('it loads no HTTP, SQLite or queue library', async () => {
  const script = `
    import { createRequire } from 'node:module';
    import { defineGame } from 'equilibrist';
    const game = defineGame({ players: [{ name: 'a', strategies: ['x'] }], range: [0, 1], simulator: () => [1] });
    await (await game.estimate({ epsilon: 0.5 })).equilibria();
    console.log(Object.keys(createRequire(process.cwd()).cache).join(), 'done');`;
  const { stdout } = await execute(process.execPath, ['--input-type=module', '-e', script], { cwd: packageFile('') });
  expect(stdout).toContain('done');
  expect(stdout).not.toMatch(/fastify|undici|better-sqlite3|bullmq|ioredis|piscina/);
});
