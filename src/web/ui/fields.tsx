import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Labelled<T> {
  label: string;
  hint?: string;
  value: T;
  onChange(value: T): void;
}

function Field({ id, label, hint, children }: { id: string; label: string; hint?: string; children: VNode }): VNode {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
      <small id={`${id}-hint`} hidden={!hint}>
        {hint}
      </small>
    </div>
  );
}

interface TextProps extends Labelled<string> {
  type?: 'text' | 'number' | 'url' | 'password';
  required?: boolean;
  placeholder?: string;
  pattern?: string;
}

export function TextField({ label, hint, onChange, type = 'text', ...rest }: TextProps): VNode {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint}>
      <input
        id={id}
        type={type as 'text'}
        step={type === 'number' ? 'any' : undefined}
        autocomplete="off"
        aria-describedby={`${id}-hint`}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        {...rest}
      />
    </Field>
  );
}

export function TextArea({ label, hint, value, onChange, rows = 3 }: Labelled<string> & { rows?: number }): VNode {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint}>
      <textarea
        id={id}
        rows={rows}
        spellcheck={false}
        value={value}
        aria-describedby={`${id}-hint`}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </Field>
  );
}

export type Option<T> = readonly [value: T, label: string];

export function Select<T>({
  label,
  hint,
  value,
  onChange,
  options,
}: Labelled<T> & { options: readonly Option<T>[] }): VNode {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint}>
      <select
        id={id}
        aria-describedby={`${id}-hint`}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([option, text], k) => (
          <option key={k} selected={option === value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface ChoicesProps<T> extends Labelled<T> {
  options: readonly (readonly [value: T, label: string, hint: string])[];
}

/** Radio buttons, each with a line that explains it. */
export function Choices<T>({ label, value, onChange, options }: ChoicesProps<T>): VNode {
  const name = useId();
  return (
    <fieldset class="choices">
      <legend>{label}</legend>
      {options.map(([option, text, hint]) => (
        <label key={text}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <strong>{text}</strong>
          <small>{hint}</small>
        </label>
      ))}
    </fieldset>
  );
}

/** The number in a field, or nothing if it is empty. */
export function numberIn(text: string): number | undefined {
  return text.trim() === '' ? undefined : Number(text);
}
