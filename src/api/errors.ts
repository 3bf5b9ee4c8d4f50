import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../problem.ts';
import { codeOfStatus, problemReply } from '../schemas/problem-reply.ts';
import { toProblem } from '../system-errors.ts';
import { HTTP_HINTS } from './hints.ts';
import { whileWanted } from './signals.ts';

function explain(error: FastifyError, request: FastifyRequest): Problem {
  const known = toProblem(error);
  if (known) return known;
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return new Problem('too-large', `body: it is larger than the limit of ${request.routeOptions.bodyLimit} bytes.`);
  }
  if (error.code === 'ECONNRESET') return new Problem('invalid', 'The upload broke off, and nothing was stored.');
  if (error.statusCode && error.statusCode < 500) return new Problem(codeOfStatus(error.statusCode), error.message);
  if (error.name === 'AbortError')
    return new Problem('unavailable', 'The request was ended before it was answered. Try again.');
  request.log.error({ err: error }, 'request failed');
  return new Problem(
    'internal',
    `Something went wrong in the service. Its log has the cause under request ${request.id}.`,
  );
}

/** A refused upload is read and thrown away for at most this long. */
const DISCARD_SECONDS = 30;

function isStillSending({ raw, headers }: FastifyRequest): boolean {
  const hasBody = Number(headers['content-length']) > 0 || headers['transfer-encoding'] !== undefined;
  return hasBody && raw.complete === false && !raw.destroyed;
}

/**
 * Yields the whole reply at once, and ends only when the request has. Many clients, such as Python's urllib, read
 * nothing until they have sent everything, and would see a connection that closed before then as a broken pipe.
 */
async function* thenDiscardBody(text: string, reply: FastifyReply): AsyncGenerator<string> {
  const signal = whileWanted(reply, DISCARD_SECONDS);
  yield text;
  await finished(reply.request.raw.resume(), { signal }).catch(() => {});
}

export function sendProblem(error: FastifyError | Problem, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const problem = problemReply(explain(error as FastifyError, request).toJSON(), HTTP_HINTS);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  const text = JSON.stringify(problem);
  reply.code(problem.status).type('application/problem+json');
  if (!isStillSending(request)) return reply.send(text);
  return reply.header('content-length', Buffer.byteLength(text)).send(Readable.from(thenDiscardBody(text, reply)));
}
