import type { VNode } from 'preact';
import type { Call } from '../api/call.ts';
import { curlCommand } from '../api/curl.ts';
import { currentToken } from '../api/token.ts';
import { Code } from './code.tsx';

export function Curl({ call }: { call: Call }): VNode {
  return (
    <details>
      <summary>curl command</summary>
      <Code text={curlCommand(call, document.baseURI, currentToken() !== null)} />
    </details>
  );
}
