import { setTimeout as sleep } from 'node:timers/promises';
import type { GameShape } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { BatchResult } from '../sampler/sampler.ts';
import { countQueries } from './collector.ts';
import { inHalves } from './halves.ts';
import { Exchange, mostQueries } from './protocol.ts';
import { type FailureKind, RetryableError } from './retryable-error.ts';
import type { Answered, Call, Limits, Params, Simulator, Task, Transport } from './simulator.ts';
import { fairShare, Slots } from './slots.ts';
import { duration, TimeLimit } from './time-limit.ts';

/** A batch is tried at least this often. */
const ATTEMPTS = 3;

const FIRST_WAIT_MS = 20;
const LONGEST_WAIT_MS = 2000;

export interface Policy extends Limits {
  /** How long a batch goes on being retried, after a setback of this kind. */
  patienceMs?(setback: RetryableError): number;
}

/**
 * Stands between jobs and one simulator. It keeps them all within its limits together, and repeats a failed attempt
 * with the same seeds, in smaller pieces where that may help.
 */
export class Supervisor {
  /** The jobs that have it open. The last to leave closes the transport. */
  jobs = 0;
  /** Whether a batch has failed for good. */
  failed = false;
  readonly slots: Slots;
  private readonly transport: Transport;
  private readonly policy: Policy;
  private readonly timeLimit: TimeLimit;
  /** The largest batch by the settings and refusals, by the time-outs, and by the measured speed. */
  private allowed: number;
  private timely = Infinity;
  private fitting?: number;
  /** Whether it may still be busy with requests that timed out. Attempts then go one at a time, so it can catch up. */
  private backlog = false;
  /** The batches that wait for a slot are told what holds up the others. */
  private readonly queued = new Set<Call['notify']>();
  private notice?: string;
  private answers = 0;
  private pausedUntil = 0;

  /** `slots` are those of an earlier version of the simulator, which jobs may still be using. */
  constructor(transport: Transport, policy: Policy, slots = new Slots()) {
    this.slots = slots;
    slots.limit = () => this.concurrency;
    this.transport = transport;
    this.policy = policy;
    this.allowed = policy.maxBatch ?? Infinity;
    this.timeLimit = new TimeLimit(transport.label, policy.timeoutMs);
  }

  private get concurrency(): number {
    return this.policy.concurrency ?? this.transport.concurrency;
  }

  /** The simulator of one more job. */
  open({ players, range, metrics, constantSum }: GameShape, params: Params = {}): Simulator {
    const game = { players, range, metrics, constantSum };
    const shared = this;
    this.jobs++;
    return {
      seedless: this.transport.seedless,
      get concurrency() {
        return fairShare(shared.concurrency, shared.jobs);
      },
      get maxBatch() {
        return Math.min(shared.allowed, shared.timely, shared.fitting ?? Infinity, mostQueries(game));
      },
      run: (batch, call) => this.run({ game, params, batch }, call),
      close: async () => {
        if (--this.jobs === 0) await this.transport.close();
      },
    };
  }

  private async run(task: Task, { signal, notify }: Call): Promise<Answered> {
    let noticed = false;
    const say = (notice: string | undefined): void => {
      noticed = true;
      notify(notice);
    };
    const sayToAll = (notice: string | undefined): void => {
      this.notice = notice;
      for (const other of [say, ...this.queued]) other(notice);
    };
    this.queued.add(say);
    if (this.notice) say(this.notice);
    try {
      return await this.slots.use(signal, () => {
        this.queued.delete(say);
        return this.persist(task, { signal, notify: sayToAll });
      });
    } catch (error) {
      if (!signal.aborted) this.failed = true;
      throw error;
    } finally {
      this.queued.delete(say);
      if (noticed) notify(undefined);
    }
  }

  private async persist(task: Task, call: Call): Promise<BatchResult> {
    const { transport } = this;
    const queries = countQueries(task.batch);
    // Each kind has its own clock, so that one error after a long outage is not the last straw.
    const firsts: Partial<Record<FailureKind, number>> = {};
    let { answers } = this;
    let waitMs = FIRST_WAIT_MS;
    for (let failures = 0; queries <= Math.min(this.allowed, this.timely); failures++) {
      try {
        return await this.attempt(task, call, failures);
      } catch (error) {
        if (!(error instanceof RetryableError) || call.signal.aborted) throw error;
        // Without seeds, another try would draw other samples, and leave out just those that fail.
        if (transport.seedless) throw this.failure(task, error, 'It takes no seeds, so it cannot be retried');
        const patienceMs = this.policy.patienceMs?.(error) ?? 0;
        const howLong = error.kind === 'down' && patienceMs > 0 ? ` for up to ${duration(patienceMs)}` : '';
        call.notify(`${transport.label} ${error.message}. The job is retrying with the same seeds${howLong}.`);
        if (error.kind === 'slow' && transport.remote) this.backlog = true;
        if (queries > 1 && this.shrink(error, queries)) break;
        const now = performance.now();
        const since = firsts[error.kind] ?? now;
        firsts[error.kind] = since;
        const spent = now + error.waitMs - since >= patienceMs;
        if (spent && (failures + 1 >= ATTEMPTS || error.waitMs > 0))
          throw this.failure(task, error, `The job gave up after ${duration(Math.round(now - since))} of retries`);
        this.pausedUntil = Math.max(this.pausedUntil, now + error.waitMs);
        // While other batches are answered the simulator is not down, and a long wait would only hold up the round.
        waitMs = Math.min(LONGEST_WAIT_MS, waitMs * (answers === this.answers ? 2 : 1.1));
        answers = this.answers;
        await sleep(waitMs * (0.5 + Math.random() / 2), undefined, { signal: call.signal });
      }
    }
    return inHalves(task.batch, (batch) => this.persist({ ...task, batch }, call));
  }

  private async attempt(task: Task, call: Call, failures: number): Promise<BatchResult> {
    while (performance.now() < this.pausedUntil || (this.backlog && this.timeLimit.running > 0))
      await sleep(Math.max(FIRST_WAIT_MS, this.pausedUntil - performance.now()), undefined, { signal: call.signal });
    // A simulator that is not retried gets the longest limit at once.
    const limitMs = this.timeLimit.ms(this.transport.seedless ? Infinity : failures);
    const started = performance.now();
    const result = await this.timeLimit.run(limitMs, call, (signal) => this.transport.attempt(task, signal));
    this.answers++;
    this.notice = undefined;
    this.backlog = false;
    const queries = countQueries(task.batch);
    const room = limitMs / (performance.now() - started);
    this.fitting = Math.max(this.fitting ?? queries, Math.floor(0.8 * room * queries));
    if (room > 3) this.timely = Math.max(this.timely, 2 * queries);
    return result;
  }

  /** Whether to go on in smaller pieces. */
  private shrink({ kind }: RetryableError, queries: number): boolean {
    if (kind === 'large') this.allowed = Math.min(this.allowed, queries >> 1);
    if (kind === 'slow') this.timely = Math.min(this.timely, Math.ceil(queries / 8));
    return kind !== 'down' && kind !== 'error';
  }

  private failure({ game, batch }: Task, { kind, message }: RetryableError, outcome: string): Problem {
    const { label, seedless } = this.transport;
    const [{ profile, seeds }] = new Exchange(game, batch, !seedless).entries;
    const queries = countQueries(batch);
    const query = `profile ${JSON.stringify(profile)}${seedless ? '' : ` with seed ${seeds[0]}`}`;
    const place = queries > 1 ? `a batch of ${queries} queries that starts at ${query}` : query;
    const fix = kind === 'slow' ? 'Fix the simulator or raise its timeoutMs' : 'Fix the simulator';
    return new Problem(
      'simulator-failed',
      `${label} ${message}, at ${place}. ${outcome}. ${fix}, then continue the job.`,
    );
  }
}
