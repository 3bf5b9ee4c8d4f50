import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../problem.ts';
import type { Resource } from '../pool.ts';
import { RetryableError } from '../retryable-error.ts';

/** How long a process has between SIGTERM and SIGKILL, and how long its last output may take to arrive. */
const GRACE_MS = 250;

const TAIL_LENGTH = 1500;

/** Kills a process group when its own stdin closes, which happens however we die. */
const WATCHDOG = 'read _; kill -s KILL -- "-$0"';

export interface Launch {
  label: string;
  /** The program and its arguments. No shell reads them. */
  command: string[];
  cwd?: string;
  /** Takes what the program writes to stderr. */
  relay(text: string): void;
}

/** A local simulator's environment: ours without the token and the Redis URL, and with Python's replies flushed. */
function simulatorEnv(): NodeJS.ProcessEnv {
  const { EQUILIBRIST_TOKEN: _token, EQUILIBRIST_REDIS: _redis, ...env } = process.env;
  return { PYTHONUNBUFFERED: '1', ...env };
}

/** A simulator's process. Neither it nor what it starts outlives `stop`, or this process. */
export class Child implements Resource {
  ended = false;
  /** Resolves once it has ended, with the error to throw if it should not have. */
  readonly exit: Promise<Error>;
  readonly process: ChildProcessWithoutNullStreams;
  private readonly watchdog?: ChildProcess;
  private stopping?: Promise<void>;
  private tail = '';

  /** A process of Node's may be given a `channel` for messages, beside its three pipes. */
  constructor({ label, command: [program, ...args], cwd, relay }: Launch, ...channel: ['ipc'?]) {
    const child = spawn(program, args, {
      cwd,
      env: simulatorEnv(),
      detached: true,
      stdio: ['pipe', 'pipe', 'pipe', ...channel],
      serialization: 'advanced',
    }) as ChildProcessWithoutNullStreams;
    this.process = child;
    this.exit = new Promise<Error>((resolve) => {
      child.on('error', ({ code }: NodeJS.ErrnoException) => {
        const fix = code === 'EACCES' ? 'Make it executable' : 'Check its command, its cwd and any #! line';
        resolve(new Problem('simulator-failed', `${label} cannot be started (${code}). ${fix}.`, { neverRan: true }));
      });
      const report = (code: number | null, signal: string | null): void => {
        const said = this.tail.trim() && ` after writing ${JSON.stringify(this.tail.trim())}`;
        resolve(
          new RetryableError('crash', `${signal ? `was ended by ${signal}` : `exited with code ${code}`}${said}`),
        );
      };
      // `close` never comes while something that the program started holds its pipes.
      child.on('close', report).on('exit', (code, signal) => setTimeout(report, GRACE_MS, code, signal).unref());
    }).finally(() => {
      this.ended = true;
    });
    if (child.pid === undefined) return;
    this.watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(child.pid)], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    }).on('error', () => {});
    // A broken pipe means that the program has ended, and `exit` says how.
    child.stdin.on('error', () => {});
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.tail = (this.tail + text).slice(-TAIL_LENGTH);
      relay(text);
    });
    void this.exit.then(() => this.stop());
  }

  stop(): Promise<void> {
    this.stopping ??= this.kill();
    return this.stopping;
  }

  private async kill(): Promise<void> {
    this.signal('SIGTERM');
    await Promise.race([this.exit, sleep(GRACE_MS, undefined, { ref: false })]);
    this.signal('SIGKILL');
    this.watchdog?.kill('SIGKILL');
    for (const stream of this.process.stdio ?? []) stream?.destroy();
    await this.exit;
  }

  private signal(name: NodeJS.Signals): void {
    try {
      if (this.process.pid) process.kill(-this.process.pid, name);
    } catch {
      // Nothing is left of the group, or this is Windows, which has none.
      this.process.kill(name);
    }
  }
}
