import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { mix32 } from '../../src/game/hash.ts';
import { packageFile } from '../../src/package-file.ts';
import { startService } from '../../test/support/service.ts';
import { figure, firstSeed, report } from '../report.ts';

type Service = Awaited<ReturnType<typeof startService>>;

const TAKERS = 1000;

/** The mean time of a query. The measure takes about fifty times as long, so this can shorten it. */
const QUERY_MS = Number(process.env.BENCH_QUERY_MS ?? 10_000);

const percent = (share: number): string => `${figure(100 * share)}%`;

async function pythonClient(service: Service): Promise<void> {
  const { stdout } = await promisify(execFile)(
    process.env.PYTHON ?? 'python3',
    [packageFile('bench/python/client.py'), service.url, String(firstSeed)],
    { env: { ...process.env, PYTHONPATH: packageFile('python') } },
  );
  const { rate, oneRound, manyRounds } = JSON.parse(stdout);
  report('a trivial Python function', `${figure(rate)} queries a second`, '100,000', rate >= 1e5);
  for (const [job, { overhead, queries, calls }] of Object.entries({
    'one round': oneRound,
    'many rounds': manyRounds,
  })) {
    const measured = `adds ${percent(overhead)} (${figure(calls)} calls for ${figure(queries)} queries)`;
    report(`a function of 10 ms on 8 threads, ${job}`, measured, 'under 5%', overhead < 0.05);
  }
}

/** Each taker runs one query at a time, which takes between a half and one and a half times the mean. */
async function manyTakers(service: Service): Promise<void> {
  const strategies = Array.from({ length: 10 }, (_, k) => k);
  const players = ['row', 'column'].map((name) => ({ name, strategies }));
  const game = await service.post('/v1/games', { players, range: [0, 1], simulator: { type: 'external' } });
  const { id } = await service.post('/v1/jobs', { gameId: game.id, epsilon: 0.055, seed: firstSeed });
  const uniform = (key: number): number => (mix32(key) >>> 0) / 2 ** 32;
  const spells: { from: number; to: number }[] = [];

  async function taker(): Promise<void> {
    for (;;) {
      const request = { maxQueries: 1, wait: 60, whileRunning: true };
      const { body: lease, headers } = await service.request('POST', `/v1/games/${game.id}/leases`, request);
      if (headers.get('x-unfinished-jobs') === '0') return;
      if (!lease) continue;
      const [{ profile, seeds }] = lease.batch;
      const from = performance.now();
      const ms = QUERY_MS * (0.5 + Math.random());
      await sleep(ms);
      spells.push({ from, to: from + ms });
      const utilities = profile.map((strategy: number, seat: number) => strategy / 90 + 0.9 * uniform(seeds[0] + seat));
      await service.post(`/v1/leases/${lease.id}/results`, { utilities: [[utilities]] });
    }
  }

  const started = performance.now();
  const takers = Promise.all(Array.from({ length: TAKERS }, taker));
  const job = await service.finish(id);
  const ended = performance.now();
  await takers;
  const { items } = await service.get(`/v1/jobs/${id}/utilities?limit=200`);
  const misses = items.filter(
    ({ strategy, lower, upper }) => !(lower <= strategy / 90 + 0.45 && strategy / 90 + 0.45 <= upper),
  );
  if (job.status !== 'succeeded' || misses.length > 0) throw new Error(JSON.stringify({ job, misses }));

  const busyMs = spells.reduce((sum, { from, to }) => sum + Math.max(0, Math.min(to, ended) - from), 0);
  const busy = busyMs / TAKERS / (ended - started);
  const cost = `${figure(job.queries)} queries in ${job.progress.rounds} rounds, and ${figure(job.aheadQueries)} drawn in vain`;
  report(
    `${figure(TAKERS)} takers at ${QUERY_MS / 1000} s a query`,
    `${percent(busy)} busy (${cost})`,
    '90%',
    busy >= 0.9,
  );
}

const service = await startService();
try {
  await pythonClient(service);
  await manyTakers(service);
} finally {
  await service.stop();
}
