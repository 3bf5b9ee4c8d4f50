import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import type { Page, Paging } from '../schemas/common.ts';

/**
 * Replies with a page of a list. `read` may return fewer items than it is asked for, with a `next`: the rest is then
 * read piece by piece as the client takes it, so that a long page holds neither the event loop nor memory.
 */
export function sendList<T>(reply: FastifyReply, paging: Paging, read: (paging: Paging) => Page<T>): Page<T> {
  const first = read(paging);
  if (first.next === null || first.items.length === paging.limit) return first;
  const join = ({ items }: Page<T>): string => JSON.stringify(items).slice(1, -1);
  async function* pieces(): AsyncGenerator<string> {
    let page = first;
    yield `{"items":[${join(page)}`;
    for (let left = paging.limit - page.items.length; left > 0 && page.next !== null; left -= page.items.length) {
      await setImmediate();
      page = read({ limit: left, cursor: page.next });
      if (page.items.length > 0) yield `,${join(page)}`;
    }
    yield `],"next":${JSON.stringify(page.next)}}`;
  }
  return reply.type('application/json; charset=utf-8').send(Readable.from(pieces(), { highWaterMark: 1 })) as never;
}
