import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { cournot, pricing } from '../../bench/markets.ts';
import { median } from '../../bench/report.ts';
import { describeJob } from '../../src/core/replies.ts';
import { collect } from '../../src/simulators/collector.ts';
import { chicken } from '../learning/games.ts';
import { builtin } from '../learning/truth.ts';
import { runModel } from '../support/jobs.ts';

const even = { yield: 0.5, dare: 0.5 };

test.each([
  [{ type: 'equilibrium' }, pricing(1), 0.25, 1500],
  [{ type: 'equilibrium' }, cournot(1), 10, 3000],
  [{ type: 'coarse-correlated' }, builtin('polymatrix', { players: 5 }), 0.02, 5000],
  [{ type: 'regret', mix: [even, even] }, chicken(1), 0.1, 500],
  [{ type: 'utilities' }, chicken(1), 0.05, 500],
])('a short run gives the likely cost and time of %j (%#)', async (goal, model, epsilon, maxQueries) => {
  const misses = [];
  let inRange = 0;
  for (const seed of [1, 2, 3, 4, 5]) {
    const after = await runModel(model, { goal, maxQueries, seed });
    const { forecast, queries } = await runModel(model, { goal, epsilon }, { after });
    const { expectedQueries, expectedRange, expectedSeconds } = await forecast();
    misses.push(Math.abs(Math.log(expectedQueries / queries)));
    inRange += Number(expectedRange[0] <= queries && queries <= expectedRange[1]);
    expect(expectedSeconds / expectedQueries).toBeCloseTo(after.job.tally.seconds / after.queries, 9);
  }
  expect(median(misses)).toBeLessThan(Math.log(3));
  expect(inRange).toBeGreaterThanOrEqual(4);
});

test('an outage is left out of the speed', async () => {
  const model = chicken(1);
  let batches = 0;
  async function run(batch, { notify }) {
    if (++batches === 3) {
      notify('The simulator is down.');
      await sleep(300);
      notify(undefined);
    }
    return collect(model, batch, model.draw);
  }
  const { job, queries } = await runModel(model, { epsilon: 0.5, seed: 1 }, { simulator: { run } });
  const { progress } = describeJob(job, { hints: {} });
  expect(progress.queriesPerSecond).toBeGreaterThan(queries / (progress.elapsedSeconds - 0.25));
});
