import { availableParallelism } from 'node:os';
import type { BatchResult } from '../../contracts/batch.ts';
import { packageFile } from '../../package-file.ts';
import { PROBLEM_CODES, Problem } from '../../problem.ts';
import { Pool } from '../pool.ts';
import { excerpt } from '../protocol.ts';
import type { Task, Transport } from '../simulator.ts';
import { Child, type Launch } from './child.ts';
import type { ModuleReply } from './module-process.ts';
import { outputRelay } from './output.ts';

/** An async module mostly waits, so it gets this many processes even where there are fewer cores. */
const WAITING_PROCESSES = 8;

const DEFAULT_MEMORY_MB = 1024;

type Answer = Extract<ModuleReply, { result: unknown }>;

class ModuleChild extends Child {
  private pending?: { resolve(answer: Answer): void; reject(error: Error): void };

  constructor(launch: Launch) {
    super(launch, 'ipc');
    // Why it is ending, where that says more than its last output does.
    let cause: string | undefined;
    this.process.stdin?.end();
    this.process.stdout?.setEncoding('utf8').on('data', launch.relay);
    this.process.stderr?.on('data', (text: string) => {
      if (text.includes('JavaScript heap out of memory'))
        cause = 'needed more memory than the memoryMb of its manifest';
    });
    this.process.on('message', (message: ModuleReply) => {
      // The module itself may send anything here.
      if (typeof message !== 'object' || !message) return;
      if ('failure' in message && PROBLEM_CODES.includes(message.failure?.code))
        this.pending?.reject(Problem.from(message.failure));
      else if ('uncaught' in message) cause = `crashed with ${excerpt(String(message.uncaught))}`;
      else if ('waits' in message) {
        cause = undefined;
        this.pending?.resolve(message);
      }
    });
    void this.exit.then((error) => {
      if (cause) error.message = cause;
      this.pending?.reject(error);
    });
  }

  ask(task: Task): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
      // A closed channel means that the process has ended, and `exit` says how.
      this.process.send?.(task, () => {});
    });
  }
}

/**
 * A JavaScript module in processes of its own, since in a thread its native code could crash the service. Each makes
 * one call at a time, so a module may keep state.
 */
export class ModuleTransport implements Transport {
  readonly label: string;
  concurrency = availableParallelism();
  readonly keepsProcesses = true;
  private readonly pool = new Pool<ModuleChild>();
  private readonly start: () => ModuleChild;

  constructor(name: string, file: string, memoryMb = DEFAULT_MEMORY_MB) {
    const label = `The module ${JSON.stringify(name)}`;
    const host = packageFile('dist/simulators/local/module-process.js');
    const command = [process.execPath, `--max-old-space-size=${memoryMb}`, host, file, label];
    const relay = outputRelay(label);
    this.label = label;
    this.start = () => new ModuleChild({ label, command, relay });
  }

  async attempt(task: Task, signal: AbortSignal): Promise<BatchResult> {
    const { result, waits } = await this.pool.use(
      this.start,
      signal,
      (child) => child.ask(task),
      task.batch.newProcess,
    );
    if (waits) this.concurrency = Math.max(this.concurrency, WAITING_PROCESSES);
    return result;
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
