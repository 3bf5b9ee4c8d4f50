export const PROBLEM_CODES = [
  'invalid',
  'unauthorized',
  'forbidden',
  'not-found',
  'conflict',
  'gone',
  'too-large',
  'unsupported-type',
  'impossible',
  'internal',
  'simulator-failed',
  'unavailable',
  'timeout',
  'storage-full',
  'refuted',
] as const;

/** The kind of an error, for programs to tell errors apart by. */
export type ProblemCode = (typeof PROBLEM_CODES)[number];

/** A next step that is taken differently over HTTP, in the command and in the library. Each words it as its own hint. */
export type Remedy =
  | 'list-games'
  | 'list-jobs'
  | 'run-job'
  | 'query-game'
  | 'read-answer'
  | 'widen-range'
  | 'start-afresh'
  | 'repair-simulator'
  | 'declare-failures'
  | 'assume-unchanged'
  | 'name-simulators-folder';

export type Hints = Partial<Record<Remedy, string>>;

export interface FieldError {
  /** As the user would write it: `players[0].name`. */
  field: string;
  message: string;
}

/** A value outside its declared range, and the query that returned it. */
export interface Outlier {
  profile: string[];
  /** The sample's number, from which its seed follows. */
  sample: number;
  /** Left out for a utility. */
  metric?: string;
  value: number;
}

/** One answer to a question about a file: a sentence, and the options that say so. */
export interface Choice {
  label: string;
  options: Record<string, string>;
}

interface Particulars {
  /** The fields that are wrong. By default, the one that the message begins with, as in "epsilon: is required." */
  fields?: FieldError[];
  /** The answers to a refusal that asks. */
  choices?: Choice[];
  remedy?: Remedy;
  outlier?: Outlier;
  /** The simulator failed before it ran any query, so no outcome was lost. */
  neverRan?: true;
}

/** A Problem as plain data, to be stored or passed between threads. */
export interface ProblemData extends Particulars {
  code: ProblemCode;
  detail: string;
}

/** A path such as `players[0].name`, then a colon. */
const LEADING_FIELD = /^([a-z]\w*(?:\.\w+|\[\d+\])*): (.+)$/s;

function leadingField(detail: string): FieldError[] | undefined {
  const found = LEADING_FIELD.exec(detail);
  return found ? [{ field: found[1], message: found[2] }] : undefined;
}

/** An error meant for the user. Its message names the field, the cause and the fix, in words that suit every way in. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly code: ProblemCode;
  readonly fields?: FieldError[];
  readonly choices?: Choice[];
  readonly remedy?: Remedy;
  readonly outlier?: Outlier;
  readonly neverRan?: true;
  /** The next step in the words of the library or the command, which set it as the error leaves them. */
  declare hint?: string;

  constructor(code: ProblemCode, detail: string, { fields, choices, remedy, outlier, neverRan }: Particulars = {}) {
    super(detail);
    this.code = code;
    this.fields = fields ?? leadingField(detail);
    this.choices = choices;
    this.remedy = remedy;
    this.outlier = outlier;
    this.neverRan = neverRan;
  }

  static from({ code, detail, ...particulars }: ProblemData): Problem {
    return new Problem(code, detail, particulars);
  }

  toJSON(): ProblemData {
    const { code, message, fields, choices, remedy, outlier, neverRan } = this;
    return { code, detail: message, fields, choices, remedy, outlier, neverRan };
  }
}

/** The words of one way in for the next step, if there is one. */
export function hintFor(problem: ProblemData, hints: Hints): string | undefined {
  const remedy = remedyFor(problem);
  return remedy && hints[remedy];
}

export function remedyFor({ code, remedy, outlier }: ProblemData): Remedy | undefined {
  if (remedy) return remedy;
  if (outlier) return 'widen-range';
  return code === 'simulator-failed' || code === 'timeout' ? 'repair-simulator' : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Names for a message: quoted, and cut short when there are many. */
export function listNames(names: readonly unknown[], most = 12): string {
  const shown = names.slice(0, most).map((name) => JSON.stringify(name));
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** Refuses a change to a game that the samples so far would not survive. */
export function spoilsSamples(detail: string): Problem {
  return new Problem('invalid', detail, { remedy: 'start-afresh' });
}

export function shuttingDown(): Problem {
  return new Problem('unavailable', 'The service is shutting down. Try again once it is back.');
}
