import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { problem } from '../schemas/common.ts';

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const idParams = z.object({ id: z.string() });

/** Describes a reply that is not `application/json`. */
export function content(
  type: string,
  schema: z.ZodType = z.string(),
): { content: Record<string, { schema: z.ZodType }> } {
  return { content: { [type]: { schema } } };
}

/** The error replies of every route. */
export const problems = { '4xx': content('application/problem+json', problem) };
