import { createContext, type VNode } from 'preact';
import { useContext, useId } from 'preact/hooks';
import type { Fault } from '../api/errors.ts';
import { asSentence } from '../ui/loaded.tsx';

/** What is wrong in the form around a field. */
export const Faults = createContext<Fault[]>([]);

interface Caption {
  label: string;
  hint?: string;
  /** The path of the request's field that it fills, as in `players[0].name`. */
  field?: string;
}

interface Labelled<T> extends Caption {
  value: T;
  onChange(value: T): void;
}

/**
 * The message on `field`, or on a part of it unless `whole` is set. A fault of a pair, such as a range, stands at its
 * first half.
 */
export function useFault(field?: string, { whole = false } = {}): string | undefined {
  const concerns = (path: string): boolean =>
    field === path || field === `${path}[0]` || (!whole && ['.', '['].some((mark) => path.startsWith(field + mark)));
  const fault = useContext(Faults).find((each) => concerns(each.field));
  return fault && asSentence(fault.message);
}

/** What ties a control to its label, hint and fault. */
interface Ties {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

export function Field({ label, hint, field, children }: Caption & { children(ties: Ties): VNode }): VNode {
  const id = useId();
  const fault = useFault(field);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': `${id}-hint`, 'aria-invalid': fault !== undefined })}
      <small id={`${id}-hint`} class={fault && 'fault'} hidden={!(fault ?? hint)}>
        {fault ?? hint}
      </small>
    </div>
  );
}

interface TextProps extends Labelled<string> {
  /** A number is typed as text too, since a browser reports a mistyped number as an empty field. */
  type?: 'text' | 'url' | 'password' | 'search';
  required?: boolean;
  placeholder?: string;
  pattern?: string;
}

export function TextField({ label, hint, field, onChange, type = 'text', ...rest }: TextProps): VNode {
  return (
    <Field label={label} hint={hint} field={field}>
      {(ties) => (
        <input
          type={type as 'text'}
          autocomplete="off"
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
          {...ties}
          {...rest}
        />
      )}
    </Field>
  );
}

export function TextArea({ value, onChange, ...caption }: Labelled<string>): VNode {
  const rows = Math.min(12, Math.max(3, value.split('\n').length));
  return (
    <Field {...caption}>
      {(ties) => (
        <textarea
          rows={rows}
          spellcheck={false}
          value={value}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
          {...ties}
        />
      )}
    </Field>
  );
}

export function Checkbox({ label, value, onChange }: Labelled<boolean>): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />{' '}
      {label}
    </label>
  );
}

export type Option<T> = readonly [value: T, label: string];

/** Options that are shown as they are named. */
export function named(names: string[]): Option<string>[] {
  return names.map((name) => [name, name]);
}

export function Select<T>({
  value,
  onChange,
  options,
  ...caption
}: Labelled<T> & { options: readonly Option<T>[] }): VNode {
  return (
    <Field {...caption}>
      {(ties) => (
        <select onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])} {...ties}>
          {options.map(([option, text], k) => (
            <option key={k} selected={option === value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface ChoicesProps<T> extends Labelled<T> {
  options: readonly (readonly [value: T, label: string, hint?: string])[];
}

/** Radio buttons, each with a line that explains it. */
export function Choices<T>({ label, field, value, onChange, options }: ChoicesProps<T>): VNode {
  const name = useId();
  const fault = useFault(field);
  return (
    <fieldset class="choices" aria-invalid={fault !== undefined} tabIndex={-1}>
      <legend>{label}</legend>
      {options.map(([option, text, hint]) => (
        <label key={text}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <strong>{text}</strong>
          {hint && <small>{hint}</small>}
        </label>
      ))}
      {fault && <small class="fault">{fault}</small>}
    </fieldset>
  );
}
