import { z } from 'zod';
import { numeric } from './common.ts';
import { strategy } from './play.ts';

export const leaseRequest = z.strictObject({
  maxQueries: z
    .int()
    .min(1)
    .optional()
    .describe('The most queries to hand out. By default about a second of work, at the speed of earlier leases.'),
  wait: numeric(z.number().min(0).max(60)).default(0).describe('How many seconds to wait if there is no work yet.'),
  whileRunning: z
    .boolean()
    .default(false)
    .describe('Wait only while the game has an unfinished job. The header X-Unfinished-Jobs of a 204 counts those.'),
  follow: z
    .boolean()
    .default(false)
    .describe('Take the work of the newest external game that extends this one, if any.'),
});

export type LeaseRequest = z.output<typeof leaseRequest>;

export const renewalReply = z.object({
  id: z.string(),
  expiresAt: z.string().describe('When the work is offered again, unless the lease is renewed or answered first.'),
});

export type RenewalReply = z.output<typeof renewalReply>;

export const leaseReply = renewalReply
  .extend({
    leaseMs: z.int().describe("How long the lease lasts, for a taker whose clock differs from the service's."),
    players: z
      .array(z.object({ name: z.string(), count: z.int(), interval: z.array(z.number()).optional() }))
      .describe('Whose the seats are, in order.'),
    tag: z.string().optional().describe("The simulator's `tag`."),
    metrics: z.array(z.string()).describe("The names of the game's metrics, in the order that a result gives them."),
    params: z.record(z.string(), z.unknown()),
    batch: z.array(z.object({ profile: z.array(strategy), seeds: z.array(z.int()) })),
  })
  .meta({ id: 'Lease' });

export type LeaseReply = z.output<typeof leaseReply>;

const rows = z.array(z.array(z.array(z.number()).nullable()));

export const leaseResults = z
  .looseObject({
    utilities: rows.describe('For each entry of the batch and each of its seeds, a utility per seat.'),
    metrics: rows.optional().describe("Likewise a value per metric, in the game's order."),
  })
  .meta({ id: 'LeaseResults' });

export const generatorOwner = z.object({
  owner: z.string().max(64).describe('A name that only one copy of a generator has.'),
});

export const generatorClaim = z.strictObject({
  origin: z.string().max(64).describe('A digest of the state from which a random generator of the taker started.'),
  ...generatorOwner.shape,
});

export const missing = z
  .enum(['stopped', 'lost'])
  .describe(
    'Allows null in place of the utilities of a seed, whose query is then offered again. `stopped`: the taker stopped for a reason of its own. `lost`: the simulator failed.',
  );

/** Why some queries of a lease came back without a result. */
export type Missing = z.output<typeof missing>;
