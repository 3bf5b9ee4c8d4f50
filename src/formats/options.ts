import { z } from 'zod';
import { flag, name, numeric, range } from '../schemas/common.ts';
import { metrics } from '../schemas/game.ts';
import { FORMATS } from './limits.ts';

/** The parts of an option, which are separated by `separator` or given by repeating the option. */
function partsOf(value: string | string[], separator: string | RegExp): string[] {
  return [value].flat().flatMap((text) => text.split(separator).flatMap((part) => part.trim() || []));
}

function numbersOf(text: string): number[] {
  return text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
}

const texts = z.union([z.string(), z.array(z.string())]);

/** A player, and its columns or its strategies. */
export interface Group {
  name: string;
  items: string[];
}

/** `name:item,item;name:item` */
function groups(example: string): z.ZodType<Group[], string | string[]> {
  return texts
    .transform((value) =>
      partsOf(value, ';').map((part) => {
        const [, name = '', items = ''] = /^([^:]*):(.*)$/s.exec(part) ?? [];
        return { name: name.trim(), items: partsOf(items, ',') };
      }),
    )
    .refine(
      (all) => all.length > 0 && all.every((group) => group.name && group.items.length > 0),
      `write it as in ${example}, with ; between players`,
    );
}

const metricList = texts
  .transform((value): unknown =>
    partsOf(value, ';').flatMap((part) => {
      const at = part.lastIndexOf(':');
      if (at < 0) return partsOf(part, ',').map((name) => ({ name }));
      return { name: part.slice(0, at).trim(), range: numbersOf(part.slice(at + 1)) };
    }),
  )
  .pipe(metrics);

/** What is fixed when a game is imported. */
const sampling = {
  range: z
    .union([z.string().transform(numbersOf), z.array(z.number())], { error: 'write it as LO,HI, such as 0,100' })
    .pipe(range)
    .optional()
    .describe('`LO,HI`: no single utility can lie outside it.'),
  bound: z.enum(['betting', 'normal']).optional().describe('`normal` needs no range, and is asymptotic.'),
  delta: numeric(z.number().min(1e-100).lt(1)).optional().describe('The chance that any bound fails: 0.05 by default.'),
  metrics: metricList.optional().describe('CSV: the columns of metrics with their ranges, as `price:0,20;share:0,1`.'),
};

const layout = {
  seats: groups('deck:first,second')
    .optional()
    .describe('CSV: `deck:first,second` makes those columns the seats of one player. Separate players by `;`.'),
  ignore: texts
    .transform((value) => partsOf(value, ','))
    .optional()
    .describe('CSV: columns that are not seats, separated by commas.'),
  decimal: z.enum(['point', 'comma']).optional().describe('CSV: the decimal mark, if numbers have thousands marks.'),
  letterCase: z
    .enum(['ignore', 'keep'])
    .optional()
    .describe('CSV: whether strategies that differ only in letter case are one (`ignore`) or two (`keep`).'),
};

export const importOptions = z.strictObject({
  format: z.enum(FORMATS, { error: `must be one of ${FORMATS.join(', ')}` }),
  name: name.optional(),
  ...sampling,
  exact: flag.optional().describe('The file holds the true payoffs of every profile, and gives a known game.'),
  strategies: groups('row:dare,yield')
    .optional()
    .describe("CSV: `row:dare,yield` lists a player's strategies, with those that have no rows yet."),
  ...layout,
});

/** The options that are fixed at import may be repeated, but not changed. */
export const observationOptions = z.strictObject({
  format: z.enum(['csv', 'gameanalysis']).default('csv'),
  ...sampling,
  ...layout,
});

export const exportOptions = z.strictObject({
  format: z.enum(['nfg', 'gameanalysis'], { error: 'must be nfg or gameanalysis' }),
});

export type ImportOptions = z.input<typeof importOptions>;
export type ImportSettings = z.output<typeof importOptions>;
export type ObservationOptions = z.input<typeof observationOptions>;
export type ObservationSettings = z.output<typeof observationOptions>;
export type ExportFormat = z.output<typeof exportOptions>['format'];
