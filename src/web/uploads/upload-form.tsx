import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Format, formatOfName } from '../../formats/limits.ts';
import type { Call } from '../api/call.ts';
import { type Fault, Refusal } from '../api/errors.ts';
import type { Game } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { Choices, Select, TextField } from '../forms/fields.tsx';
import { Form } from '../forms/form.tsx';
import { type Bind, useForm } from '../forms/use-form.ts';
import { RangeFields } from '../games/range-fields.tsx';
import { go, href } from '../route.ts';
import { advise } from './advice.ts';
import { COLUMN_OPTIONS } from './columns.ts';
import { type Draft, EMPTY_UPLOAD, nameOf, uploadRequest } from './draft.ts';
import { FileField } from './file-field.tsx';
import { Addition } from './last-file.tsx';
import { MoreSettings } from './more-settings.tsx';
import { QuestionFields } from './question-fields.tsx';
import { answerOf, type Question, questionsIn } from './questions.ts';
import { Columns, Summary } from './reading.tsx';
import { FileChanged, sendFile, sendOnce } from './sending.ts';
import { type Previewed, usePreview } from './use-preview.ts';

const FORMATS: Record<Format, string> = {
  csv: 'CSV: a log of matches, or a matchup matrix',
  jsonl: 'JSON Lines: a log of matches',
  pgn: 'PGN: chess games',
  gameanalysis: 'gameanalysis JSON, as EGTAOnline exports it',
  nfg: 'Gambit .nfg: a game whose payoffs are known',
};

const BASES = [
  ['range', 'Wins and losses, or samples within a range'],
  ['normal', 'Samples with no known range (approximate bounds)'],
  ['exact', 'The exact payoffs'],
] as const;

const ROWS = [
  ['new', 'Only new matches', 'Every row is added.'],
  ['whole', 'Every match so far', 'It takes the place of what was counted, so it also corrects rows.'],
  ['replace', 'All that should count', 'The same, though it may have fewer matches than the game.'],
] as const;

function BasisFields({ bind }: { bind: Bind<keyof Draft> }): VNode {
  return (
    <>
      <Select<string> label="The file holds" field="exact" {...bind('basis')} options={BASES} />
      {bind('basis').value === 'range' && <RangeFields bind={bind} otherwise="Wins and losses need none." />}
    </>
  );
}

/** Why an import with the present settings would be refused. */
function previewRefusal({ preview, current }: Previewed): Refusal | undefined {
  if (!current || !preview?.problem) return undefined;
  const { option = 'file', cause, ...problem } = preview.problem;
  return new Refusal({ ...problem, fields: [{ field: option, message: cause }] });
}

/** The question that a refusal asks. Which matches a file holds is a field of the form. */
function questionOf({ choices, faults: [fault], message }: Refusal): Question | undefined {
  return choices?.length && fault?.field !== 'rows' ? { cause: fault?.message ?? message, choices } : undefined;
}

function faultsOf({ faults, message }: Refusal): Fault[] {
  return faults.length > 0 ? faults : [{ field: 'file', message }];
}

function isAboutColumns(question: Question): boolean {
  return Object.entries(answerOf(question)).some(([name, value]) => COLUMN_OPTIONS.includes(name) && value !== 'none');
}

/** Makes a game of a file, or adds a file's matches to `game`. */
export function UploadForm({ game }: { game?: Game }): VNode {
  const [file, setFile] = useState<File>();
  const [refused, setRefused] = useState<{ call: Call; refusal: Refusal }>();
  const form = useForm(EMPTY_UPLOAD, ['questions']);
  const { draft, bind, update } = form;
  const { previewQuery, ...request } = uploadRequest(draft, file, game);
  const { call, faults } = request;
  const previewed = usePreview(file, previewQuery);
  const dryRun = game && faults.length === 0 ? { ...call, query: { ...call.query, dryRun: true } } : undefined;
  const addition = useReply<Game>(dryRun, { delayMs: 150, load: sendFile });

  function pick(picked?: File): void {
    setFile(picked);
    if (!picked || picked.name === draft.file) return;
    const { columns, questions } = EMPTY_UPLOAD;
    update({ file: picked.name, format: formatOfName(picked.name) ?? draft.format, columns, questions });
  }
  // The columns show what the answers about them have brought about, and from here on speak for them.
  function changeColumns(columns: string): void {
    update({ columns, questions: JSON.stringify(questionsIn(draft.questions).filter((one) => !isAboutColumns(one))) });
  }
  async function send(): Promise<Game> {
    try {
      return await (game ? sendOnce<Game>(call) : sendFile<Game>(call));
    } catch (error) {
      if (error instanceof FileChanged) setFile(undefined);
      else if (error instanceof Refusal) setRefused({ call, refusal: error });
      throw error;
    }
  }

  const { preview } = previewed;
  const columns = preview && preview.columns.length > 0 && preview.shape !== 'matrix' && (
    <Columns preview={preview} value={draft.columns} onChange={changeColumns} />
  );
  // A further file is read like the game's first, of which only the dry run knows.
  const expected = game ? addition.error : previewRefusal(previewed);
  const met = refused && refused.call.file === file && JSON.stringify(refused.call) === JSON.stringify(call);
  const refusal = expected instanceof Refusal ? expected : met ? refused.refusal : undefined;
  const question = refusal && questionOf(refusal);
  const reword = (fault: Fault, of: Refusal): Fault =>
    questionOf(of)
      ? { field: 'question', message: 'Choose an answer.' }
      : advise(fault, { columns: Boolean(columns), basis: !game });
  const foreseen =
    expected instanceof Refusal && !question ? faultsOf(expected).map((one) => reword(one, expected)) : [];
  const formats = Object.entries(FORMATS).filter(([format]) => !game || format !== 'nfg');
  return (
    <Form<Game>
      {...request}
      foreseen={file ? [...faults.filter(({ field }) => field === 'columns'), ...foreseen] : []}
      reword={reword}
      submit={game ? 'Add the matches' : 'Upload'}
      send={send}
      onDone={({ id }) => go(href('games', id))}
    >
      <FileField file={file} onChange={pick} />
      <div class="fields">
        {!game && <TextField label="Name of the game" field="name" placeholder={nameOf(file)} {...bind('name')} />}
        <Select label="Format" field="format" {...bind('format')} options={formats} />
      </div>
      {game ? <Choices<string> label="The file holds" field="rows" {...bind('rows')} options={ROWS} /> : columns}
      <QuestionFields form={form} open={question} />
      {game ? addition.data && <Addition game={addition.data} /> : <Summary {...previewed} />}
      {!game && draft.format !== 'nfg' && <BasisFields bind={bind} />}
      <MoreSettings bind={bind} isFirst={!game}>
        {game && columns}
      </MoreSettings>
    </Form>
  );
}
