import type { FastifyReply } from 'fastify';

declare module 'fastify' {
  interface FastifyInstance {
    /** Aborted when the server starts to close. */
    closing: AbortSignal;
  }
}

/** Aborts when the client leaves, the server closes, or `seconds` have passed. */
export function whileWanted(reply: FastifyReply, seconds?: number): AbortSignal {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const { closing } = reply.server;
  const timer = seconds === undefined ? undefined : setTimeout(abort, seconds * 1000);
  closing.addEventListener('abort', abort);
  reply.raw.once('close', () => {
    clearTimeout(timer);
    closing.removeEventListener('abort', abort);
    abort();
  });
  if (closing.aborted || reply.raw.destroyed) abort();
  return controller.signal;
}
