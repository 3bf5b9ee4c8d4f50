import { Runner, type RunOptions } from '../core/runner.ts';
import type { Estimate } from '../game/estimate.ts';
import type { Blocks, JobInput } from '../sampler/sampler.ts';
import type { Game } from '../schemas/game.ts';
import type { Job, Round } from '../schemas/job.ts';

/** What the service would keep of a job in its database. */
export interface JobState {
  job: Job;
  blocks: Blocks;
  history: Round[];
}

/** `table` is what a job plays on in place of a simulator. */
export function inputOf(game: Game, { job, blocks }: JobState, table?: Estimate): JobInput & { game: Game } {
  return { id: job.id, game, settings: job.settings, saved: blocks, table };
}

export interface MemoryRun extends Pick<RunOptions, 'openSimulator' | 'signal'> {
  table?: Estimate;
  /** Called at each checkpoint, and when what the job waits for changes. It must not throw. */
  onChange(notice: string | undefined): void;
}

/** Runs a job in this thread from where `state` stands, and keeps `state` at its last checkpoint. */
export function runInMemory(game: Game, state: JobState, { table, onChange, ...options }: MemoryRun): Promise<void> {
  let waitingFor: string | undefined;
  // The runner counts queries as they return, which is ahead of the blocks between checkpoints.
  const live = structuredClone(state.job);
  return new Runner(live, inputOf(game, state, table), {
    ...options,
    save({ job, blocks, rounds }) {
      state.job = structuredClone(job);
      for (const [key, block] of blocks) state.blocks.set(key, new Uint8Array(block));
      for (const round of rounds) state.history.push(round);
      onChange(waitingFor);
    },
    notify(notice) {
      if (notice === waitingFor) return;
      waitingFor = notice;
      onChange(notice);
    },
  }).run();
}
