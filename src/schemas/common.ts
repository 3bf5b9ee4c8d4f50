import { z } from 'zod';
import { PROBLEM_CODES } from '../problem.ts';

export const name = z.string().min(1, { abort: true }).max(500, { abort: true });

/** Squares of utilities are summed, and must not overflow. */
export const utility = z.number().min(-1e100).max(1e100);

export const range = z
  .tuple([utility, utility], { error: 'must be two numbers, [low, high]' })
  .refine(([low, high]) => high - low >= 1e-100, 'must be [low, high] with low below high')
  .describe('`[low, high]`: no single value lies outside it.');

export const profile = z.array(z.string()).describe('A strategy name per seat.');

/** A profile that a user writes, in which a numeric strategy may be a number. */
export const givenProfile = z
  .array(z.union([z.string(), z.number().transform(String)], { error: "must be a strategy's name or number" }))
  .describe('A strategy per seat.');

export const mix = z
  .array(z.record(z.string(), z.number().min(0, { abort: true })))
  .describe('An object per player, from strategy name to probability. A missing name means 0.');

export const interval = z
  .object({ estimate: z.number().nullable(), lower: z.number().nullable(), upper: z.number().nullable() })
  .meta({ id: 'Interval', description: 'A number with its bounds. null means unsampled or unbounded.' });

export const likelyInterval = z
  .object({
    ...interval.shape,
    likely: z
      .tuple([z.number().nullable(), z.number().nullable()])
      .describe('The plain asymptotic interval for this one number, at level δ. It is no part of the guarantee.'),
  })
  .meta({ id: 'LikelyInterval', description: 'A number with its guaranteed bounds, and where it likely lies.' });

export const metricIntervals = z.record(z.string(), interval).optional().describe("The game's metrics, by name.");

export const refuted = z
  .string()
  .optional()
  .describe('Set once samples have disproved an assumption. Estimates are then kept, and no bound holds.');

export const choices = z
  .array(z.object({ label: z.string(), options: z.record(z.string(), z.string()) }))
  .optional()
  .describe('Where a file could mean several things: each meaning, with the options to add for it.');

export const problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(PROBLEM_CODES),
    detail: z.string().describe('The field, the cause and the fix.'),
    remedy: z.string().optional().describe('A name for the next step, such as `widen-range`.'),
    hint: z.string().optional().describe('The request that takes the next step.'),
    fields: z
      .array(z.object({ field: z.string(), message: z.string() }))
      .optional()
      .describe('Each wrong field, by its path, such as `players[0].name`.'),
    choices,
  })
  .meta({ id: 'Problem', description: 'An error (RFC 9457).' });

/** A number in a query string, or a number from a caller of the library. An empty value is not 0. */
export function numeric<T extends z.ZodType<number>>(schema: T): z.ZodPreprocess<T> {
  return z.preprocess((value) => (typeof value === 'string' && value.trim() !== '' ? Number(value) : value), schema);
}

/** `true` or `false` in a query string, or a boolean from a caller of the library. */
export const flag = z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' });

export const paging = {
  limit: numeric(z.int().min(1).max(100_000)).default(100).describe('The most items on a page.'),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'must be the `next` of an earlier page')
    .optional()
    .describe('The `next` of the page before.'),
};

export interface Paging {
  limit: number;
  cursor?: string;
}

export interface Page<T> {
  items: T[];
  next: string | null;
}

export function list<T extends z.ZodType>(
  item: T,
): z.ZodObject<{ items: z.ZodArray<T>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

/** One page of `total` items in a fixed order. Only the items on it are built. */
export function pageOf<T>(total: number, { limit, cursor }: Paging, item: (position: number) => T): Page<T> {
  const start = Math.min(total, Number(cursor ?? 0));
  const end = Math.min(total, start + limit);
  return {
    items: Array.from({ length: end - start }, (_, k) => item(start + k)),
    next: end < total ? String(end) : null,
  };
}

export { parse } from './parse.ts';
