import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Call } from '../api/call.ts';
import { curlCommand } from '../api/curl.ts';
import { currentToken } from '../api/token.ts';

export function Curl({ call }: { call: Call }): VNode {
  const command = curlCommand(call, document.baseURI, currentToken() !== null);
  const [copied, setCopied] = useState<string>();
  const copy = (): Promise<void> => navigator.clipboard.writeText(command).then(() => setCopied(command));
  return (
    <details class="curl">
      <summary>curl command</summary>
      <div>
        <pre>{command}</pre>
        {isSecureContext && (
          <button type="button" class="small" onClick={copy}>
            {copied === command ? 'Copied' : 'Copy'}
          </button>
        )}
      </div>
    </details>
  );
}
