import type { GameShape } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { HttpSpec, LocalSpec, SimulatorSpec } from '../schemas/simulator.ts';
import type { BuiltinThreads } from './builtin-threads.ts';
import { findLocal } from './local/folder.ts';
import { localTransport } from './local/index.ts';
import type { Dispatcher } from './queue/dispatcher.ts';
import type { Simulator } from './simulator.ts';
import { Supervisor } from './supervisor.ts';

/** What the operator has allowed. It crosses threads, so it is plain data. */
export interface SimulatorOptions {
  /** The folder of local simulators. */
  simulators?: string;
  /** The URL of the Redis or Valkey server through which workers take batches. */
  redis?: string;
  /** The batches that a local simulator runs at once, where its manifest does not say. */
  concurrency?: number;
}

/** Opens the simulators of games, and owns what they share. Each kind loads its libraries on first use. */
export class SimulatorHost {
  private readonly options: SimulatorOptions;
  /** Jobs that run at the same time on the same simulator share its Supervisor. */
  private readonly shared = new Map<string, { supervisor: Supervisor; version?: string }>();
  private builtins?: Promise<BuiltinThreads>;
  private dispatcher?: Promise<Dispatcher>;

  constructor(options: SimulatorOptions) {
    this.options = options;
  }

  async open(game: GameShape & { simulator?: SimulatorSpec }): Promise<Simulator> {
    const spec = game.simulator;
    if (!spec) throw new Problem('impossible', 'simulator: this game has none.');
    if (spec.type === 'http') return this.openHttp(game, spec);
    const { redis } = this.options;
    if (redis) {
      this.dispatcher ??= import('./queue/dispatcher.ts').then(({ Dispatcher }) => new Dispatcher(redis));
      return (await this.dispatcher).open({ ...game, simulator: spec });
    }
    if (spec.type === 'local') return this.openLocal(game, spec);
    this.builtins ??= import('./builtin-threads.ts').then(({ BuiltinThreads }) => new BuiltinThreads());
    return (await this.builtins).open(spec);
  }

  /** Call it once the simulators that it opened are closed. */
  async close(): Promise<void> {
    await Promise.allSettled([this.builtins, this.dispatcher].map(async (owned) => (await owned)?.close()));
  }

  private async openHttp(game: GameShape, { params, ...spec }: HttpSpec): Promise<Simulator> {
    const { HttpTransport, httpPolicy } = await import('./http/transport.ts');
    const key = JSON.stringify(spec);
    const supervisor = this.inUse(key)?.supervisor ?? new Supervisor(new HttpTransport(spec), httpPolicy(spec));
    this.shared.set(key, { supervisor });
    return supervisor.open(game, params);
  }

  /** A simulator that has failed or changed is loaded afresh, while running jobs keep the code that they began with. */
  private openLocal(game: GameShape, { name, params }: LocalSpec): Simulator {
    const declaration = findLocal(this.options.simulators, name);
    const { version } = declaration;
    const old = this.inUse(name);
    if (old && old.version === version && !old.supervisor.failed) return old.supervisor.open(game, params);
    const transport = localTransport(declaration);
    // quiesce runs one copy of a program, so only its manifest can ask for more.
    const usual = declaration.protocol === 'quiesce' ? undefined : this.options.concurrency;
    const supervisor = new Supervisor(transport, { concurrency: usual, ...declaration }, old?.supervisor.slots);
    this.shared.set(name, { supervisor, version });
    return supervisor.open(game, params);
  }

  private inUse(key: string): { supervisor: Supervisor; version?: string } | undefined {
    for (const [other, { supervisor }] of this.shared) if (supervisor.jobs === 0) this.shared.delete(other);
    return this.shared.get(key);
  }
}
