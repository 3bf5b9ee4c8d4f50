import { listNames, Problem } from '../problem.ts';
import { isObject, type JsonObject, listOf, objectOf, parseJson } from './json.ts';
import { MAX_ROW_BYTES } from './limits.ts';
import { type FileSource, type Log, PREVIEW_ROWS } from './logs/log.ts';
import { linesOf, located, notUtf8 } from './text.ts';

/** Fields are columns down to this depth, as `players.white.user.name` is, and lists up to this length. */
const DEEPEST = 4;
const LONGEST_LIST = 32;
const MOST_COLUMNS = 1000;
/** The most characters of records that are read for a preview. */
const PREVIEW_CHARACTERS = 2 ** 23;

type Path = string[];

/** A record with its line, or its number in a list, and its text. */
type Entry = [record: JsonObject, line: number, text: string];

/** Visits each record until `visit` returns false. */
type Records = (visit: (entry: Entry) => unknown) => Promise<void>;

/** A string, or a whole number with more digits than a double holds. */
const STRING_OR_LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

/** JSON in which 64-bit ids are strings, so that they keep their digits. */
function withLongIdsQuoted(text: string): string {
  if (!/[:,[]\s*-?\d{16}/.test(text)) return text;
  return text.replace(STRING_OR_LONG_NUMBER, (found) => (found[0] === '"' ? found : `"${found}"`));
}

function parseLine(text: string): JsonObject {
  try {
    const json = withLongIdsQuoted(text);
    return objectOf(json.includes('NaN') ? parseJson(json) : JSON.parse(json), 'it');
  } catch {
    if (text.includes('\0')) throw notUtf8();
    throw new Problem('invalid', 'it is not a JSON object. JSON lines have one whole object on each line.');
  }
}

/** JSON lines: an object on each line. */
export function jsonLinesLog(file: FileSource): Promise<Log> {
  return logOf(async (visit) => {
    let line = 0;
    for await (const lines of linesOf(file(), MAX_ROW_BYTES)) {
      for (const raw of lines) {
        line++;
        const text = raw.trim();
        try {
          if (text !== '' && visit([parseLine(text), line, text]) === false) return;
        } catch (error) {
          throw located(error, `line ${line}`);
        }
      }
    }
  });
}

/** The lists of records in an object. If it has none, those of its objects, as in {"data": {"matches": […]}}. */
export function recordLists(object: JsonObject, path: Path = []): { path: Path; list: unknown }[] {
  const fields = Object.entries(object).map(([key, list]) => ({ path: [...path, key], list }));
  const own = fields.filter(({ list }) => Array.isArray(list) && isObject(list[0]));
  if (own.length > 0 || path.length === DEEPEST) return own;
  return fields.flatMap(({ path, list }) => (isObject(list) ? recordLists(list, path) : []));
}

/** The same records as one JSON list, or as the one list of records in an object. It is held in memory whole. */
export function jsonListLog(text: string): Promise<Log> {
  const whole = parseJson(withLongIdsQuoted(text));
  const lists = isObject(whole) ? recordLists(whole) : [{ path: [], list: whole }];
  if (lists.length !== 1) {
    const names = lists.map(({ path }) => path.join('.'));
    const found = names.length === 0 ? 'no list of matches' : `the lists ${listNames(names)}`;
    const advice = 'Save the list of matches alone, as pandas does with orient="records".';
    throw new Problem('invalid', `The JSON is one object, with ${found}. ${advice}`);
  }
  const list = listOf(lists[0].list, 'The JSON');
  return logOf(async (visit) => {
    for (const [k, item] of list.entries()) {
      try {
        if (visit([objectOf(item, 'it'), k + 1, JSON.stringify(item)]) === false) return;
      } catch (error) {
        throw located(error, `record ${k + 1}`);
      }
    }
  });
}

async function logOf(records: Records): Promise<Log> {
  const first: JsonObject[] = [];
  let characters = 0;
  await records(([record, , text]) => {
    characters += text.length;
    return first.push(record) < PREVIEW_ROWS && characters < PREVIEW_CHARACTERS;
  });
  const named = new Map<string, Path>();
  for (const record of first) collectPaths(record, [], named);
  const paths = [...named.values()];
  return {
    header: [...named.keys()],
    preview: first.map((record) => paths.map((path) => cellAt(record, path))),
    usualMark: 'point',
    read(columns, take) {
      const cells = paths.map(() => '');
      return records(([record, line]) => {
        for (const column of columns) cells[column] = cellAt(record, paths[column]);
        take(cells, line);
      });
    },
  };
}

function collectPaths(value: unknown, path: Path, named: Map<string, Path>): void {
  if (named.size >= MOST_COLUMNS) return;
  if (typeof value !== 'object' || value === null) named.set(path.join('.'), path);
  else if (path.length < DEEPEST && (isObject(value) || (value as unknown[]).length <= LONGEST_LIST)) {
    for (const [key, inner] of Object.entries(value)) collectPaths(inner, [...path, key], named);
  }
}

/** A field as text. It is empty if the field is null or absent. */
function cellAt(record: JsonObject, path: Path): string {
  let value: unknown = record;
  for (const key of path) value = typeof value === 'object' && value !== null ? (value as JsonObject)[key] : undefined;
  if (typeof value === 'string') return value.trim();
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return Array.isArray(value) ? '[…]' : '{…}';
}
