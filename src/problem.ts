const KINDS = {
  invalid: { status: 400, title: 'Bad request' },
  unauthorized: { status: 401, title: 'Unauthorized' },
  forbidden: { status: 403, title: 'Forbidden' },
  'not-found': { status: 404, title: 'Not found' },
  conflict: { status: 409, title: 'Conflict' },
  'too-large': { status: 413, title: 'Too large' },
  'unsupported-type': { status: 415, title: 'Unsupported media type' },
  impossible: { status: 422, title: 'Cannot be done' },
  internal: { status: 500, title: 'Internal error' },
  'simulator-failed': { status: 502, title: 'Simulator failed' },
  unavailable: { status: 503, title: 'Unavailable' },
  timeout: { status: 504, title: 'Out of time' },
  'storage-full': { status: 507, title: 'Out of storage' },
  refuted: { status: 502, title: 'Assumption refuted' },
};

/** The kind of an error, for programs to tell errors apart by. */
export type ProblemCode = keyof typeof KINDS;

export const PROBLEM_CODES = Object.keys(KINDS) as ProblemCode[];

/** An error as the API returns it (RFC 9457). */
export interface ProblemJson {
  type: string;
  title: string;
  status: number;
  code: ProblemCode;
  detail: string;
}

/** An error meant for the user. Its message names the field, the cause and the fix. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly code: ProblemCode;
  readonly status: number;

  constructor(code: ProblemCode, detail: string) {
    super(detail);
    this.code = code;
    this.status = KINDS[code].status;
  }

  toJSON(): ProblemJson {
    return { type: 'about:blank', ...KINDS[this.code], code: this.code, detail: this.message };
  }
}

export function codeOfStatus(status: number): ProblemCode {
  return PROBLEM_CODES.find((code) => KINDS[code].status === status) ?? (status < 500 ? 'invalid' : 'internal');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Names for a message: quoted, and cut short when there are many. */
export function listNames(names: readonly unknown[], most = 12): string {
  const shown = names.slice(0, most).map((name) => JSON.stringify(name));
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

export function shuttingDown(): Problem {
  return new Problem('unavailable', 'The service is shutting down. Try again once it is back.');
}
