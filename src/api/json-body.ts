import type { FastifyRequest } from 'fastify';
import { Problem } from '../problem.ts';
import type { App } from './types.ts';

export function checkJsonType({ headers }: FastifyRequest): void {
  const type = headers['content-type'] ?? 'missing';
  if (/^application\/json\s*(;|$)/i.test(type)) return;
  throw new Problem(
    'unsupported-type',
    `Content-Type: it is ${type}, and must be application/json. With curl, add -H 'Content-Type: application/json', or use --json in place of -d.`,
  );
}

/** Takes JSON bodies as bytes, for a route's validator or a thread to read. An empty body is no body. */
export function acceptJson(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, async (request: FastifyRequest, body: Buffer) => {
    if (body.length === 0) return undefined;
    checkJsonType(request);
    return body;
  });
}
