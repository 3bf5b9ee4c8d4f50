import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatOfName } from '../../formats/limits.ts';
import { ask } from '../api/client.ts';
import type { Game } from '../api/types.ts';
import { useAction } from '../api/use-action.ts';
import { RangeFields } from '../games/range-fields.tsx';
import { go } from '../route.ts';
import { Curl } from '../ui/curl.tsx';
import { Choices, Select, TextField } from '../ui/fields.tsx';
import { Failure } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { useForm } from '../ui/use-form.ts';

const FORMATS = [
  ['csv', 'CSV of observations', 'A row per match: for each seat a strategy, and a column SEAT_utility.'],
  ['nfg', 'Gambit .nfg', 'A game whose payoffs are known.'],
  ['gameanalysis', 'gameanalysis JSON', 'Payoffs or samples, as EGTAOnline exports them.'],
] as const;

const BASES = [
  ['range', 'Samples, within a range that I know'],
  ['normal', 'Samples with no known range (approximate bounds)'],
  ['exact', 'The true payoffs'],
] as const;

const EMPTY = {
  name: '',
  format: 'csv',
  basis: 'range',
  low: '',
  high: '',
  seats: '',
  ignore: '',
  metrics: '',
  decimal: '',
  letterCase: '',
};

function queryOf({ name, format, basis, low, high, ...layout }: typeof EMPTY): Record<string, string> {
  const sampling = {
    range: { range: low + high && `${low},${high}` },
    normal: { bound: 'normal' },
    exact: { exact: 'true' },
  }[basis];
  const all = { format, name, ...(format !== 'nfg' && sampling), ...(format === 'csv' && layout) };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value.trim() !== ''));
}

export function UploadPage(): VNode {
  const [file, setFile] = useState<File>();
  const [form, bind, update] = useForm(EMPTY);
  const call = { path: 'games/import', query: queryOf(form), file };
  const upload = useAction(async () => go('games', (await ask<Game>(call)).id));
  const pick = (picked?: File): void => {
    setFile(picked);
    if (picked) update({ name: picked.name.replace(/\.\w+$/, ''), format: formatOfName(picked.name) ?? form.format });
  };
  return (
    <Page
      title="Upload a file"
      under="home"
      about="A file of payoffs or of past matches needs no simulator and no job."
      narrow
    >
      <form class="card" onSubmit={upload.run}>
        <label class="field">
          File
          <input type="file" required onChange={({ currentTarget }) => pick(currentTarget.files?.[0])} />
        </label>
        <TextField label="Name of the game" {...bind('name')} />
        <Choices<string> label="Format" {...bind('format')} options={FORMATS} />
        {form.format !== 'nfg' && <Select<string> label="The file holds" {...bind('basis')} options={BASES} />}
        {form.format !== 'nfg' && form.basis === 'range' && (
          <RangeFields bind={bind} otherwise="For wins and losses, it is 0 to 1." />
        )}
        {form.format === 'csv' && (
          <details>
            <summary>Columns and spelling</summary>
            <div class="fields">
              <TextField
                label="Seats"
                placeholder="deck:first,second"
                hint="Columns that are interchangeable seats of one player."
                {...bind('seats')}
              />
              <TextField
                label="Ignore"
                placeholder="date,venue"
                hint="Columns that are not seats."
                {...bind('ignore')}
              />
              <TextField
                label="Metrics"
                placeholder="price:0,20"
                hint="Other outcomes, with their ranges."
                {...bind('metrics')}
              />
              <Select
                label="Decimal mark"
                {...bind('decimal')}
                options={[
                  ['', 'As the file shows'],
                  ['point', 'Point'],
                  ['comma', 'Comma'],
                ]}
              />
              <Select
                label="Letter case"
                {...bind('letterCase')}
                options={[
                  ['', 'Ask if it matters'],
                  ['ignore', 'Ignore it'],
                  ['keep', 'Keep it'],
                ]}
              />
            </div>
          </details>
        )}
        <Failure error={upload.error} />
        <div class="actions">
          <button type="submit" class="primary" aria-busy={upload.busy}>
            Upload
          </button>
        </div>
        {file && <Curl call={call} />}
      </form>
    </Page>
  );
}
