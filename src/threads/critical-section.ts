/**
 * A pool ends a thread to abort its task. Some code must not be cut short that way, and runs in a critical section.
 * The thread and its pool share one word of memory, whose state moves only by compare-and-swap:
 *
 *     waiting ──▶ running ◀──▶ critical
 *        └──────────┴──▶ ending
 */
const STATES = { waiting: 0, running: 1, critical: 2, ending: 3 };

type State = keyof typeof STATES;

export type CriticalSection = Int32Array;

export function newCriticalSection(): CriticalSection {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

/** Changes the state if it is `from`. Returns the state that it found. */
function compareAndSwap(section: CriticalSection, from: State, to: State): number {
  return Atomics.compareExchange(section, 0, STATES[from], STATES[to]);
}

export function hasStarted(section: CriticalSection): boolean {
  return Atomics.load(section, 0) !== STATES.waiting;
}

/** For the pool: whether the thread may be ended now. If so, it will enter no critical section again. */
export function tryToEnd(section: CriticalSection): boolean {
  compareAndSwap(section, 'waiting', 'ending');
  return compareAndSwap(section, 'running', 'ending') !== STATES.critical;
}

/** That of the task which this thread is running. */
let current = newCriticalSection();

/** For the thread: call it as a task starts. */
export function beginTask(section: CriticalSection): void {
  current = section;
  compareAndSwap(section, 'waiting', 'running');
}

/** For the thread: runs `work` to its end, even if the task is aborted meanwhile. Calls must not nest. */
export function inCriticalSection<T>(work: () => T): T {
  const found = compareAndSwap(current, 'running', 'critical');
  if (found === STATES.ending) throw new Error('The task was aborted.');
  try {
    return work();
  } finally {
    compareAndSwap(current, 'critical', 'running');
  }
}
