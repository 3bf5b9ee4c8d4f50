import { type GoalSpec, goalOf, goalSpec } from '../goals/index.ts';
import { parseQuery } from '../library/queries.ts';
import { listNames, messageOf, Problem } from '../problem.ts';
import { type QueryName, queries } from '../queries/index.ts';
import { parse } from '../schemas/common.ts';
import { pairs } from './flags.ts';

export interface GoalFlags {
  goal?: string;
  mix?: unknown;
  player?: string;
  kind?: string;
  rho?: string;
  weights?: string;
  extreme?: string;
  metric?: string[];
}

export interface Question {
  name: QueryName;
  input: Record<string, unknown>;
}

function jsonIn(text: string, flag: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch (error) {
    throw new Problem('invalid', `${flag}: it is not valid JSON (${messageOf(error)}).`);
  }
}

export function goalFromFlags({
  goal = 'utilities',
  mix,
  player,
  kind,
  rho,
  weights,
  extreme,
  metric,
}: GoalFlags): GoalSpec {
  const metrics = metric && Object.fromEntries(pairs(metric, '--metric').map(([name, text]) => [name, Number(text)]));
  const fields = Object.entries({ mix, player, kind, rho, weights, extreme, metrics }).filter(
    ([, value]) => value !== undefined,
  );
  const given = jsonIn(goal, '--goal');
  const base = typeof given === 'string' ? { type: given } : (given as object);
  return parse(goalSpec, { ...base, ...Object.fromEntries(fields) }, 'goal', ['goal']);
}

/** Checks a `--query`, which is written as in a URL. A list or an object in it is JSON. */
export function questionOf(text: string): Question {
  const [name, ...rest] = text.split('?');
  if (!Object.hasOwn(queries, name)) {
    throw new Problem(
      'invalid',
      `--query: there is no query ${JSON.stringify(name)}. Use one of ${listNames(Object.keys(queries))}.`,
    );
  }
  const input = Object.fromEntries(
    [...new URLSearchParams(rest.join('?'))].map(([key, value]) => [key, jsonIn(value, '--query')]),
  );
  parseQuery(name as QueryName, input);
  return { name: name as QueryName, input };
}

/** The query that answers a goal on a table that cannot be sampled further. */
export function questionFor(spec: GoalSpec): Question {
  const { name, input = {} } = goalOf(spec.type).route(spec);
  return { name: name as QueryName, input };
}
