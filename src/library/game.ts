import { newGame } from '../core/new-game.ts';
import { describeGame } from '../core/replies.ts';
import type { Metric, Player, Range } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { Forecast } from '../sampler/sampler.ts';
import { parse } from '../schemas/common.ts';
import { type GameReply, gameRequest } from '../schemas/game.ts';
import { limits, type SimulatorSpec } from '../schemas/simulator.ts';
import { functionSimulator, type SimulateFunction } from '../simulators/local/function.ts';
import type { Params } from '../simulators/simulator.ts';
import { sourceOf } from '../store/source.ts';
import { type Estimate, type EstimateOptions, estimate, forecast, type GoalType } from './estimate.ts';
import { type FileOptions, readGameFile } from './game-file.ts';
import { type Queries, queriesOn } from './queries.ts';
import { hostedSubject, OWN_SIMULATOR, type Subject } from './subject.ts';

type PlayerDefinition = Omit<Player, 'count' | 'strategies'> & { count?: number; strategies: readonly string[] };

/** The body of POST /v1/games, in which the simulator may be a function. */
export interface GameDefinition {
  name?: string;
  players?: readonly PlayerDefinition[];
  /** Bounds every single utility that the simulator can return. */
  range?: Readonly<Range>;
  metrics?: readonly Metric[];
  /** The total of all seats' utilities in every run: 1 for win and loss, 0 for zero-sum. */
  constantSum?: number;
  simulator?: SimulateFunction | SimulatorSpec;
  /** A known game: `payoffs[i][j]…[k]` is the array of all players' utilities. */
  payoffs?: readonly unknown[];
}

export interface GameOptions {
  /** The third argument of a function. */
  params?: Params;
  /** For a function: your statement that whether a call fails does not depend on its outcome. */
  failures?: 'independent';
  /** How many calls of an async function may overlap (1 by default), or the copies of a local simulator. */
  concurrency?: number;
  /** The folder that holds a simulator of type `local`. */
  simulators?: string;
}

/** A known or observed game answers queries itself. A simulated one answers them through `estimate`. */
export interface Game extends Queries, Readonly<Omit<GameReply, 'simulator' | 'payoffs'>> {
  /** Runs a job in this thread. If the simulator fails, it rejects with a JobFailed that keeps the samples. */
  estimate<Type extends GoalType = 'utilities'>(options: EstimateOptions<Type>): Promise<Estimate<Type>>;
  /** The fewest and the most queries that `estimate` could need. */
  forecast(options: EstimateOptions): Promise<Forecast>;
  /** The same game with more strategies. Its estimates may continue from this game's. */
  extend(changes: { name?: string; players: readonly PlayerDefinition[] }): Game;
}

function gameOf(subject: Subject): Game {
  const { game, blocks } = subject;
  const { simulator: _, ...description } = describeGame(game);
  return {
    ...description,
    ...queriesOn(() => {
      if (game.kind !== 'simulated') return sourceOf(game, undefined, blocks);
      throw new Problem(
        'conflict',
        'This game has a simulator and no table. Query what its estimate({ epsilon }) returns.',
      );
    }),
    estimate: (options) => estimate(subject, options),
    forecast: (options) => forecast(subject, options),
    extend: (changes) => gameOf({ ...subject, ...newGame(parse(gameRequest, changes, 'game'), game) }),
  };
}

const definitionSchema = gameRequest.omit({ extends: true });

export function defineGame(
  definition: GameDefinition,
  { params, failures, simulators, ...options }: GameOptions = {},
): Game {
  const concurrency = parse(limits.concurrency, options.concurrency, 'concurrency');
  const simulate = definition?.simulator;
  if (typeof simulate !== 'function') {
    const misplaced = (params && 'params') || (failures && 'failures');
    if (misplaced)
      throw new Problem(
        'invalid',
        `${misplaced}: it is for a function. Put it in the simulator, as simulator.${misplaced}.`,
      );
    return gameOf(hostedSubject(newGame(parse(definitionSchema, definition, 'game')), { simulators, concurrency }));
  }
  return gameOf({
    ...newGame(parse(definitionSchema, { ...definition, simulator: { ...OWN_SIMULATOR, failures } }, 'game')),
    openSimulator: async (game) => functionSimulator(game, simulate, { params, concurrency }),
  });
}

/** Reads a game's definition as JSON, a Gambit `.nfg` file, gameanalysis JSON, or a CSV of observations. */
export async function readGame(
  path: string,
  { simulators, ...options }: FileOptions & Pick<GameOptions, 'simulators'> = {},
): Promise<Game> {
  const read = await readGameFile(path, options);
  if ('game' in read) return gameOf(hostedSubject(read, {}));
  const { format: _, ...changes } = options;
  return defineGame({ ...read.definition, ...changes } as GameDefinition, { simulators });
}
