import type { Game } from '../api/types.ts';
import type { Request } from '../forms/form.tsx';
import { FormReader } from '../forms/reader.ts';

/** The options that say how a table of matches is read. Each is sent as it is typed, unless it is empty. */
const LAYOUT = { seats: '', ignore: '', metrics: '', decimal: '', letterCase: '' };

export const EMPTY_UPLOAD = { name: '', format: 'csv', basis: 'range', low: '', high: '', ...LAYOUT };

/** The form of an upload, as typed. */
export type Draft = typeof EMPTY_UPLOAD;

/** A file's name without its extension. */
export function nameOf(file?: File): string | undefined {
  return file?.name.replace(/\.\w+$/, '');
}

function readBasis(read: FormReader, { format, basis, low, high }: Draft): Record<string, string | undefined> {
  if (format === 'nfg') return {};
  if (basis === 'range') return { range: read.range('range', low, high)?.join() };
  return basis === 'normal' ? { bound: 'normal' } : { exact: 'true' };
}

/** The request that makes a game of a file, or that adds the file's matches to `game`. */
export function uploadRequest(draft: Draft, file?: File, game?: Game): Request {
  const read = new FormReader();
  if (!file) read.refuse('file', 'Choose a file.');
  const keys = draft.format === 'csv' ? (Object.keys(LAYOUT) as (keyof Draft)[]) : [];
  const query = {
    format: draft.format,
    ...(!game && { name: read.text('name', draft.name) ?? (nameOf(file) || undefined), ...readBasis(read, draft) }),
    ...Object.fromEntries(keys.map((key) => [key, read.text(key, draft[key])])),
  };
  return { call: { path: game ? `games/${game.id}/observations` : 'games/import', query, file }, faults: read.faults };
}
