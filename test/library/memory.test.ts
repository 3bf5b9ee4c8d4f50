import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { defineGame } from '../../src/index.ts';
import { memory } from '../../src/library/memory.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

test('an estimate is freed when the program lets go of it, and not while any of its methods is held', async () => {
  async function estimate() {
    const game = defineGame({ players: [{ name: 'solo', strategies: ['a'] }], range: [0, 1], simulator: () => [0.5] });
    return game.estimate({ epsilon: 0.2 });
  }
  const dropped = await estimate().then(({ job }) => job.id);
  const answer = await estimate().then((held) => held.answer);
  const utilities = await estimate().then((held) => held.utilities);
  await vi.waitFor(async () => {
    collectGarbage();
    await setImmediate();
    expect(memory.hasJob(dropped)).toBe(false);
  }, 30_000);
  for (const ask of [answer, utilities]) expect((await ask()).items[0].estimate).toBeCloseTo(0.5, 1);
});
