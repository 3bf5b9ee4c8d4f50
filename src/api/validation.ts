import type { FastifySchemaCompiler } from 'fastify';
import type { z } from 'zod';
import { readBody } from '../formats/request-body.ts';
import { parse } from '../schemas/common.ts';

/** The most values in a body that the event loop reads: enough for a mix of every strategy of the largest game. */
const MOST_VALUES = 125_000;

/** Checks each part of a request against its schema. */
export const validate: FastifySchemaCompiler<unknown> =
  ({ schema, httpPart }) =>
  (data) => {
    try {
      if (httpPart !== 'body') return { value: parse(schema as z.ZodType, data, 'query') };
      return { value: parse(schema as z.ZodType, readBody(data ?? undefined, MOST_VALUES), 'body') };
    } catch (error) {
      return { error: error as Error };
    }
  };

/** For a route whose body may be large: its schema only describes it, and the handler passes it to a thread. */
export const validateAllButBody: FastifySchemaCompiler<unknown> = (route) =>
  route.httpPart === 'body' ? () => true : validate(route);
