import type { GameShape } from '../game/game.ts';
import type { SimulatorListing } from '../schemas/simulator.ts';
import type { Simulator } from './simulator.ts';

/** What the operator has allowed. It crosses threads, so it is plain data. */
export interface SimulatorOptions {
  /** The folder of local simulators. */
  simulators?: string;
  /** The URL of the Redis or Valkey server through which workers take batches. */
  redis?: string;
  /** The batches that a local simulator runs at once, where its manifest does not say. */
  concurrency?: number;
}

/** The job that a simulator is opened for. */
export interface JobIdentity {
  id: string;
  gameId: string;
  continueFrom?: string;
}

/** Opens the simulators of one kind, and owns what their jobs share, such as threads or connections. */
export interface Opener<Spec> {
  /** The simulator of one more job, which closes it. */
  open(game: GameShape, spec: Spec, job?: JobIdentity): Promise<Simulator>;
  /** Called once, when the simulators that it opened are closed. */
  close?(): Promise<void>;
}

/**
 * One value of a game's `simulator.type`. To add a kind, add its fields to the union in `schemas/simulator.ts`. The
 * compiler then asks for its line in `kinds.ts`.
 */
export interface SimulatorKind<Spec> {
  /** The spec as replies and logs may show it. There is no default, so that no kind leaks a secret by omission. */
  maskSecrets(spec: Spec): Spec;
  /** For a game that extends another: `spec` with the secrets of `old`, where it repeats their masks. */
  restoreSecrets?(spec: Spec, old: Spec): Spec;
  /** Whether workers run it, where there are any. Its spec then passes through Redis, so it must hold no secret. */
  runsOnWorkers: boolean;
  /** True if its code is ours and follows its seeds, so that jobs need not check it. */
  trusted?: boolean;
  /** Throws a Problem if a game may not use this simulator. It opens no socket and starts nothing. */
  check?(spec: Spec, options: SimulatorOptions): void;
  /** The simulators of this kind that a game can name. */
  list?(options: SimulatorOptions): SimulatorListing[];
  /** Called once for each host, on first use. Large libraries should be loaded only when a simulator is opened. */
  createOpener(options: SimulatorOptions): Opener<Spec>;
}
