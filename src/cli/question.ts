import type { GoalType } from '../library/estimate.ts';
import { parseQuery } from '../library/queries.ts';
import { listNames, messageOf, Problem } from '../problem.ts';
import { type QueryName, queries } from '../queries/index.ts';
import { parse } from '../schemas/common.ts';
import { type GoalSpec, goal as goalSchema } from '../schemas/goal.ts';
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

export function goalOf({ goal = 'utilities', mix, player, kind, rho, weights, extreme, metric }: GoalFlags): GoalSpec {
  const metrics = metric && Object.fromEntries(pairs(metric, '--metric').map(([name, text]) => [name, Number(text)]));
  const fields = Object.entries({ mix, player, kind, rho, weights, extreme, metrics }).filter(
    ([, value]) => value !== undefined,
  );
  const given = jsonIn(goal, '--goal');
  const base = typeof given === 'string' ? { type: given } : (given as object);
  return parse(goalSchema, { ...base, ...Object.fromEntries(fields) }, 'goal', ['goal']);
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

const QUERY_FOR: Record<GoalType, [QueryName, object?]> = {
  utilities: ['utilities'],
  'pure-equilibria': ['equilibria'],
  equilibrium: ['equilibria', { concept: 'nash', limit: 1 }],
  correlated: ['equilibria', { concept: 'correlated' }],
  'coarse-correlated': ['equilibria', { concept: 'coarse-correlated' }],
  regret: ['regret'],
  maximin: ['maximin'],
  welfare: ['welfare'],
};

/** The query that answers a goal on a table that cannot be sampled further. That of welfare gives both extremes. */
export function questionFor({ type, metrics: _, extreme: __, ...fields }: GoalSpec & { extreme?: string }): Question {
  const [name, input] = QUERY_FOR[type];
  return { name, input: { ...fields, ...input } };
}
