import { z } from 'zod';
import { flag, name, numeric, range } from '../schemas/common.ts';
import { metrics } from '../schemas/game.ts';
import { FORMATS, LOG_FORMATS, MAX_ENTRANTS } from './limits.ts';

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
  places: items(MAX_ENTRANTS, 'first,second,third')
    .optional()
    .describe('Logs: the columns that name who came first, second and so on.'),
  match: texts
    .transform((value) => partsOf(value, ','))
    .optional()
    .describe('Logs with a row for each entrant: the columns that tell the matches apart.'),
  entrant: column.optional().describe("Such logs: the column of the entrant's name."),
  place: column.optional().describe('Such logs: the column of its place, where lower is better.'),
  points: column.optional().describe('Such logs: the column of its points, where higher is better.'),
  payoff: column.optional().describe('Such logs: the column of its own utility.'),
  codes: items(3, '1,0,0.5')
    .optional()
    .describe('Logs: the results that mean that the first seat won, that the second did, and perhaps a draw.'),
  blank: z
    .enum(['draw', 'skip', 'last'])
    .optional()
    .describe('Logs: whether an empty result is a draw, does not count, or in placements is the last place.'),
  count: column.optional().describe('Logs: the column that says how many matches a row stands for.'),
  group: column
    .optional()
    .describe('Logs: rows with one value in this column are one sample together. `none`: rows are independent.'),
  drift: z
    .literal('average', { error: 'must be average' })
    .optional()
    .describe('Logs: accepts means that change along the rows. Replies then speak of the average over the period.'),
  same: groups('Name:Other spelling')
    .optional()
    .describe('Logs: `Name:Other spelling` makes them one strategy. Separate strategies by `;`.'),
  seating: z
    .enum(['keep', 'ignore'])
    .optional()
    .describe(
      "Logs: `ignore` says that the order of a player's columns is no seating, so that all rows weigh the same.",
    ),
  listed: z
    .enum(['once', 'twice'])
    .optional()
    .describe('Logs: whether each match is listed `once`, or in a league `twice`, from both sides.'),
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

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

const encoding = z
  .string()
  .refine(isEncoding, 'must be the label of an encoding, such as utf-8, windows-1252 or shift_jis')
  .optional()
  .describe('The encoding of the text, such as `windows-1252`. UTF-8 by default.');

export const importOptions = z.strictObject({
  format: z.enum(FORMATS, { error: `must be one of ${FORMATS.join(', ')}` }),
  name: name.optional(),
  encoding,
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
  encoding,
  rows: z
    .enum(['new', 'whole', 'replace'])
    .optional()
    .describe(
      'Required. `new`: every row is added. `whole`: the file holds every match so far, and takes the place of what was counted. `replace`: the same, though it may have fewer matches.',
    ),
  dryRun: flag.optional().describe('Answers with the game as it would be, and stores nothing.'),
});

export const LOGS_ONLY = ['metrics', 'strategies', 'by', ...Object.keys(layout)];

export const exportOptions = z.strictObject({
  format: z.enum(['nfg', 'gameanalysis'], { error: 'must be nfg or gameanalysis' }),
  design: z.string().optional().describe('In a game with designs: the one to write.'),
});

export type ImportOptions = z.input<typeof importOptions>;
export type ImportSettings = z.output<typeof importOptions>;
export type ObservationOptions = z.input<typeof observationOptions>;
export type ObservationSettings = z.output<typeof observationOptions> & { idempotencyKey?: string };
/** The options that say how a log is read. */
export type LogSettings = Omit<ImportSettings, 'format' | 'name' | 'cells'> & {
  /** Set if the game's first file listed each match from both sides, which a later one may or may not do. */
  wasListedTwice?: boolean;
};
export type ExportOptions = z.output<typeof exportOptions>;
export type ExportFormat = ExportOptions['format'];
