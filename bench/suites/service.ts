import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomSource } from '../../src/game/hash.ts';
import { packageFile } from '../../src/package-file.ts';
import { builtin } from '../../test/support/games.ts';
import { peakMegabytes, startService } from '../../test/support/service.ts';
import { hasPython } from '../peers.ts';
import { figure, firstSeed, median, report, seeds, timed } from '../report.ts';

type Api = Awaited<ReturnType<typeof startService>>;

async function withService(work: (api: Api) => Promise<void>): Promise<void> {
  const api = await startService();
  await work(api).finally(() => api.stop());
}

/** A whole job on a fresh zero-sum game, from posting the game to the job's end. */
async function zeroSumJob(api: Api, strategies: number, epsilon: number, seed = firstSeed) {
  const started = performance.now();
  const game = await api.post('/v1/games', builtin('zero-sum', { strategies, seed }));
  const job = await api.run({ gameId: game.id, epsilon, seed });
  if (job.status !== 'succeeded') throw new Error(JSON.stringify(job));
  return { id: job.id, queries: job.queries, seconds: (performance.now() - started) / 1000 };
}

async function medianOf(runs: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await timed(work));
  return median(times);
}

// PSP_NUMPY names a script that runs the paper's algorithm in NumPy, and prints its `seconds` as JSON.
const baseline = process.env.PSP_NUMPY ?? '../shared/bench/psp_numpy.py';
const peer = existsSync(baseline) && hasPython('numpy');
const times = { first: [] as number[], later: [] as number[], numpy: [] as number[] };
for (const seed of seeds(3)) {
  await withService(async (api) => {
    times.first.push((await zeroSumJob(api, 80, 0.1, seed)).seconds);
    times.later.push((await zeroSumJob(api, 80, 0.1, seed + 3)).seconds);
  });
  if (peer)
    times.numpy.push(JSON.parse(execFileSync('python3', [baseline, '80', '0.1'], { encoding: 'utf8' })).seconds);
}
for (const [when, runs] of [
  ['on a running service', times.later],
  ['as the first job, while threads still start', times.first],
] as const) {
  const speedUp = median(times.numpy) / median(runs);
  report(
    `a whole job over HTTP, zero-sum 80, ε = 0.1, ${when}`,
    `${figure(median(runs))} s; ${peer ? `PSP in NumPy ${figure(median(times.numpy))} s: ${figure(speedUp)}x` : 'the NumPy baseline is absent'}`,
    '2x as fast',
    peer ? speedUp >= 2 : undefined,
  );
}

await withService(async (api) => {
  const small = await zeroSumJob(api, 224, 0.5);
  for (const query of ['equilibria', 'welfare', 'utilities']) {
    await api.get(`/v1/jobs/${(await zeroSumJob(api, 2, 1)).id}/${query}`);
    const first = await timed(() => api.get(`/v1/jobs/${small.id}/${query}`));
    const again = await medianOf(5, () => api.get(`/v1/jobs/${small.id}/${query}`));
    report(
      `\`${query}\` on a job of 100,000 indices`,
      `${figure(first)} ms, then ${figure(again)} ms`,
      '100 ms',
      first <= 100,
    );
  }
  await withService(async (fresh) => {
    const large = await zeroSumJob(fresh, 708, 0.5);
    await fresh.get(`/v1/jobs/${large.id}/equilibria`);
    const megabytes = peakMegabytes(fresh.pid);
    const pace = ({ seconds, queries }: typeof small): string => figure((1e9 * seconds) / queries);
    report(
      'a job of 1 million indices, ε = 0.5, and one query',
      `${figure(megabytes)} MB, ${figure(large.seconds)} s; ${pace(large)} ns a query, against ${pace(small)} at a tenth of the size`,
      'under 500 MB; time in proportion',
      megabytes < 500,
    );
  });
});

await withService(async (api) => {
  const random = randomSource(firstSeed);
  const strategies = Array.from({ length: 40 }, (_, s) => `s${s}`);
  const payoffs = strategies.map(() => strategies.map(() => [random(), random()]));
  const hard = await api.post('/v1/games', { players: ['a', 'b'].map((name) => ({ name, strategies })), payoffs });
  const game = await api.post('/v1/games', builtin('zero-sum', { strategies: 200, seed: firstSeed }));
  const jobs = await Promise.all([0.02, 0.03].map((epsilon) => api.post('/v1/jobs', { gameId: game.id, epsilon })));
  let busy = true;
  const solving = api.get(`/v1/games/${hard.id}/equilibria?concept=nash&limit=100000&timeLimit=8`).finally(() => {
    busy = false;
  });
  const waits: number[] = [];
  for (; busy; await sleep(10)) {
    for (const path of ['/health', `/v1/jobs/${jobs[0].id}`]) waits.push(await timed(() => api.get(path)));
  }
  await solving;
  const slow = waits.toSorted((a, b) => a - b)[Math.floor(0.99 * waits.length)];
  report(
    "`/health` and a job's status, beside two jobs and a solver",
    `99% within ${figure(slow)} ms`,
    '50 ms',
    slow <= 50,
  );
});

const starts: number[] = [];
for (let run = 0; run < 5; run++) {
  const started = performance.now();
  await withService(async (api) => {
    await api.get('/health');
    starts.push((performance.now() - started) / 1000);
  });
}
report('start-up to `/health`', `${figure(median(starts))} s`, '1 s', median(starts) <= 1);
const help =
  (await medianOf(5, () => execFileSync(process.execPath, [packageFile('dist/cli/main.js'), '--help']))) / 1000;
report('`equilibrist --help`', `${figure(help)} s`, '0.2 s', help <= 0.2);
