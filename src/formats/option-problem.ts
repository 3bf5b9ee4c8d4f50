import { Problem } from '../problem.ts';

/** A file that cannot be read until one of the import's options is set or changed. */
export class OptionProblem extends Problem {
  /** A value of that option with which the file may be read. */
  readonly suggestion?: string;

  /** Only the `advice` names options, so that a form can show the `cause` beside its own control. */
  constructor(option: string, cause: string, advice = '', suggestion?: string) {
    super('invalid', `${cause} ${advice}`.trim(), { fields: [{ field: option, message: cause }] });
    this.suggestion = suggestion;
  }
}

export function needsRange(): OptionProblem {
  return new OptionProblem(
    'range',
    'Samples need a range: the least and the greatest utility that is possible.',
    'Set the option range=LO,HI, or else bound=normal, whose bounds are asymptotic. If these are true payoffs, set exact=true.',
  );
}
