import type { NewGame } from '../core/new-game.ts';
import type { Game } from '../schemas/game.ts';
import { SimulatorHost, type SimulatorOptions } from '../simulators/host.ts';
import type { Simulator } from '../simulators/simulator.ts';
import { checkSimulator } from '../simulators/specs.ts';

/** A game with its blocks, and how to reach its simulator. */
export interface Subject extends NewGame {
  openSimulator(game: Game): Promise<Simulator>;
}

/** Stands in a game's definition for a simulator that no definition can hold: a function or a command. */
export const OWN_SIMULATOR = { type: 'local', name: 'own' } as const;

/** A game whose simulator, if it has one, is opened as the service would open it. */
export function hostedSubject({ game, blocks }: NewGame, options: SimulatorOptions): Subject {
  if (game.simulator) checkSimulator(game.simulator, options);
  return {
    game,
    blocks,
    async openSimulator(opened) {
      const host = new SimulatorHost(options);
      const simulator = await host.open(opened);
      const close = simulator.close.bind(simulator);
      simulator.close = () => close().finally(() => host.close());
      return simulator;
    },
  };
}
