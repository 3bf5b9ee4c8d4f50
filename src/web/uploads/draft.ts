import { isLogFormat } from '../../formats/limits.ts';
import type { Call } from '../api/call.ts';
import type { Game } from '../api/types.ts';
import type { Request } from '../forms/form.tsx';
import { ANY, FormReader } from '../forms/reader.ts';
import { rowsIn } from '../forms/rows.tsx';
import { columnOptions, EMPTY_COLUMN } from './columns.ts';
import { questionsIn, withAnswers } from './questions.ts';

/** Options for logs that are sent as they are typed, unless they are empty. */
const SPELLING = { codes: '', seating: '' };

export const EMPTY_UPLOAD = {
  name: '',
  format: 'csv',
  basis: 'range',
  low: '',
  high: '',
  constantSum: '',
  /** What a matrix's cells are. */
  cells: '',
  /** Whether a further file repeats earlier ones. */
  rows: '',
  /** Empty until the user changes how the service has read them. */
  columns: '[]',
  /** What the file has left open, and the answers. */
  questions: '[]',
  /** Options that have no field of their own, as lines of `name=value`. */
  options: '',
  /** The name of the file that those columns and questions are of. */
  file: '',
  ...SPELLING,
};

/** The form of an upload, as typed. */
export type Draft = typeof EMPTY_UPLOAD;

/** A file's name without its extension. */
export function nameOf(file?: File): string | undefined {
  return file?.name.replace(/\.\w+$/, '') || undefined;
}

function readOptions(read: FormReader, typed: string): Record<string, string> {
  const lines = typed.split('\n').filter((line) => line.trim() !== '');
  const pairs = lines.map((line) => /^\s*(\w+)\s*=(.+)$/.exec(line));
  if (pairs.includes(null)) read.refuse('options', 'Write each option on its own line, as in listed=once.');
  return Object.fromEntries(pairs.flatMap((pair) => (pair ? [[pair[1], pair[2].trim()]] : [])));
}

function readLayout(read: FormReader, draft: Draft): Record<string, string | undefined> {
  if (!isLogFormat(draft.format)) return {};
  const spelling = (Object.keys(SPELLING) as (keyof Draft)[]).map((key) => [key, read.text(key, draft[key])]);
  return { ...Object.fromEntries(spelling), ...columnOptions(read, rowsIn(draft.columns, EMPTY_COLUMN)) };
}

/** What the numbers in the file are. A further file is like the game's first. */
function readBasis(read: FormReader, draft: Draft, game?: Game): Call['query'] {
  if (game) return game.range ? { range: game.range.join() } : { bound: 'normal' };
  if (draft.format === 'nfg') return {};
  const more = {
    constantSum: read.number('constantSum', draft.constantSum, ANY),
    cells: read.text('cells', draft.cells),
  };
  if (draft.basis === 'range') return { range: read.range('range', draft.low, draft.high)?.join(), ...more };
  return draft.basis === 'normal' ? { bound: 'normal', ...more } : { exact: true, ...more };
}

/** The request that makes a game of a file, or adds the file's matches to `game`, and the options for its preview. */
export function uploadRequest(draft: Draft, file?: File, game?: Game): Request & { previewQuery: Call['query'] } {
  const read = new FormReader();
  if (!file) read.refuse('file', 'Choose a file.');
  const layout = {
    format: draft.format,
    ...withAnswers(readLayout(read, draft), questionsIn(draft.questions)),
    ...readOptions(read, draft.options),
  };
  const reading = { ...readBasis(read, draft, game), ...layout };
  const previewQuery = read.faults.length === 0 ? reading : undefined;
  const call = game
    ? {
        path: `games/${game.id}/observations`,
        query: { ...layout, rows: read.text('rows', draft.rows, 'Say which matches the file holds.') },
        file,
      }
    : { path: 'games/import', query: { ...reading, name: read.text('name', draft.name) ?? nameOf(file) }, file };
  return { call, faults: read.faults, previewQuery };
}
