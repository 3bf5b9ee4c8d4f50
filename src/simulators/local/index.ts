import type { GameShape } from '../../game/game.ts';
import type { Limits, Params, Simulator, Transport } from '../simulator.ts';
import { Supervisor } from '../supervisor.ts';
import type { Launch } from './child.ts';
import { EgtaOnlineTransport } from './egtaonline.ts';
import type { Declaration, Protocol } from './folder.ts';
import { ModuleTransport } from './module.ts';
import { outputRelay } from './output.ts';
import { programTransport } from './program.ts';
import { quiesceTransport } from './quiesce.ts';

const programs: Record<Protocol, (launch: Launch) => Transport> = {
  lines: programTransport,
  quiesce: quiesceTransport,
  egtaonline: (launch) => new EgtaOnlineTransport(launch),
};

export function localTransport(declaration: Declaration): Transport {
  if (declaration.protocol === 'module')
    return new ModuleTransport(declaration.name, declaration.file, declaration.memoryMb);
  const { name, protocol, command, cwd } = declaration;
  const label = `The program ${JSON.stringify(name)}`;
  return programs[protocol]({ label, command, cwd, relay: outputRelay(label) });
}

/** The program `command[0]` with its arguments. No shell reads them. */
export function programSimulator(
  game: GameShape,
  command: string[],
  { params, protocol = 'lines', cwd, ...limits }: Limits & { params?: Params; protocol?: Protocol; cwd?: string } = {},
): Simulator {
  const transport = localTransport({ name: command.join(' '), protocol, command, cwd });
  return new Supervisor(transport, limits).open(game, params);
}
