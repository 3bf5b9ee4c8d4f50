import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';

const players = [{ name: 'deck', count: 2, strategies: ['rock', 'paper', 'scissors'] }];
const BEATS = { rock: 'scissors', paper: 'rock', scissors: 'paper' };

function play([a, b], seed) {
  if (a === b) throw new Error('A mirror match was simulated.');
  const won = Number(randomSource(seed)() < (BEATS[a] === b ? 0.8 : 0.2));
  return [won, 1 - won];
}

describe('constantSum', () => {
  test.each([
    { algorithm: 'psp' },
    { algorithm: 'global' },
    { algorithm: 'psp', bound: 'bennett' },
    { algorithm: 'psp', bound: 'normal' },
    { goal: { type: 'equilibrium' } },
    { goal: { type: 'maximin', player: 'deck' } },
    { algorithm: 'no-regret', goal: { type: 'equilibrium' } },
  ])('never simulates or counts a mirror match: %j', async (options) => {
    const game = defineGame({ players, range: [0, 1], constantSum: 1, simulator: play });
    const result = await game.estimate({ epsilon: 0.2, seed: 1, ...options });
    expect(result.job.status).toBe('succeeded');
  });

  test('knows a mirror match exactly, from no samples', async () => {
    const game = defineGame({ players, range: [0, 1], constantSum: 1, simulator: play });
    const result = await game.estimate({ algorithm: 'global', samples: 50, seed: 1 });
    expect(result.job.queries).toBe(150);
    const { items } = await result.utilities();
    expect(items[0]).toMatchObject({ profile: ['rock', 'rock'], estimate: 0.5, lower: 0.5, upper: 0.5, samples: 0 });
  });

  test('a run that breaks it fails the job, and rounding does not', async () => {
    const run = (simulator) =>
      defineGame({ players, range: [0, 1], constantSum: 1, simulator }).estimate({ epsilon: 0.3 });
    await expect(run(() => [0, 0])).rejects.toThrow(/add up to 0, not to the constant sum 1/);
    expect((await run(() => [Math.fround(0.1), Math.fround(0.9)])).job.status).toBe('succeeded');
  });

  test('is refused where the range or the payoffs contradict it', () => {
    expect(() => defineGame({ players, range: [0, 1], constantSum: 3, simulator: play })).toThrow(/cannot add up/);
    const two = ['row', 'column'].map((name) => ({ name, strategies: ['only'] }));
    expect(() => defineGame({ players: two, constantSum: 0, payoffs: [[[1, 1]]] })).toThrow(/add up to 2, not 0/);
    expect(defineGame({ players: two, constantSum: 2, payoffs: [[[1, 1]]] }).constantSum).toBe(2);
  });
});
