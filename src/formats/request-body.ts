import type { Player } from '../game/game.ts';
import { checkTableSize } from '../game/space.ts';
import { messageOf, Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import { type GameRequest, gameRequest } from '../schemas/game.ts';
import { type FieldSpan, isObject, MAX_JSON_VALUES, screen } from './json.ts';

/** A game apart from its payoffs is one row, which many requests read, and each of its values may be a mistake. */
const MOST_DEFINITION_VALUES = 1_100_000;
const MOST_DEFINITION_CHARACTERS = 2 ** 24;

/** Ten times the strategies of a player, which is the widest object that a request needs. */
const MOST_FIELDS = 100_000;

/** Payoffs with more values than this are counted against the players before they are built. */
const MOST_PAYOFFS_UNCOUNTED = 100_000;

const refusal = (most: string): string => `body: it holds more than ${most}, the limit.`;

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message may quote the body, and with it a secret.
    throw new Problem('invalid', `body: it is not valid JSON. ${messageOf(error).replace(/, (\.\.\.)?".*$/s, '')}.`);
  }
}

/** A request's JSON. Its size and depth are checked before anything is built. */
export function readBody(bytes: Uint8Array | undefined, values: number): unknown {
  if (!bytes?.length) return undefined;
  const text = new TextDecoder().decode(bytes);
  screen(text, { values, strings: 2 * values, fields: MOST_FIELDS, refusal });
  return parseBody(text);
}

function readDefinition(text: string): GameRequest {
  const tooLarge = (most: string): string => `body: apart from its payoffs, a game may hold at most ${most}.`;
  screen(text, { values: MOST_DEFINITION_VALUES, strings: Infinity, refusal: tooLarge });
  const body = text === '' ? undefined : parseBody(text);
  if (isObject(body) && JSON.stringify({ ...body, payoffs: undefined }).length > MOST_DEFINITION_CHARACTERS) {
    throw new Problem('too-large', tooLarge(`${MOST_DEFINITION_CHARACTERS} characters`));
  }
  return parse(gameRequest, body, 'body');
}

/** The lists and numbers inside a known game's `payoffs`. */
function countPayoffValues(players: Player[]): number {
  let lists = 0;
  let profiles = 1;
  for (const { strategies } of players) {
    profiles *= strategies.length;
    lists += profiles;
  }
  return lists + profiles * players.length;
}

/** Payoffs of about the right size are built, so that the place of a mistake in them can be named. */
function readPayoffs(text: string, values: number, players: Player[]): unknown[] {
  checkTableSize({ players, metrics: [] });
  const needed = countPayoffValues(players);
  const shape = "payoffs[i][j]…[k] is the list of all players' utilities";
  if (Math.abs(values - needed) > needed / 100) {
    throw new Problem(
      'invalid',
      `payoffs: these players need ${needed} lists and numbers, and it has ${values}. ${shape}.`,
    );
  }
  if (text.includes('{')) throw new Problem('invalid', `payoffs: must hold only lists and numbers. ${shape}.`);
  return parseBody(text) as unknown[];
}

/** The body of `POST /v1/games`. Large payoffs take seconds to build, so all else is checked first. */
export function readGameRequest(bytes: Uint8Array): GameRequest {
  const text = new TextDecoder().decode(bytes);
  const fields = new Map<string, FieldSpan>();
  const onField = (field: FieldSpan): unknown => fields.set(field.name, field);
  screen(text, { values: MAX_JSON_VALUES, strings: MOST_DEFINITION_VALUES, fields: MOST_FIELDS, onField, refusal });
  const payoffs = fields.get('payoffs');
  if (!payoffs || payoffs.values <= MOST_PAYOFFS_UNCOUNTED) return readDefinition(text);
  const request = readDefinition(`${text.slice(0, payoffs.start)}[]${text.slice(payoffs.end)}`);
  if (!request.players) return request;
  return { ...request, payoffs: readPayoffs(text.slice(payoffs.start, payoffs.end), payoffs.values, request.players) };
}
