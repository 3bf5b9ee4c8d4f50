import { type GoalSpec, goalSpec, statementOf } from '../goals/index.ts';
import { parseQuery } from '../library/queries.ts';
import { listNames, messageOf, Problem } from '../problem.ts';
import { type QueryName, queries } from '../queries/index.ts';
import { parse } from '../schemas/common.ts';
import { pairs } from './flags.ts';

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

/** `--metric` names the metric to compare, or is a metric with its tolerance. */
function metricFields(texts: string[] = []): { metric?: string; metrics?: Record<string, number> } {
  if (texts.length === 1 && !texts[0].includes('=')) return { metric: texts[0] };
  const tolerances = pairs(texts, '--metric').map(([name, text]) => [name, Number(text)]);
  return tolerances.length > 0 ? { metrics: Object.fromEntries(tolerances) } : {};
}

const GOAL_FIELDS = [
  'mix',
  'start',
  'untested',
  'player',
  'top',
  'challenger',
  'champion',
  'elo',
  'kind',
  'rho',
  'weights',
  'extreme',
  'concept',
  'tolerance',
] as const;

export type GoalFlags = { goal?: string; metric?: string[] } & Partial<Record<(typeof GOAL_FIELDS)[number], unknown>>;

export function goalFromFlags({ goal = 'utilities', metric, ...flags }: GoalFlags): GoalSpec {
  const fields = GOAL_FIELDS.filter((field) => flags[field] !== undefined).map((field) => [field, flags[field]]);
  const given = jsonIn(goal, '--goal');
  const base = typeof given === 'string' ? { type: given } : (given as object);
  return parse(goalSpec, { ...base, ...Object.fromEntries(fields), ...metricFields(metric) }, 'goal', ['goal']);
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
  const { name, input = {} } = statementOf(spec.type).route(spec);
  return { name: name as QueryName, input };
}
