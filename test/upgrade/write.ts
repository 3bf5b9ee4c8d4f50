// Writes a format's database, saved runs and record of replies, with a build of the release that wrote that format:
//   npx tsx test/upgrade/write.ts 1 CHECKOUT_OF_59f9e3b
//   npx tsx test/upgrade/write.ts 2 CHECKOUT_OF_0303dc2
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { scratch, startSimulator } from '../support/service.ts';
import { lastDesign, resultsOf, simulate } from './simulator.ts';

const format = Number(process.argv[2]);
const old = process.argv[3];
const here = join(import.meta.dirname, `format-${format}`);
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

/** Leaves a job in mid-run, waiting for a simulator that has fallen silent after `stallAfter` queries. */
async function stall(name, stallAfter, fields, { params, ...game } = {}, earlier) {
  const gameId = await simulated(name, { ...params, stallAfter }, game);
  const continueFrom = earlier && (await run(`before ${name}`, gameId, earlier));
  const id = await start(name, gameId, { ...fields, continueFrom });
  while (!stalled.has(`/simulate/${name}`)) {
    if ((await service.get(`/v1/jobs/${id}`)).endedAt) throw new Error(`The job ${name} ended too soon.`);
    await sleep(50);
  }
  return id;
}

await stall('in-pilot', 20, {});
await stall('in-betting', 1500, { epsilon: 0.1, keepSamples: true });
await stall('in-bennett', 1500, { bound: 'bennett', epsilon: 0.2 });
await stall('in-global', 300, { algorithm: 'global' });
await stall('in-goal', 100, { goal: { type: 'pure-equilibria' }, epsilon: 0.02 });
await stall('in-equilibrium', 150, { goal: { type: 'equilibrium' }, epsilon: 0.05 });
await stall('in-learning', 100, learning('coarse-correlated', { epsilon: 0.1 }));
await stall('in-certificate', 1500, learning('regret', { goal: { type: 'regret', mix }, epsilon: 0.1 }));
await stall('in-search', 100, learning('equilibrium', { learner: 'k-uniform', epsilon: 0.2 }));
await service.post(`/v1/jobs/${await stall('cancelled', 500, { epsilon: 0.1 })}/cancel`);

/** The leases that were out when the service stopped. */
const leases = [];

async function addJobsOfFormat2() {
  for (const bound of ['bennett', 'hoeffding', 'normal'])
    await run(`global ${bound}`, chicken, { algorithm: 'global', bound, epsilon: 0.5 });
  for (const type of ['equilibrium', 'correlated', 'coarse-correlated'])
    await run(`psp ${type}`, chicken, { algorithm: 'psp', goal: { type } });
  await run('psp regret', chicken, { algorithm: 'psp', goal: { type: 'regret', mix } });
  const equilibrium = { goal: { type: 'equilibrium' } };
  const searched = await run('first search', chicken, { ...equilibrium, keepSamples: true });
  await run('continued search', chicken, { ...equilibrium, continueFrom: searched, epsilon: 0.1 });
  await run('table after search', chicken, { continueFrom: searched });
  await run('search on a budget', chicken, { ...equilibrium, epsilon: undefined, maxQueries: 300 });

  const ranked = await simulated('ranked', {}, { players: league });
  const ranking = await run('ranking', ranked, { goal: { type: 'ranking' }, epsilon: 0.1 });
  const joined = await addGame({ name: 'joined', extends: ranked, players });
  await run('extended ranking', joined, { goal: { type: 'ranking', top: 1 }, continueFrom: ranking });

  const designs = [0, 0.5, 2].map((toll) => ({ name: `toll ${toll}`, params: { toll } }));
  const tolls = await simulated('tolls', { metric: true }, { metrics, designs: designs.slice(0, 2) });
  const inDesigns = await run('utilities in designs', tolls, { keepSamples: true, epsilon: 0.5 });
  await run('equilibrium in designs', tolls, equilibrium);
  const moreTolls = await addGame({ name: 'more tolls', extends: tolls, designs });
  await run('design added', moreTolls, { continueFrom: inDesigns, epsilon: 0.5 });
  const best = (concept) => ({ goal: { type: 'best-design', metric: 'welfare', concept }, epsilon: 0.4 });
  await run('best design', moreTolls, best('pure'));
  await run('best design, correlated', moreTolls, { ...best('correlated'), epsilon: 1.5 });

  const patched = matches.map((match, k) => `${match},${k < 200 ? 'old' : 'new'}`);
  await imported(
    'format=csv&seats=deck:first,second&by=patch&name=patched',
    `first,second,winner,patch\n${patched.join('\n')}`,
  );
  await imported('format=csv&name=matrix', ',rock,paper\nrock,0.5,0.3\npaper,0.7,0.5\n');

  await stall('in-hoeffding', 1500, { bound: 'hoeffding', epsilon: 0.25 });
  await stall('in-normal', 500, { bound: 'normal', epsilon: 0.1 });
  await stall('in-welfare', 150, { goal: { type: 'welfare' }, epsilon: 0.05 });
  await stall('in-psp-equilibrium', 150, { ...equilibrium, algorithm: 'psp', epsilon: 0.05 });
  await stall('in-mixed-search', 800, { ...equilibrium, epsilon: 0.1 }, { players });
  await stall('in-regret', 800, { goal: { type: 'regret', mix }, epsilon: 0.1 });
  await stall('in-ranking', 80, { goal: { type: 'ranking' }, epsilon: 0.1 }, { players });
  await stall('in-designs', 800, {}, { designs });
  await stall('in-design-search', 200, { ...equilibrium, epsilon: 0.1 }, { designs });
  await stall('in-best-design', 500, { ...best('pure'), epsilon: 0.2 }, { designs });
  await stall('in-continuation', 1500, { epsilon: 0.12 }, {}, { epsilon: 0.5 });

  // Each external job has one lease out, and results that came before and after it.
  for (const name of ['leased', 'leased and cancelled']) {
    const gameId = await addGame({ name, players: pair, range: [-1, 5], simulator: { type: 'external' } });
    const id = await start(name, gameId, {});
    const take = () => service.post(`/v1/games/${gameId}/leases`, { maxQueries: 3, wait: 5 });
    const tell = (lease) => service.post(`/v1/leases/${lease.id}/results`, resultsOf(lease));
    for (let k = 0; k < 60; k++) await tell(await take());
    leases.push(await take());
    await tell(await take());
    if (name !== 'leased') await service.post(`/v1/jobs/${id}/cancel`);
  }
}

if (format >= 2) await addJobsOfFormat2();
await sleep(1500);

const record = { url: simulator.url, games: [], jobs: [], leases };
const read = async (path) => {
  const { status, body } = await service.request('GET', path);
  return status === 200 ? body : undefined;
};
for (const { id } of (await service.get('/v1/games')).items) {
  const game = await read(`/v1/games/${id}`);
  const utilities = game.kind === 'simulated' ? undefined : await read(`/v1/games/${id}/utilities${lastDesign(game)}`);
  record.games.push({ game, utilities });
}
for (const job of (await service.get('/v1/jobs')).items) {
  const design = lastDesign(await read(`/v1/games/${job.gameId}`));
  const [utilities, answer, history, samples] = await Promise.all(
    [`utilities${design}`, 'answer', 'history?limit=10000', 'samples'].map((route) =>
      read(`/v1/jobs/${job.id}/${route}`),
    ),
  );
  record.jobs.push({ job, utilities, answer, history, samples });
  console.log(job.name, job.algorithm, job.status, job.queries, Boolean(utilities), Boolean(samples));
}
await service.stop();
simulator.stop();
writeFileSync(join(here, 'equilibrist.db.gz'), gzipSync(readFileSync(service.db), { level: 9 }));
writeFileSync(join(here, 'replies.json.gz'), gzipSync(JSON.stringify(record), { level: 9 }));

/** Saves the runs of commands.json: those that are `interrupted` once they have samples, and those that `ended`. */
async function saveRuns() {
  const runs = join(here, 'runs');
  rmSync(runs, { recursive: true, force: true });
  mkdirSync(runs);
  const { game, interrupted, ended } = JSON.parse(readFileSync(join(here, 'commands.json'), 'utf8'));
  const file = join(scratch(), 'game.json');
  writeFileSync(file, JSON.stringify(game));
  const saved = () => readdirSync(runs).filter((name) => name.endsWith('.run')).length;
  for (const [k, flags] of [...interrupted, ...ended].entries()) {
    const args = [join(old, 'dist/cli/main.js'), 'run', file, '--state', runs, ...flags.split(' ')];
    // The earliest interruption that leaves a run keeps its file small.
    for (let ms = 100; saved() <= k; ms += 5) {
      const timeout = k < interrupted.length ? ms : undefined;
      spawnSync(process.execPath, args, { timeout, killSignal: 'SIGINT', stdio: 'ignore' });
    }
  }
}

if (format >= 2) await saveRuns();
