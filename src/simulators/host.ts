import type { GameShape } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { ExternalSpec, SimulatorSpec } from '../schemas/simulator.ts';
import type { JobIdentity, Opener, SimulatorOptions } from './kind.ts';
import { kindOf, kinds } from './kinds.ts';
import type { Dispatcher } from './queue/dispatcher.ts';
import type { Simulator } from './simulator.ts';

export type { SimulatorOptions };

type KindName = keyof typeof kinds;
type OpenerOf<Name extends KindName> = ReturnType<(typeof kinds)[Name]['createOpener']>;

/** Opens the simulators of games, here or on workers, and owns what they share. */
export class SimulatorHost {
  private readonly options: SimulatorOptions;
  private readonly openers = new Map<KindName, Opener<SimulatorSpec>>();
  private dispatcher?: Promise<Dispatcher>;

  /** `leases` opens external simulators. Only a service has one. */
  constructor(options: SimulatorOptions, leases?: Opener<ExternalSpec>) {
    this.options = options;
    if (leases) this.openers.set('external', leases);
  }

  async open(game: GameShape & { simulator?: SimulatorSpec }, job?: JobIdentity): Promise<Simulator> {
    const spec = game.simulator;
    if (!spec) throw new Problem('impossible', 'simulator: this game has none.');
    const { redis } = this.options;
    if (redis && kindOf(spec).runsOnWorkers) {
      this.dispatcher ??= import('./queue/dispatcher.ts').then(({ Dispatcher }) => new Dispatcher(redis));
      return (await this.dispatcher).open({ ...game, simulator: spec });
    }
    const opener: Opener<SimulatorSpec> = this.opener(spec.type);
    return opener.open(game, spec, job);
  }

  /** This host's one opener of a kind. */
  opener<Name extends KindName>(name: Name): OpenerOf<Name> {
    if (!this.openers.has(name)) this.openers.set(name, kinds[name].createOpener(this.options));
    return this.openers.get(name) as OpenerOf<Name>;
  }

  /** Call it once the simulators that it opened are closed. */
  async close(): Promise<void> {
    const closing = [...this.openers.values()].map((opener) => opener.close?.());
    await Promise.allSettled([...closing, this.dispatcher?.then((dispatcher) => dispatcher.close())]);
  }
}
