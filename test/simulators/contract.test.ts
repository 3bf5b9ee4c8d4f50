import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SimulatorHost } from '../../src/simulators/host.ts';
import { functionSimulator } from '../../src/simulators/local/function.ts';
import { readMean } from '../../src/stats/summary.ts';
import { scratch, startSimulator } from '../support/service.ts';
import play, { flakes } from './fixtures/play.mjs';
import { batchOf, callOf, fixtures, hasRedis, party, runOnce, seedsOf, startRedis, startWorker } from './support.ts';

const host = new SimulatorHost({ simulators: fixtures });
const local = (name, from = host) => ({
  open: (params) => from.open({ ...party, simulator: { type: 'local', name, params } }),
});

const kinds = {
  function: () => ({ open: (params) => functionSimulator(party, play, { params }) }),
  module: () => local('module'),
  'async module': () => local('waiting'),
  program: () => local('program'),
  async http() {
    const { url, stop } = await startSimulator(play, (_request, response, { batch, params }) => {
      const seed = batch.flatMap(({ seeds }) => seeds).find((seed) => flakes(seed, params));
      return seed !== undefined && (seed % 2 ? response.destroy() : response.writeHead(500).end());
    });
    return { open: (params) => host.open({ ...party, simulator: { type: 'http', url, params } }), stop };
  },
  async workers() {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const remote = new SimulatorHost({ redis: redis.url });
    async function stop() {
      await Promise.all([remote.close(), worker.stop()]);
      await redis.stop();
    }
    return { ...local('module', remote), stop };
  },
};

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const close = (values) => [...values].map((value) => expect.closeTo(value, 9));
const noiseOf = (count) => seedsOf(count).map((seed) => (seed % 1000) / 1000);

for (const [name, start] of Object.entries(kinds)) {
  describe.skipIf(name === 'workers' && !hasRedis)(name, () => {
    let kind;
    beforeAll(async () => {
      kind = await start();
    });
    afterAll(() => kind.stop?.());

    test('gives the samples of its seeds, and their summaries', async () => {
      const { summaries, samples } = await runOnce(kind.open({}), batchOf(700, 2));
      const noise = noiseOf(700);
      const rows = (bases) => noise.flatMap((value) => bases.map((base) => base + value));
      expect([...samples]).toEqual([...rows([1, 3, 3, 5, 0]), ...rows([2, 5, 5, 5, 0])]);
      const middle = mean(noise);
      const squares = 700 * mean(noise.map((value) => (value - middle) ** 2));
      const summary = (base) => [
        middle - Math.min(...noise),
        squares,
        base + Math.min(...noise),
        base + Math.max(...noise),
      ];
      expect([...summaries]).toEqual(close([1, 3, 5, 0, 2, 5, 0].flatMap(summary)));
    });

    test("shuffles seats, so that the first guest's edge is shared equally", async () => {
      const { summaries } = await runOnce(kind.open({ edge: 3 }), batchOf(3000));
      const noise = mean(noiseOf(3000));
      expect(readMean(summaries, 0)).toBeCloseTo(1 + noise, 9);
      expect(Math.abs(readMean(summaries, 4) - (3 + noise + 1))).toBeLessThan(0.1);
      expect(Math.abs(readMean(summaries, 8) - (5 + noise + 1))).toBeLessThan(0.1);
    });

    test.each([
      ['range', /is 99, outside the range/],
      ['short', /gave 3 utilities, and the game has 4/],
      ['text', /not a finite number/],
      ['nan', /not a finite number/],
    ])('names the profile and the seed of a bad value: %s', async (fault, cause) => {
      const seed = seedsOf(20)[13];
      const error = await runOnce(kind.open({ fault, seed }), batchOf(20)).catch((error) => error);
      expect(['simulator-failed', 'refuted']).toContain(error.code);
      expect(error.message).toMatch(new RegExp(`profile \\["a",.*\\] with seed ${seed}`));
      expect(error.message).toMatch(cause);
    });

    test.skipIf(name === 'function')('gives the calm result when it is flaky, and says why it waits', async () => {
      const flaky = scratch();
      const call = callOf();
      const calm = await runOnce(kind.open({ edge: 1 }), batchOf(12, 2));
      const rough = await runOnce(kind.open({ edge: 1, flaky }), batchOf(12, 2), call);
      expect(readdirSync(flaky).length).toBeGreaterThan(0);
      expect(rough.samples).toEqual(calm.samples);
      expect([...rough.summaries]).toEqual(close(calm.summaries));
      expect(call.notices).toContainEqual(expect.stringMatching(/retrying/));
      expect(call.notices.at(-1)).toBeUndefined();
    });
  });
}
