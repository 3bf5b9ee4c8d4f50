import { Problem, type ProblemCode } from '../problem.ts';

/** Unlike `Number`, this takes no empty text, hexadecimal or Infinity. */
export const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

export const SAVE_AS_UTF8 = 'the text is not UTF-8. Save the file with the encoding UTF-8.';

/** A piece of a file for a message: quoted, and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** The number of the line that holds `text[at]`. */
function lineAt(text: string, at: number): number {
  let line = 1;
  for (let k = 0; k < at; k++) if (text[k] === '\n' || (text[k] === '\r' && text[k + 1] !== '\n')) line++;
  return line;
}

export function problemAt(text: string, at: number, cause: string, code: ProblemCode = 'invalid'): Problem {
  return new Problem(code, `line ${lineAt(text, at)}: ${cause}`);
}

/** Says where in a file a Problem arose. */
export function located(error: unknown, place: string): unknown {
  return error instanceof Problem ? new Problem(error.code, `${place}: ${error.message}`) : error;
}

/** A whole file as text, without its byte-order mark. */
export function decode(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  const bad = text.indexOf('\uFFFD');
  if (bad >= 0) throw problemAt(text, bad, SAVE_AS_UTF8);
  return text;
}
