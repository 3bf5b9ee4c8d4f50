import type { VNode } from 'preact';
import { Choices } from '../forms/fields.tsx';
import type { FormState } from '../forms/use-form.ts';
import { asSentence } from '../ui/loaded.tsx';
import type { Draft } from './draft.ts';
import { answerOf, fieldsFor, type Question, questionsIn } from './questions.ts';

const OR_APART = 'If the game itself has changed, upload the later matches as a game of their own.';

/** Each question that the file has raised, as a choice. `open` is the one that the service asks now. */
export function QuestionFields({ form, open }: { form: FormState<keyof Draft>; open?: Question }): VNode {
  const { draft, update } = form;
  const answered = questionsIn(draft.questions).filter(({ cause }) => cause !== open?.cause);
  const all = open ? [...answered, open] : answered;
  const stillHolds = (question: Question): boolean =>
    Object.entries(fieldsFor(answerOf(question)) ?? {}).every(([key, text]) => draft[key as keyof Draft] === text);
  // Later questions arose from the old answer, so they go with it.
  function choose(k: number, chosen?: number): void {
    const question = { ...all[k], chosen };
    update({ ...fieldsFor(answerOf(question)), questions: JSON.stringify([...all.slice(0, k), question]) });
  }
  return (
    <>
      {all.map((question, k) => (
        <Choices<number | undefined>
          key={question.cause}
          label={asSentence(question.cause)}
          field={question === open ? 'question' : undefined}
          value={stillHolds(question) ? question.chosen : undefined}
          onChange={(chosen) => choose(k, chosen)}
          options={question.choices.map(({ label, options }, position) => [position, label, options.drift && OR_APART])}
        />
      ))}
    </>
  );
}
