import { isDeepStrictEqual } from 'node:util';
import type { Blocks } from '../contracts/blocks.ts';
import { bytesOf } from '../contracts/blocks.ts';
import { hasBox } from '../game/box.ts';
import { checkConstantSum, checkKnownSum } from '../game/constant-sum.ts';
import type { GameShape, Player } from '../game/game.ts';
import { checkTableSize, ProfileSpace } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Game, GameRequest } from '../schemas/game.ts';
import { createModel } from '../simulators/builtin/index.ts';
import { extension } from './extend-game.ts';
import { newId } from './ids.ts';
import type { StoreView } from './job-store.ts';
import { builtinWithDesigns, newDesigns } from './new-designs.ts';
import { flattenPayoffs } from './payoffs.ts';
import { withEarlierDisproof } from './refutation.ts';
import { PAYOFFS } from './source.ts';

/** A game and the blocks to store with it. */
export interface NewGame {
  game: Game;
  blocks: Blocks;
}

export function stampGame(name: string | undefined, kind: Game['kind'], shape: GameShape): Game {
  checkConstantSum(shape);
  const { players, range, metrics, constantSum, designs } = shape;
  const id = newId('game');
  return {
    id,
    name: name ?? id,
    createdAt: new Date().toISOString(),
    kind,
    players,
    range,
    metrics,
    constantSum,
    designs,
    ancestors: [],
  };
}

/** `payoffs` holds a utility per index of the game's ProfileSpace. */
export function knownGame(
  name: string | undefined,
  players: Player[],
  payoffs: Float64Array,
  constantSum?: number,
): NewGame {
  if (constantSum !== undefined) checkKnownSum(new ProfileSpace(players), payoffs, constantSum);
  return {
    game: stampGame(name, 'known', { players, metrics: [], constantSum }),
    blocks: new Map([[PAYOFFS, bytesOf(payoffs)]]),
  };
}

/** Checks a posted game beyond its schema. `base` is the game that it extends. */
export function newGame(request: GameRequest, base?: Game): NewGame {
  if (base) return { game: extend(request, base), blocks: new Map() };
  const { name, simulator, payoffs, range, metrics = [], constantSum } = request;
  const designs = newDesigns(request.designs);
  if (simulator?.type === 'builtin' && !payoffs) {
    const { model: plain, params } = createModel(simulator);
    const model = designs ? builtinWithDesigns(simulator, designs) : plain;
    requireSame(request, model, ['players', 'range', 'metrics'], 'a builtin simulator supplies it');
    const shape = { ...model, constantSum: constantSum ?? model.constantSum };
    return { game: { ...stampGame(name, 'simulated', shape), simulator: { ...simulator, params } }, blocks: new Map() };
  }
  const players = requirePlayers(request);
  if (payoffs) {
    const extra =
      (['simulator', 'range', 'designs'] as const).find((field) => request[field]) ?? (metrics.length > 0 && 'metrics');
    if (extra) throw new Problem('invalid', `${extra}: a known game has payoffs instead. Leave out one of the two.`);
    const boxed = players.findIndex(hasBox);
    if (boxed >= 0)
      throw new Problem('invalid', `players[${boxed}]: a game with payoffs needs a list or a grid of strategies.`);
    const p = players.findIndex(({ count }) => count > 1);
    if (p >= 0)
      throw new Problem(
        'invalid',
        `players[${p}].count: a game with payoffs has one seat per player. List each seat as a player.`,
      );
    checkTableSize({ players, metrics });
    return knownGame(name, players, flattenPayoffs(players, payoffs), constantSum);
  }
  if (!simulator) {
    throw new Problem(
      'invalid',
      'simulator: a game needs a simulator, such as {"type": "http", "url": "…"}, or known payoffs.',
    );
  }
  return {
    game: { ...stampGame(name, 'simulated', { players, range, metrics, constantSum, designs }), simulator },
    blocks: new Map(),
  };
}

export function postedGame(request: GameRequest, store: Pick<StoreView, 'game' | 'disprovedGames'>): NewGame {
  const base = request.extends === undefined ? undefined : store.game(request.extends, 'extends');
  const { game, blocks } = newGame(request, base);
  return { game: withEarlierDisproof(game, store.disprovedGames()), blocks };
}

function requirePlayers({ players }: GameRequest): Player[] {
  if (players) return players;
  throw new Problem(
    'invalid',
    'players: is required. List them as [{"name": "row", "strategies": ["up", "down"]}, …].',
  );
}

function requireSame(
  request: GameRequest,
  given: Partial<GameRequest>,
  fields: (keyof GameRequest)[],
  reason: string,
): void {
  const field = fields.find((key) => request[key] !== undefined && !isDeepStrictEqual(request[key], given[key]));
  if (field) throw new Problem('invalid', `${field}: ${reason}. Leave it out.`);
}

function extend(request: GameRequest, base: Game): Game {
  const { shape, ...inherited } = extension(request, base);
  return { ...stampGame(request.name ?? base.name, 'simulated', shape), ...inherited };
}
