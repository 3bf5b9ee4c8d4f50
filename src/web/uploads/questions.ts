import type { Choice } from '../api/errors.ts';

/** What a file leaves open, and the meanings that it may have. */
export interface Question {
  cause: string;
  choices: Choice[];
  /** The position of the answer among the choices, once it is given. */
  chosen?: number;
}

type Options = Record<string, string | undefined>;

/** The options that hold a list, each with its separator. An answer adds to the list. */
const LISTS: Options = { ignore: ',', same: ';' };

/** The answered questions, which the form keeps as JSON in the tab's history. */
export function questionsIn(json: string): Question[] {
  return JSON.parse(json);
}

export function answerOf({ choices, chosen = -1 }: Question): Choice['options'] {
  return choices[chosen]?.options ?? {};
}

/** The fields of the form that say the same as these options. Such options are sent from their fields alone. */
export function fieldsFor({ range, bound }: Options): Record<string, string> | undefined {
  if (bound === 'normal') return { basis: 'normal' };
  const [low, high] = range?.split(',') ?? [];
  return range === undefined ? undefined : { basis: 'range', low, high };
}

export function withAnswers(options: Options, questions: Question[]): Options {
  const all = { ...options };
  const answers = questions.map(answerOf).filter((answer) => !fieldsFor(answer));
  for (const [option, value] of answers.flatMap(Object.entries<string>)) {
    const [separator, old] = [LISTS[option], all[option]];
    all[option] =
      separator && old ? [...new Set(`${old}${separator}${value}`.split(separator))].join(separator) : value;
  }
  return all;
}
