import { z } from 'zod';
import { name } from './common.ts';

const MOST_PARAMS_DEPTH = 32;
const MOST_PARAMS_LENGTH = 2 ** 20;

/** The client sets these itself, or they would change how the connection is used. */
const RESERVED_HEADERS =
  /^(host|content-length|(content|transfer|accept)-encoding|connection|keep-alive|upgrade|expect|te|trailer)$/i;

function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1));
}

export const params = z
  .record(z.string(), z.unknown())
  .refine((value) => isShallow(value, MOST_PARAMS_DEPTH), {
    error: `must be nested at most ${MOST_PARAMS_DEPTH} deep`,
    abort: true,
  })
  .refine(
    (value) => JSON.stringify(value).length <= MOST_PARAMS_LENGTH,
    'must be at most 1 MiB of JSON, as it is sent with every batch. Keep large data with the simulator',
  )
  .optional()
  .describe('Sent to the simulator with every batch.');

export const failures = z
  .literal('independent', { error: 'must be "independent", or left out' })
  .optional()
  .describe(
    'Your statement that whether a query fails does not depend on its outcome. A simulator that ignores seeds is retried only with it.',
  );

const headers = z
  .record(z.string(), z.string().regex(/^[\t\x20-\x7e]*$/, 'must be printable ASCII on one line'))
  .superRefine((all, context) => {
    const refuse = (message: string): void => context.addIssue({ code: 'custom', message });
    const names = Object.keys(all);
    // A wrong name is not quoted, since it may be a whole header line with its secret.
    if (!names.every((key) => /^[\w!#$%&'*+.^`|~-]+$/.test(key))) refuse('has a key that is not a header name');
    const reserved = names.find((key) => RESERVED_HEADERS.test(key));
    if (reserved) refuse(`${JSON.stringify(reserved)} is set by the service. Leave it out`);
    if (JSON.stringify(all).length > 32_768) refuse('must be at most 32 KiB in all');
  });

/** What an HTTP simulator's game, or a local simulator's manifest, may set. */
export const limits = {
  concurrency: z.int().min(1).max(1024).optional().describe('The most requests at once, over all jobs.'),
  maxBatch: z
    .int()
    .min(1)
    .max(1_000_000)
    .optional()
    .describe('The most queries in one request; 10,000 by default over HTTP.'),
  timeoutMs: z
    .int()
    .min(1)
    .max(86_400_000)
    .optional()
    .describe('How long a request may take before it is retried. By default it follows the measured speed.'),
};

const http = z.strictObject({
  type: z.literal('http'),
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' })
    .max(8192)
    .describe('Its user name, password and query values are never returned or logged.'),
  headers: headers.optional().describe('Sent with every request. The values are never returned or logged.'),
  params,
  failures,
  ...limits,
  retryMs: z
    .int()
    .min(0)
    .max(86_400_000)
    .optional()
    .describe('How long a batch is retried before the job fails: by default 10 minutes, or 1 after time-outs and 500.'),
});

export const localName = z
  .string()
  .regex(/^\w[\w.-]{0,99}$/, 'must be the name of a simulator in the folder of local simulators, not a path');

const local = z.strictObject({ type: z.literal('local'), name: localName, params, failures });

const builtin = z.strictObject({ type: z.literal('builtin'), name, params });

const external = z.strictObject({
  type: z.literal('external'),
  params,
  failures,
  leaseMs: z
    .int()
    .min(1)
    .max(7 * 86_400_000)
    .optional()
    .describe('How long a taker may hold work without renewing its lease: 10 minutes by default.'),
  tag: z
    .string()
    .max(1000)
    .optional()
    .describe('Your own note of which code answers it. The service only stores it; the Python client resumes by it.'),
});

export const simulatorSpec = z
  .discriminatedUnion('type', [http, local, builtin, external], {
    error: 'must be an object whose type is "http", "local", "builtin" or "external"',
  })
  .meta({ id: 'Simulator' });

export const simulatorListing = z
  .object({
    type: z.enum(['builtin', 'local']),
    name: z.string(),
    description: z.string().optional(),
    params: z.record(z.string(), z.unknown()).optional().describe("A builtin's parameters, with their defaults."),
    schema: z.record(z.string(), z.unknown()).optional().describe("The JSON Schema of a builtin's parameters."),
    protocol: z.string().optional().describe('How a local one is run: module, lines, quiesce or egtaonline.'),
  })
  .meta({ id: 'SimulatorListing' });

export type SimulatorListing = z.output<typeof simulatorListing>;
export type SimulatorSpec = z.output<typeof simulatorSpec>;
export type HttpSpec = z.output<typeof http>;
export type ExternalSpec = z.output<typeof external>;
export type LocalSpec = z.output<typeof local>;
export type BuiltinSpec = z.output<typeof builtin>;
