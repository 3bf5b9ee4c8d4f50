import type { VNode } from 'preact';
import type { Preview } from '../../formats/preview.ts';
import { useFault } from '../forms/fields.tsx';
import { rowsIn } from '../forms/rows.tsx';
import type { Bind } from '../forms/use-form.ts';
import { listOf } from '../text/labels.ts';
import { counted } from '../text/numbers.ts';
import { ColumnTable } from './column-table.tsx';
import { type Column, columnsOf, EMPTY_COLUMN, SIDE_ROLES } from './columns.ts';
import { Examples } from './last-file.tsx';
import type { Previewed } from './use-preview.ts';

const MOST_NAMES = 6;

const VERSION = /(version|patch|season|build|release)$/i;

function describePlayers(players: NonNullable<Preview['players']>): string {
  const described = players.slice(0, MOST_NAMES).map(({ name, count, strategies }) => {
    const more = strategies.length > MOST_NAMES ? ', …' : '';
    const seats = count > 1 ? ` on ${count} sides` : '';
    return `“${name}”${seats}, with ${counted(strategies.length, 'strategy', 'strategies')} (${strategies.slice(0, MOST_NAMES).join(', ')}${more})`;
  });
  return listOf(players.length > MOST_NAMES ? [...described, 'more'] : described);
}

/** What the service has made of the file, in a sentence. */
export function Summary({ preview, current, partial }: Previewed): VNode | null {
  if (!preview?.players) return null;
  const { players, observations, notes, examples } = preview;
  const size = observations === undefined ? 'the payoffs' : counted(observations, 'observation');
  return (
    <div class="finding" role="status" aria-busy={!current}>
      <p>
        {partial ? 'The start of the file' : 'The file'} holds <b>{size}</b> of {describePlayers(players)}.
      </p>
      <Examples sentences={examples} />
      <p class="help">{notes.join(' ')}</p>
    </div>
  );
}

/** The file's columns and how they were read, which can be changed. */
export function Columns({ preview, value, onChange }: { preview: Preview } & ReturnType<Bind<'columns'>>): VNode {
  const fault = useFault('columns', { whole: true });
  const changed = new Map(rowsIn(value, EMPTY_COLUMN).map((column) => [column.name, column]));
  const columns = columnsOf(preview).map((column): Column => changed.get(column.name) ?? column);
  const sides = columns.filter(({ role }) => SIDE_ROLES.includes(role));
  const isPooled = !columns.some(({ role }) => role === 'design');
  const versions = columns.find(({ name, role }) => isPooled && role === 'ignored' && VERSION.test(name));
  const byVersion = columns.map((column) => (column === versions ? { ...column, role: 'design' } : column));
  const asLeague = columns.map((column) => ({ ...column, player: '' }));
  return (
    <fieldset class="stack tight" aria-invalid={fault !== undefined} tabIndex={-1}>
      <legend>How the columns are read</legend>
      <p class="help">
        Sides with the same player are interchangeable, as in a league. Give them different players if their roles
        differ.
      </p>
      <ColumnTable found={preview.columns} columns={columns} onChange={(all) => onChange(JSON.stringify(all))} />
      {fault && <small class="fault">{fault}</small>}
      {versions && (
        <>
          <p class="notice">The column “{versions.name}” is ignored, so the matches of all its versions are pooled.</p>
          <button type="button" class="small more" onClick={() => onChange(JSON.stringify(byVersion))}>
            Keep the versions apart
          </button>
        </>
      )}
      {sides.some(({ player }) => player !== sides[0].player) && (
        <button type="button" class="small more" onClick={() => onChange(JSON.stringify(asLeague))}>
          Make the sides interchangeable
        </button>
      )}
      {changed.size > 0 && (
        <button type="button" class="small more" onClick={() => onChange('[]')}>
          Undo my changes
        </button>
      )}
    </fieldset>
  );
}
