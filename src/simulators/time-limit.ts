import { RetryableError } from './retryable-error.ts';
import type { Call } from './simulator.ts';

/** Where the user sets no limit, an attempt gets this many times the slowest answer so far, within these bounds. */
const MARGIN = 20;
const LEAST_MS = 30_000;
const FIRST_MS = 600_000;

/** The job says what it waits for after this long: soon at first, when a wrong address is likely. */
const FIRST_NOTICE_MS = 1000;
const NOTICE_MS = 5000;

export function duration(ms: number): string {
  return ms < 120_000 ? `${Number((ms / 1000).toPrecision(3))} s` : `${Math.round(ms / 60_000)} minutes`;
}

interface Clock {
  timer: NodeJS.Timeout;
  /** The attempts that were under way when this one began, and may be ahead of it in the simulator's own queue. */
  ahead: number;
}

/** Ends the attempts at one simulator that take too long. */
export class TimeLimit {
  private readonly label: string;
  private readonly fixedMs?: number;
  private readonly clocks = new Set<Clock>();
  private slowestMs?: number;

  constructor(label: string, fixedMs?: number) {
    this.label = label;
    this.fixedMs = fixedMs;
  }

  /** The attempts under way. */
  get running(): number {
    return this.clocks.size;
  }

  /** The limit of an attempt whose query has failed `failures` times. */
  ms(failures: number): number {
    if (this.fixedMs || this.slowestMs === undefined) return this.fixedMs ?? FIRST_MS;
    return Math.max(MARGIN * this.slowestMs, Math.min(FIRST_MS, LEAST_MS * 4 ** failures));
  }

  /** Runs `work`, and throws a RetryableError if it had to be ended after `ms`. */
  async run<T>(ms: number, { signal, notify }: Call, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const controller = new AbortController();
    const onAbort = (): void => controller.abort(signal.reason);
    signal.addEventListener('abort', onAbort);
    const expire = (): void => controller.abort(new RetryableError('slow', `gave no answer within ${duration(ms)}`));
    const clock = { timer: setTimeout(expire, ms), ahead: this.clocks.size };
    this.clocks.add(clock);
    const noticeMs = this.slowestMs === undefined ? FIRST_NOTICE_MS : Math.max(NOTICE_MS, 10 * this.slowestMs);
    const notice = setTimeout(
      () => notify(`${this.label} has not answered yet. The job waits for up to ${duration(ms)}.`),
      Math.min(noticeMs, ms + 1000),
    );
    const started = performance.now();
    try {
      const result = await work(controller.signal);
      this.slowestMs = Math.max(this.slowestMs ?? 0, performance.now() - started);
      // Time spent behind other requests does not count, or a server that takes one at a time would never catch up.
      for (const other of this.clocks) if (other.ahead-- > 0) other.timer.refresh();
      return result;
    } catch (error) {
      throw controller.signal.aborted ? controller.signal.reason : error;
    } finally {
      this.clocks.delete(clock);
      clearTimeout(clock.timer);
      clearTimeout(notice);
      signal.removeEventListener('abort', onAbort);
    }
  }
}
