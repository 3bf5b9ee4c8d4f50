import { z } from 'zod';
import { name } from './common.ts';

const params = z.record(z.string(), z.unknown()).optional().describe('Sent to the simulator with every batch.');

const http = z.strictObject({
  type: z.literal('http'),
  url: z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' }).max(8192),
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'is not a header name'),
      z.string().regex(/^[\t\x20-\x7e]*$/, 'must be printable ASCII on one line'),
    )
    .optional()
    .describe('Sent with every request. The values are never returned or logged.'),
  params,
  concurrency: z.int().min(1).max(1024).optional().describe('The most requests at once.'),
  maxBatch: z.int().min(1).max(1_000_000).optional().describe('The most queries in one request.'),
  timeoutMs: z.int().min(1).max(86_400_000).optional().describe('How long a request may take before it is retried.'),
});

const local = z.strictObject({
  type: z.literal('local'),
  name: z.string().regex(/^\w[\w.-]{0,99}$/, 'must be the name of a simulator in --simulators, not a path'),
  params,
});

const builtin = z.strictObject({ type: z.literal('builtin'), name, params });

export const simulatorSpec = z
  .discriminatedUnion('type', [http, local, builtin], {
    error: 'must be an object whose type is "http", "local" or "builtin"',
  })
  .meta({ id: 'Simulator' });

export type SimulatorSpec = z.output<typeof simulatorSpec>;
export type HttpSpec = z.output<typeof http>;
export type LocalSpec = z.output<typeof local>;
export type BuiltinSpec = z.output<typeof builtin>;
