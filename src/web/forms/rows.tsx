import type { ComponentChildren, VNode } from 'preact';
import { useFault } from './fields.tsx';
import type { Bind } from './use-form.ts';

type Row<Key extends string> = Record<Key, string>;

/** The rows that a form keeps as one field of JSON. A link may hold anything there, so only texts are taken. */
export function rowsIn<Key extends string>(json: string, empty: Row<Key>): Row<Key>[] {
  const keys = Object.keys(empty) as Key[];
  try {
    return (JSON.parse(json) as Row<Key>[]).map(
      (row) => Object.fromEntries(keys.map((key) => [key, String(row[key] ?? empty[key])])) as Row<Key>,
    );
  } catch {
    return [];
  }
}

/** The rows that go into the request. */
export function filledRows<Key extends string>(json: string, empty: Row<Key>): Row<Key>[] {
  return rowsIn(json, empty).filter((row) => isFilled(row, empty));
}

function isFilled<Key extends string>(row: Row<Key>, empty: Row<Key>): boolean {
  return (Object.keys(empty) as Key[]).some((key) => ![empty[key], ''].includes(row[key].trim()));
}

interface Props<Key extends string> {
  /** What one row is, as in `player`. The request's field is its plural. */
  noun: string;
  legend: string;
  help: string;
  empty: Row<Key>;
  /** How many rows must stay. */
  least?: number;
  value: string;
  onChange(value: string): void;
  /** The fields of one row, whose place in the request is `path`. */
  children(bind: Bind<Key>, path: string): ComponentChildren;
}

/** A list of like things, with a row of fields for each. */
export function Rows<Key extends string>(props: Props<Key>): VNode {
  const { noun, legend, help, empty, least = 0, value, onChange, children } = props;
  const rows = rowsIn(value, empty);
  const filled = rows.filter((row) => isFilled(row, empty));
  // Empty rows are left out of the request. While all are empty, the first shows what is missing.
  const sent = filled.length > 0 ? filled : rows.slice(0, 1);
  const fault = useFault(`${noun}s`, { whole: true });
  return (
    <fieldset class="stack tight" aria-invalid={fault !== undefined} tabIndex={-1}>
      <legend>{legend}</legend>
      <p class="help">{help}</p>
      {rows.map((row, k) => (
        <fieldset key={k} class={`row-of ${noun}`} aria-label={`${noun} ${k + 1}`}>
          {children(
            (key) => ({
              value: row[key],
              onChange: (text) => onChange(JSON.stringify(rows.with(k, { ...row, [key]: text }))),
            }),
            `${noun}s[${sent.indexOf(row)}]`,
          )}
          {rows.length > least && (
            <button
              type="button"
              class="small remove"
              aria-label={`Remove ${noun} ${k + 1}`}
              onClick={() => onChange(JSON.stringify(rows.toSpliced(k, 1)))}
            >
              Remove
            </button>
          )}
        </fieldset>
      ))}
      {fault && <small class="fault">{fault}</small>}
      <button type="button" class="small more" onClick={() => onChange(JSON.stringify([...rows, empty]))}>
        Add a {noun}
      </button>
    </fieldset>
  );
}
