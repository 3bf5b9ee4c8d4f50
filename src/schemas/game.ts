import { z } from 'zod';
import type { GameShape, Player } from '../game/game.ts';
import type { Outlier } from '../problem.ts';
import { name, range } from './common.ts';
import { params, type SimulatorSpec, simulatorSpec } from './simulator.ts';
import { faultOfStrategies, isNumberName, nameStrategies, parameters, side, strategies } from './strategies.ts';

export const MAX_SEATS = 10_000;

export const MAX_DESIGNS = 200;

function repeated(names: string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((text) => seen.size === seen.add(text).size);
}

function appearsTwice(text: string): string {
  return `the name ${JSON.stringify(text)} appears twice. Give each its own name`;
}

function distinctNames(items: { name: string }[], context: z.RefinementCtx): void {
  const twice = repeated(items.map((item) => item.name));
  if (twice !== undefined) context.addIssue(appearsTwice(twice));
}

const seats = z.int().min(1).max(MAX_SEATS).default(1).describe('The number of interchangeable seats that it fills.');

const numeric = z.boolean().optional().describe('True if the strategies stand for numbers. Giving numbers sets it.');

const distinct = z.boolean().optional().describe('True if its seats never hold the same strategy.');

const box = {
  interval: side.optional().describe('The range of its numbers, if it has no list. Giving `from` and `to` sets it.'),
  parameters: parameters.optional(),
};

const player = z
  .strictObject({ name, count: seats, strategies: strategies.optional(), ...box, numeric, distinct })
  .transform((given): Player => ({ ...given, ...nameStrategies(given.strategies) }))
  .superRefine((made, context) => {
    const refuse = (message: string): void => context.addIssue({ code: 'custom', path: ['strategies'], message });
    const fault = faultOfStrategies(made);
    if (fault) return refuse(fault);
    const twice = repeated(made.strategies);
    if (twice !== undefined) refuse(appearsTwice(twice));
    if (made.distinct && made.strategies.length < made.count) {
      refuse(`${made.strategies.length} cannot fill ${made.count} distinct seats. List more, or lower the count`);
    }
    if (made.numeric && !made.strategies.every(isNumberName)) refuse('must be numbers, since `numeric` is true');
  });

export const players = z
  .array(player)
  .min(1, 'list at least one player')
  .max(1000)
  .superRefine(distinctNames)
  .refine((all) => all.reduce((sum, { count }) => sum + count, 0) <= MAX_SEATS, `at most ${MAX_SEATS} seats in all`);

export const metrics = z
  .array(z.strictObject({ name, range: range.optional() }))
  .max(100)
  .superRefine(distinctNames)
  .describe("Outcomes that are nobody's utility, such as revenue.");

const designs = z
  .array(z.strictObject({ name, params: params.describe("Laid over the simulator's.") }))
  .min(1, 'list at least one design, or leave it out')
  .max(MAX_DESIGNS)
  .superRefine(distinctNames)
  .describe('Versions of the rules, such as fees or patches.');

const constantSum = z
  .number()
  .describe("The total of all seats' utilities in every run: 1 for win and loss, 0 for zero-sum.");

export const gameRequest = z.strictObject({
  name: z.string().max(500).optional(),
  players: players.optional().describe('Required, except with `extends` or a builtin simulator, which supply them.'),
  range: range.optional(),
  metrics: metrics.optional(),
  constantSum: constantSum.optional(),
  designs: designs.optional(),
  simulator: simulatorSpec.optional(),
  payoffs: z
    .array(z.unknown())
    .optional()
    .describe("A known game: `payoffs[i][j]…[k]` is the array of all players' utilities."),
  extends: z
    .string()
    .optional()
    .describe(
      'The id of a game that this one repairs or enlarges: with more strategies, wider ranges or another simulator.',
    ),
});

export type GameRequest = z.output<typeof gameRequest>;

export const gameChanges = z.strictObject({ name: z.string().max(500) });

/** The query whose value disproved a game's range. See `core/refutation.ts`. */
export interface Disproof {
  outlier: Outlier;
  detail: string;
  /** The seed of the job that asked it. */
  seed: number;
  /** Whether a later job can tell if the simulator has been mended. */
  checkable: boolean;
}

/** A game as it is stored. Known payoffs and imported samples are in its blocks. */
export interface Game extends GameShape {
  id: string;
  name: string;
  createdAt: string;
  kind: 'simulated' | 'known' | 'observed';
  simulator?: SimulatorSpec;
  /** The games that this one extends, nearest first. */
  ancestors: string[];
  disproof?: Disproof;
  /** How the bounds of an observed game are made, and from how many observations. */
  observed?: {
    delta: number;
    bound: 'betting' | 'normal';
    observations: number;
    /** Each player's number of strategies after the import, and after each later file that brought some. */
    sizes: number[][];
    /** Set where contests of more than two are kept as their pairs: the entrants of a pair's contest, on average. */
    entrants?: number;
    /** What every reply on the game must say. */
    note?: string;
  };
  lastFile?: z.output<typeof lastFile>;
}

const lastFile = z
  .object({
    added: z.number().describe('The matches or samples that the game gained.'),
    repeated: z.number().describe('Those of earlier files whose place it took.'),
    unfinished: z.number().describe('The games without a result, which do not count.'),
    notes: z.array(z.string()).describe('How it was read.'),
    examples: z.array(z.string()).optional().describe("A log's first three matches, as sentences."),
    newNames: z.array(z.string()).optional().describe('The strategies that an append brought.'),
  })
  .describe('What became of the last log or matrix that was imported or appended.');

export const gameReply = z
  .object({
    id: z.string(),
    name: z.string(),
    createdAt: z.string(),
    kind: z.enum(['simulated', 'known', 'observed']),
    players: z.array(z.object({ name, count: seats, strategies: z.array(name), ...box, numeric, distinct })),
    range: range.optional(),
    metrics,
    designs: designs.optional(),
    constantSum: constantSum.optional(),
    simulator: z.record(z.string(), z.unknown()).optional().describe('As it was posted, with secrets hidden.'),
    payoffs: z.array(z.unknown()).optional().describe('For one known game of at most 100,000 indices.'),
    extends: z.string().optional(),
    observed: z
      .object({
        delta: z.number(),
        bound: z.string(),
        observations: z.number(),
        note: z.string().optional().describe('What its estimates and bounds assume.'),
      })
      .optional(),
    lastFile: lastFile.optional(),
    profiles: z.number().nullable(),
    indices: z.number().nullable(),
  })
  .meta({ id: 'Game' });

export type GameReply = z.output<typeof gameReply>;
