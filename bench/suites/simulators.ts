import { setTimeout as sleep } from 'node:timers/promises';
import { mix32 } from '../../src/game/hash.ts';
import { folderOf, hasRedis, NO_REDIS, startRedis, startWorker } from '../../test/simulators/support.ts';
import { startService, startSimulator } from '../../test/support/service.ts';
import { figure, firstSeed, report, timed } from '../report.ts';

type Service = Awaited<ReturnType<typeof startService>>;

const strategies = (length: number): string[] => Array.from({ length }, (_, k) => `s${k}`);
const square = (length: number) => ['row', 'column'].map((name) => ({ name, strategies: strategies(length) }));

/** Uniform noise with all its digits, which is the most that a reply costs to write and to read. */
function noise(profile: string[], seed: number): number[] {
  return profile.map((_, seat) => (mix32(seed + seat) >>> 0) / 2 ** 32);
}

const folder = folderOf({
  'quick.mjs': 'export default (profile, seed) => profile.map(() => seed / 2 ** 31);',
  'waits.mjs': 'export default (profile, seed) => new Promise((done) => setTimeout(done, 20, [seed % 2, seed % 2]));',
});

/** A whole job, from its POST to its end. */
async function run(service: Service, players: object[], simulator: object, settings: object) {
  const game = await service.post('/v1/games', { players, range: [0, 1], simulator });
  let job = { status: '', queries: 0 };
  const ms = await timed(async () => {
    job = await service.run({ gameId: game.id, seed: firstSeed, ...settings });
  });
  if (job.status !== 'succeeded') throw new Error(JSON.stringify(job));
  return { ms, rate: (1000 * job.queries) / ms };
}

async function direct(service: Service): Promise<void> {
  const fast = await startSimulator(noise);
  const { rate } = await run(service, square(10), { type: 'http', url: fast.url }, { epsilon: 0.005 });
  report('a fast simulator over loopback HTTP', `${figure(rate)} queries a second`, '700,000', rate >= 7e5);
  const seats = [{ name: 'trader', count: 6, strategies: strategies(3) }];
  const shuffled = await run(service, seats, { type: 'http', url: fast.url }, { epsilon: 0.005 });
  report('the same with 6 shuffled seats', `${figure(shuffled.rate)} queries a second`);
  fast.stop();

  const module = await run(service, square(10), { type: 'local', name: 'quick' }, { epsilon: 0.003 });
  report('a fast local module', `${figure(module.rate)} queries a second`);

  // Each request holds one of 8 slots for 20 ms a query. The service never sends more than 8, so none waits.
  let busyMs = 0;
  const slow = await startSimulator(noise, async (_request, _response, { batch }) => {
    const ms = 20 * batch.reduce((sum, { seeds }) => sum + seeds.length, 0);
    busyMs += ms;
    await sleep(ms);
  });
  for (const [type, epsilon] of [
    ['utilities', 0.07],
    ['welfare', 0.15],
  ] as const) {
    busyMs = 0;
    const { ms } = await run(
      service,
      square(4),
      { type: 'http', url: slow.url, concurrency: 8 },
      { epsilon, goal: { type } },
    );
    const busy = busyMs / 8 / ms;
    report(
      `a simulator with 8 slots at 20 ms a query, goal \`${type}\``,
      `slots busy ${figure(100 * busy)}%`,
      '90%',
      busy >= 0.9,
    );
  }
  slow.stop();
}

async function throughWorkers(service: Service, url: string): Promise<void> {
  const workers: Awaited<ReturnType<typeof startWorker>>[] = [];
  async function rateWith(count: number, name: string, settings: object): Promise<number> {
    while (workers.length < count) workers.push(await startWorker(url, { folder, concurrency: 1 }));
    await sleep(1000);
    return (await run(service, square(4), { type: 'local', name }, settings)).rate;
  }
  try {
    const global = (samples: number): object => ({ algorithm: 'global', samples });
    const one = await rateWith(1, 'waits', global(25));
    const gain = (await rateWith(8, 'waits', global(200))) / one;
    report('8 workers against 1, at 20 ms a query', `${figure(gain)}x`, '7x', gain >= 7);
    const quick = await rateWith(8, 'quick', global(500_000));
    report('one service and 8 workers on a fast module', `${figure(quick)} queries a second`);
    folderOf({ 'quick.json': '{"maxBatch": 1}' }, folder);
    const single = await rateWith(8, 'quick', global(500));
    report('the same with one query a batch', `${figure(single)} batches a second`);
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
}

const service = await startService({ args: ['--simulators', folder] });
await direct(service).finally(() => service.stop());

if (hasRedis) {
  const redis = await startRedis();
  const queued = await startService({ args: ['--redis', redis.url] });
  await throughWorkers(queued, redis.url).finally(() => queued.stop().then(() => redis.stop()));
} else report('workers', NO_REDIS);
