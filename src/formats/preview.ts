import { z } from 'zod';
import { PROBLEM_CODES, Problem } from '../problem.ts';
import { choices } from '../schemas/common.ts';
import { players } from '../schemas/game.ts';
import { type Findings, readGame } from './import.ts';
import { FORMATS } from './limits.ts';
import type { Columns } from './logs/columns.ts';
import type { Layout } from './logs/layout.ts';
import type { FileSource } from './logs/log.ts';
import type { ImportSettings, LogSettings } from './options.ts';

const VALUES_SHOWN = 5;
const CHARACTERS_SHOWN = 80;

const role = z.enum([
  'seat',
  'utility',
  'result',
  'winner',
  'loser',
  'score',
  'wins',
  'losses',
  'draws',
  'matches',
  'count',
  'metric',
  'design',
  'group',
  'match',
  'place',
  'ignored',
]);

type Role = z.output<typeof role>;

export const previewReply = z
  .object({
    format: z.enum(FORMATS),
    shape: z.enum(['log', 'matrix']).optional().describe('Absent for a format that has only one.'),
    columns: z.array(
      z.object({
        name: z.string(),
        role: role.describe('`ignored` too while the columns could not be told apart.'),
        values: z.array(z.string()).describe('Its first few different values.'),
      }),
    ),
    options: z.record(z.string(), z.string()).describe("The import's options that say how the columns were read."),
    kind: z.enum(['known', 'observed']).optional(),
    players: players.optional(),
    observations: z.number().optional(),
    unfinished: z.number().optional(),
    notes: z.array(z.string()),
    examples: z.array(z.string()).optional().describe("A log's first three matches, as sentences."),
    problem: z
      .object({
        code: z.enum(PROBLEM_CODES),
        detail: z.string(),
        cause: z.string().describe('The detail, without its advice on options.'),
        option: z.string().optional().describe('The option that settles it.'),
        choices,
      })
      .optional()
      .describe('Why an import with these options would be refused.'),
  })
  .meta({ id: 'Preview' });

export type Preview = z.output<typeof previewReply>;

/** How a file would be imported, as far as it can be read. */
export async function previewFile(file: FileSource, settings: ImportSettings): Promise<Preview> {
  const found: Findings = {};
  const outcome = await readGame(file, settings, found).then(
    ({ game: { kind, players, lastFile, observed } }) => ({
      kind: kind as Preview['kind'],
      players,
      observations: observed?.observations,
      unfinished: lastFile?.unfinished,
      examples: lastFile?.examples,
      notes: [...(lastFile?.notes ?? []), ...(observed?.note ? [observed.note] : [])],
    }),
    (error) => {
      if (!(error instanceof Problem)) throw error;
      const { field: option, message: cause = error.message } = error.fields?.[0] ?? {};
      return { notes: [], problem: { code: error.code, detail: error.message, cause, option, choices: error.choices } };
    },
  );
  const { shape, columns, layout, options = {} } = found;
  return {
    format: settings.format,
    shape,
    columns: columns ? describeColumns(columns, layout ? rolesOf(layout) : rolesByOption(columns, options)) : [],
    options: optionTexts(options),
    ...outcome,
  };
}

/** The roles in a log of placements, or with a row for each entrant. */
function rolesByOption(columns: Columns, options: LogSettings): Map<number | undefined, Role> {
  const roles = {
    places: 'place',
    place: 'place',
    match: 'match',
    entrant: 'seat',
    points: 'score',
    payoff: 'utility',
  } as const;
  return new Map(
    (Object.keys(roles) as (keyof typeof roles)[]).flatMap((option) =>
      [options[option] ?? []].flat().map((name) => [columns.find(name, option, 'to read'), roles[option]] as const),
    ),
  );
}

function rolesOf({ players, result, metrics, count, design, group }: Layout): Map<number | undefined, Role> {
  const roles = new Map<number | undefined, Role>([
    [count, 'count'],
    [design, 'design'],
    [group, 'group'],
  ]);
  // The last role of a list holds for all further columns.
  const assign = (columns: number[], ...list: Role[]): void => {
    for (const [at, k] of columns.entries()) roles.set(k, list[Math.min(at, list.length - 1)]);
  };
  const resultRoles: Record<typeof result.kind, Role[]> = {
    utilities: ['utility'],
    result: ['result'],
    'winner-loser': ['draws'],
    scores: ['score'],
    totals: ['wins', 'losses', 'draws'],
    pairs: ['result'],
    'wins-of': ['wins', 'matches', 'draws'],
  };
  const seatRoles: Role[] = result.kind === 'winner-loser' ? ['winner', 'loser'] : ['seat'];
  for (const { seats } of players) assign(seats, ...seatRoles);
  assign(result.columns, ...resultRoles[result.kind]);
  assign(metrics, 'metric');
  return roles;
}

function describeColumns({ names, preview }: Columns, roles: Map<number | undefined, Role>): Preview['columns'] {
  return names.flatMap((name, k) => {
    const values = new Set(preview.map((cells) => (cells[k] ?? '').slice(0, CHARACTERS_SHOWN)).filter(Boolean));
    return name === '' ? [] : { name, role: roles.get(k) ?? 'ignored', values: [...values].slice(0, VALUES_SHOWN) };
  });
}

/** Options as a query string has them. */
function optionTexts({ seats, ...others }: LogSettings): Record<string, string> {
  const all = { seats: seats?.map(({ name, items }) => `${name}:${items}`).join(';'), ...others };
  return Object.fromEntries(
    Object.entries(all).flatMap(([option, value]) => (value === undefined ? [] : [[option, String(value)]])),
  );
}
