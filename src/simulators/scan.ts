const OPEN = 0x5b;
const CLOSE = 0x5d;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const EXPONENT = 0x65;

/** The powers of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, k) => Number(`1e${k}`));

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?=[\s,\]])/;

/** The upper 26 bits of a double (Veltkamp). */
function upperHalf(x: number): number {
  const scaled = 134_217_729 * x;
  return scaled - (scaled - x);
}

/** The double nearest to (big + small) / power, where big ≥ small; or NaN if that is too close to a tie to tell. */
function quotient(big: number, small: number, power: number): number {
  const sum = big + small;
  const lost = small - (sum - big);
  const q = sum / power;
  if (lost === 0) return q;
  // Dekker's exact product gives the remainder of the division.
  const product = q * power;
  const qHigh = upperHalf(q);
  const pHigh = upperHalf(power);
  const qLow = q - qHigh;
  const pLow = power - pHigh;
  const error = qHigh * pHigh - product + qHigh * pLow + qLow * pHigh + qLow * pLow;
  const rest = (sum - product - error + lost) / power;
  const nearest = q + rest * (1 + 1e-9);
  return nearest === q + rest * (1 - 1e-9) ? nearest : NaN;
}

class Scanner {
  private readonly bytes: Buffer;
  private at = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  get done(): boolean {
    this.skipSpace();
    return this.at === this.bytes.length;
  }

  word(text: string): boolean {
    this.skipSpace();
    if (this.bytes.toString('latin1', this.at, this.at + text.length) !== text) return false;
    this.at += text.length;
    return true;
  }

  /** A list for each of `counts`, of that many rows of `width` numbers. */
  lists(counts: number[], width: number): Float64Array | undefined {
    const out = new Float64Array(width * counts.reduce((sum, count) => sum + count, 0));
    let to = 0;
    for (let e = 0; e < counts.length; e++) {
      if (!this.take(e === 0 ? OPEN : COMMA)) return undefined;
      for (let j = 0; j < counts[e]; j++) {
        if (!this.take(j === 0 ? OPEN : COMMA)) return undefined;
        for (let k = 0; k < width; k++)
          if (!(this.take(k === 0 ? OPEN : COMMA) && this.number(out, to++))) return undefined;
        if (!this.take(CLOSE)) return undefined;
      }
      if (!this.take(CLOSE)) return undefined;
    }
    return this.take(CLOSE) ? out : undefined;
  }

  private skipSpace(): void {
    const { bytes } = this;
    while (this.at < bytes.length) {
      const byte = bytes[this.at];
      if (byte > 32 || !(byte === 32 || byte === 10 || byte === 13 || byte === 9)) return;
      this.at++;
    }
  }

  private take(byte: number): boolean {
    if (this.bytes[this.at] !== byte) this.skipSpace();
    return this.bytes[this.at++] === byte;
  }

  /** Reads a plain decimal of up to 18 significant digits as two integers of up to nine. */
  private number(out: Float64Array, to: number): boolean {
    const { bytes } = this;
    if (bytes[this.at] <= 32) this.skipSpace();
    const negative = bytes[this.at] === MINUS;
    const first = negative ? this.at + 1 : this.at;
    let at = first;
    let point = -1;
    let high = 0;
    let low = 0;
    let lowDigits = 0;
    for (const end = bytes.length; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >>> 0 > 9) {
        if (bytes[at] !== POINT || point >= 0) break;
        point = at;
      } else if (high < 1e8) high = (Math.imul(high, 10) + digit) | 0;
      else {
        low = (Math.imul(low, 10) + digit) | 0;
        lowDigits++;
      }
    }
    const whole = (point < 0 ? at : point) - first;
    const decimals = point < 0 ? 0 : at - point - 1;
    const plain =
      whole > 0 && (whole === 1 || bytes[first] !== ZERO) && point !== at - 1 && (bytes[at] | 32) !== EXPONENT;
    if (!plain || lowDigits > 9 || decimals >= POWERS.length) return this.anyNumber(out, to);
    const value = quotient(high * POWERS[lowDigits], low, POWERS[decimals]);
    if (Number.isNaN(value)) return this.anyNumber(out, to);
    out[to] = negative ? -value : value;
    this.at = at;
    return true;
  }

  private anyNumber(out: Float64Array, to: number): boolean {
    const text = JSON_NUMBER.exec(this.bytes.toString('latin1', this.at, this.at + 64))?.[0] ?? '';
    out[to] = Number(text);
    this.at += text.length;
    return text !== '';
  }
}

/**
 * The numbers of a reply that has exactly the fields of `widths`, in that order and in the expected shape; undefined
 * for any other text. They are those that JSON.parse gives, which would take most of a fast simulator's time.
 */
export function scanReply(
  bytes: Buffer,
  counts: number[],
  widths: [field: string, width: number][],
): Float64Array[] | undefined {
  const scanner = new Scanner(bytes);
  const fields: Float64Array[] = [];
  for (const [field, width] of widths) {
    const opens = scanner.word(fields.length === 0 ? '{' : ',') && scanner.word(`"${field}"`) && scanner.word(':');
    const values = opens && scanner.lists(counts, width);
    if (!values) return undefined;
    fields.push(values);
  }
  return scanner.word('}') && scanner.done ? fields : undefined;
}
