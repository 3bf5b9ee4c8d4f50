import { z } from 'zod';
import type { Player, Range } from '../game/game.ts';
import { name, utility } from './common.ts';

export const MAX_STRATEGIES = 10_000;

/** A grid's points are rounded to this many digits of its largest number, so that 0.1 + 2 × 0.1 is 0.3. */
const GRID_DIGITS = 12;

export const MAX_PARAMETERS = 10;

/** A side of a box spans at least this share of its largest number, so that its points can be told apart. */
const LEAST_SPAN = 1e-9;

const span = z.strictObject({ from: utility, to: utility, step: z.number().positive().optional() });

/** A grid, or with no `step` an interval. */
export type Span = z.output<typeof span>;

type Grid = Required<Span>;

function isWideEnough([low, high]: Range): boolean {
  return high - low > Math.max(1e-100, LEAST_SPAN * Math.max(Math.abs(low), Math.abs(high)));
}

export const side = z
  .tuple([utility, utility], { error: 'must be two numbers, [low, high]' })
  .refine(
    isWideEnough,
    "must be [low, high] with low clearly below high. A fixed number belongs in the simulator's params",
  );

const namedSides = z
  .record(name, side, { error: 'must be an object with a name and a range for each, such as {"shade": [0.5, 1]}' })
  .refine((all) => Object.keys(all).length > 0, 'name at least one, as in {"shade": [0.5, 1]}')
  .refine((all) => Object.keys(all).length <= MAX_PARAMETERS, `a player has at most ${MAX_PARAMETERS}`);

/** A record skips the key `__proto__` without a word, so that is looked for first. */
export const parameters = z
  .preprocess((given: z.input<typeof namedSides>, context) => {
    if (Object.hasOwn(given ?? {}, '__proto__'))
      context.addIssue('"__proto__" is a reserved name. Give that parameter another');
    return given;
  }, namedSides)
  .describe(
    'In place of `strategies`: the range of each parameter. The simulator gets an object with a number for each.',
  );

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
        .max(MAX_STRATEGIES)
        .refine((all) => all.every((one) => typeof one === typeof all[0]), 'list only names, or only numbers'),
      span
        .refine(({ from, to }) => from <= to, '`from` must not be above `to`')
        .refine(
          ({ from, to, step }) => step !== undefined || from > to || isWideEnough([from, to]),
          'an interval needs `from` clearly below `to`. For one number, give a list of one',
        )
        .refine(
          ({ from, to, step }) => step === undefined || countPoints({ from, to, step }) <= MAX_STRATEGIES,
          `a grid has at most ${MAX_STRATEGIES} points. Raise its step, or leave it out for an interval`,
        ),
    ],
    {
      error:
        'must be a list of names, a list of numbers, an interval such as {"from": 1, "to": 8}, or a grid such as {"from": 1, "to": 8, "step": 0.5}. A box goes in `parameters` instead, as {"shade": [0.5, 1]}',
    },
  )
  .describe(
    'Names, numbers, a grid of numbers, or with no `step` an interval. The simulator gets numbers as numbers; replies write them as text.',
  );

/** Whether a name is a number as `nameStrategies` writes it. */
export function isNumberName(text: string): boolean {
  return Number.isFinite(Number(text)) && String(Number(text)) === text;
}

/** The strategies' names and whether they stand for numbers, or else their interval. */
export function nameStrategies(
  given: z.output<typeof strategies> = [],
): Pick<Player, 'strategies' | 'numeric' | 'interval'> {
  if (Array.isArray(given))
    return { strategies: given.map(String), ...(typeof given[0] === 'number' && { numeric: true }) };
  const { from, to, step } = given;
  return step === undefined ? { strategies: [], interval: [from, to] } : nameStrategies(pointsOf({ from, to, step }));
}

/** What is wrong with the way in which a player's strategies are given, if anything. */
export function faultOfStrategies({ strategies, interval, parameters, numeric, distinct }: Player): string | undefined {
  const ways = [strategies.length > 0, interval, parameters].filter(Boolean).length;
  if (ways === 0)
    return 'list at least one strategy, or give an interval such as {"from": 1, "to": 8}, or `parameters`';
  if (ways > 1) return 'give only one of a list, an interval and `parameters`';
  if (strategies.length === 0 && (numeric || distinct)) return '`numeric` and `distinct` need a list';
  return undefined;
}
