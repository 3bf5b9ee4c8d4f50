/**
 * Recognises the rows of earlier uploads in a later one, so that a growing log may be sent whole.
 *
 * Each row has two hashes: of its content (who met, and the result), and of all its text, dates and ids included. A run
 * of rows has a polynomial hash of each, which the hashes of the file's prefixes give at once. Of each upload, only
 * its length and a few such hashes are kept. All the constants here are tuning.
 */

/** Runs of fewer matches may be equal by chance, and so count twice. */
export const FEWEST_MATCHES = 50;
/** But a longer file that begins or ends with the whole of the last upload is a growing log from this many on. */
export const FEWEST_IN_LAST = 10;
/** From this many varied rows on, the content alone is proof, as when a spreadsheet has rewritten the dates. */
const FEWEST_BY_CONTENT = 200;
/** The rows at each end of an upload by which a partial overlap is found. */
const EXCERPT = 64;
/** An excerpt is varied if this many of its runs of `GRAM` rows differ. Sorted or periodic rows are not. */
const GRAM = 12;
const VARIED_GRAMS = 48;
/** The rows that stand for an upload in any order, and how many of them a file must hold, once each, to repeat it. */
const WITNESSES = 64;
const WITNESSES_NEEDED = 62;
/** Only the start of a long cell is hashed. */
const HASHED_CHARACTERS = 512;

const BASE = 0x9e3779b1;
const FNV_PRIME = 0x01000193;

/** What is kept of an upload. */
export interface UploadPrint {
  rows: number;
  matches: number;
  content: number;
  text: number;
  /** For its first and its last rows, if they are varied: the content hash of each half of the excerpt. */
  excerpts: [number, number][];
  /** The least text hashes of its rows, if no row repeats them, as where rows have ids. They show it in any order. */
  witnesses: number[];
}

/** How many rows at the start and at the end of a file were counted before. */
export interface Overlap {
  atStart: number;
  atEnd: number;
}

export function hashText(text: string, seed: number): number {
  let hash = Math.imul(seed ^ text.length, FNV_PRIME);
  for (let at = 0, end = Math.min(text.length, HASHED_CHARACTERS); at < end; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  }
  return hash ^ (hash >>> 15);
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

export function hashNumber(value: number, seed: number): number {
  double[0] = value;
  const low = Math.imul(seed ^ halves[0], BASE);
  const hash = Math.imul(low ^ (low >>> 15) ^ halves[1] ^ (halves[1] >>> 16), BASE);
  return hash ^ (hash >>> 15);
}

function power(exponent: number): number {
  if (exponent === 0) return 1;
  const root = power(exponent >>> 1);
  return Math.imul(Math.imul(root, root), exponent & 1 ? BASE : 1);
}

/** The hashes of one file's rows. */
export class Fingerprints {
  rows = 0;
  private matches = 0;
  private readonly keepsAll: boolean;
  /** The content hash and the text hash of each prefix. Unless it `keepsAll`, those in the middle are dropped. */
  private prefixes = new Int32Array(2 ** 12);
  private kept = 0;
  /** The least text hashes so far, in rising order. */
  private readonly least: number[] = [];

  /** To find earlier uploads, it must keep all: 8 bytes a row. */
  constructor(keepsAll: boolean) {
    this.keepsAll = keepsAll;
  }

  add(content: number, text: number, matches: number): void {
    if (2 * this.kept + 2 === this.prefixes.length) this.makeRoom();
    const at = 2 * this.kept++;
    this.prefixes[at + 2] = Math.imul(this.prefixes[at], BASE) + content;
    this.prefixes[at + 3] = Math.imul(this.prefixes[at + 1], BASE) + text;
    const { least } = this;
    if (least.length < WITNESSES || text < least[WITNESSES - 1]) {
      least.splice(least.findLastIndex((hash) => hash < text) + 1, 0, text);
      least.length = Math.min(least.length, WITNESSES);
    }
    this.rows++;
    this.matches += matches;
  }

  private makeRoom(): void {
    const { prefixes } = this;
    if (this.keepsAll) {
      this.prefixes = new Int32Array(2 * prefixes.length);
      this.prefixes.set(prefixes);
      return;
    }
    const end = 2 * (EXCERPT + 1);
    prefixes.copyWithin(end, prefixes.length - end);
    this.kept = 2 * EXCERPT + 1;
  }

  private hash(of: 'content' | 'text', first: number, rows: number, factor = power(rows)): number {
    const at = 2 * first + Number(of === 'text');
    return (this.prefixes[at + 2 * rows] - Math.imul(this.prefixes[at], factor)) | 0;
  }

  private isVaried(first: number): boolean {
    const grams = Array.from({ length: EXCERPT - GRAM + 1 }, (_, k) => this.hash('content', first + k, GRAM));
    return new Set(grams).size >= VARIED_GRAMS;
  }

  print(): UploadPrint {
    const half = EXCERPT / 2;
    const excerpts = (this.rows >= EXCERPT ? [0, this.kept - EXCERPT] : [])
      .filter((first) => this.isVaried(first))
      .map((first): [number, number] => [this.hash('content', first, half), this.hash('content', first + half, half)]);
    const [content, text] = this.prefixes.subarray(2 * this.kept);
    const witnesses = new Set(this.least).size === WITNESSES ? this.least : [];
    return { rows: this.rows, matches: this.matches, content, text, excerpts, witnesses };
  }

  /** The print of the first `rows`, each of which is one match. */
  printOfStart(rows: number): UploadPrint {
    return {
      rows,
      matches: rows,
      content: this.hash('content', 0, rows),
      text: this.hash('text', 0, rows),
      excerpts: [],
      witnesses: [],
    };
  }

  private holds(upload: UploadPrint, first: number): boolean {
    if (this.hash('content', first, upload.rows) !== upload.content) return false;
    const isProof = upload.rows >= FEWEST_BY_CONTENT && upload.excerpts.length > 0;
    return isProof || this.hash('text', first, upload.rows) === upload.text;
  }

  /**
   * The rows at one end of the file, `available` at most, that are earlier uploads laid end to end in the order in
   * which they came. With `certain`, the user has said that the file holds them, so no run is too short.
   */
  private oldRows(uploads: UploadPrint[], end: 'start' | 'end', available: number, certain: boolean): number {
    const follows = (upload: UploadPrint, rows: number): boolean =>
      rows + upload.rows <= available && this.holds(upload, end === 'start' ? rows : this.rows - rows - upload.rows);
    let most = 0;
    for (let first = 0; first < uploads.length; first++) {
      let rows = 0;
      let matches = 0;
      let next = first;
      for (; next < uploads.length && follows(uploads[next], rows); next++) {
        rows += uploads[next].rows;
        matches += uploads[next].matches;
      }
      const hasGrown = next === uploads.length && next === first + 1 && rows < this.rows && matches >= FEWEST_IN_LAST;
      if (certain || hasGrown || matches >= FEWEST_MATCHES) most = Math.max(most, rows);
    }
    return most;
  }

  /** A log grows at its end, or at its start if its newest rows come first. */
  findOverlap(uploads: UploadPrint[], certain: boolean): Overlap {
    const atStart = this.oldRows(uploads, 'start', this.rows, certain);
    const atEnd = this.oldRows(uploads, 'end', this.rows, certain);
    return atStart >= atEnd ? { atStart, atEnd: 0 } : { atStart: 0, atEnd };
  }

  /** Whether the rows outside `overlap` include nearly all of an earlier upload, in whatever order. */
  holdsScattered(uploads: UploadPrint[], { atStart, atEnd }: Overlap): boolean {
    const times = new Map(uploads.flatMap(({ witnesses }) => witnesses.map((hash) => [hash, 0])));
    for (let row = atStart; times.size > 0 && row < this.rows - atEnd; row++) {
      const hash = this.hash('text', row, 1, BASE);
      if (times.has(hash)) times.set(hash, (times.get(hash) as number) + 1);
    }
    return uploads.some(
      ({ witnesses }) => witnesses.filter((hash) => times.get(hash) === 1).length >= WITNESSES_NEEDED,
    );
  }

  /** The first row, outside `overlap`, at which the file repeats the start or the end of an earlier upload. */
  findPartialOverlap(uploads: UploadPrint[], { atStart, atEnd }: Overlap): number | undefined {
    const half = EXCERPT / 2;
    const factor = power(half);
    const excerpts = uploads.flatMap((upload) => upload.excerpts);
    const firstHalves = new Set(excerpts.map(([hash]) => hash));
    for (let first = atStart; first + EXCERPT <= this.rows - atEnd; first++) {
      const hash = this.hash('content', first, half, factor);
      if (!firstHalves.has(hash)) continue;
      const second = this.hash('content', first + half, half, factor);
      if (excerpts.some((excerpt) => excerpt[0] === hash && excerpt[1] === second)) return first;
    }
    return undefined;
  }
}
