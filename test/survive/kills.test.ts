import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { bounds } from '../../src/stats/bounds/index.ts';
import { builtin } from '../support/games.ts';
import { startService, startSimulator } from '../support/service.ts';
import { contest, LONG, market, resultOf, sameAs, seeded, serviceFor, TIMEOUT } from './support.ts';

const KILLS = LONG ? 100 : 6;
const JOBS_AT_ONCE = LONG ? 8 : 16;

const mix = [{ low: 0.5, higher: 0.5 }, { wait: 1 }];
const learn = (type, more) => ({ algorithm: 'no-regret', goal: { type }, epsilon: 0.2, ...more });

/** Creates the games and the jobs to build on, and returns a request for each kind of job. */
async function prepare(api, url) {
  const add = async (body) => (await api.post('/v1/games', body)).id;
  const gameId = await add(market.at(url, { maxBatch: 200, concurrency: 32 }));
  const extended = await add({ extends: gameId, players: market.players(['mid']) });
  const zeroSum = await add(builtin('zero-sum', { strategies: 12, noise: { width: 2 } }));
  // Large enough for its solver to run in a thread of its own.
  const large = await add(builtin('zero-sum', { strategies: 24, noise: { width: 2 } }));
  const crowd = await add(builtin('crowding', { seats: 6, strategies: 3 }));
  const wider = await add({ extends: gameId, range: [-1, 2] });
  const designed = await add({ ...market.at(url, { maxBatch: 200, concurrency: 32 }), designs: market.designs });
  const league = await add(builtin('crowding', { seats: 2, strategies: 8 }));
  const [interval, box, tables, duels] = await Promise.all(
    [contest.interval, contest.box, contest.tablesOfThree, contest.league].map((player) =>
      add(contest.at(url, player, { maxBatch: 200, concurrency: 32 })),
    ),
  );
  const designedInterval = await add({
    ...contest.at(url, contest.interval, { maxBatch: 200, concurrency: 32 }),
    designs: contest.designs,
  });
  const onBudget = (gameId, goal, more) => ({ gameId, goal, maxQueries: 3000, ...more });
  const climbed = (await api.run({ ...onBudget(box, { type: 'equilibrium' }), seed: 7 })).id;
  const base = (await api.run({ gameId, epsilon: 0.1, seed: 7, keepSamples: true })).id;
  const learned = (await api.run({ gameId, seed: 7, ...learn('coarse-correlated', { epsilon: 0.4 }) })).id;
  const kinds = [
    ...Object.keys(bounds).flatMap((bound) =>
      ['psp', 'global'].map((algorithm) => ({ algorithm, bound, epsilon: bound === 'normal' ? 0.02 : 0.06 })),
    ),
    ...[
      { type: 'pure-equilibria' },
      { type: 'equilibrium' },
      { type: 'regret', mix },
      { type: 'welfare', kind: 'gini' },
      { type: 'maximin', player: 'seller' },
      { type: 'correlated' },
      { type: 'coarse-correlated' },
      { type: 'equilibrium', metrics: { price: 0.05 } },
    ].flatMap((goal) => [undefined, 'psp'].map((algorithm) => ({ algorithm, goal, epsilon: 0.03 }))),
    { algorithm: 'global', samples: 500, keepSamples: true },
    { maxQueries: 4000 },
    { epsilon: 0.001, maxQueries: 3000 },
    { continueFrom: base, epsilon: 0.04, keepSamples: true },
    { continueFrom: base, gameId: extended, epsilon: 0.05 },
    { continueFrom: base, gameId: wider, epsilon: 0.08 },
    { goal: { type: 'ranking', player: 'seller' }, epsilon: 0.03 },
    { gameId: league, goal: { type: 'ranking' }, epsilon: 0.02 },
    { gameId: league, goal: { type: 'ranking', top: 2 }, maxQueries: 20_000 },
    { gameId: designed, epsilon: 0.06 },
    { gameId: designed, goal: { type: 'equilibrium' }, epsilon: 0.05 },
    { gameId: designed, goal: { type: 'best-design', metric: 'price' }, epsilon: 0.05 },
    { gameId: designed, goal: { type: 'best-design', metric: 'price', concept: 'pure' }, epsilon: 0.05 },
    onBudget(gameId, { type: 'equilibrium', start: mix }),
    onBudget(interval, { type: 'equilibrium' }),
    onBudget(interval, { type: 'regret', mix: [[{ strategy: 2.5, probability: 1 }]] }),
    onBudget(box, { type: 'equilibrium' }, { continueFrom: climbed }),
    onBudget(designedInterval, { type: 'best-design', metric: 'welfare' }),
    onBudget(tables, { type: 'ranking', top: 1 }),
    { gameId: duels, goal: contest.challenge, epsilon: 0.05 },
    learn('coarse-correlated'),
    learn('correlated'),
    learn('equilibrium'),
    learn('regret', { goal: { type: 'regret', mix }, epsilon: 0.05 }),
    learn('coarse-correlated', { continueFrom: learned }),
    learn('correlated', { tableFrom: base }),
    { gameId: zeroSum, epsilon: 0.02 },
    { gameId: large, epsilon: 0.05, goal: { type: 'equilibrium' } },
    { gameId: zeroSum, epsilon: 0.1, goal: { type: 'correlated' } },
    { gameId: crowd, epsilon: 0.01 },
    { gameId: crowd, ...learn('coarse-correlated', { epsilon: 0.1 }) },
  ];
  return kinds.map((kind) => ({ gameId, seed: 7, ...kind }));
}

test(
  'every kind of job ends as in a calm run, however often the service is killed',
  async () => {
    const { random } = seeded(1);
    let delay = 0;
    const simulator = await startSimulator(
      (profile, seed, params) => (params?.cost ? contest : market).simulate(profile, seed, params),
      () => delay && sleep(delay * Math.random()),
    );
    onTestFinished(simulator.stop);
    let api = await serviceFor();
    const { db } = api;
    const kinds = await prepare(api, simulator.url);
    const calm = await Promise.all(kinds.map(async (kind) => resultOf(api, (await api.post('/v1/jobs', kind)).id)));
    expect(calm.filter(({ job }) => job.status === 'failed')).toEqual([]);

    delay = 60;
    const acknowledged = [];
    const unfinished = async () => (await api.get('/v1/jobs?limit=100000')).items.filter((job) => !job.endedAt).length;
    const post = async () => {
      const kind = acknowledged.length % kinds.length;
      acknowledged.push({ kind, id: (await api.post('/v1/jobs', kinds[kind])).id });
    };
    let interrupted = 0;
    for (let kill = 0; kill < KILLS; kill++) {
      const share = Math.ceil(((kill + 1) * kinds.length) / KILLS);
      for (let live = await unfinished(); live < JOBS_AT_ONCE || acknowledged.length < share; live++) await post();
      await sleep(1000 * random());
      interrupted += await unfinished();
      // This one may be acknowledged a moment before the kill, or not at all.
      const racing = post().catch(() => {});
      await sleep(10 * random());
      await api.stop(kill % 5 === 4 ? 'SIGTERM' : 'SIGKILL');
      await racing;
      if (kill % 6 === 5) {
        const after = 800 * random();
        const onSpawn = (child) => setTimeout(() => child.kill('SIGKILL'), after);
        await startService({ db, onSpawn }).then(
          (early) => early.stop('SIGKILL'),
          (error) => expect(error.message).not.toMatch(/database/),
        );
      }
      api = await serviceFor({ db });
    }

    delay = 0;
    for (const { kind, id } of acknowledged) {
      expect.soft(await resultOf(api, id), JSON.stringify(kinds[kind])).toEqual(sameAs(calm[kind]));
    }
    expect(interrupted).toBeGreaterThan(KILLS);
    if (LONG)
      console.log(
        `${KILLS} kills interrupted ${acknowledged.length} jobs of ${kinds.length} kinds ${interrupted} times.`,
      );
  },
  TIMEOUT,
);
