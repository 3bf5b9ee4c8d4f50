import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { newId } from '../core/ids.ts';
import type { NewGame } from '../core/new-game.ts';
import { addObservations } from '../formats/append.ts';
import { type ImportedGame, importGame } from '../formats/import.ts';
import { type JsonObject, parseJson } from '../formats/json.ts';
import { recordLists } from '../formats/jsonl-rows.ts';
import { FORMATS, type Format, formatOfName, withinLimit } from '../formats/limits.ts';
import type { FileSource } from '../formats/logs/log.ts';
import { checkKind, textOf } from '../formats/open-log.ts';
import { type ImportOptions, importOptions, type ObservationOptions } from '../formats/options.ts';
import { type Preview, previewFile as preview } from '../formats/preview.ts';
import { startOf } from '../formats/text.ts';
import { messageOf, Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import { gameRequest } from '../schemas/game.ts';

/** The parameters of an import. The format `json` is the body of POST /v1/games. */
export type FileOptions = Omit<ImportOptions, 'format'> & { format?: ImportOptions['format'] | 'json' };

async function openFile(path: string): Promise<FileSource> {
  const found = await stat(path).catch(() => undefined);
  if (!found || found.isDirectory()) throw new Problem('not-found', `There is no file ${path}.`);
  async function* read(): AsyncGenerator<Uint8Array> {
    try {
      yield* createReadStream(path, { highWaterMark: 2 ** 16 });
    } catch (error) {
      throw new Problem('invalid', `Cannot read ${path} (${messageOf(error)}).`);
    }
  }
  if (found.isFile()) return read;
  // A pipe can be read only once.
  const bytes = await buffer(withinLimit('csv', read()));
  return () => Readable.from([bytes]);
}

/** The format that a file's name tells. JSON that is a list, or an object on each line, is a log. */
async function formatOfFile(path: string, file: FileSource): Promise<Format> {
  const format = formatOfName(path);
  if (format === 'gameanalysis') {
    const start = new TextDecoder().decode(await startOf(file(), 2 ** 20));
    return /^\s*(\[|\{.*\}\s*[\r\n]\s*\{)/.test(start) ? 'jsonl' : format;
  }
  if (format) return format;
  await checkKind(file);
  throw new Problem('invalid', `format: the name ${path} does not tell it. Use one of json, ${FORMATS.join(', ')}.`);
}

/** The game in a JSON file, unless the file is gameanalysis's, which has `roles` or `strategies`. */
async function definitionIn(file: FileSource): Promise<JsonObject | undefined> {
  const value = Object(parseJson(await textOf('gameanalysis', file)));
  return 'roles' in value || ('strategies' in value && !Array.isArray(value.players)) ? undefined : value;
}

/** Whether an object has a list of records that is no part of a game's definition. */
function wrapsLog(object: JsonObject): boolean {
  const isDefinition = 'simulator' in object || 'payoffs' in object || 'range' in object;
  return !isDefinition && recordLists(object).some(({ path }) => !(path[0] in gameRequest.shape));
}

/** Reads a table or samples into a game, or returns the unchecked definition that a JSON file holds. */
export async function readGameFile(
  path: string,
  { format, ...options }: FileOptions,
): Promise<ImportedGame | { definition: object }> {
  const file = await openFile(path);
  const named = format ?? (await formatOfFile(path, file));
  if (format === 'json' || (!format && named === 'gameanalysis')) {
    const definition = await definitionIn(file);
    if (definition && !format && wrapsLog(definition)) return importGame(file, { ...options, format: 'jsonl' });
    if (definition) return { definition };
  }
  return importGame(file, { ...options, format: named === 'json' ? 'gameanalysis' : named });
}

/** How `readGame` would read a file: its columns and their roles, or why it would be refused. */
export async function previewFile(path: string, { format, ...options }: Partial<ImportOptions> = {}): Promise<Preview> {
  const file = await openFile(path);
  return preview(
    file,
    parse(importOptions, { ...options, format: format ?? (await formatOfFile(path, file)) }, 'options'),
  );
}

/** A copy of an observed game, with the samples of a further file. */
export async function withObservations(
  { game, blocks }: NewGame,
  path: string,
  options: ObservationOptions = {},
): Promise<NewGame> {
  const file = await openFile(path);
  const format = options.format ?? ((await formatOfFile(path, file)) as ObservationOptions['format']);
  const id = newId('game');
  const copy = { ...game, id, name: game.name === game.id ? id : game.name };
  const added = await addObservations({ game: copy, blocks }, file, { ...options, format });
  return { game: added.game, blocks: new Map([...blocks, ...added.blocks]) };
}
