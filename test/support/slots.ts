import { setImmediate } from 'node:timers/promises';
import { randomSource } from '../../src/game/hash.ts';
import { collect, countQueries } from '../../src/simulators/collector.ts';
import { runModel } from './jobs.ts';

/** The turns of the event loop after which a job is taken to have sent all that it will. */
const QUIET_TURNS = 4;

/**
 * Runs a job on a simulator with `slots` slots, whose queries take from 1 to `spread` seconds of a simulated clock.
 * `busy` is the share of the slots' time that the job's needed queries filled, and `drawn` counts every query sent.
 */
export async function runOnSlots(model, options, { slots = 64, spread = 6, seed = 0, ...rest } = {}) {
  const random = randomSource(seed, 7);
  const running = new Set();
  let [now, drawn, work] = [0, 0, 0];
  function run(batch, { signal }) {
    let seconds = 0;
    for (let query = countQueries(batch); query > 0; query--, drawn++) seconds += 1 + (spread - 1) * random();
    work += seconds;
    return new Promise((resolve, reject) => {
      const task = { at: now + seconds, finish: () => resolve(collect(model, batch, model.draw)) };
      running.add(task);
      signal.addEventListener('abort', () => running.delete(task) && reject(signal.reason));
    });
  }

  const realNow = performance.now;
  performance.now = () => 1000 * now;
  let ended = false;
  const job = runModel(model, options, {
    spec: { type: 'local', name: 'slots' },
    simulator: { concurrency: slots, run },
    ...rest,
  }).finally(() => {
    ended = true;
    performance.now = realNow;
  });
  job.catch(() => {});
  while (!ended) {
    for (let turn = 0; turn < QUIET_TURNS; turn++) await setImmediate();
    if (ended || running.size === 0) continue;
    const next = [...running].reduce((a, b) => (b.at < a.at ? b : a));
    now = next.at;
    running.delete(next);
    next.finish();
  }
  const result = await job;
  return { ...result, drawn, busy: (result.queries * (work / drawn)) / (slots * now) };
}
