import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { readGame } from '../../src/index.ts';
import { riseInterval } from '../../src/stats/two-samples.ts';
import { scratch } from '../support/service.ts';
import { dominant, tableGame } from './support.ts';

function coins(wins, n) {
  const summary = { n, mean: wins / n, m2: wins - wins ** 2 / n, min: wins < n ? 0 : 1, max: wins > 0 ? 1 : 0 };
  return { summary, interval: [0, 1] };
}

test('the difference of two coins misses in at most δ of the runs, though each looks again and again', () => {
  const [runs, delta] = [40, 0.25];
  let misses = 0;
  for (let run = 0; run < runs; run++) {
    const random = randomSource(run);
    const chances = [0.1 + 0.8 * random(), 0.1 + 0.8 * random()];
    const [wins, counts] = [0, 1].map(() => [0, 0]);
    let missed = false;
    for (let look = 1; look <= 12; look++) {
      // The coin that is behind is thrown more.
      const behind = wins[0] * counts[1] < wins[1] * counts[0] ? 0 : 1;
      for (const side of [0, 1, behind]) {
        for (let k = 0; k < 2 * look; k++, counts[side]++) wins[side] += random() < chances[side];
      }
      const [lower, upper] = riseInterval(coins(wins[0], counts[0]), coins(wins[1], counts[1]), [0, 1], delta);
      missed ||= chances[1] - chances[0] < lower || chances[1] - chances[0] > upper;
    }
    misses += missed;
  }
  expect(misses).toBeLessThanOrEqual(delta * runs);
});

test('a log across a patch shows the changed matchups, more surely than two imports do', async () => {
  const decks = [...'abcdef'];
  const rows = ['patch,deck_a,deck_b,wins_a,wins_b'];
  for (const patch of ['1.0', '1.1']) {
    for (const first of decks) {
      for (const second of decks.filter((deck) => deck !== first)) {
        const shift = patch === '1.1' ? 100 * (Number(first === 'a') - Number(second === 'a')) : 0;
        rows.push([patch, first, second, 500 + shift, 500 - shift].join());
      }
    }
  }
  const file = join(scratch(), 'log.csv');
  writeFileSync(file, rows.join('\n'));
  const game = await readGame(file, { by: 'patch', listed: 'once' });
  const { items, totalCertain, scores } = await game.compare({ designs: '1.0,1.1' });
  expect(totalCertain).toBe(10);
  for (const { profile, strategy, change } of items.slice(0, 10)) {
    expect(profile).toContain('a');
    expect(change.estimate).toBeCloseTo(strategy === 'a' ? 0.1 : -0.1, 9);
  }
  const [before] = (await game.utilities({ design: '1.0' })).items.filter(({ samples }) => samples > 0);
  expect(items[0].change.upper - items[0].change.lower).toBeLessThan(0.75 * 2 * (before.upper - before.lower));
  expect(scores.filter(({ certain }) => certain).map(({ strategy }) => strategy)).toEqual(['a']);
  await expect(game.compare({ designs: '1.0,2.0' })).rejects.toThrow('"1.0", "1.1"');
});

test('in a job, noise that the designs share cancels in a change', async () => {
  const raised = dominant(0.5);
  raised[1][1][0] += 0.015;
  const result = await tableGame({ old: dominant(0.5), new: raised }).estimate({ epsilon: 0.01, seed: 1 });
  const { items, totalCertain } = await result.compare();
  expect(totalCertain).toBe(1);
  expect(items[0]).toMatchObject({ profile: ['1', '1'], player: 'row', certain: true });
  expect(items[0].change.lower).toBeLessThanOrEqual(0.015);
  expect(items[0].change.upper).toBeGreaterThanOrEqual(0.015);
});
