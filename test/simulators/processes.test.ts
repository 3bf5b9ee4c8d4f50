import { expect, test } from 'vitest';
import { defineGame } from '../../src/index.ts';
import { folderOf } from './support.ts';

const program = (start) => `import json, random, sys
${start}
for line in sys.stdin:
    batch = json.loads(line)["batch"]
    print(json.dumps({"utilities": [[[int(random.random() < 0.5)] for _ in e["seeds"]] for e in batch]}), flush=True)
`;

const simulators = folderOf({
  'several.json': '{"concurrency": 3}',
  'several.py': program('random.seed(42)'),
  'single.json': '{"concurrency": 1}',
  'single.py': program('random.seed(42)'),
  'unseeded.json': '{"concurrency": 3}',
  'unseeded.py': program(''),
  'module.json': '{"concurrency": 3}',
  'module.mjs': 'let state = 42; export default () => [(state = (state * 48271) % 2147483647) / 2147483647];',
});

const players = [{ name: 'solo', strategies: ['a', 'b'] }];
const gameOf = (name) => defineGame({ players, range: [0, 1], simulator: { type: 'local', name } }, { simulators });
const options = { goal: { type: 'regret', mix: [{ a: 0.5, b: 0.5 }] }, epsilon: 0.1 };
const refused = { code: 'refuted', message: expect.stringMatching(/seed itself with a constant/) };

test.each(['several', 'module'])('processes that all start from one constant are refused: %s', async (name) => {
  await expect(gameOf(name).estimate(options)).rejects.toMatchObject(refused);
});

test('one such process is sound, until another would repeat it', async () => {
  const game = gameOf('single');
  const continueFrom = await game.estimate(options);
  expect(continueFrom.job.status).toBe('succeeded');
  await expect(game.estimate({ ...options, epsilon: 0.05, continueFrom })).rejects.toMatchObject(refused);
});

test('processes that seed themselves differently pass', async () => {
  const { job } = await gameOf('unseeded').estimate(options);
  expect([job.status, job.repeatable]).toEqual(['succeeded', false]);
  expect(job.checkQueries).toBeLessThan(150);
});
