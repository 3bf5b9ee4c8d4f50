const SHIELDED = 0;
const EXPOSED = 1;
const ENDED = 2;

/** Shared by a task and its pool, it says whether the task's thread may be ended now. Until the task starts, it may not. */
export type Shield = Int32Array;

export function newShield(): Shield {
  return new Int32Array(new SharedArrayBuffer(4));
}

/** Whether the thread may be ended. If so, its task begins no more shielded work. */
export function pierce(shield: Shield): boolean {
  return Atomics.compareExchange(shield, 0, EXPOSED, ENDED) === EXPOSED;
}

/** That of the task which this thread is running. */
let current: Shield | undefined;

/** A thread calls this as it starts a task. */
export function expose(shield: Shield | undefined): void {
  current = shield;
  if (shield) Atomics.store(shield, 0, EXPOSED);
}

/** Runs `work` to its end, even if the task is aborted meanwhile. Calls must not nest. */
export function shielded<T>(work: () => T): T {
  if (current && Atomics.compareExchange(current, 0, EXPOSED, SHIELDED) === ENDED)
    throw new Error('The task was aborted.');
  try {
    return work();
  } finally {
    expose(current);
  }
}
