import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Call } from '../api/call.ts';
import { ask } from '../api/client.ts';
import { Refusal } from '../api/errors.ts';
import { Field } from '../forms/fields.tsx';

const CHANGED = 'The file has changed or moved since you chose it. Choose it again: your settings are kept.';

/** Sends a call's file. A browser refuses to read a file that was saved after it was chosen, so it is then asked for again. */
export async function sendFile<T>(call: Call, forget: () => void): Promise<T> {
  try {
    await call.file?.slice(0, 1).arrayBuffer();
  } catch {
    forget();
    throw new Refusal({ code: 'invalid', detail: CHANGED, fields: [{ field: 'file', message: CHANGED }] });
  }
  return ask<T>(call);
}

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
