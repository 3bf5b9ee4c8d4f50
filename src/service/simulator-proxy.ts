import type { Batch } from '../contracts/batch.ts';
import type { Answered, Call, Simulator } from '../simulators/simulator.ts';
import type { Channel } from '../threads/channel.ts';
import type { EngineCalls } from './remote-run.ts';

type Values = Omit<Simulator, 'run' | 'close' | 'onCapacity'>;

/** Every member of a Simulator that is no method, so that the compiler finds one that `stateOf` leaves out. */
export type SimulatorState = { [Name in keyof Required<Values>]: Values[Name] };

export function stateOf({
  concurrency,
  maxBatch,
  wantedBatch,
  serial,
  seedless,
  startsPerProfile,
  processes,
}: Simulator): SimulatorState {
  return { concurrency, maxBatch, wantedBatch, serial, seedless, startsPerProfile, processes };
}

/** Stands in a job's thread for the simulator, which the engine's thread holds because jobs share its limits. */
export class SimulatorProxy implements Simulator {
  concurrency = 1;
  maxBatch = 1;
  private readonly engine: Channel<EngineCalls>;
  private wake?: () => void;

  constructor(engine: Channel<EngineCalls>, state: SimulatorState) {
    this.engine = engine;
    Object.assign(this, state);
  }

  update(state: SimulatorState): void {
    Object.assign(this, state);
    this.wake?.();
  }

  onCapacity(wake: () => void): void {
    this.wake = wake;
  }

  /** The simulator's notices go straight to the engine. */
  async run(batch: Batch, { signal }: Call): Promise<Answered> {
    const { answered, state } = await this.engine.call('simulate', batch, { signal });
    Object.assign(this, state);
    return answered;
  }

  close(): Promise<void> {
    return this.engine.call('closeSimulator', undefined);
  }
}
