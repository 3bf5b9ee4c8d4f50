const WAITING = 0;
const EXPOSED = 1;
const SHIELDED = 2;
const ENDED = 3;

/** Shared by a task and its pool, it says whether the task's thread may be ended now. */
export type Shield = Int32Array;

export function newShield(): Shield {
  return new Int32Array(new SharedArrayBuffer(4));
}

/** Changes the state if it is `from`, and returns what it was. */
function move(shield: Shield, from: number, to: number): number {
  return Atomics.compareExchange(shield, 0, from, to);
}

export function hasStarted(shield: Shield): boolean {
  return Atomics.load(shield, 0) !== WAITING;
}

/** Whether the thread may be ended. If so, its task begins no more shielded work. */
export function pierce(shield: Shield): boolean {
  move(shield, WAITING, ENDED);
  return move(shield, EXPOSED, ENDED) !== SHIELDED;
}

/** That of the task which this thread is running. */
let current = newShield();

/** A thread calls this as it starts a task. */
export function expose(shield: Shield): void {
  current = shield;
  move(shield, WAITING, EXPOSED);
}

/** Runs `work` to its end, even if the task is aborted meanwhile. Calls must not nest. */
export function shielded<T>(work: () => T): T {
  if (move(current, EXPOSED, SHIELDED) === ENDED) throw new Error('The task was aborted.');
  try {
    return work();
  } finally {
    move(current, SHIELDED, EXPOSED);
  }
}
