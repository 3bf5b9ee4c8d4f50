import type { Problem, ProblemCode } from '../problem.ts';
import { MAX_VALUE } from './limits.ts';
import { DECIMAL, problemAt, quote } from './text.ts';

const WORD = /[^\s{}",]*/y;
const SPACE = /\s*/y;
const FRACTION = /^([-+]?\d+)\/(\d+)$/;

/** The tokens of an .nfg file: braces, commas, quoted strings and words. `what` names the expected one in a message. */
export class NfgTokens {
  private readonly text: string;
  private at: number;
  /** Where the token that was looked at last begins. */
  private start = 0;

  constructor(text: string, at: number) {
    this.text = text;
    this.at = at;
  }

  refuse(cause: string, code?: ProblemCode): Problem {
    return problemAt(this.text, this.start, cause, code);
  }

  /** The first character of the next token, or '' at the end. */
  peek(): string {
    this.at = this.end(SPACE);
    if (this.at < this.text.length) this.start = this.at;
    return this.text.charAt(this.at);
  }

  private end(pattern: RegExp): number {
    pattern.lastIndex = this.at;
    pattern.test(this.text);
    return pattern.lastIndex;
  }

  unexpected(what: string): Problem {
    const next = this.peek();
    const found = next ? `found ${quote(this.text.slice(this.at, this.end(WORD)) || next)}` : 'the file ends';
    return this.refuse(`expected ${what}, but ${found}.`);
  }

  /** Takes the next token if it is `sign`. */
  take(sign: '{' | '}' | ','): boolean {
    if (this.peek() !== sign) return false;
    this.at++;
    return true;
  }

  expect(sign: '{' | '}', what: string): void {
    if (!this.take(sign)) throw this.unexpected(`${sign} ${what}`);
  }

  /** The items between braces. */
  list<T>(what: string, most: number, item: () => T): T[] {
    this.expect('{', `before the ${what}`);
    const items: T[] = [];
    while (!this.take('}')) {
      if (items.length === most) throw this.refuse(`there are more than ${most} ${what}.`);
      items.push(item());
    }
    return items;
  }

  string(what: string): string {
    if (this.peek() !== '"') throw this.unexpected(`${what} in double quotes`);
    let close = this.at;
    do close = this.text.indexOf('"', close + 1);
    while (this.text[close - 1] === '\\');
    if (close < 0) throw this.refuse(`${what} has no closing quote.`);
    this.at = close + 1;
    return this.text.slice(this.start + 1, close).replaceAll('\\"', '"');
  }

  /** A decimal or a fraction, or undefined, with nothing taken, if the next token is neither. */
  number(): number | undefined {
    this.peek();
    const end = this.end(WORD);
    const word = this.text.slice(this.at, end);
    const value = DECIMAL.test(word) ? Number(word) : fraction(word);
    if (value === undefined) return undefined;
    if (!(Math.abs(value) <= MAX_VALUE)) throw this.refuse(`${quote(word)} is not a number between -1e100 and 1e100.`);
    this.at = end;
    return value;
  }

  integer(what: string, least: number, most: number): number {
    const value = this.number();
    if (value === undefined) throw this.unexpected(what);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw this.refuse(`${what} must be a whole number from ${least} to ${most}, not ${value}.`);
  }
}

function fraction(word: string): number | undefined {
  const parts = FRACTION.exec(word);
  if (!parts) return undefined;
  // Exact arithmetic gives terms too long for a double. Their leading digits decide the quotient.
  const shift = Math.max(0, parts[2].replace(/^0+/, '').length - 200);
  return Number(`${parts[1]}e-${shift}`) / Number(`${parts[2]}e-${shift}`);
}
