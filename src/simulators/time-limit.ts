import { RetryableError } from './retryable-error.ts';
import type { Call } from './simulator.ts';

/** Where the user sets no limit, an attempt gets this many times the slowest answer so far. */
const MARGIN = 20;

/** It gets at least the short limit if all its profiles have been answered before, and else the long one. */
const SHORT_MS = 30_000;
const LONG_MS = 600_000;

/** Each failure of a batch multiplies its short limit by this. */
const GROWTH = 4;

/** The most profiles that are remembered. */
const MOST_PROFILES = 2 ** 16;

/** The job says what it waits for after this long: soon at first, when a wrong address is likely. */
const FIRST_NOTICE_MS = 1000;
const NOTICE_MS = 5000;

export function duration(ms: number): string {
  return ms < 120_000 ? `${Number((ms / 1000).toPrecision(3))} s` : `${Math.round(ms / 60_000)} minutes`;
}

export interface Attempt {
  /** A name for each of its profiles. */
  profiles: string[];
  /** How often it has failed before. Infinity for one that cannot be retried, which gets the long limit at once. */
  failures: number;
}

interface Clock {
  restart(): void;
  /** The attempts that were under way when this one began, and may be ahead of it in the simulator's own queue. */
  ahead: number;
}

/** Ends the attempts at one simulator that take too long. */
export class TimeLimit {
  private readonly label: string;
  private readonly fixedMs?: number;
  private readonly clocks = new Set<Clock>();
  private readonly answered = new Set<string>();
  private slowestMs?: number;

  constructor(label: string, fixedMs?: number) {
    this.label = label;
    this.fixedMs = fixedMs;
  }

  /** The attempts under way. */
  get running(): number {
    return this.clocks.size;
  }

  /** The speed of some profiles says nothing of others: a strategy that searches may take 100 times as long. */
  ms({ profiles, failures }: Attempt): number {
    if (this.fixedMs) return this.fixedMs;
    const familiar = profiles.every((profile) => this.answered.has(profile));
    const least = familiar ? Math.min(LONG_MS, SHORT_MS * GROWTH ** failures) : LONG_MS;
    return Math.max(least, MARGIN * (this.slowestMs ?? 0));
  }

  /** Runs `work`, and throws a RetryableError if it had to be ended. */
  async run<T>(attempt: Attempt, { signal, notify }: Call, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const controller = new AbortController();
    const onAbort = (): void => controller.abort(signal.reason);
    signal.addEventListener('abort', onAbort);

    let limitMs = this.ms(attempt);
    let timer: NodeJS.Timeout | undefined;
    const restart = (): void => {
      clearTimeout(timer);
      timer = setTimeout(expire, limitMs);
    };
    const expire = (): void => {
      // Slow answers to other attempts may have raised the limit meanwhile.
      const extraMs = this.ms(attempt) - limitMs;
      if (extraMs > 0) {
        limitMs += extraMs;
        timer = setTimeout(expire, extraMs);
      } else controller.abort(new RetryableError('slow', `gave no answer within ${duration(limitMs)}`));
    };
    const clock = { restart, ahead: this.clocks.size };
    this.clocks.add(clock);
    restart();

    const noticeMs = this.slowestMs === undefined ? FIRST_NOTICE_MS : Math.max(NOTICE_MS, 10 * this.slowestMs);
    const notice = setTimeout(
      () => notify(`${this.label} has not answered yet. The job waits for up to ${duration(limitMs)}.`),
      Math.min(noticeMs, limitMs + 1000),
    );
    const started = performance.now();
    try {
      const result = await work(controller.signal);
      this.noteAnswer(attempt, performance.now() - started);
      return result;
    } catch (error) {
      throw controller.signal.aborted ? controller.signal.reason : error;
    } finally {
      this.clocks.delete(clock);
      clearTimeout(timer);
      clearTimeout(notice);
      signal.removeEventListener('abort', onAbort);
    }
  }

  private noteAnswer({ profiles }: Attempt, ms: number): void {
    this.slowestMs = Math.max(this.slowestMs ?? 0, ms);
    if (this.answered.size < MOST_PROFILES) for (const profile of profiles) this.answered.add(profile);
    // Time spent behind other requests does not count, or a server that takes one at a time would never catch up.
    for (const other of this.clocks) if (other.ahead-- > 0) other.restart();
  }
}
