import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../../package-file.ts';
import { messageOf, Problem } from '../../problem.ts';
import type { BatchResult } from '../../sampling/sampler.ts';
import { Crew, type Member } from '../crew.ts';
import { excerpt } from '../protocol.ts';
import { Setback } from '../setback.ts';
import type { Task, Transport } from '../simulator.ts';
import { simulatorEnv } from './env.ts';
import type { ThreadMessage } from './module-thread.ts';
import { outputRelay } from './output.ts';

/** An async module mostly waits, so it gets this many threads even where there are fewer cores. */
const WAITING_THREADS = 8;

const DEFAULT_MEMORY_MB = 1024;

type Answer = Extract<ThreadMessage, { result: unknown }>;

class ModuleThread implements Member {
  ended = false;
  private readonly worker: Worker;
  private pending?: { resolve(answer: Answer): void; reject(error: Error): void };

  constructor(workerData: { file: string; label: string }, memoryMb: number, relay: (text: string) => void) {
    this.worker = new Worker(packageFile('dist/simulators/local/module-thread.js'), {
      workerData,
      env: simulatorEnv(),
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: memoryMb },
    })
      .on('message', (message: ThreadMessage) => {
        // The module itself may post anything here.
        if (typeof message !== 'object' || !message) return;
        if ('output' in message) relay(String(message.output));
        else if ('failure' in message) this.pending?.reject(new Problem(502, String(message.failure)));
        else if ('waits' in message) this.pending?.resolve(message);
      })
      .on('error', (error) => this.end(`crashed with ${excerpt(messageOf(error))}`))
      .on('exit', (code) => this.end(`exited with code ${code}`));
  }

  ask(task: Task): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
      this.worker.postMessage(task);
    });
  }

  async stop(): Promise<void> {
    this.end('was stopped');
    // Not awaited: a thread inside a blocking system call ends only when that returns.
    void this.worker.terminate();
  }

  private end(cause: string): void {
    this.ended = true;
    this.pending?.reject(new Setback('crash', cause));
  }
}

/** A JavaScript module in worker threads. Each thread makes one call at a time, so a module may keep state. */
export class ModuleTransport implements Transport {
  readonly label: string;
  concurrency = availableParallelism();
  private readonly crew = new Crew<ModuleThread>();
  private readonly start: () => ModuleThread;

  constructor(name: string, file: string, memoryMb = DEFAULT_MEMORY_MB) {
    const label = `The module ${JSON.stringify(name)}`;
    const relay = outputRelay(label);
    this.label = label;
    this.start = () => new ModuleThread({ file, label }, memoryMb, relay);
  }

  async attempt(task: Task, signal: AbortSignal): Promise<BatchResult> {
    const { result, waits } = await this.crew.use(this.start, signal, (thread) => thread.ask(task));
    if (waits) this.concurrency = Math.max(this.concurrency, WAITING_THREADS);
    return result;
  }

  close(): Promise<void> {
    return this.crew.close();
  }
}
