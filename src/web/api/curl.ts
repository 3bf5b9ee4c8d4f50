import { type Call, urlOf } from './call.ts';

/** A word that a POSIX shell reads as exactly `text`. */
function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The command that makes the same request. It names the variable that holds the token, never the token. */
export function curlCommand(call: Call, base: string, needsToken: boolean): string {
  const { method, json, file } = call;
  return [
    `curl ${method ? `-X ${method} ` : ''}${quote(urlOf(call, base))}`,
    needsToken && '-H "Authorization: Bearer $EQUILIBRIST_TOKEN"',
    json && `-H 'Content-Type: application/json' -d ${quote(JSON.stringify(json))}`,
    file && `--data-binary ${quote(`@./${file.name}`)}`,
  ]
    .filter(Boolean)
    .join(' \\\n  ');
}
