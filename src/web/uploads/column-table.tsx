import type { VNode } from 'preact';
import type { Preview } from '../../formats/preview.ts';
import { Select, TextField } from '../forms/fields.tsx';
import { type Column, DEFAULT_PLAYER, FOUND_ROLES, ROLES, SIDE_ROLES } from './columns.ts';

interface Props {
  /** The file's columns, with their first values. */
  found: Preview['columns'];
  /** What each of them is taken to mean. */
  columns: Column[];
  onChange(columns: Column[]): void;
}

/** A row for each column of a file, in which its meaning can be changed. */
export function ColumnTable({ found, columns, onChange }: Props): VNode {
  return (
    <div class="columns">
      {columns.map((column, k) => {
        const bind = (key: keyof Column): { value: string; onChange(value: string): void } => ({
          value: column[key],
          onChange: (value) => onChange(columns.with(k, { ...column, [key]: value })),
        });
        const roles = [
          ...ROLES,
          ...FOUND_ROLES.filter(([role]) => role === column.role || column.name.endsWith(`_${role}`)),
        ];
        return (
          <fieldset key={k} class={column.role === 'ignored' ? 'ignored' : ''} aria-label={`Column ${column.name}`}>
            <div>
              <b>{column.name}</b>
              <p class="help">{found[k].values.join(', ')}</p>
            </div>
            <Select<string> label="Holds" {...bind('role')} options={roles} />
            {SIDE_ROLES.includes(column.role) && (
              <TextField label="Player" placeholder={DEFAULT_PLAYER} {...bind('player')} />
            )}
            {column.role === 'metric' && (
              <div class="ends">
                <TextField label="From" field={`columns[${k}][0]`} {...bind('low')} />
                <TextField label="To" field={`columns[${k}][1]`} {...bind('high')} />
              </div>
            )}
          </fieldset>
        );
      })}
    </div>
  );
}
