import type { ProblemCode } from '../problem.ts';

export const EXIT = { failed: 1, badInput: 2, exhausted: 3, interrupted: 130 };

const BAD_INPUT: ProblemCode[] = ['invalid', 'forbidden', 'not-found', 'conflict', 'too-large', 'impossible'];

export function exitCodeOf(code: ProblemCode): number {
  return BAD_INPUT.includes(code) ? EXIT.badInput : EXIT.failed;
}

/** Aborts at the first Ctrl-C or SIGTERM during `work`. A second one, or one after it, ends the process as usual. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>, reason?: string): Promise<T> {
  const controller = new AbortController();
  const forget = (): unknown => process.off('SIGINT', abort).off('SIGTERM', abort);
  function abort(): void {
    forget();
    controller.abort(reason);
  }
  process.on('SIGINT', abort).on('SIGTERM', abort);
  try {
    return await work(controller.signal);
  } finally {
    forget();
  }
}
