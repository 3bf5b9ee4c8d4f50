import { z } from 'zod';
import { name, utility } from './common.ts';

export const MAX_STRATEGIES = 10_000;

/** A grid's points are rounded to this many digits of its largest number, so that 0.1 + 2 × 0.1 is 0.3. */
const GRID_DIGITS = 12;

const grid = z.strictObject({ from: utility, to: utility, step: z.number().positive() });

export type Grid = z.output<typeof grid>;

/** `to` is a point of the grid if the steps reach it to within rounding. */
function countPoints({ from, to, step }: Grid): number {
  return Math.floor((to - from) / step + 1e-9) + 1;
}

function pointsOf(spec: Grid): number[] {
  const { from, to, step } = spec;
  const largest = Math.max(Math.abs(from), Math.abs(to), step);
  const decimals = Math.min(100, Math.max(0, GRID_DIGITS - Math.ceil(Math.log10(largest))));
  return Array.from({ length: countPoints(spec) }, (_, k) => Number((from + k * step).toFixed(decimals)));
}

/** A list of names, a list of numbers, or a grid of numbers. */
export const strategies = z
  .union(
    [
      z
        .array(z.union([name, utility], { error: 'must be a name or a number' }))
        .min(1, 'list at least one strategy')
        .max(MAX_STRATEGIES)
        .refine((all) => all.every((one) => typeof one === typeof all[0]), 'list only names, or only numbers'),
      grid
        .refine(({ from, to }) => from <= to, '`from` must not be above `to`')
        .refine(
          (spec) => countPoints(spec) <= MAX_STRATEGIES,
          `a grid has at most ${MAX_STRATEGIES} points. Raise its step`,
        ),
    ],
    { error: 'must be a list of names, a list of numbers, or a grid such as {"from": 1, "to": 8, "step": 0.5}' },
  )
  .describe('Names, numbers, or a grid of numbers. The simulator gets numbers as numbers; replies write them as text.');

/** Whether a name is a number as `nameStrategies` writes it. */
export function isNumberName(text: string): boolean {
  return Number.isFinite(Number(text)) && String(Number(text)) === text;
}

/** The strategies' names, and whether they stand for numbers. */
export function nameStrategies(given: z.output<typeof strategies>): { strategies: string[]; numeric?: true } {
  const listed = Array.isArray(given) ? given : pointsOf(given);
  return { strategies: listed.map(String), ...(typeof listed[0] === 'number' && { numeric: true }) };
}
