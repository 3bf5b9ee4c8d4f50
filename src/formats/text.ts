import { Problem, type ProblemCode } from '../problem.ts';
import { choicesOf, OptionProblem } from './option-problem.ts';

/** Unlike `Number`, this takes no empty text, hexadecimal or Infinity. */
export const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Asks for the encoding of a file whose bytes are not UTF-8. */
export function notUtf8(): Problem {
  return new OptionProblem(
    'encoding',
    'the text is not UTF-8.',
    'Save the file as UTF-8, or name its encoding. For Windows-1252 or Latin-1, set the option encoding=windows-1252',
    choicesOf([['it is Windows-1252 or Latin-1', 'encoding', 'windows-1252']]),
  );
}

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
  if (!(error instanceof Problem)) return error;
  error.message = `${place}: ${error.message}`;
  for (const field of error.fields ?? []) field.message = `${place}: ${field.message}`;
  return error;
}

/** A file's lines, many at a time. */
export async function* linesOf(file: AsyncIterable<Uint8Array>, longest: number): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = '';
  for await (const chunk of file) {
    // A carriage return at the very end waits for the next chunk, which may begin with its line feed.
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r?\n|\r(?!$)/);
    rest = lines.pop() as string;
    if (rest.length > longest) throw new Problem('too-large', `A line is longer than ${longest} characters.`);
    yield lines;
  }
  yield [rest + decoder.decode()];
}

/** The first `length` bytes of a file, or all if it is shorter. */
export async function startOf(file: AsyncIterable<Uint8Array>, length: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of file) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes >= length) break;
  }
  return Buffer.concat(chunks, Math.min(bytes, length));
}

/** A whole file as text, without its byte-order mark. */
export function decode(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  const bad = text.indexOf('\uFFFD');
  if (bad >= 0) throw located(notUtf8(), `line ${lineAt(text, bad)}`);
  return text;
}
