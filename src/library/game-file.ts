import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { NewGame } from '../core/new-game.ts';
import { importGame } from '../formats/import.ts';
import { parseJson } from '../formats/json.ts';
import { formatOfName, withinLimit } from '../formats/limits.ts';
import type { ImportOptions } from '../formats/options.ts';
import { decode } from '../formats/text.ts';
import { messageOf, Problem } from '../problem.ts';

/** The parameters of an import. The format `json` is the body of POST /v1/games. */
export type FileOptions = Omit<ImportOptions, 'format'> & { format?: ImportOptions['format'] | 'json' };

export async function openFile(path: string): Promise<AsyncIterable<Uint8Array>> {
  const found = await stat(path).catch(() => undefined);
  if (!found || found.isDirectory()) throw new Problem('not-found', `There is no file ${path}.`);
  return (async function* read() {
    try {
      yield* createReadStream(path, { highWaterMark: 2 ** 20 });
    } catch (error) {
      throw new Problem('invalid', `Cannot read ${path} (${messageOf(error)}).`);
    }
  })();
}

/** The game in a JSON file, unless the file is gameanalysis's, which has `roles` or `strategies`. */
async function definitionIn(path: string): Promise<object | undefined> {
  const text = decode(await buffer(withinLimit('gameanalysis', await openFile(path))));
  const value = Object(parseJson(text));
  return 'roles' in value || ('strategies' in value && !Array.isArray(value.players)) ? undefined : value;
}

/** Reads a table or samples into a game, or returns the unchecked definition that a JSON file holds. */
export async function readGameFile(
  path: string,
  { format, ...options }: FileOptions,
): Promise<NewGame | { definition: object }> {
  const named = format ?? formatOfName(path);
  if (format === 'json' || (!format && named === 'gameanalysis')) {
    const definition = await definitionIn(path);
    if (definition) return { definition };
  }
  const file = await openFile(path);
  if (!named)
    throw new Problem('invalid', `format: the name ${path} does not tell it. Use json, nfg, csv or gameanalysis.`);
  return importGame(file, { ...options, format: named === 'json' ? 'gameanalysis' : named });
}
