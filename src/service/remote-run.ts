import type { Batch } from '../contracts/batch.ts';
import type { SolveTask } from '../contracts/solving.ts';
import type { Checkpoint } from '../core/job-store.ts';
import type { RunOptions } from '../core/runner.ts';
import type { Solution } from '../goals/goal.ts';
import type { Job } from '../schemas/job.ts';
import type { Answered, Simulator } from '../simulators/simulator.ts';
import { Channel } from '../threads/channel.ts';
import type { JobCalls } from './job-thread.ts';
import type { Placement } from './job-threads.ts';
import { type SimulatorState, stateOf } from './simulator-proxy.ts';

/** What a job's thread may ask of the engine's. */
export interface EngineCalls {
  openSimulator(_: undefined): Promise<SimulatorState>;
  simulate(batch: Batch, signal: AbortSignal): Promise<{ answered: Answered; state: SimulatorState }>;
  closeSimulator(_: undefined): Promise<void>;
  solve(task: SolveTask, signal: AbortSignal): Promise<Solution | undefined>;
  save(checkpoint: Checkpoint): Promise<void>;
  notify(notice: string | undefined): void;
}

export interface RemoteRunOptions extends Pick<RunOptions, 'openSimulator' | 'signal'> {
  /** Aborting it gives the run up: nothing more that its thread asks for is done. */
  abandoned: AbortSignal;
  /** Stores a checkpoint, unless `signal` aborts first. */
  save(checkpoint: Checkpoint, signal: AbortSignal): Promise<void>;
  solve(task: SolveTask, signal: AbortSignal): Promise<Solution | undefined>;
  notify(notice: string | undefined): void;
  /** Called each time the engine's thread starts to work for the job. */
  onTurn(): void;
}

/** Frees the one buffer behind a checkpoint's blocks now. Left to the collector, several large ones would pile up. */
function discard({ blocks }: Checkpoint): void {
  const [first] = blocks.values();
  (first?.buffer as ArrayBuffer | undefined)?.resize(0);
}

/**
 * The engine's half of a job that runs in a job thread: it does the job's simulating and writing. It resolves once the
 * job has ended or is suspended, and is saved. It rejects if that cannot be saved, if the thread dies, and at once if
 * the run is abandoned. Nothing is written after that.
 */
export async function runRemotely(job: Job, placement: Placement, options: RemoteRunOptions): Promise<void> {
  const finished = new AbortController();
  const over = AbortSignal.any([finished.signal, options.abandoned]);
  /** One for each batch or solve under way. */
  const underWay = new Set<AbortController>();
  let opening: Promise<Simulator> | undefined;
  let closing: Promise<void> | undefined;

  function begin(): void {
    over.throwIfAborted();
    options.onTurn();
  }

  /** Runs `work` with a signal that aborts with the caller's, and when the run is over. */
  async function whileWanted<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    begin();
    const controller = new AbortController();
    signal.addEventListener('abort', () => controller.abort(signal.reason));
    underWay.add(controller);
    try {
      return await work(controller.signal);
    } finally {
      underWay.delete(controller);
    }
  }

  function closeSimulator(): Promise<void> {
    closing ??= Promise.resolve(opening).then(
      (simulator) => simulator?.close(),
      () => {},
    );
    return closing;
  }

  const calls = {
    async openSimulator() {
      begin();
      opening = Promise.resolve(options.openSimulator());
      const simulator = await opening;
      simulator.onCapacity?.(() => thread.tell('simulatorChanged', stateOf(simulator)));
      return stateOf(simulator);
    },
    simulate: (batch, signal) =>
      whileWanted(signal, async (wanted) => {
        const simulator = await (opening as Promise<Simulator>);
        const answered = await simulator.run(batch, { signal: wanted, notify: calls.notify });
        return { answered, state: stateOf(simulator) };
      }),
    closeSimulator,
    solve: (task, signal) => whileWanted(signal, (wanted) => options.solve(task, wanted)),
    save(checkpoint) {
      begin();
      return options.save(checkpoint, over).finally(() => discard(checkpoint));
    },
    notify(notice: string | undefined): void {
      if (!over.aborted) options.notify(notice);
    },
  } satisfies EngineCalls;
  const thread: Channel<JobCalls> = new Channel(placement.port, calls);

  const running = thread.call('run', job, { signal: options.signal }).finally(() => {
    placement.release();
    thread.close();
  });
  const abandoning = new Promise<never>((_, reject) => {
    options.abandoned.addEventListener('abort', () => reject(options.abandoned.reason));
  });
  try {
    await Promise.race([running, abandoning]);
  } finally {
    finished.abort();
    for (const controller of underWay) controller.abort();
    placement.evict();
    await closeSimulator();
  }
}
