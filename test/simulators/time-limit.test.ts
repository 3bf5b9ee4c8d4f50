import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { TimeLimit } from '../../src/simulators/time-limit.ts';
import { callOf } from './support.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function attempt(limit, profile, seconds) {
  const work = (signal) =>
    new Promise((resolve, reject) => {
      setTimeout(resolve, 1000 * seconds, 'answered');
      signal.addEventListener('abort', reject);
    });
  return limit.run({ profiles: [profile], failures: 0 }, callOf(), work).catch(({ message }) => message);
}

async function afterQuickAnswer(...attempts) {
  const limit = new TimeLimit('The simulator');
  await Promise.all([attempt(limit, 'quick', 1), vi.advanceTimersByTimeAsync(1000)]);
  const outcomes = Promise.all(attempts.map(([profile, seconds]) => attempt(limit, profile, seconds)));
  await vi.advanceTimersByTimeAsync(3_600_000);
  return outcomes;
}

test('a strategy that takes 100 s, where the others take 1 s, is not abandoned', async () => {
  expect(await afterQuickAnswer(['slow', 100], ['quick', 1])).toEqual(['answered', 'answered']);
});

test('slow answers raise the limit of the attempts that are under way', async () => {
  expect(await afterQuickAnswer(['quick', 100], ['quick', 20])).toEqual(['answered', 'answered']);
});

test('an attempt that hangs is ended, sooner at a profile whose speed is known', async () => {
  expect(await afterQuickAnswer(['quick', 3000], ['new', 3000])).toEqual([
    'gave no answer within 30 s',
    'gave no answer within 10 minutes',
  ]);
});
