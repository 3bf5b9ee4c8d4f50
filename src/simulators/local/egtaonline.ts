import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join, resolve, sep } from 'node:path';
import type { BatchResult } from '../../contracts/batch.ts';
import { seatCount } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import { Pool } from '../pool.ts';
import { parseReply } from '../protocol.ts';
import type { Params, Task, Transport } from '../simulator.ts';
import { Child, type Launch } from './child.ts';
import { Observations, observationLimit } from './observation.ts';
import { createPrivateFolder, type PrivateFolder } from './private-folder.ts';

/** Simulators written for EGTAOnline: each run reads one profile from a folder, and writes observations into it. */
export class EgtaOnlineTransport implements Transport {
  readonly label: string;
  readonly concurrency = availableParallelism();
  readonly seedless = true;
  readonly startsPerProfile = true;
  private readonly launch: Launch;
  private readonly home: string;
  private readonly pool = new Pool<Child>();
  private readonly folders: Promise<PrivateFolder>[] = [];
  private readonly freeFolders: Promise<PrivateFolder>[] = [];

  constructor(launch: Launch) {
    this.label = launch.label;
    this.launch = launch;
    this.home = resolve(launch.cwd ?? '');
  }

  async attempt(task: Task, signal: AbortSignal): Promise<BatchResult> {
    const observations = new Observations(task);
    const configuration = { ...(await this.defaults()), ...task.params };
    const limit = observationLimit(seatCount(task.game.players));
    const taken = this.freeFolders.pop() ?? this.newFolder();
    const slot = await taken;
    try {
      for (const [r, { assignment, count }] of observations.requests.entries()) {
        const folder = await mkdtemp(join(slot.runs, 'run-'));
        try {
          const spec = { assignment: Object.fromEntries(assignment), configuration };
          await writeFile(join(folder, 'simulation_spec.json'), JSON.stringify(spec));
          await this.runScript(slot, [folder, String(count)], signal);
          await readObservations(folder, observations, r, limit);
        } finally {
          await rm(folder, { recursive: true, force: true });
        }
      }
    } finally {
      this.freeFolders.push(taken);
    }
    return observations.result();
  }

  async close(): Promise<void> {
    await this.pool.close();
    await Promise.allSettled(this.folders.map(async (folder) => (await folder).remove()));
  }

  private newFolder(): Promise<PrivateFolder> {
    const folder = createPrivateFolder(this.home).catch(({ code }) => {
      const detail = `${this.label} cannot be copied to the temporary folder (${code}). Check its cwd and the free space.`;
      throw new Problem('simulator-failed', detail, { neverRan: true });
    });
    this.folders.push(folder);
    return folder;
  }

  private runScript({ cwd }: PrivateFolder, args: string[], signal: AbortSignal): Promise<void> {
    const { launch, home } = this;
    // A script finds its folder by its own path too, so it is the copy that runs.
    const command = launch.command.map((word) => (word.startsWith(home + sep) ? cwd + word.slice(home.length) : word));
    const start = (): Child => new Child({ ...launch, cwd, command: [...command, ...args] });
    return this.pool.use(start, signal, async (child) => {
      child.process.stdin?.end();
      child.process.stdout?.setEncoding('utf8').on('data', launch.relay);
      const failure = await child.exit;
      if (child.process.exitCode !== 0) throw failure;
    });
  }

  private async defaults(): Promise<Params> {
    const text = await readFile(join(this.home, 'defaults.json'), 'utf8').catch(() => '{}');
    const defaults = parseReply(text.trim()) as { configuration?: Params } | undefined;
    if (defaults) return defaults.configuration ?? {};
    const detail = `${this.label} has a defaults.json that is not JSON. Fix that file.`;
    throw new Problem('simulator-failed', detail, { neverRan: true });
  }
}

/** Reads the files that the script wrote for request `r`, each of at most `limit` bytes. */
async function readObservations(folder: string, observations: Observations, r: number, limit: number): Promise<void> {
  const { count } = observations.requests[r];
  const files = (await readdir(folder)).filter((file) => file.includes('observation') && file.endsWith('.json'));
  if (files.length !== count)
    throw observations.problem(
      r,
      `the script wrote ${files.length} observation files, where it was asked for ${count}`,
    );
  for (const [j, file] of files.entries()) {
    const path = join(folder, file);
    const entry = await stat(path);
    if (!entry.isFile() || entry.size > limit)
      throw observations.problem(r, `${JSON.stringify(file)} is not a file of at most ${limit} bytes`);
    observations.put(r, j, parseReply((await readFile(path, 'utf8')).trim()));
  }
}
