import { isDeepStrictEqual } from 'node:util';
import type { Forecast } from '../contracts/forecast.ts';
import { newGame } from '../core/new-game.ts';
import { withEarlierDisproof } from '../core/refutation.ts';
import { describeGame } from '../core/replies.ts';
import type { ObservationOptions } from '../formats/options.ts';
import type { Strategy } from '../game/box.ts';
import type { Metric, Player, Range } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import { type GameReply, gameRequest, type Game as StoredGame } from '../schemas/game.ts';
import { limits, type SimulatorSpec } from '../schemas/simulator.ts';
import type { Span } from '../schemas/strategies.ts';
import { functionSimulator, type SimulateFunction } from '../simulators/local/function.ts';
import type { Params } from '../simulators/simulator.ts';
import { MemoryStore } from '../store/memory-store.ts';
import { type Estimate, type EstimateOptions, estimate, forecast, type GoalType } from './estimate.ts';
import { type FileOptions, readGameFile, withObservations } from './game-file.ts';
import { throwWithHint } from './hints.ts';
import { keepWhileHeld, memory } from './memory.ts';
import { type Queries, queriesOn } from './queries.ts';
import { hostedSubject, OWN_SIMULATOR, type Subject } from './subject.ts';

type PlayerDefinition = Omit<Player, 'count' | 'strategies' | 'parameters'> & {
  count?: number;
  /** Names, numbers, a grid, or with no `step` an interval. */
  strategies?: readonly string[] | readonly number[] | Span;
  /** In place of `strategies`: the range of each parameter. */
  parameters?: Record<string, Readonly<Range>>;
};

/** The body of POST /v1/games, in which the simulator may be a function. `Sent` is what that gets for a strategy. */
export interface GameDefinition<Sent extends Strategy = string> {
  name?: string;
  players?: readonly PlayerDefinition[];
  /** Bounds every single utility that the simulator can return. */
  range?: Readonly<Range>;
  metrics?: readonly Metric[];
  /** The total of all seats' utilities in every run: 1 for win and loss, 0 for zero-sum. */
  constantSum?: number;
  /** Versions of the rules. Each one's `params` are laid over the simulator's. */
  designs?: readonly { name: string; params?: Params }[];
  simulator?: SimulateFunction<Sent> | SimulatorSpec;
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
  /** This game with more strategies, wider ranges or another simulator. Its estimates may continue from this game's. */
  extend<Sent extends Strategy = string>(changes: Omit<GameDefinition<Sent>, 'payoffs'>, options?: GameOptions): Game;
  /** This observed game with the new rows of a further log. The game itself stays as it is. */
  addObservations(path: string, options?: ObservationOptions): Promise<Game>;
}

/** How a game was defined, as far as its stored form does not say. A game that extends it starts from this. */
interface Origin extends GameOptions {
  simulate?: SimulateFunction<never>;
}

/** The games whose range was disproved, by the source text of their function. They outlive what `memory` holds. */
const disproved = new Map<string, StoredGame[]>();

function gameOf(defined: Subject, origin: Origin = {}): Game {
  const source = String(origin.simulate);
  const subject = { ...defined, game: withEarlierDisproof(defined.game, disproved.get(source) ?? []) };
  const { game, blocks } = subject;
  function fail(error: unknown): never {
    if (error instanceof Problem && error.outlier)
      disproved.set(source, [...(disproved.get(source) ?? []), memory.game(game.id)]);
    return throwWithHint(error);
  }
  memory.addGame(game, blocks);
  keepWhileHeld(game.id, subject);
  const { simulator: _, ...description } = describeGame(game);
  // Without the jobs, since which of those are still stored depends on the garbage collector.
  const store = new MemoryStore();
  store.addGame(game, blocks);
  return {
    ...description,
    ...queriesOn({ store }, { gameId: game.id }),
    estimate: (options) => estimate(subject, options).catch(fail),
    forecast: (options) => forecast(subject, options).catch(throwWithHint),
    addObservations: async (path, options) => gameOf(hostedSubject(await withObservations(subject, path, options), {})),
    extend(changes, options) {
      const replaced = changes?.simulator !== undefined && typeof changes.simulator !== 'function';
      const { simulators, concurrency } = origin;
      const inherited = replaced ? { simulators, concurrency } : origin;
      return build(changes, { ...inherited, ...options }, memory.game(game.id));
    },
  };
}

const definitionSchema = gameRequest.omit({ extends: true });

/** `base` is the game that the new one extends. */
function build(definition: GameDefinition<never>, origin: Origin, base?: StoredGame): Game {
  const { params, failures, simulators } = origin;
  const concurrency = parse(limits.concurrency, origin.concurrency, 'concurrency');
  const given = definition?.simulator;
  const simulate = typeof given === 'function' ? given : origin.simulate;
  if (simulate) {
    const simulator = { ...OWN_SIMULATOR, failures };
    const isInherited = !given && isDeepStrictEqual(simulator, base?.simulator);
    const request = parse(definitionSchema, { ...definition, simulator: isInherited ? undefined : simulator }, 'game');
    const openSimulator: Subject['openSimulator'] = async (game) =>
      functionSimulator(game, simulate, { params, concurrency });
    return gameOf({ ...newGame(request, base), openSimulator }, { ...origin, simulate });
  }
  const misplaced = (params && 'params') || (failures && 'failures');
  if (misplaced) {
    throw new Problem(
      'invalid',
      `${misplaced}: it is for a function. Put it in the simulator, as simulator.${misplaced}.`,
    );
  }
  const created = newGame(parse(definitionSchema, definition, 'game'), base);
  return gameOf(hostedSubject(created, { simulators, concurrency }), origin);
}

export function defineGame<Sent extends Strategy = string>(
  definition: GameDefinition<Sent>,
  options: GameOptions = {},
): Game {
  try {
    return build(definition, options);
  } catch (error) {
    return throwWithHint(error);
  }
}

/** Reads a game's definition as JSON, a Gambit `.nfg` file, gameanalysis JSON, a log, or a matchup matrix. */
export async function readGame(
  path: string,
  { simulators, ...options }: FileOptions & Pick<GameOptions, 'simulators'> = {},
): Promise<Game> {
  const read = await readGameFile(path, options);
  if ('game' in read) return gameOf(hostedSubject(read, {}));
  const { format: _, ...changes } = options;
  return defineGame({ ...read.definition, ...changes } as GameDefinition, { simulators });
}
