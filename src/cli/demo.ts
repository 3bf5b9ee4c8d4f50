import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../api/server.ts';
import type { Interval } from '../game/estimate.ts';
import { packageFile } from '../package-file.ts';
import type { JobReply } from '../schemas/job.ts';

/** Estimates the example game through its HTTP simulator, by the same requests that a user would send. */
export async function demo(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'equilibrist-'));
  const simulator = spawn(process.execPath, [packageFile('examples/simulator.mjs'), '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const url = String((await once(simulator.stdout, 'data'))[0]).trim();
  const server = await startServer({ host: '127.0.0.1', port: 0, db: join(folder, 'demo.db'), logLevel: 'silent' });
  const call = async <T>(path: string, body?: object): Promise<T> => {
    const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await fetch(`${server.url}/v1/${path}`, body && post)).json() as T;
  };
  try {
    const players = ['row', 'column'].map((name) => ({ name, strategies: ['yield', 'dare'] }));
    const game = await call<{ id: string }>('games', { players, range: [-1, 5], simulator: { type: 'http', url } });
    const job = await call<JobReply>('jobs?wait=60', { gameId: game.id, epsilon: 0.05 });
    console.log(`The job ${job.status} after ${job.queries} queries. Pure equilibria:`);
    const { items } = await call<{ items: { profile: string[]; regret: Interval }[] }>(`jobs/${job.id}/equilibria`);
    for (const { profile, regret } of items) console.log(`  ${profile.join(', ')}: regret at most ${regret.upper}`);
  } finally {
    simulator.kill();
    await server.close();
    rmSync(folder, { recursive: true });
  }
}
