import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../problem.ts';
import { codeOfStatus, problemReply } from '../schemas/problem-reply.ts';
import { toProblem } from '../store/errors.ts';
import { HTTP_HINTS } from './hints.ts';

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

export function sendProblem(error: FastifyError | Problem, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const problem = problemReply(explain(error as FastifyError, request).toJSON(), HTTP_HINTS);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  return reply.code(problem.status).type('application/problem+json').send(JSON.stringify(problem));
}
