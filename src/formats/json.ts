import { messageOf, Problem } from '../problem.ts';
import { DECIMAL, problemAt } from './text.ts';

const MAX_DEPTH = 1100;
export const MAX_JSON_VALUES = 16_000_000;

/** Where a field's value lies in the text, and how many values are nested in it. */
export interface FieldSpan {
  /** As it is written, without its quotes. */
  name: string;
  start: number;
  end: number;
  values: number;
}

export interface JsonLimits {
  values: number;
  /** Keys count too. */
  strings: number;
  /** The most fields of one object. */
  fields?: number;
  /** Is given each field of the outermost object. */
  onField?(field: FieldSpan): void;
  /** Words the refusal of more than `most`, such as "100 values". */
  refusal(most: string): string;
}

const FILE_LIMITS: JsonLimits = {
  values: MAX_JSON_VALUES,
  strings: Infinity,
  refusal: (most) => `The file holds more than ${most}. Send its profiles in several files.`,
};

/** Parses JSON as Python writes it: a bare NaN is null. Its size and depth are checked before anything is built. */
export function parseJson(text: string): unknown {
  const json = screen(text, FILE_LIMITS);
  try {
    return JSON.parse(json);
  } catch (error) {
    const message = messageOf(error);
    const cause = message.replace(/( in JSON)? at position .*|, (\.\.\.)?".*/s, '');
    throw problemAt(json, placeOf(message, json), `the file is not valid JSON. ${cause}.`);
  }
}

/** V8's message gives either the position, or the text from ten characters before it. */
function placeOf(message: string, json: string): number {
  const excerpt = /, (\.\.\.)?"(.*)"(\.\.\.)? is not valid JSON$/s.exec(message);
  if (excerpt) return excerpt[1] ? json.indexOf(excerpt[2]) + 10 : json.indexOf(message.split("'")[1]);
  return Number(/at position (\d+)/.exec(message)?.[1] ?? json.trimEnd().length);
}

/** Refuses JSON that is too large or too deep to build. Returns it with null for each bare NaN. */
export function screen(text: string, limits: JsonLimits): string {
  const { fields: mostFields = Infinity, onField } = limits;
  const pieces: string[] = [];
  /** For each open list or object, the fields that it has so far. */
  const open: number[] = [];
  let from = 0;
  let values = 0;
  let strings = 0;
  let lastString: [start: number, end: number] = [0, 0];
  /** The open field of the outermost object, with the values that came before it. */
  let field: Omit<FieldSpan, 'end'> | undefined;
  const refuse = (most: string): Problem => new Problem('too-large', limits.refusal(most));
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (field && open.length === 1 && (character === ',' || character === '}')) {
      onField?.({ ...field, end: at, values: values - field.values });
      field = undefined;
    }
    if (character === '"') {
      if (++strings > limits.strings) throw refuse(`${limits.strings} strings`);
      const start = at + 1;
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
      if (open.length === 1) lastString = [start, at];
    } else if (character === ',') values++;
    else if (character === ']' || character === '}') open.pop();
    else if (character === '[' || character === '{') {
      values++;
      if (open.push(0) > MAX_DEPTH) throw problemAt(text, at, `the JSON is nested more than ${MAX_DEPTH} deep.`);
    } else if (character === ':' && open.length > 0) {
      if (++open[open.length - 1] > mostFields) throw refuse(`${mostFields} fields in one object`);
      if (open.length === 1) field = { name: text.slice(...lastString), start: at + 1, values };
    } else if (character === 'N' && text.startsWith('NaN', at) && pieces.length <= values) {
      pieces.push(text.slice(from, at));
      from = at + 3;
    }
    if (values > limits.values) throw refuse(`${limits.values} values`);
  }
  return [...pieces, text.slice(from)].join('null');
}

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Refuses `value`, which should have been `wanted`. */
export function mismatch(what: string, wanted: string, value: unknown): Problem {
  const shown = Array.isArray(value) ? 'a list' : isObject(value) ? 'an object' : JSON.stringify(value)?.slice(0, 60);
  return new Problem('invalid', `${what} must be ${wanted}, but is ${shown ?? 'missing'}.`);
}

/** A number that was written in quotes, as a number. Any other value stays as it is. */
export function unquoted(value: unknown): unknown {
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
}

export function objectOf(value: unknown, what: string): JsonObject {
  if (isObject(value)) return value;
  throw mismatch(what, 'an object', value);
}

export function listOf(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw mismatch(what, 'a list', value);
}
