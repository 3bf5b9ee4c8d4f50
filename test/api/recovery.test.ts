import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { chicken, comparable } from '../support/games.ts';
import { startService, startSimulator } from '../support/service.ts';

test.each(['SIGKILL', 'SIGTERM'])(
  'after %s in mid-round a job resumes with the result of a calm run',
  async (signal) => {
    let delay = 0;
    const simulator = await startSimulator(chicken.simulate, () => sleep(delay * Math.random()));
    let api = await startService();
    const game = await api.post('/v1/games', chicken.at(simulator.url, { maxBatch: 20, concurrency: 4 }));
    const request = { gameId: game.id, algorithm: 'global', samples: 3000, seed: 5 };
    const calm = await api.run(request);

    delay = 60;
    simulator.seen.queries = 0;
    const { id } = await api.post('/v1/jobs', request);
    while (simulator.seen.queries < 3000) await sleep(10);
    const finished = simulator.seen.queries;
    await sleep(1000);
    expect(await api.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
    const before = simulator.seen.queries;

    delay = 0;
    api = await startService({ db: api.db });
    expect(await api.finish(id)).toMatchObject({ status: 'succeeded', queries: calm.queries });
    // What had finished a second before the kill is not simulated again.
    expect(simulator.seen.queries - before).toBeLessThanOrEqual(calm.queries - finished);
    const [resumed, expected] = await Promise.all([id, calm.id].map((job) => api.get(`/v1/jobs/${job}/utilities`)));
    expect(comparable(resumed)).toEqual(comparable(expected));
    await api.stop();
    simulator.stop();
  },
);

test('a second service on the same database is refused', async () => {
  const api = await startService();
  await expect(startService({ db: api.db })).rejects.toThrow(/Another Equilibrist is already using it/);
  expect(await api.get('/health')).toEqual({ status: 'ok' });
  await api.stop();
});
