import { z } from 'zod';

const ends = z.tuple([z.number(), z.number()]);

const ranges = z.object({
  observed: ends.describe('The least and the greatest value that was seen.'),
  declared: ends.optional(),
  fits: z.boolean(),
});

export const simulatorReport = z
  .object({
    ok: z.boolean().describe('False if a job would fail on it.'),
    seats: z.int(),
    queries: z.number(),
    profiles: z.number().nullable(),
    profilesTried: z.int(),
    firstReplySeconds: z.number(),
    queriesPerSecond: z.number(),
    utilities: ranges,
    metrics: z.record(z.string(), ranges),
    noisy: z.boolean().optional().describe('Whether values vary with the seed. Absent if no profile was tried twice.'),
    honoursSeeds: z.boolean(),
    repeated: z.int().describe('The queries that were asked again.'),
    changed: z.int().describe('Those of them that gave other values.'),
    checkQueries: z.number().describe('The queries of the checks that a job makes too.'),
    refuted: z.string().optional().describe('Why its samples are not independent, if they are not.'),
  })
  .meta({ id: 'SimulatorReport' });

export type Ranges = z.output<typeof ranges>;

export type SimulatorReport = z.output<typeof simulatorReport> & { profiles: number };
