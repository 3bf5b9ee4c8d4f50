import { type Choice, Problem } from '../problem.ts';

/** A file that cannot be read until one of the import's options is set or changed. */
export class OptionProblem extends Problem {
  /** Only the `advice` names options, so that a form can show the `cause` beside its own control. */
  constructor(option: string, cause: string, advice = '', choices?: Choice[]) {
    super('invalid', `${cause} ${advice}`.trim(), { fields: [{ field: option, message: cause }], choices });
  }
}

/** A meaning that a file may have, as a clause that can follow "if", and the option that says so. */
export type Answer = [meaning: string, option: string, value: string];

export function choicesOf(answers: Answer[]): Choice[] {
  return answers.map(([meaning, option, value]) => ({
    label: meaning[0].toUpperCase() + meaning.slice(1),
    options: { [option]: value },
  }));
}

/** Asks which of several meanings a file has. */
export function question(cause: string, answers: Answer[]): OptionProblem {
  const advice = answers.map(([meaning, option, value], k) =>
    k === 0 ? `If ${meaning}, set the option ${option}=${value}` : `or if ${meaning}, ${option}=${value}`,
  );
  return new OptionProblem(answers[0][1], cause, advice.join(' '), choicesOf(answers));
}

/** `looksLikeWins` says that the utilities seen so far are all 0, ½ or 1. */
export function needsRange(looksLikeWins = false): OptionProblem {
  const wins: Answer[] = looksLikeWins ? [['a utility lies between 0 for a loss and 1 for a win', 'range', '0,1']] : [];
  return new OptionProblem(
    'range',
    'Samples need a range: the least and the greatest utility that is possible.',
    'Set the option range=LO,HI, or else bound=normal, whose bounds are asymptotic. If these are true payoffs, set exact=true.',
    choicesOf([...wins, ['no range is known, and asymptotic bounds will do', 'bound', 'normal']]),
  );
}

export function refuseAny(settings: object, fields: readonly string[], cause: string): void {
  const field = fields.find((key) => (settings as Record<string, unknown>)[key] !== undefined);
  if (field) throw new Problem('invalid', `${field}: ${cause}. Leave it out.`);
}
