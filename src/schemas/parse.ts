import { z } from 'zod';
import { type FieldError, listNames, Problem } from '../problem.ts';

/** An error lists at most this many fields. */
const MOST_FIELDS = 5;

/** In a value with more parts than this, the check stops at the first mistake: recording each could take gigabytes. */
const MOST_PARTS_CHECKED_WHOLE = 10_000;

type Issue = z.core.$ZodRawIssue;

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

/** What was given in place of the right type. Text is not quoted, since it may be a secret. */
function nameOfValue(value: unknown): string {
  if (typeof value === 'number' && Number.isNaN(value)) return 'is not one';
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return `is ${value}`;
  return `is ${TYPE_NAMES[Array.isArray(value) ? 'array' : typeof value] ?? `a ${typeof value}`}`;
}

function wrongType({ expected, input }: Issue & { code: 'invalid_type' }): string {
  const wanted = TYPE_NAMES[expected] ?? expected;
  return input === undefined ? `is required, as ${wanted}` : `must be ${wanted}, but ${nameOfValue(input)}`;
}

function pastLimit(origin: string, comparison: string, limit: number | bigint): string {
  const plural = limit === 1 ? '' : 's';
  if (origin === 'string') return `must have ${comparison} ${limit} character${plural}`;
  if (origin === 'array') return `must have ${comparison} ${limit} item${plural}`;
  return `must be ${comparison} ${limit}`;
}

function unknownFields({ keys, inst }: Issue & { code: 'unrecognized_keys' }): string {
  const known = inst instanceof z.ZodObject ? ` The fields are ${listNames(Object.keys(inst.shape), 30)}.` : '';
  return `unknown field ${listNames(keys)}.${known}`;
}

/** Plain words for each mistake that its schema has no words for. */
function wording(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      return wrongType(issue);
    case 'too_small':
      if (issue.origin === 'string' && issue.minimum === 1) return 'must not be empty';
      return pastLimit(issue.origin, issue.inclusive ? 'at least' : 'above', issue.minimum);
    case 'too_big':
      return pastLimit(issue.origin, issue.inclusive ? 'at most' : 'below', issue.maximum);
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${listNames(issue.values, 30)}`;
    case 'not_multiple_of':
      return `must be a multiple of ${issue.divisor}`;
    case 'unrecognized_keys':
      return unknownFields(issue);
    case 'invalid_key':
      return 'is not allowed as a name here';
    default:
      return 'does not have a form that this field takes';
  }
}

/** A field's place as the user would write it: `players[0].name`. */
function fieldName(path: readonly PropertyKey[]): string {
  return path.map((key, k) => (typeof key === 'number' ? `[${key}]` : `${k > 0 ? '.' : ''}${String(key)}`)).join('');
}

function isLarge(value: unknown): boolean {
  const parts = [value];
  for (const part of parts) {
    if (typeof part !== 'object' || part === null) continue;
    const inner = Array.isArray(part) ? part : Object.values(part);
    if (parts.length + inner.length > MOST_PARTS_CHECKED_WHOLE) return true;
    parts.push(...inner);
  }
  return false;
}

/** Validates `value`, or throws a Problem that names each wrong field. `root` names the value itself. */
export function parse<T extends z.ZodType>(
  schema: T,
  value: unknown,
  root: string,
  prefix: string[] = [],
): z.output<T> {
  // `abortEarly` is what zod's own `validate` sets. Its types leave it out of `safeParse`.
  const context = { error: wording, abortEarly: isLarge(value) };
  const result = schema.safeParse(value, context);
  if (result.success) return result.data;
  const fields: FieldError[] = result.error.issues
    .slice(0, MOST_FIELDS)
    .map(({ path, message }) => ({ field: fieldName([...prefix, ...path]) || root, message }));
  throw new Problem('invalid', fields.map(({ field, message }) => `${field}: ${message}`).join('; '), { fields });
}
