import { messageOf, Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import { type GameRequest, gameRequest } from '../schemas/game.ts';
import { isObject, MAX_JSON_VALUES, screen } from './json.ts';

/** A game apart from its payoffs is one row, which many requests read, and each of its values may be a mistake. */
const MOST_DEFINITION_VALUES = 1_100_000;
const MOST_DEFINITION_CHARACTERS = 2 ** 24;

/** A request's JSON. Its size and depth are checked before anything is built. */
export function readBody(bytes: Uint8Array | undefined, values: number, strings = 2 * values): unknown {
  if (!bytes?.length) return undefined;
  const text = new TextDecoder().decode(bytes);
  screen(text, { values, strings, refusal: (most) => `body: it holds more than ${most}, the limit.` });
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message may quote the body, and with it a secret.
    throw new Problem('invalid', `body: it is not valid JSON. ${messageOf(error).replace(/, (\.\.\.)?".*$/s, '')}.`);
  }
}

/** The body of `POST /v1/games`. */
export function readGameRequest(bytes: Uint8Array): GameRequest {
  const body = readBody(bytes, MAX_JSON_VALUES, MOST_DEFINITION_VALUES);
  const definition = JSON.stringify(isObject(body) ? { ...body, payoffs: undefined } : null);
  const refusal = (most: string): string => `body: apart from its payoffs, a game may hold at most ${most}.`;
  if (definition.length > MOST_DEFINITION_CHARACTERS) {
    throw new Problem('too-large', refusal(`${MOST_DEFINITION_CHARACTERS} characters`));
  }
  screen(definition, { values: MOST_DEFINITION_VALUES, strings: Infinity, refusal });
  return parse(gameRequest, body, 'body');
}
