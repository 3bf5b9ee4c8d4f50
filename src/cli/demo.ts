import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../api/server.ts';
import { packageFile } from '../package-file.ts';
import { Problem } from '../problem.ts';
import { hasEnded, type JobReply } from '../schemas/job.ts';
import { EXIT, interruptibly } from './exit.ts';
import { render } from './render.ts';
import { count } from './text.ts';

const EPSILON = 0.04;
const SPOTS = Array.from({ length: 11 }, (_, spot) => String(spot));

const STORY = `Hotelling's beach: two ice-cream sellers each pick a spot from 0 to 10, and 20 bathers at random
spots buy from the nearer one. Where do the sellers end up? Only a noisy simulator of their shares can tell.`;

/** Does what a user would, by the same requests. */
async function show(service: string, simulator: string, signal: AbortSignal): Promise<void> {
  async function call<Reply>(path: string, body?: object): Promise<Reply> {
    const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const reply = await fetch(`${service}/v1/${path}`, { ...(body && post), signal });
    if (!reply.ok) throw new Problem('internal', await reply.text());
    return reply.json() as Reply;
  }
  async function finish(settings: object): Promise<JobReply> {
    let job = await call<JobReply>('jobs', settings);
    while (!hasEnded(job.status)) job = await call(`jobs/${job.id}?wait=60`);
    if (job.error) throw new Problem('internal', job.error.detail);
    return job;
  }
  const { id: gameId } = await call<{ id: string }>('games', {
    players: ['first', 'second'].map((name) => ({ name, strategies: SPOTS })),
    range: [0, 1],
    simulator: { type: 'http', url: simulator },
  });
  console.log(`${STORY}\n\nThe simulator is at ${simulator}, and the service at ${service}.`);

  const ours = await finish({ gameId, goal: { type: 'pure-equilibria' }, epsilon: EPSILON });
  const lines = render(await call(`jobs/${ours.id}/answer`), 10).map((line) => `  ${line}`);
  console.log(`\nPure equilibria among the ${SPOTS.length ** 2} profiles:\n${lines.join('\n')}\n${ours.guarantee}`);

  console.log(
    '\nThe same promise from the published algorithm, progressive sampling with pruning (every utility to ε/4):',
  );
  const theirs = await finish({ gameId, bound: 'bennett', epsilon: EPSILON / 4 });
  console.log(`  published     ${count(theirs.queries).padStart(9)} queries`);
  console.log(`  Equilibrist   ${count(ours.queries).padStart(9)} queries`);
  console.log(`That is ${(theirs.queries / ours.queries).toFixed(1)} times fewer calls of the simulator.`);
  console.log(
    '\nNext: `equilibrist run --help` for a game of your own, or `equilibrist serve` for the API and dashboard.',
  );
}

export function demo(): Promise<void> {
  return interruptibly(async (signal) => {
    const folder = mkdtempSync(join(tmpdir(), 'equilibrist-'));
    const simulator = spawn(process.execPath, [packageFile('examples/beach.mjs'), '0'], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    try {
      const server = await startServer({ host: '127.0.0.1', port: 0, db: join(folder, 'demo.db'), logLevel: 'silent' });
      await once(simulator.stdout, 'data', { signal })
        .then(([url]) => show(server.url, String(url).trim(), signal))
        .finally(server.close);
    } catch (error) {
      if (!signal.aborted) throw error;
      process.exitCode = EXIT.interrupted;
    } finally {
      simulator.kill();
      rmSync(folder, { recursive: true });
    }
  });
}
