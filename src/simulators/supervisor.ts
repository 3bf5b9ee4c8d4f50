import { setTimeout as sleep } from 'node:timers/promises';
import type { BatchResult } from '../contracts/batch.ts';
import type { GameShape } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { Backoff, FIRST_WAIT_MS } from './backoff.ts';
import { countQueries, profileNames } from './collector.ts';
import { inHalves } from './halves.ts';
import { Exchange, mostQueries } from './protocol.ts';
import { RetryableError } from './retryable-error.ts';
import type { Answered, Call, Limits, Params, Simulator, Task, Transport } from './simulator.ts';
import { fairShare, Slots } from './slots.ts';
import { duration, TimeLimit } from './time-limit.ts';

export interface Policy extends Limits {
  /** How long a batch goes on being retried, after a failure of this kind. */
  patienceMs?(error: RetryableError): number;
}

/** One call of `run`, which may take many attempts. */
interface Run extends Call {
  /** For each attempt that may have run and was lost, a sentence on what became of it. */
  losses: string[];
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
  /** The most queries in a batch: by the settings and the simulator's refusals, */
  private allowed: number;
  /** by the attempts that timed out, */
  private timely = Infinity;
  /** and by what the measured speed says will fit in the time limit. */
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
      startsPerProfile: this.transport.startsPerProfile,
      get concurrency() {
        return fairShare(shared.concurrency, shared.jobs);
      },
      get processes() {
        return shared.transport.keepsProcesses ? shared.concurrency : undefined;
      },
      get maxBatch() {
        return Math.min(shared.allowed, shared.timely, shared.fitting ?? Infinity, mostQueries(game));
      },
      run: (batch, call) => this.run({ game, params: { ...params, ...batch.params }, batch }, call),
      close: async () => {
        if (--this.jobs === 0) await this.transport.close();
      },
    };
  }

  private async run(task: Task, { signal, notify }: Call): Promise<Answered> {
    const losses: string[] = [];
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
      const result = await this.slots.use(signal, () => {
        this.queued.delete(say);
        return this.persist(task, { signal, notify: sayToAll, losses });
      });
      return losses.length > 0 ? { ...result, lost: losses.length, lostBecause: losses[0] } : result;
    } catch (error) {
      if (!signal.aborted) this.failed = true;
      if (error instanceof Problem && losses.length > 0) throw Problem.from({ ...error.toJSON(), neverRan: undefined });
      throw error;
    } finally {
      this.queued.delete(say);
      if (noticed) notify(undefined);
    }
  }

  /** Tries a batch until it is answered, has to be cut in halves, or is given up. */
  private async persist(task: Task, run: Run): Promise<BatchResult> {
    const queries = countQueries(task.batch);
    const backoff = new Backoff();
    let { answers } = this;
    while (queries <= Math.min(this.allowed, this.timely)) {
      try {
        return await this.attempt(task, run, backoff.failures);
      } catch (error) {
        if (!(error instanceof RetryableError) || run.signal.aborted) throw error;
        this.noteFailure(task, run, error);
        if (queries > 1 && this.shrink(error, queries)) break;

        const failingMs = backoff.noteFailure(error);
        if (backoff.isSpent(error, failingMs, this.patienceMs(error)))
          throw this.failure(task, error, `The job gave up after ${duration(Math.round(failingMs))} of retries`);
        this.pausedUntil = Math.max(this.pausedUntil, performance.now() + error.waitMs);
        const waitMs = backoff.nextWaitMs(this.answers > answers);
        answers = this.answers;
        await sleep(waitMs, undefined, { signal: run.signal });
      }
    }
    return inHalves(task.batch, (batch) => this.persist({ ...task, batch }, run));
  }

  /** Throws a Problem if the batch may not be retried, and else tells the job that it is. */
  private noteFailure(task: Task, run: Run, error: RetryableError): void {
    const { label, remote } = this.transport;
    if (error.mayHaveRun) {
      if (!this.mayRetry(task))
        throw this.failure(task, error, 'It was not retried, since no seed brings its samples back');
      run.losses.push(this.describe(task, error));
    }
    if (error.kind === 'slow' && remote) this.backlog = true;
    const patienceMs = this.patienceMs(error);
    const howLong = ['down', 'cut'].includes(error.kind) && patienceMs > 0 ? ` for up to ${duration(patienceMs)}` : '';
    run.notify(`${label} ${error.message}. The job is retrying with the same seeds${howLong}.`);
  }

  /** Without seeds, another try would draw other samples, and leave out just those that fail. */
  private mayRetry({ batch }: Task): boolean {
    return batch.retry ?? !this.transport.seedless;
  }

  private patienceMs(error: RetryableError): number {
    return this.policy.patienceMs?.(error) ?? 0;
  }

  private async attempt(task: Task, call: Call, failures: number): Promise<BatchResult> {
    while (performance.now() < this.pausedUntil || (this.backlog && this.timeLimit.running > 0))
      await sleep(Math.max(FIRST_WAIT_MS, this.pausedUntil - performance.now()), undefined, { signal: call.signal });
    const attempt = { profiles: profilesOf(task), failures: this.mayRetry(task) ? failures : Infinity };
    const started = performance.now();
    const result = await this.timeLimit.run(attempt, call, (signal) => this.transport.attempt(task, signal));
    this.answers++;
    this.notice = undefined;
    this.backlog = false;
    this.grow(countQueries(task.batch), this.timeLimit.ms(attempt) / (performance.now() - started));
    return result;
  }

  /** Allows larger batches after one that would have fitted `room` times in its time limit. */
  private grow(queries: number, room: number): void {
    this.fitting = Math.max(this.fitting ?? queries, Math.floor(0.8 * room * queries));
    if (room > 3) this.timely = Math.max(this.timely, 2 * queries);
  }

  /** Whether to go on in smaller pieces. */
  private shrink({ kind }: RetryableError, queries: number): boolean {
    if (kind === 'large') this.allowed = Math.min(this.allowed, queries >> 1);
    if (kind === 'slow') this.timely = Math.min(this.timely, Math.ceil(queries / 8));
    return kind === 'large' || kind === 'slow' || kind === 'crash';
  }

  /** What went wrong and where, as a sentence with no full stop. */
  private describe({ game, batch }: Task, { message }: RetryableError): string {
    const { label, seedless } = this.transport;
    const first = { ...batch, counts: Int32Array.of(1), unshuffled: batch.unshuffled || seedless };
    const [{ profile, seeds }] = new Exchange(game, first).entries;
    const queries = countQueries(batch);
    const query = `profile ${JSON.stringify(profile)}${seedless ? '' : ` with seed ${seeds[0]}`}`;
    return `${label} ${message}, at ${queries > 1 ? `a batch of ${queries} queries that starts at ${query}` : query}`;
  }

  private failure(task: Task, error: RetryableError, outcome: string): Problem {
    const fix = error.kind === 'slow' ? 'Fix the simulator or raise its timeout' : 'Fix the simulator';
    const next = this.mayRetry(task) || !error.mayHaveRun ? `${fix}, then continue the job` : fix;
    const neverRan = error.mayHaveRun ? undefined : true;
    return new Problem('simulator-failed', `${this.describe(task, error)}. ${outcome}. ${next}.`, { neverRan });
  }
}

/** A name for each profile of a batch. */
function profilesOf({ game, batch }: Task): string[] {
  const width = batch.seats.length / batch.counts.length;
  return Array.from(batch.counts, (_, e) =>
    profileNames(game, batch.seats.subarray(e * width, (e + 1) * width), batch.added).join(),
  );
}
