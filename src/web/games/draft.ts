import { Problem } from '../../problem.ts';
import { numberIn } from '../ui/fields.tsx';

export interface PlayerDraft {
  name: string;
  count: string;
  strategies: string;
}

/** The form of a new game, as typed. */
export interface Draft {
  name: string;
  type: 'http' | 'local' | 'builtin' | 'json';
  url: string;
  authorization: string;
  /** The name of a local or builtin simulator. */
  simulator: string;
  params: string;
  players: PlayerDraft[];
  low: string;
  high: string;
  json: string;
}

export const EMPTY_PLAYER: PlayerDraft = { name: '', count: '1', strategies: '' };

const CHICKEN = `{
  "players": [
    { "name": "row", "strategies": ["yield", "dare"] },
    { "name": "column", "strategies": ["yield", "dare"] }
  ],
  "payoffs": [[[3, 3], [1, 4]], [[4, 1], [0, 0]]]
}`;

export const EMPTY_GAME: Draft = {
  name: '',
  type: 'http',
  url: '',
  authorization: '',
  simulator: '',
  params: '',
  players: [EMPTY_PLAYER, EMPTY_PLAYER],
  low: '',
  high: '',
  json: CHICKEN,
};

function jsonIn(text: string, field: string): object | undefined {
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    throw new Problem('invalid', `${field}: this is not JSON. ${(error as Error).message}`);
  }
}

/** The body of `POST /v1/games`. A player whose fields are left empty is left out. */
export function gameRequest(draft: Draft): object {
  const { type, url, authorization } = draft;
  const name = draft.name.trim() || undefined;
  if (type === 'json') return { ...jsonIn(draft.json, 'Game'), ...(name && { name }) };
  const params = jsonIn(draft.params, 'Parameters');
  if (type === 'builtin') return { name: name ?? draft.simulator, simulator: { type, name: draft.simulator, params } };
  const range = [draft.low, draft.high].map(numberIn);
  return {
    name,
    players: draft.players
      .filter((player) => (player.name + player.strategies).trim() !== '')
      .map((player) => ({
        name: player.name.trim(),
        count: numberIn(player.count),
        strategies: player.strategies.split(',').flatMap((strategy) => strategy.trim() || []),
      })),
    range: range.some((end) => end !== undefined) ? range : undefined,
    simulator:
      type === 'http'
        ? { type, url: url.trim(), headers: authorization ? { authorization } : undefined, params }
        : { type, name: draft.simulator, params },
  };
}
