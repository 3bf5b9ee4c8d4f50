import { z } from 'zod';
import { numeric } from './common.ts';

/** JSON has no infinity, so it stays a word: a job's goal is stored and returned as JSON. */
function asPower(value: unknown): unknown {
  const sign = /^\s*([+-]?)(?:inf|infinity|∞)\s*$/i.exec(String(value))?.[1];
  if (sign === undefined) return typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return sign === '-' ? '-inf' : 'inf';
}

function splitAtCommas(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.trim() === '' ? undefined : value.split(',');
}

const kind = z.enum(['power', 'gini']);

const rho = z.preprocess(
  asPower,
  z.union([z.number(), z.enum(['inf', '-inf'])], { error: 'must be a number, inf or -inf' }),
);

/** The fields that choose a welfare, in a query string or in JSON. `welfareOf` checks them against the players. */
export const welfareParams = {
  kind: kind.default('power').describe('A weighted power mean, or Gini welfare.'),
  rho: rho
    .default(1)
    .describe('The power: 1 is the mean, 0 the geometric mean, `-inf` the worst-off seat and `inf` the best-off.'),
  weights: z
    .preprocess(splitAtCommas, z.array(numeric(z.number())).optional())
    .optional()
    .describe('They sum to 1 and go by seat (`gini`: by rank, worst-off first). Equal by default.'),
};

export type WelfareSpec = z.output<z.ZodObject<typeof welfareParams>>;

function listOfLists<T extends z.ZodType>(item: T): z.ZodPreprocess<z.ZodOptional<z.ZodArray<z.ZodArray<T>>>> {
  return z.preprocess((value) => {
    if (typeof value !== 'string') return value;
    return value.trim() === '' ? undefined : value.split(';').map((list) => list.split(',').map((part) => part.trim()));
  }, z.array(z.array(item).min(1)).optional());
}

/** The fields that turn a game into a team game. */
export const teamParams = {
  teams: listOfLists(z.string())
    .optional()
    .describe('`a,b;c` answers for the game in which players a and b are one team and c is another.'),
  teamKind: kind.optional().describe("The welfare that is a team's utility. By default, its seats' mean."),
  teamRho: rho.optional().describe('Its power.'),
  teamWeights: listOfLists(numeric(z.number())).optional().describe('Its weights, a list per team: `0.7,0.3;1`.'),
};
