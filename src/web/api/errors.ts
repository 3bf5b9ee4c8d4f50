import type { Choice, FieldError as Fault, ProblemCode, ProblemData, Remedy } from '../../problem.ts';

export type { Choice, Fault };

/** The service has answered, and said no. */
export class Refusal extends Error {
  readonly code: ProblemCode;
  readonly faults: Fault[];
  readonly remedy?: Remedy;
  readonly choices?: Choice[];

  constructor({ code, detail, fields = [], remedy, choices }: ProblemData) {
    super(detail);
    this.code = code;
    this.faults = fields;
    this.remedy = remedy;
    this.choices = choices;
  }
}

/** The service cannot be reached, or says that it cannot answer just now. */
export class Outage extends Error {
  constructor(
    detail = 'The service does not answer. Check that it is still running: this message goes once it is back.',
  ) {
    super(detail);
  }
}

export function isMissing(error?: Error): boolean {
  return error instanceof Refusal && error.code === 'not-found';
}
