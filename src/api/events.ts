import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

/** Proxies and clients give up on a stream that is silent for long. */
const KEEP_ALIVE_MS = 15_000;

/** Replies with server-sent events. The next is asked for only once the client has room for it. */
export function sendEvents(reply: FastifyReply, events: AsyncIterable<string>): FastifyReply {
  const { raw } = reply;
  const keepAlive = setInterval(() => {
    if (raw.headersSent && !raw.writableEnded && !raw.writableNeedDrain) raw.write(': keep-alive\n\n');
  }, KEEP_ALIVE_MS);
  const stream = Readable.from(events, { highWaterMark: 1 }).once('close', () => clearInterval(keepAlive));
  return reply
    .type('text/event-stream')
    .headers({ 'cache-control': 'no-cache', 'x-accel-buffering': 'no' })
    .send(stream);
}
