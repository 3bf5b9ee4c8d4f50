import { z } from 'zod';
import { numeric } from './common.ts';

/** JSON has no infinity, so it stays a word: a job's goal is stored and returned as JSON. */
function infinityAsWord(value: unknown): unknown {
  const sign = /^\s*([+-]?)(?:inf|infinity|∞)\s*$/i.exec(String(value))?.[1];
  if (sign === undefined) return value;
  return sign === '-' ? '-inf' : 'inf';
}

function splitAtCommas(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.trim() === '' ? undefined : value.split(',');
}

/** The fields that choose a welfare, in a query string or in JSON. `welfareOf` checks them against the players. */
export const welfareParams = {
  kind: z.enum(['power', 'gini']).default('power').describe('A weighted power mean, or Gini welfare.'),
  rho: z
    .preprocess(
      infinityAsWord,
      z.union([z.enum(['inf', '-inf']), numeric(z.number())], { error: 'must be a number, inf or -inf' }),
    )
    .default(1)
    .describe('The power: 1 is the mean, 0 the geometric mean, `-inf` the worst-off seat and `inf` the best-off.'),
  weights: z
    .preprocess(splitAtCommas, z.array(numeric(z.number())).optional())
    .optional()
    .describe('They sum to 1 and go by seat (`gini`: by rank, worst-off first). Equal by default.'),
};

export type WelfareSpec = z.output<z.ZodObject<typeof welfareParams>>;
