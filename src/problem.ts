/** An error as the API returns it (RFC 9457). */
export interface ProblemJson {
  type: string;
  title: string;
  status: number;
  detail: string;
}

const TITLES: Record<number, string> = {
  400: 'Bad request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not found',
  409: 'Conflict',
  413: 'Too large',
  415: 'Unsupported media type',
  422: 'Cannot be done',
  500: 'Internal error',
  502: 'Simulator failed',
  503: 'Unavailable',
  504: 'Out of time',
  507: 'Out of storage',
};

/** An error meant for the user. Its message names the field, the cause and the fix. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }

  toJSON(): ProblemJson {
    return { type: 'about:blank', title: TITLES[this.status] ?? 'Error', status: this.status, detail: this.message };
  }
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
  return new Problem(503, 'The service is shutting down. Try again once it is back.');
}
