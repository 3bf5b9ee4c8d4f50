import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Field } from '../forms/fields.tsx';

export function FileField({ file, onChange }: { file?: File; onChange(file?: File): void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!file && input.current) input.current.value = '';
  }, [file]);
  return (
    <Field label="File" field="file">
      {(ties) => (
        <input
          ref={input}
          type="file"
          // Choosing the same file again is no change to the browser, unless it has been let go first.
          onClick={() => onChange(undefined)}
          onChange={({ currentTarget }) => onChange(currentTarget.files?.[0])}
          {...ties}
        />
      )}
    </Field>
  );
}
