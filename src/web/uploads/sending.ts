import type { Call } from '../api/call.ts';
import { ask } from '../api/client.ts';
import { Outage, Refusal } from '../api/errors.ts';

const CHANGED = 'The file has changed or moved since you chose it. Choose it again: your settings are kept.';

/** A browser refuses to read a file that was saved after it was chosen. */
export class FileChanged extends Refusal {}

export async function sendFile<T>(call: Call, signal?: AbortSignal): Promise<T> {
  try {
    await call.file?.slice(0, 1).arrayBuffer();
  } catch {
    throw new FileChanged({ code: 'invalid', detail: CHANGED, fields: [{ field: 'file', message: CHANGED }] });
  }
  return ask<T>(call, signal);
}

/**
 * Sends a file that must count once. After a lost reply it may have been taken, so the tab keeps the request's key
 * until an answer comes, also across a reload.
 */
export async function sendOnce<T>(call: Call): Promise<T> {
  const slot = `unanswered ${call.path} ${call.file?.name} ${call.file?.size}`;
  const idempotencyKey = sessionStorage.getItem(slot) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  sessionStorage.setItem(slot, idempotencyKey);
  try {
    const reply = await sendFile<T>({ ...call, idempotencyKey });
    sessionStorage.removeItem(slot);
    return reply;
  } catch (error) {
    if (error instanceof Outage)
      throw new Error('No reply came from the service. Try again: the file counts only once.');
    sessionStorage.removeItem(slot);
    throw error;
  }
}
