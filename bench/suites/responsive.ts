import { setTimeout as sleep } from 'node:timers/promises';
import { builtin } from '../../test/support/games.ts';
import { startService } from '../../test/support/service.ts';
import { figure, firstSeed, report, timed } from '../report.ts';

// How long a write, a cancel and SIGTERM wait while a job works on a table near the limit of 5 million indices.

const STRATEGIES = Number(process.env.BENCH_STRATEGIES ?? 1580);
const WATCH_MS = Number(process.env.BENCH_WATCH_MS ?? 20_000);

type Api = Awaited<ReturnType<typeof startService>>;

async function slowestWrite(api: Api, gameId: string, forMs: number): Promise<number> {
  let slowest = 0;
  for (const end = performance.now() + forMs; performance.now() < end; await sleep(20)) {
    slowest = Math.max(slowest, await timed(() => api.request('PATCH', `/v1/games/${gameId}`, { name: 'renamed' })));
  }
  return slowest;
}

function uniform({ strategies }: { strategies: string[] }): Record<string, number> {
  return Object.fromEntries(strategies.map((name) => [name, 1 / strategies.length]));
}

const worst = { write: 0, cancel: 0, stop: 0 };
for (const type of process.env.BENCH_GOALS?.split(',') ?? ['utilities', 'regret', 'maximin', 'correlated']) {
  const api = await startService();
  const game = await api.post('/v1/games', builtin('zero-sum', { strategies: STRATEGIES, seed: firstSeed }));
  const fields = { regret: { mix: game.players.map(uniform) }, maximin: { player: game.players[0].name } }[type];
  const request = { gameId: game.id, algorithm: 'psp', epsilon: 0.05, goal: { type, ...fields } };
  const first = await api.post('/v1/jobs', request);
  worst.write = Math.max(worst.write, await slowestWrite(api, game.id, WATCH_MS));
  worst.cancel = Math.max(worst.cancel, await timed(() => api.post(`/v1/jobs/${first.id}/cancel`, undefined)));
  // Continuing rewrites the whole table, and deleting frees it.
  const copying = await timed(() => api.post('/v1/jobs', { ...request, continueFrom: first.id }));
  const deleting = api.delete(`/v1/jobs/${first.id}`);
  worst.write = Math.max(worst.write, copying, await slowestWrite(api, game.id, WATCH_MS / 2));
  await deleting;
  worst.stop = Math.max(worst.stop, await timed(() => api.stop()));
}
const during = `during a job on zero-sum ${STRATEGIES}`;
report(`the slowest write ${during}`, `${figure(worst.write)} ms`, '250 ms', worst.write < 250);
report(`the slowest cancel ${during}`, `${figure(worst.cancel)} ms`, '1 s', worst.cancel < 1000);
report(`the slowest SIGTERM ${during}`, `${figure(worst.stop)} ms`, '5 s', worst.stop < 5000);
