import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatOfName } from '../../formats/limits.ts';
import type { Game } from '../api/types.ts';
import { Choices, Select, TextField } from '../forms/fields.tsx';
import { Form } from '../forms/form.tsx';
import { useForm } from '../forms/use-form.ts';
import { RangeFields } from '../games/range-fields.tsx';
import { go, href } from '../route.ts';
import { EMPTY_UPLOAD, nameOf, uploadRequest } from './draft.ts';
import { FileField, sendFile } from './file-field.tsx';

const FORMATS = [
  ['csv', 'CSV', 'A row per match, with each side’s strategy and the winner or the payoffs.'],
  ['gameanalysis', 'gameanalysis JSON', 'Payoffs or samples, as EGTAOnline exports them.'],
  ['nfg', 'Gambit .nfg', 'A game whose payoffs are known.'],
] as const;

const BASES = [
  ['range', 'Samples, within a range that I know'],
  ['normal', 'Samples with no known range (approximate bounds)'],
  ['exact', 'The true payoffs'],
] as const;

const DECIMALS = [
  ['', 'As the file shows'],
  ['point', 'Point'],
  ['comma', 'Comma'],
] as const;

const CASES = [
  ['', 'Ask if it matters'],
  ['ignore', 'Ignore it'],
  ['keep', 'Keep it'],
] as const;

/** Makes a game of a file, or adds a file's matches to `game`. */
export function UploadForm({ game }: { game?: Game }): VNode {
  const [file, setFile] = useState<File>();
  const { draft, bind, update } = useForm(EMPTY_UPLOAD);
  const request = uploadRequest(draft, file, game);
  const pick = (picked?: File): void => {
    setFile(picked);
    if (picked) update({ format: formatOfName(picked.name) ?? draft.format });
  };
  const asksBasis = !game && draft.format !== 'nfg';
  return (
    <Form<Game>
      {...request}
      submit={game ? 'Add the matches' : 'Upload'}
      send={() => sendFile(request.call, () => setFile(undefined))}
      onDone={({ id }) => go(href('games', id))}
    >
      <FileField file={file} onChange={pick} />
      {!game && <TextField label="Name of the game" field="name" placeholder={nameOf(file)} {...bind('name')} />}
      <Choices<string>
        label="Format"
        field="format"
        {...bind('format')}
        options={FORMATS.filter(([format]) => !game || format !== 'nfg')}
      />
      {asksBasis && <Select<string> label="The file holds" {...bind('basis')} options={BASES} />}
      {asksBasis && draft.basis === 'range' && (
        <RangeFields bind={bind} otherwise="For wins and losses, it is 0 to 1." />
      )}
      {draft.format === 'csv' && (
        <details>
          <summary>Columns and spelling</summary>
          <div class="fields">
            <TextField
              label="Seats"
              field="seats"
              placeholder="deck:first,second"
              hint="Columns that are interchangeable seats of one player."
              {...bind('seats')}
            />
            <TextField
              label="Ignore"
              field="ignore"
              placeholder="date,venue"
              hint="Columns that are not seats."
              {...bind('ignore')}
            />
            <TextField
              label="Metrics"
              field="metrics"
              placeholder="price:0,20"
              hint="Other outcomes, with their ranges."
              {...bind('metrics')}
            />
            <Select<string> label="Decimal mark" field="decimal" {...bind('decimal')} options={DECIMALS} />
            <Select<string> label="Letter case" field="letterCase" {...bind('letterCase')} options={CASES} />
          </div>
        </details>
      )}
    </Form>
  );
}
