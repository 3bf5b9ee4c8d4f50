import type { FastifyReply } from 'fastify';
import { checkBytes, type UploadFormat } from '../formats/limits.ts';
import type { Upload } from '../service/transfers.ts';
import { whileWanted } from './signals.ts';

/** The body of a request that no parser has read. */
export function uploadOf(reply: FastifyReply, format: UploadFormat): Upload {
  const { raw, headers } = reply.request;
  checkBytes(format, Number(headers['content-length'] ?? 0));
  // The socket outlives a refusal, so that the client hears it.
  return { format, body: raw.iterator({ destroyOnReturn: false }), signal: whileWanted(reply) };
}
