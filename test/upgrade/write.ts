// Writes this folder's database, saved runs and record of replies, with a build of version 0.1.0 (commit 59f9e3b):
//   npx tsx test/upgrade/format-1/write.ts OLD_CHECKOUT
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { scratch, startSimulator } from '../../support/service.ts';
import { simulate } from './simulator.ts';

const [old] = process.argv.slice(2);
const here = import.meta.dirname;
const { startService } = await import(pathToFileURL(join(old, 'test/support/service.ts')).href);

// A game's params can make the simulator fall silent, or refuse, after some queries.
const served = new Map();
const stalled = new Set();
const simulator = await startSimulator(simulate, (request, response, { params, batch }) => {
  const before = served.get(request.url) ?? 0;
  served.set(request.url, before + batch.reduce((sum, { seeds }) => sum + seeds.length, 0));
  if (before >= params?.refuseAfter) return response.writeHead(401).end();
  return before >= params?.stallAfter && stalled.add(request.url);
});
const service = await startService();
process.once('exit', () => service.stop());

const strategies = ['dare', 'yield'];
const pair = ['row', 'column'].map((name) => ({ name, strategies }));
const league = [{ name: 'driver', count: 2, strategies }];
const addGame = async (body) => (await service.post('/v1/games', body)).id;
const simulated = (name, params = {}, fields = {}) =>
  addGame({
    name,
    players: pair,
    range: [-1, 5],
    simulator: { type: 'http', url: `${simulator.url}/${name}`, params, maxBatch: 50 },
    ...fields,
  });
const imported = async (query, text) => (await service.post(`/v1/games/import?${query}`, text)).id;
const start = async (name, gameId, fields) =>
  (await service.post('/v1/jobs', { name, gameId, epsilon: 0.3, seed: 1, ...fields })).id;
const run = async (...job) => (await service.finish(await start(...job))).id;
const learning = (type, fields) => ({ algorithm: 'no-regret', goal: { type }, ...fields });

const chicken = await simulated('chicken');
const table = await run('utilities', chicken, { keepSamples: true, epsilon: 0.5 });
await run('continued', chicken, { continueFrom: table, keepSamples: true, epsilon: 0.4 });
const mix = [{ dare: 0.5, yield: 0.5 }, { dare: 1 }];
for (const goal of [
  ...['pure-equilibria', 'equilibrium', 'correlated', 'coarse-correlated', 'welfare'].map((type) => ({ type })),
  { type: 'regret', mix },
  { type: 'maximin', player: 'row' },
])
  await run(goal.type, chicken, { goal });
for (const bound of ['bennett', 'hoeffding', 'normal']) await run(bound, chicken, { bound, epsilon: 0.5 });
await run('global', chicken, { algorithm: 'global', samples: 100, epsilon: undefined });
await run('exhausted', chicken, { epsilon: 0.01, maxQueries: 500 });
await run('budget', chicken, { epsilon: undefined, maxQueries: 500 });
for (const type of ['equilibrium', 'correlated', 'coarse-correlated'])
  await run(`learned ${type}`, chicken, learning(type));
await run('learned regret', chicken, learning('regret', { goal: { type: 'regret', mix } }));
await run('searched', chicken, learning('equilibrium', { learner: 'k-uniform', epsilon: 0.6 }));
await run('played on a table', chicken, learning('correlated', { tableFrom: table, epsilon: 1.5 }));

const metrics = [{ name: 'damage', range: [0, 1] }];
const small = await simulated('league', { metric: true }, { players: league, metrics });
const first = await run('league', small, { goal: { type: 'equilibrium', metrics: { damage: 0.1 } } });
const players = [{ ...league[0], strategies: [...strategies, 'wait'] }];
await run('extended', await addGame({ name: 'larger league', extends: small, players }), { continueFrom: first });
await run('unranged', await simulated('unranged', {}, { range: undefined }), { bound: 'normal' });
await run('builtin', await addGame({ name: 'builtin', simulator: { type: 'builtin', name: 'commute' } }), {
  epsilon: undefined,
  maxQueries: 2000,
});
await run('refused', await simulated('refused', { refuseAfter: 200 }));
await run('out of range', await simulated('narrow', {}, { range: [-1, 4.98] }), { epsilon: 0.1 });

const payoffs = strategies.map((a) => strategies.map((b) => (a === b ? [1, -1] : [-1, 1])));
await run('played on a known game', await addGame({ name: 'known', players: pair, payoffs }), learning('equilibrium'));
await imported('format=nfg&name=nfg', 'NFG 1 R "" {"a" "b"} {2 2}\n3 3 5 0 0 5 1 1\n');
const profiles = Array.from({ length: 400 }, (_, k) => [strategies[k % 2], strategies[(k >> 1) % 2]]);
const rows = profiles.map((profile, seed) => [...profile, ...simulate(profile, seed)].join());
const header = 'row,column,row_utility,column_utility\n';
const observed = await imported('format=csv&range=-1,5&name=observed', header + rows.slice(0, 300).join('\n'));
await service.post(`/v1/games/${observed}/observations`, header + rows.slice(300).join('\n'));
await run('played on a log', observed, learning('coarse-correlated', { epsilon: 1.5 }));
const matches = profiles.map((profile, k) => `${profile},${k % 3 ? 'first' : 'second'}`);
await imported('format=csv&seats=deck:first,second&name=matches', `first,second,winner\n${matches.join('\n')}`);

const UNFINISHED = {
  'in-pilot': [20, {}],
  'in-betting': [1500, { epsilon: 0.1, keepSamples: true }],
  'in-bennett': [1500, { bound: 'bennett', epsilon: 0.2 }],
  'in-global': [300, { algorithm: 'global' }],
  'in-goal': [100, { goal: { type: 'pure-equilibria' }, epsilon: 0.02 }],
  'in-equilibrium': [150, { goal: { type: 'equilibrium' }, epsilon: 0.05 }],
  'in-learning': [100, learning('coarse-correlated', { epsilon: 0.1 })],
  'in-certificate': [1500, learning('regret', { goal: { type: 'regret', mix }, epsilon: 0.1 })],
  'in-search': [100, learning('equilibrium', { learner: 'k-uniform', epsilon: 0.2 })],
  cancelled: [500, { epsilon: 0.1 }],
};
let last = '';
for (const [name, [stallAfter, fields]] of Object.entries(UNFINISHED)) {
  last = await start(name, await simulated(name, { stallAfter }), fields);
  while (!stalled.has(`/simulate/${name}`)) {
    if ((await service.get(`/v1/jobs/${last}`)).endedAt) throw new Error(`The job ${name} ended too soon.`);
    await sleep(50);
  }
}
await service.post(`/v1/jobs/${last}/cancel`);
await sleep(1500);

const record = { url: simulator.url, games: [], jobs: [] };
const read = async (path) => {
  const { status, body } = await service.request('GET', path);
  return status === 200 ? body : undefined;
};
for (const { id } of (await service.get('/v1/games')).items) {
  const game = await read(`/v1/games/${id}`);
  const utilities = game.kind === 'simulated' ? undefined : await read(`/v1/games/${id}/utilities`);
  record.games.push({ game, utilities });
}
for (const job of (await service.get('/v1/jobs')).items) {
  const [utilities, answer, history, samples] = await Promise.all(
    ['utilities', 'answer', 'history?limit=10000', 'samples'].map((route) => read(`/v1/jobs/${job.id}/${route}`)),
  );
  record.jobs.push({ job, utilities, answer, history, samples });
  console.log(job.name, job.status, job.queries);
}
await service.stop();
simulator.stop();
writeFileSync(join(here, 'equilibrist.db.gz'), gzipSync(readFileSync(service.db), { level: 9 }));
writeFileSync(join(here, 'replies.json.gz'), gzipSync(JSON.stringify(record), { level: 9 }));

// Runs of the command that were interrupted.
const runs = join(here, 'runs');
rmSync(runs, { recursive: true, force: true });
mkdirSync(runs);
const { game, commands } = JSON.parse(readFileSync(join(here, 'commands.json'), 'utf8'));
const file = join(scratch(), 'game.json');
writeFileSync(file, JSON.stringify(game));
for (const [k, flags] of commands.entries()) {
  const args = [join(old, 'dist/cli/main.js'), 'run', file, '--state', runs, ...flags.split(' ')];
  const child = spawn(process.execPath, args, { stdio: 'inherit' });
  while (readdirSync(runs).filter((name) => name.endsWith('.run')).length <= k) await sleep(5);
  child.kill('SIGINT');
  await once(child, 'close');
}
