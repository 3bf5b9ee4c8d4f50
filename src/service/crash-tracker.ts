/**
 * Finds a job that kills its thread, as by exhausting its memory, and that would do so again each time it is resumed.
 * A dead thread cannot report, so each thread keeps a marker in shared memory: the job that it last worked for.
 * When it dies, its marker is added to a list of suspects.
 */

/** One death may be another job's doing, so a job is blamed only for this many. */
const DEATHS_TO_BLAME = 2;

const SUSPECTS_KEPT = 64;

/** Holds a job's number, or 0. */
export type JobMarker = Int32Array;

/** The service holds it, so that it outlives the engine's thread. */
export interface CrashMemory {
  engineMarker: JobMarker;
  /** The marker of each thread that has died, latest first. */
  suspects: Int32Array;
}

function sharedIntegers(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}

export function newJobMarker(): JobMarker {
  return sharedIntegers(1);
}

export function newCrashMemory(): CrashMemory {
  return { engineMarker: newJobMarker(), suspects: sharedIntegers(SUSPECTS_KEPT) };
}

/** A positive number for a job, from the random hexadecimal digits that end its id. */
function numberOf(jobId: string): number {
  return Number.parseInt(jobId.slice(-7), 16) + 1;
}

/** A thread calls it each time it starts to work for a job. */
export function markJob(marker: JobMarker, jobId: string): void {
  marker[0] = numberOf(jobId);
}

export class CrashTracker {
  readonly engineMarker: JobMarker;
  private readonly suspects: Int32Array;

  /** Each engine thread makes one. If the marker is set, the engine thread before it has died. */
  constructor({ engineMarker, suspects }: CrashMemory) {
    this.engineMarker = engineMarker;
    this.suspects = suspects;
    this.recordDeath(engineMarker);
  }

  recordDeath(marker: JobMarker): void {
    this.suspects.copyWithin(1, 0);
    this.suspects[0] = marker[0];
    marker[0] = 0;
  }

  keepsCrashing(jobId: string): boolean {
    const number = numberOf(jobId);
    return this.suspects.filter((suspect) => suspect === number).length >= DEATHS_TO_BLAME;
  }
}
