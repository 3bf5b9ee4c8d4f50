import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

/** Lines to paste somewhere else. */
export function Code({ text }: { text: string }): VNode {
  const [copied, setCopied] = useState<string>();
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <div class="code">
      <pre>{text}</pre>
      {isSecureContext && (
        <button type="button" class="small" onClick={copy}>
          {copied === text ? 'Copied' : 'Copy'}
        </button>
      )}
    </div>
  );
}
