/** The samples numbered `from` to `from + count - 1` of one profile. `key` is the store's own name for it. */
export interface Request {
  key: number;
  from: number;
  count: number;
}

/** Requests, or parts of them, that a simulator answers together. Entry e has `seats[e * seatCount]` onwards. */
export interface Batch {
  /** The job's seed, from which the seed of each sample number follows. */
  seed: number;
  keys: Int32Array;
  from: Int32Array;
  counts: Int32Array;
  /** A strategy number per seat. */
  seats: Int32Array;
  /** For each player, the names of those strategies in `seats` that the job has added to the game's, by number. */
  added?: Record<number, string>[];
  keepSamples: boolean;
  /** Those of a design, which are laid over the simulator's. */
  params?: Record<string, unknown>;
  /** It only checks the simulator, so it must really be run, and never answered from stored results. */
  check?: boolean;
  /** A simulator that has `processes` answers it from one that has just started. */
  newProcess?: boolean;
  /** The simulator gets the seats in the order given, not shuffled by the seed. */
  unshuffled?: boolean;
  /** Values outside the game's ranges are returned, and the caller looks for them. */
  unranged?: boolean;
  /** Whether a query that ran and was lost may be run again. By default it may if the simulator is given seeds. */
  retry?: boolean;
}

export interface BatchResult {
  /**
   * For each entry, a summary per column: each run of seats with one player and one strategy, then each metric.
   * The seats that share a column are not independent, so their average is one sample.
   */
  summaries: Float64Array;
  /** With `keepSamples`: for each entry and each of its samples, a utility per seat and then the metrics. */
  samples?: Float64Array;
}
