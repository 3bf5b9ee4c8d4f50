import { afterAll, expect, test } from 'vitest';
import { startService, startSimulator } from '../support/service.ts';
import { chicken, learn } from './games.ts';
import { answerTruth } from './truth.ts';

let service = await startService();
afterAll(() => service.stop());

const model = chicken(1);
const { players, range } = model;
const settings = { algorithm: 'no-regret', goal: { type: 'correlated' }, epsilon: 0.2, seed: 1 };

function simulate(profile, seed) {
  const out = new Float64Array(2);
  model.draw(
    profile.map((name) => players[0].strategies.indexOf(name)),
    [seed],
    1,
    out,
  );
  return [...out];
}

test('a job that is killed in mid-play ends as a calm one does', async () => {
  const calm = await learn(model, 'correlated', settings);
  let halfway;
  const reached = new Promise((resolve) => {
    halfway = resolve;
  });
  let stalled = true;
  const simulator = await startSimulator(simulate, () => {
    const stalls = stalled && simulator.seen.queries > calm.queries / 2;
    if (stalls) halfway();
    return stalls;
  });
  const game = await service.post('/v1/games', { players, range, simulator: { type: 'http', url: simulator.url } });
  const { id } = await service.post('/v1/jobs', { gameId: game.id, ...settings });
  await reached;
  await expect
    .poll(async () => (await service.get(`/v1/jobs/${id}`)).queries, { timeout: 10_000 })
    .toBeGreaterThan(calm.queries / 3);
  await service.stop('SIGKILL');
  stalled = false;
  service = await startService({ db: service.db });
  expect(await service.finish(id)).toMatchObject({ status: 'succeeded', queries: calm.queries });
  expect(await service.get(`/v1/jobs/${id}/answer`)).toMatchObject(calm.answer());
  simulator.stop();
});

test("learners play on a known game and on a job's table, with no query", async () => {
  const payoffs = [0, 1].map((row) => [0, 1].map((column) => model.expected([row, column])));
  const known = await service.post('/v1/games', { players, payoffs });
  const simulator = await startSimulator(simulate);
  const simulated = await service.post('/v1/games', {
    players,
    range,
    simulator: { type: 'http', url: simulator.url },
  });
  const table = await service.run({ gameId: simulated.id, epsilon: 0.08, seed: 1 });
  simulator.stop();
  for (const source of [{ gameId: known.id }, { gameId: simulated.id, tableFrom: table.id }]) {
    const job = await service.run({ ...source, ...settings });
    const answer = await service.get(`/v1/jobs/${job.id}/answer`);
    expect(job).toMatchObject({ status: 'succeeded', queries: 0, achievedEpsilon: answer.regret.upper });
    expect(answerTruth(model, 'correlated', answer)).toBeLessThanOrEqual(answer.regret.upper + 1e-12);
    expect((await service.get(`/v1/jobs/${job.id}/history`)).items[0].curves).toHaveProperty('regret of row');
  }
});

test('a table job on a game that is too large points to learning', async () => {
  const game = await service.post('/v1/games', { simulator: { type: 'builtin', name: 'polymatrix' } });
  const refusal = await service.request('POST', '/v1/jobs', { gameId: game.id, epsilon: 0.05 });
  expect(refusal.body.detail).toMatch(/Leave the algorithm out/);
  expect(await service.post('/v1/jobs?dryRun=true', { gameId: game.id, ...settings })).toMatchObject({
    profiles: 1e10,
  });
});
