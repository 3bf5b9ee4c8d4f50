import { existsSync, rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { GoalSolvers } from '../../src/service/goal-solvers.ts';
import { folderOf } from '../simulators/support.ts';
import { builtin } from '../support/games.ts';
import { errorsIn, serviceFor } from './support.ts';

/** A service in which a job with seed 13 saves its first samples, and then computes for ever without a pause. */
async function serviceWithTrap(options) {
  const folder = folderOf({
    'trap.cjs': `const { MessagePort } = require('node:worker_threads');
      const post = MessagePort.prototype.postMessage;
      MessagePort.prototype.postMessage = function (message, ...rest) {
        post.call(this, message, ...rest);
        const job = message?.name === 'save' && message.input.job;
        if (job?.settings?.seed !== 13 || job.tally.queries === 0) return;
        require('node:fs').writeFileSync(__dirname + '/stuck', '');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      };`,
  });
  const api = await serviceFor({ ...options, env: { NODE_OPTIONS: `--require "${folder}/trap.cjs"` } });
  const gameId = (await api.post('/v1/games', builtin('zero-sum', { strategies: 24 }))).id;
  async function stuckJob() {
    rmSync(`${folder}/stuck`, { force: true });
    const job = await api.post('/v1/jobs', { gameId, epsilon: 0.05, seed: 13 });
    await vi.waitFor(() => expect(existsSync(`${folder}/stuck`)).toBe(true), 60_000);
    return job;
  }
  return { api, gameId, stuckJob };
}

test('a job that computes for ever holds up no write, other job, cancel, delete or shutdown', async () => {
  const { api, gameId, stuckJob } = await serviceWithTrap();
  const [cancelled, deleted, suspended] = [await stuckJob(), await stuckJob(), await stuckJob()];
  expect((await api.run({ gameId, epsilon: 0.5, seed: 1 })).status).toBe('succeeded');

  const { status, queries } = await api.post(`/v1/jobs/${cancelled.id}/cancel`);
  expect([status, queries > 0]).toEqual(['cancelled', true]);
  await api.delete(`/v1/jobs/${deleted.id}`);
  expect(await api.stop()).toBe(0);
  expect(errorsIn(api)).toEqual([]);

  const next = await serviceFor({ db: api.db });
  expect(await next.get(`/v1/jobs/${cancelled.id}`)).toMatchObject({ status: 'cancelled', queries });
  expect((await next.finish(suspended.id)).status).toBe('succeeded');
  // The last save may hold samples that wait behind a batch under way. A job that fills every gap must use them all.
  const { items } = await next.get(`/v1/jobs/${suspended.id}/utilities?limit=2000`);
  const samples = Math.max(...items.map((item) => item.samples));
  const continued = await next.run({ gameId, algorithm: 'global', samples, continueFrom: cancelled.id });
  expect(queries + continued.queries).toBe(24 * 24 * samples);
});

test('long solves wait for each other and say so, and hold up no short one', async () => {
  const solvers = new GoalSolvers();
  const limits = [];
  // A long solve runs out of time in the quick lane, and never ends in the slow one.
  solvers.run = async ({ goal }, seconds, signal) => {
    limits.push(seconds);
    if (goal === 'equilibrium') return { solution: 'solved', timedOut: false };
    if (seconds < 60) return { timedOut: true };
    return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  };
  const cancel = new AbortController();
  const notices = [];
  const long = Array.from({ length: 5 }, (_, job) =>
    solvers.forJob((notice) => notices.splice(job, 1, notice))({ goal: 'correlated' }, cancel.signal),
  );
  notices.length = 5;
  await vi.waitFor(() => expect(notices[4]).toMatch(/waits for its turn/), 30_000);
  for (const notice of notices.slice(0, 4)) expect(notice).toMatch(/solving .* "correlated", for 60 s at most/);
  expect(await solvers.forJob(() => {})({ goal: 'equilibrium' }, cancel.signal)).toBe('solved');
  expect(limits.filter((seconds) => seconds === 60)).toHaveLength(4);
  cancel.abort();
  expect((await Promise.allSettled(long)).map(({ status }) => status)).toEqual(new Array(5).fill('rejected'));
  expect(notices).toEqual(new Array(5).fill(undefined));
});
