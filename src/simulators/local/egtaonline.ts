import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { seatCount } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import type { BatchResult } from '../../sampler/sampler.ts';
import { Pool } from '../pool.ts';
import { parseReply } from '../protocol.ts';
import type { Params, Task, Transport } from '../simulator.ts';
import { Child, type Launch } from './child.ts';
import { Observations, observationLimit } from './observation.ts';

/** Simulators written for EGTAOnline: each run reads one profile from a folder, and writes observations into it. */
export class EgtaOnlineTransport implements Transport {
  readonly label: string;
  readonly concurrency = availableParallelism();
  readonly seedless = true;
  private readonly launch: Launch;
  private readonly pool = new Pool<Child>();

  constructor(launch: Launch) {
    this.label = launch.label;
    this.launch = launch;
  }

  async attempt(task: Task, signal: AbortSignal): Promise<BatchResult> {
    const observations = new Observations(task);
    const configuration = { ...(await this.defaults()), ...task.params };
    const limit = observationLimit(seatCount(task.game.players));
    for (const [e, { assignment, count }] of observations.requests.entries()) {
      const folder = await mkdtemp(join(tmpdir(), 'equilibrist-batch-'));
      try {
        const spec = { assignment: Object.fromEntries(assignment), configuration };
        await writeFile(join(folder, 'simulation_spec.json'), JSON.stringify(spec));
        await this.runScript(folder, count, signal);
        const files = (await readdir(folder)).filter((file) => file.includes('observation') && file.endsWith('.json'));
        if (files.length !== count)
          throw observations.problem(
            e,
            `the script wrote ${files.length} observation files, where it was asked for ${count}`,
          );
        for (const [j, file] of files.entries()) {
          const path = join(folder, file);
          const entry = await stat(path);
          if (!entry.isFile() || entry.size > limit)
            throw observations.problem(e, `${JSON.stringify(file)} is not a file of at most ${limit} bytes`);
          observations.put(e, j, parseReply((await readFile(path, 'utf8')).trim()));
        }
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    }
    return observations.result();
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private runScript(folder: string, count: number, signal: AbortSignal): Promise<void> {
    const { launch } = this;
    const start = (): Child => new Child({ ...launch, command: [...launch.command, folder, String(count)] });
    return this.pool.use(start, signal, async (child) => {
      child.process.stdin?.end();
      child.process.stdout?.setEncoding('utf8').on('data', launch.relay);
      const failure = await child.exit;
      if (child.process.exitCode !== 0) throw failure;
    });
  }

  private async defaults(): Promise<Params> {
    const text = await readFile(join(this.launch.cwd ?? '', 'defaults.json'), 'utf8').catch(() => '{}');
    const defaults = parseReply(text.trim()) as { configuration?: Params } | undefined;
    if (!defaults)
      throw new Problem('simulator-failed', `${this.label} has a defaults.json that is not JSON. Fix that file.`);
    return defaults.configuration ?? {};
  }
}
