import { expect, test } from 'vitest';
import { jsonBlock, readJsonBlock } from '../../src/contracts/blocks.ts';
import { MOST_VALUES } from '../../src/samples/draw-log.ts';
import { runModel } from '../support/jobs.ts';
import { engineModel, leagueModel, randomLeague } from './support.ts';

/** A short first job, whose log of draws is then marked as full. */
async function fullAfter(model, goal) {
  const first = await runModel(model, { goal, maxQueries: 20, seed: 1 });
  first.saved.set('draws', jsonBlock({ ...readJsonBlock(first.saved, 'draws'), values: MOST_VALUES }));
  return first;
}

const challenge = { type: 'challenge', challenger: 'patch', champion: 'trunk' };

test.each([
  [{ type: 'ranking', top: 1 }, leagueModel(randomLeague(6, 1))],
  [challenge, engineModel(0.05)],
])('%j loses no match to a full log of draws', async (goal, model) => {
  const options = { goal, epsilon: 0.05, seed: 1 };
  const paid = await runModel(model, options, { after: await fullAfter(model, goal) });
  const again = await runModel(model, options, { after: paid });
  expect([paid.queries > 100, again.queries]).toEqual([true, 0]);
  expect(await again.answer()).toEqual(await paid.answer());
});

test('a ranking on a budget that can keep no more rounds succeeds, and is not told to raise an ε', async () => {
  const [goal, model] = [{ type: 'ranking' }, leagueModel(randomLeague(6, 1))];
  const first = await runModel(model, { goal, maxQueries: 60, seed: 1 });
  const state = readJsonBlock(first.saved, 'state');
  state.parts.race.queries = MOST_VALUES / 2;
  first.saved.set('state', jsonBlock(state));
  const { job } = await runModel(model, { goal, maxQueries: 1000, seed: 1 }, { after: first });
  expect([job.status, job.tally.warnings]).toEqual(['succeeded', [expect.stringMatching(/budget is not spent/)]]);
});
