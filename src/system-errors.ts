import { Problem, type ProblemCode } from './problem.ts';

export const CORRUPT = 'The database file is corrupt or is not a database. Restore a backup, or use another file.';

const CAUSES: [code: RegExp, problem: ProblemCode, detail: string][] = [
  [/^SQLITE_FULL/, 'storage-full', 'The disk that holds the database is full. Free some space and try again.'],
  [
    /^SQLITE_IOERR/,
    'storage-full',
    'The database cannot be written or read. Check that its disk has space and is healthy.',
  ],
  [
    /^SQLITE_(BUSY|LOCKED)/,
    'unavailable',
    'The database is locked by another program. Close that program and try again.',
  ],
  [/^SQLITE_(CORRUPT|NOTADB)/, 'unavailable', CORRUPT],
  [
    /^SQLITE_(READONLY|CANTOPEN|PERM)/,
    'unavailable',
    'The database cannot be opened for writing. Check its path and permissions.',
  ],
  [/^ERR_WORKER_OUT_OF_MEMORY/, 'unavailable', 'The service ran out of memory. Ask for less at once, or give it more.'],
];

/** The error itself if it is a Problem, what a failure of storage or memory means to the user, or nothing for a bug. */
export function toProblem(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error;
  if (error instanceof RangeError && error.message === 'Invalid string length') {
    return new Problem(
      'impossible',
      'The reply would be longer than a string can be. Ask for fewer items, with a lower limit.',
    );
  }
  const code = String((error as { code?: unknown } | null)?.code);
  const cause = CAUSES.find(([pattern]) => pattern.test(code));
  return cause && new Problem(cause[1], cause[2]);
}
