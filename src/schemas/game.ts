import { z } from 'zod';
import type { GameShape } from '../game/game.ts';
import { name, range } from './common.ts';
import { type SimulatorSpec, simulatorSpec } from './simulator.ts';

export const MAX_SEATS = 10_000;

function distinct<T>(nameOf: (item: T) => string): (items: T[], context: z.RefinementCtx) => void {
  return (items, context) => {
    const seen = new Set<string>();
    const twice = items.map(nameOf).find((text) => seen.size === seen.add(text).size);
    if (twice !== undefined)
      context.addIssue(`the name ${JSON.stringify(twice)} appears twice. Give each its own name`);
  };
}

const player = z.strictObject({
  name,
  count: z.int().min(1).max(MAX_SEATS).default(1).describe('The number of interchangeable seats that it fills.'),
  strategies: z.array(name).min(1, 'list at least one strategy').max(10_000).superRefine(distinct(String)),
});

export const players = z
  .array(player)
  .min(1, 'list at least one player')
  .max(1000)
  .superRefine(distinct((item) => item.name))
  .refine((all) => all.reduce((sum, { count }) => sum + count, 0) <= MAX_SEATS, `at most ${MAX_SEATS} seats in all`);

export const metrics = z
  .array(z.strictObject({ name, range: range.optional() }))
  .max(100)
  .superRefine(distinct((item) => item.name))
  .describe("Outcomes that are nobody's utility, such as revenue.");

const constantSum = z
  .number()
  .describe("The total of all seats' utilities in every run: 1 for win and loss, 0 for zero-sum.");

export const gameRequest = z.strictObject({
  name: z.string().max(500).optional(),
  players: players.optional().describe('Required, except with a builtin simulator, which supplies them.'),
  range: range.optional(),
  metrics: metrics.optional(),
  constantSum: constantSum.optional(),
  simulator: simulatorSpec.optional(),
  payoffs: z
    .array(z.unknown())
    .optional()
    .describe("A known game: `payoffs[i][j]…[k]` is the array of all players' utilities."),
  extends: z.string().optional().describe('The id of a game to which `players` adds strategies.'),
});

export type GameRequest = z.output<typeof gameRequest>;

/** A game as it is stored. Known payoffs and imported samples are in its blocks. */
export interface Game extends GameShape {
  id: string;
  name: string;
  createdAt: string;
  kind: 'simulated' | 'known' | 'observed';
  simulator?: SimulatorSpec;
  /** The games that this one extends, nearest first. */
  ancestors: string[];
  /** How the bounds of an observed game are made, and from how many observations. */
  observed?: { delta: number; bound: 'betting' | 'normal'; observations: number };
}

export const gameReply = z
  .object({
    id: z.string(),
    name: z.string(),
    createdAt: z.string(),
    kind: z.enum(['simulated', 'known', 'observed']),
    players,
    range: range.optional(),
    metrics,
    constantSum: constantSum.optional(),
    simulator: z.record(z.string(), z.unknown()).optional().describe('As it was posted, with secrets hidden.'),
    payoffs: z.array(z.unknown()).optional().describe('For one known game of at most 100,000 indices.'),
    extends: z.string().optional(),
    observed: z.object({ delta: z.number(), bound: z.string(), observations: z.int() }).optional(),
    profiles: z.number().nullable(),
    indices: z.number().nullable(),
  })
  .meta({ id: 'Game' });

export type GameReply = z.output<typeof gameReply>;
