import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { modelOf, runModel } from '../support/jobs.ts';

test('a job that is cancelled in the round in which its simulator changed is refuted', async () => {
  const stop = new AbortController();
  let calls = 0;
  const model = modelOf({ players: [{ name: 'p', strategies: ['a'] }], range: [0, 1] }, (_, seed) => {
    if (++calls === 1900) stop.abort();
    return [Number(randomSource(seed)() < (calls <= 1000 ? 0.2 : 0.8))];
  });
  // Its rounds have 1,000 samples each.
  const options = { algorithm: 'global', samples: 8000, seed: 1 };
  const { job } = await runModel(model, options, { signal: stop.signal, simulator: { maxBatch: 50 } });
  expect(job.tally.queries).toBeLessThan(2000);
  expect(job.error).toMatchObject({ code: 'refuted', detail: expect.stringMatching(/changed in mid-job/) });
});
