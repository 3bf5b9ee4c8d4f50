import type { Batch } from '../../contracts/batch.ts';

/** Consecutive samples of one profile. */
export interface Run {
  /** A strategy number per seat. */
  seats: number[];
  /** The same by name, which still means this profile in a game that has gained strategies. */
  profile: string;
  /** The part of `Batch.added` that names these seats. */
  added?: Batch['added'];
  from: number;
  count: number;
}

/** What a lease covers: enough to read its result after a restart, and to tell which samples those are. */
export interface LeaseWork {
  /** The job's seed. */
  seed: number;
  /** A digest of all but the profile and the sample's number that decides a query, such as its design's `params`. */
  source: string;
  /** It only checks the simulator, so its result must never stand in for a new query. */
  check: boolean;
  unshuffled: boolean;
  leaseMs: number;
  runs: Run[];
}

/** A lease as it is stored. */
export interface LeaseRecord {
  id: string;
  gameId: string;
  /** Null once the job is deleted. */
  jobId: string | null;
  /** `held` until its taker reports or gives it back, even past its expiry. The other two say why a result is missing. */
  state: 'held' | 'stopped' | 'lost';
  expiresAt: number;
  /** Absent once no job can have a use for the result. */
  work?: LeaseWork;
  /** For each query, a utility per seat and then the metrics. They are NaN where a query has no result. */
  values?: Float64Array;
}

/** Where leases outlive the process. Each change is stored before the call returns. */
export interface LeaseStore {
  add(record: LeaseRecord): void;
  /** Stores its state, expiry and values. */
  update(record: LeaseRecord): void;
  find(id: string): LeaseRecord | undefined;
  /** The leases of a job that still have their work, oldest first. */
  ofJob(jobId: string): LeaseRecord[];
  /** Drops the work and the values of leases. Their ids stay known, so that a repeated result is still welcome. */
  retire(ids: string[]): void;
  retireAll(jobId: string): void;
  /** Marks every held lease of a game as lost. */
  releaseAll(gameId: string): void;
  countUnfinishedJobs(gameId: string): number;
  isUnfinished(jobId: string): boolean;
}

export function batchOf({ seed, unshuffled, runs }: LeaseWork): Batch {
  return {
    seed,
    unshuffled,
    keys: new Int32Array(runs.length),
    from: Int32Array.from(runs, ({ from }) => from),
    counts: Int32Array.from(runs, ({ count }) => count),
    seats: Int32Array.from(runs.flatMap(({ seats }) => seats)),
    added: runs[0]?.added?.map((_, p) =>
      Object.fromEntries(runs.flatMap(({ added }) => Object.entries(added?.[p] ?? {}))),
    ),
    keepSamples: false,
  };
}

/** Adds one sample to a list of runs. */
export function addSample(runs: Run[], { seats, profile, added }: Run, sample: number): void {
  const last = runs[runs.length - 1];
  if (last?.profile === profile && last.from + last.count === sample) last.count++;
  else runs.push({ seats, profile, added, from: sample, count: 1 });
}
