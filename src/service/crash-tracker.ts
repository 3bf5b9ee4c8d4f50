/** The memory of a CrashTracker. The service holds it, so that it outlives the engine's thread. */
export function blameMemory(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * 64));
}

/** A job's id ends in random hexadecimal digits. */
function markOf(jobId: string): number {
  return Number.parseInt(jobId.slice(-7), 16) + 1;
}

/**
 * Finds the job that makes the engine's thread die, as by exhausting its memory, and that would do so again each time
 * it is resumed. The memory holds the job that is computing, and then those that were at each death, latest first.
 */
export class CrashTracker {
  private readonly marks: Int32Array;

  /** Made once by each thread. */
  constructor(memory: Int32Array) {
    this.marks = memory;
    memory.copyWithin(1, 0).fill(0, 0, 1);
  }

  /** Returns what a job calls each time it starts to compute. */
  marker(jobId: string): () => void {
    const mark = markOf(jobId);
    return () => {
      this.marks[0] = mark;
    };
  }

  /** One death may be another job's doing. */
  isGuilty(jobId: string): boolean {
    return this.marks.subarray(1).filter((mark) => mark === markOf(jobId)).length >= 2;
  }
}
