import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Format, formatOfName, isLogFormat } from '../../formats/limits.ts';
import type { Game } from '../api/types.ts';
import { Select, TextField } from '../forms/fields.tsx';
import { Form } from '../forms/form.tsx';
import { type Bind, useForm } from '../forms/use-form.ts';
import { RangeFields } from '../games/range-fields.tsx';
import { go, href } from '../route.ts';
import { advise } from './advice.ts';
import { type Draft, EMPTY_UPLOAD, nameOf, uploadRequest } from './draft.ts';
import { FileField, sendFile } from './file-field.tsx';
import { Columns, Summary } from './reading.tsx';
import { SpellingFields } from './spelling-fields.tsx';
import { usePreview } from './use-preview.ts';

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

const CELLS = [
  ['', 'As the file shows'],
  ['utilities', 'The row’s payoff against the column'],
  ['wins', 'The number of the row’s wins'],
] as const;

const ROWS = [
  ['', 'Tell from the rows'],
  ['new', 'Only new matches'],
  ['whole', 'The earlier matches too'],
] as const;

function BasisFields({ bind }: { bind: Bind<keyof Draft> }): VNode {
  return (
    <>
      <Select<string> label="The file holds" field="exact" {...bind('basis')} options={BASES} />
      {bind('basis').value === 'range' && <RangeFields bind={bind} otherwise="Wins and losses need none." />}
    </>
  );
}

/** Makes a game of a file, or adds a file's matches to `game`. */
export function UploadForm({ game }: { game?: Game }): VNode {
  const [file, setFile] = useState<File>();
  const { draft, bind, update } = useForm(EMPTY_UPLOAD);
  const { previewQuery, ...request } = uploadRequest(draft, file, game);
  const previewed = usePreview(file, previewQuery);
  const { preview, current } = previewed;
  const pick = (picked?: File): void => {
    setFile(picked);
    if (!picked || picked.name === draft.file) return;
    update({ file: picked.name, format: formatOfName(picked.name) ?? draft.format, columns: EMPTY_UPLOAD.columns });
  };

  // A further file is read like the game's first, of which the preview knows nothing.
  const problem = current && !game ? preview?.problem : undefined;
  const foreseen = problem ? [advise({ field: problem.option ?? 'file', message: problem.cause })] : [];
  const columns = preview && preview.columns.length > 0 && preview.shape !== 'matrix' && (
    <Columns preview={preview} bind={bind} />
  );
  const formats = Object.entries(FORMATS).filter(([format]) => !game || format !== 'nfg');
  return (
    <Form<Game>
      {...request}
      foreseen={file ? [...request.faults.filter(({ field }) => field === 'columns'), ...foreseen] : []}
      reword={advise}
      submit={game ? 'Add the matches' : 'Upload'}
      send={() => sendFile(request.call, () => setFile(undefined))}
      onDone={({ id }) => go(href('games', id))}
    >
      <FileField file={file} onChange={pick} />
      <div class="fields">
        {!game && <TextField label="Name of the game" field="name" placeholder={nameOf(file)} {...bind('name')} />}
        <Select label="Format" field="format" {...bind('format')} options={formats} />
        {game && <Select<string> label="The file holds" field="rows" {...bind('rows')} options={ROWS} />}
      </div>
      {!game && columns}
      {!game && <Summary {...previewed} />}
      {!game && draft.format !== 'nfg' && <BasisFields bind={bind} />}
      {isLogFormat(draft.format) && (
        <details>
          <summary>More settings</summary>
          <div class="stack">
            {game && columns}
            <div class="fields">
              <SpellingFields bind={bind} />
              {!game && (
                <>
                  <TextField
                    label="Constant sum"
                    field="constantSum"
                    hint="What the payoffs of every match add up to, if that is fixed."
                    {...bind('constantSum')}
                  />
                  <Select<string> label="A matrix’s cell is" field="cells" {...bind('cells')} options={CELLS} />
                </>
              )}
            </div>
          </div>
        </details>
      )}
    </Form>
  );
}
