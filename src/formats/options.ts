import { z } from 'zod';
import { flag, name, numeric, range } from '../schemas/common.ts';
import { metrics } from '../schemas/game.ts';
import { FORMATS, LOG_FORMATS } from './limits.ts';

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

const column = z.string().trim().min(1, 'name a column');

/** A list of two or up to `most` items, separated by commas. */
function items(most: number, example: string): z.ZodType<string[], string | string[]> {
  return texts
    .transform((value) => partsOf(value, ','))
    .refine(({ length }) => length >= 2 && length <= most, `write it as in ${example}`);
}

/** What is fixed when a game is imported. */
const sampling = {
  range: z
    .union([z.string().transform(numbersOf), z.array(z.number())], { error: 'write it as LO,HI, such as 0,100' })
    .pipe(range)
    .optional()
    .describe('`LO,HI`: no single utility can lie outside it.'),
  bound: z.enum(['betting', 'normal']).optional().describe('`normal` needs no range, and is asymptotic.'),
  delta: numeric(z.number().min(1e-100).lt(1)).optional().describe('The chance that any bound fails: 0.05 by default.'),
  constantSum: numeric(z.number())
    .optional()
    .describe("The total of all seats' utilities in every row. A log of wins and losses has 1 without asking."),
  by: column.optional().describe('Logs: makes a design of each value in this column.'),
  metrics: metricList.optional().describe('Logs: the columns of metrics with their ranges, as `price:0,20;share:0,1`.'),
};

const layout = {
  seats: groups('deck:first,second')
    .optional()
    .describe('Logs: `deck:first,second` makes those columns the seats of one player. Separate players by `;`.'),
  result: column.optional().describe('Logs: the column that names the winner, or holds a result such as `1-0`.'),
  loser: column
    .optional()
    .describe('Logs: the column of losers, where `result` names the winners and there are no seats.'),
  scores: items(2, 'home_goals,away_goals')
    .optional()
    .describe('Logs: the columns of the two scores, in the order of the seats. The higher one wins.'),
  totals: items(3, 'wins,losses,draws')
    .optional()
    .describe("Logs: the columns that count the first seat's wins, losses and perhaps draws. They may be one-hot."),
  codes: items(3, '1,0,0.5')
    .optional()
    .describe('Logs: the results that mean that the first seat won, that the second did, and perhaps a draw.'),
  blank: z.enum(['draw', 'skip']).optional().describe('Logs: whether an empty result is a draw or an unfinished game.'),
  count: column.optional().describe('Logs: the column that says how many matches a row stands for.'),
  seating: z
    .enum(['keep', 'ignore'])
    .optional()
    .describe(
      "Logs: `ignore` says that the order of a player's columns is no seating, so that all rows weigh the same.",
    ),
  listed: z
    .enum(['once', 'twice'])
    .optional()
    .describe(
      'Logs: whether each match is listed `once`, or in a league `twice`, from both sides. By default it is told from the rows.',
    ),
  ignore: texts
    .transform((value) => partsOf(value, ','))
    .optional()
    .describe('Logs: columns that mean nothing here, separated by commas.'),
  decimal: z.enum(['point', 'comma']).optional().describe('Logs: the decimal mark, if numbers have thousands marks.'),
  letterCase: z
    .enum(['ignore', 'keep'])
    .optional()
    .describe('Logs: whether strategies that differ only in letter case are one (`ignore`) or two (`keep`).'),
};

export const importOptions = z.strictObject({
  format: z.enum(FORMATS, { error: `must be one of ${FORMATS.join(', ')}` }),
  name: name.optional(),
  ...sampling,
  exact: flag.optional().describe('The file holds the true payoffs of every profile, and gives a known game.'),
  strategies: groups('row:dare,yield')
    .optional()
    .describe("Logs: `row:dare,yield` lists a player's strategies, with those that have no rows yet."),
  ...layout,
  cells: z
    .enum(['utilities', 'wins'])
    .optional()
    .describe("A matchup matrix: whether a cell is the row's utility against the column, or counts its wins."),
});

/** The options that are fixed at import may be repeated, but not changed. */
export const observationOptions = z.strictObject({
  format: z.enum([...LOG_FORMATS, 'gameanalysis']).default('csv'),
  ...sampling,
  ...layout,
  rows: z
    .enum(['new', 'whole'])
    .optional()
    .describe(
      '`new`: every row counts. `whole`: the file holds every match so far, in any order. By default it is told from the rows.',
    ),
});

export const LAYOUT_OPTIONS = Object.keys(layout) as (keyof typeof layout)[];

export const exportOptions = z.strictObject({
  format: z.enum(['nfg', 'gameanalysis'], { error: 'must be nfg or gameanalysis' }),
  design: z.string().optional().describe('In a game with designs: the one to write.'),
});

export type ImportOptions = z.input<typeof importOptions>;
export type ImportSettings = z.output<typeof importOptions>;
export type ObservationOptions = z.input<typeof observationOptions>;
export type ObservationSettings = z.output<typeof observationOptions> & { idempotencyKey?: string };
/** The options that say how a log is read. */
export type LogSettings = Omit<ImportSettings, 'format' | 'name' | 'cells'>;
export type ExportOptions = z.output<typeof exportOptions>;
export type ExportFormat = ExportOptions['format'];
