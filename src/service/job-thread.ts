import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Blocks } from '../contracts/blocks.ts';
import type { Checkpoint } from '../core/job-store.ts';
import { endJob, Runner } from '../core/runner.ts';
import { loadJobInput } from '../core/source.ts';
import type { Job } from '../schemas/job.ts';
import { threadReader } from '../store/thread-reader.ts';
import { Channel } from '../threads/channel.ts';
import { beginTask } from '../threads/critical-section.ts';
import { markJob } from './crash-tracker.ts';
import type { JobThreadData } from './job-threads.ts';
import type { EngineCalls } from './remote-run.ts';
import { SimulatorProxy, type SimulatorState } from './simulator-proxy.ts';

/** The entry of a thread that runs jobs. Each job comes with a channel, through which it simulates and saves. */

const { db, marker, section }: JobThreadData = workerData;
beginTask(section);
const read = threadReader(db);

/**
 * A job's blocks are views of its arrays, which cloning would copy whole. These are views of one new buffer. It is
 * resizable because V8 then takes its pages straight from the system, and gives them back, where malloc would keep them.
 */
function packed(blocks: Blocks): { blocks: Blocks; buffer: ArrayBuffer } {
  const bytes = [...blocks.values()].reduce((sum, { length }) => sum + length, 0);
  const buffer = new ArrayBuffer(bytes, { maxByteLength: bytes });
  const copies: Blocks = new Map();
  let at = 0;
  for (const [key, block] of blocks) {
    const copy = new Uint8Array(buffer, at, block.length);
    copy.set(block);
    copies.set(key, copy);
    at += block.length;
  }
  return { blocks: copies, buffer };
}

export interface JobCalls {
  /** Resolves once the job has ended or is suspended, and is saved. */
  run(job: Job, signal: AbortSignal): Promise<void>;
  simulatorChanged(state: SimulatorState): void;
}

function serveJob(port: MessagePort): void {
  let simulator: SimulatorProxy | undefined;

  function save(checkpoint: Checkpoint): Promise<void> {
    const { blocks, buffer } = packed(checkpoint.blocks);
    return engine.call('save', { ...checkpoint, blocks }, { transfer: [buffer] });
  }

  function prepare(job: Job, signal: AbortSignal): Runner {
    const onTurn = (): void => markJob(marker, job.id);
    onTurn();
    return new Runner(
      job,
      read((store) => loadJobInput(store, job)),
      {
        signal,
        onTurn,
        save,
        notify: (notice) => engine.tell('notify', notice),
        solve: (task) => engine.call('solve', task, { signal }),
        async openSimulator() {
          simulator = new SimulatorProxy(engine, await engine.call('openSimulator', undefined));
          return simulator;
        },
      },
    );
  }

  const calls = {
    async run(job, signal) {
      let runner: Runner;
      try {
        runner = prepare(job, signal);
      } catch (error) {
        endJob(job, 'failed', error);
        return save({ job, blocks: new Map(), rounds: [], samples: [] });
      }
      return runner.run();
    },
    simulatorChanged: (state) => simulator?.update(state),
  } satisfies JobCalls;
  const engine: Channel<EngineCalls> = new Channel(port, calls);
}

parentPort?.on('message', serveJob);
