import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { startService, startSimulator } from '../support/service.ts';
import { randomLeague, worstInversion } from './support.ts';

const league = randomLeague(7, 11);
const playersOf = (strategies) => [{ name: 'agent', count: 2, strategies }];

function play([a, b], seed) {
  const won = Number(randomSource(seed)() < league.rates[league.names.indexOf(a)][league.names.indexOf(b)]);
  return [won, 1 - won];
}

test('a ranking survives a kill, is rated over HTTP, and goes on when an agent joins', async () => {
  let delay = 0;
  const simulator = await startSimulator(play, () => sleep(delay));
  let api = await startService();
  const game = await api.post('/v1/games', {
    players: playersOf(league.names.slice(0, 6)),
    range: [0, 1],
    constantSum: 1,
    simulator: { type: 'http', url: simulator.url, maxBatch: 20, concurrency: 3 },
  });
  const request = { gameId: game.id, goal: { type: 'ranking' }, epsilon: 0.1, seed: 5 };
  const calm = await api.run(request);

  delay = 50;
  simulator.seen.queries = 0;
  const { id } = await api.post('/v1/jobs', request);
  while (simulator.seen.queries < calm.queries / 3) await sleep(10);
  await api.stop('SIGKILL');
  delay = 0;
  api = await startService({ db: api.db });
  expect(await api.finish(id)).toMatchObject({ status: 'succeeded', algorithm: 'race', queries: calm.queries });
  const [resumed, expected] = await Promise.all([id, calm.id].map((job) => api.get(`/v1/jobs/${job}/answer`)));
  expect(resumed.items).toEqual(expected.items);
  expect((await api.get(`/v1/games/${game.id}/ratings`)).items.map(({ strategy }) => strategy)).toEqual(expected.top);

  const grown = await api.post('/v1/games', { extends: game.id, players: playersOf(league.names) });
  const continued = await api.run({ ...request, gameId: grown.id, continueFrom: id });
  expect(worstInversion(await api.get(`/v1/jobs/${continued.id}/answer`), league)).toBeLessThanOrEqual(0.1);
  await api.stop();
  simulator.stop();
}, 120_000);

test('a ranking and an equilibrium continue each other', async () => {
  const game = defineGame({ players: playersOf(league.names), range: [0, 1], constantSum: 1, simulator: play });
  const rank = (continueFrom) =>
    game.estimate({ goal: { type: 'ranking', top: 2 }, epsilon: 0.1, seed: 1, continueFrom });
  const first = await rank();
  const solved = await game.estimate({ goal: { type: 'equilibrium' }, epsilon: 0.1, continueFrom: first });
  expect([solved.job.status, (await rank(solved)).job.queries]).toEqual(['succeeded', 0]);
});

test('a league that has grown keeps its matches in a table', async () => {
  const shape = { players: playersOf(league.names.slice(0, 6)), range: [0, 1], constantSum: 1, simulator: play };
  const options = { goal: { type: 'equilibrium' }, epsilon: 0.2, seed: 1 };
  const game = defineGame(shape);
  const first = await game.estimate(options);
  const second = await game.extend({ players: playersOf(league.names) }).estimate({ ...options, continueFrom: first });
  expect([first.job.algorithm, second.job.algorithm, second.job.status]).toEqual(['search', 'psp', 'succeeded']);
});

test('a ranking is made in every design, and claims nothing once its constant sum is refuted', async () => {
  const shape = { players: playersOf(['old', 'new']), range: [0, 1], constantSum: 1 };
  const goal = { goal: { type: 'ranking', top: 1 }, epsilon: 0.1 };
  const designs = ['old', 'new'].map((name) => ({ name, params: { winner: name } }));
  const simulator = (profile, _, { winner }) => profile.map((agent) => Number(agent === winner));
  const result = await defineGame({ ...shape, designs, simulator }).estimate(goal);
  for (const { name } of designs) expect((await result.answer({ design: name })).top).toEqual([name]);

  let runs = 0;
  const breaking = (profile) => (++runs > 200 ? [1, 1] : profile.map((agent) => Number(agent === 'new')));
  const failed = await defineGame({ ...shape, simulator: breaking })
    .estimate({ goal: goal.goal, epsilon: 0.001, bound: 'hoeffding', delta: 1e-80 })
    .catch((error) => error.estimate);
  expect(await failed.ratings()).toMatchObject({
    summary: expect.stringContaining('Without bounds'),
    best: { certain: false },
  });
});
