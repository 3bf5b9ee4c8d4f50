import type { GroupKey } from '../table/observed/tally.ts';
import { type Order, RowOrder } from './row-order.ts';

/**
 * Recognises the rows of earlier uploads in a later one, so that a growing log may be sent whole.
 *
 * Each row has two hashes: of its content (who met, and the result), and of all its text, dates and ids included. A run
 * of rows has a polynomial hash of each, which the hashes of the file's prefixes give at once. Of each upload, only
 * its length and a few such hashes are kept. All the constants here are tuning.
 */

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
/** Rows without ids show a short overlap only if it has this many. */
const FEWEST_AT_SEAM = 16;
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
  /** The least text hashes of its rows, which show it in any order. */
  witnesses: number[];
  /** The text hashes of its first 1, 2, … rows, and of its last ones. Only the latest upload keeps them. */
  seams?: [start: number[], end: number[]];
  order: Order;
}

/** The rows at the start or at the end of a file that equal a run of earlier uploads. */
export interface Overlap {
  atStart: number;
  atEnd: number;
  matches: number;
  /** True if they are too varied to be equal by chance. */
  isVaried: boolean;
  /** True if the run reaches the latest upload. */
  endsWithLast: boolean;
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

/** Whether an upload's rows have something like ids. */
function hasIds({ witnesses }: UploadPrint): boolean {
  return new Set(witnesses).size === WITNESSES;
}

function power(exponent: number): number {
  if (exponent === 0) return 1;
  const root = power(exponent >>> 1);
  return Math.imul(Math.imul(root, root), exponent & 1 ? BASE : 1);
}

/** The hashes of one file's rows. */
export class Fingerprints {
  rows = 0;
  matches = 0;
  private readonly rowOrder = new RowOrder();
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

  /** Adds a row that holds `matches` of the group `key`. `cells` are all that it says. */
  add(key: GroupKey, content: number, cells: readonly string[], matches: number): void {
    let text = content;
    for (const cell of cells) if (cell !== '') text = hashText(cell, text);
    this.rowOrder.add(key, content, cells);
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

  get order(): Order {
    return this.rowOrder.order;
  }

  /** About what share of the rows repeat another in all their text. It is 0 for a file that is too short to tell. */
  get repeatedShare(): number {
    return this.least.length < WITNESSES ? 0 : 1 - new Set(this.least).size / WITNESSES;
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
    const { rows, matches, order } = this;
    const lengths = Array.from({ length: Math.min(EXCERPT, rows) - 1 }, (_, k) => k + 1);
    const seams: UploadPrint['seams'] = [
      lengths.map((length) => this.hash('text', 0, length)),
      lengths.map((length) => this.hash('text', this.kept - length, length)),
    ];
    return { rows, matches, content, text, excerpts, witnesses: this.least, seams, order };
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
      order: 'none',
    };
  }

  private holds(upload: UploadPrint, first: number): boolean {
    if (this.hash('content', first, upload.rows) !== upload.content) return false;
    const isProof = upload.rows >= FEWEST_BY_CONTENT && upload.excerpts.length > 0;
    return isProof || this.hash('text', first, upload.rows) === upload.text;
  }

  /** The most rows at one end of the file that are earlier uploads, laid end to end in the order in which they came. */
  private oldRows(uploads: UploadPrint[], end: 'start' | 'end'): Overlap {
    const follows = (upload: UploadPrint, rows: number): boolean =>
      rows + upload.rows <= this.rows && this.holds(upload, end === 'start' ? rows : this.rows - rows - upload.rows);
    let longest = { rows: 0, first: 0, next: 0 };
    for (let first = 0; first < uploads.length; first++) {
      let rows = 0;
      let next = first;
      for (; next < uploads.length && follows(uploads[next], rows); next++) rows += uploads[next].rows;
      if (rows >= longest.rows) longest = { rows, first, next };
    }
    const { rows, first, next } = longest;
    const run = uploads.slice(first, next);
    const start = end === 'start' ? 0 : this.rows - rows;
    return {
      atStart: end === 'start' ? rows : 0,
      atEnd: end === 'end' ? rows : 0,
      matches: run.reduce((sum, { matches }) => sum + matches, 0),
      isVaried: rows >= EXCERPT && (this.isVaried(start) || this.isVaried(start + rows - EXCERPT)),
      endsWithLast: next === uploads.length,
    };
  }

  /** A log grows at its end, or at its start if its newest rows come first. */
  findOverlap(uploads: UploadPrint[]): Overlap {
    const [first, last] = [this.oldRows(uploads, 'start'), this.oldRows(uploads, 'end')];
    return first.atStart >= last.atEnd ? first : last;
  }

  /** How often each of `hashes` is the text hash of a row from `first` up to `end`. */
  private timesOf(hashes: number[], first: number, end: number): Map<number, number> {
    const times = new Map(hashes.map((hash) => [hash, 0]));
    for (let row = first; times.size > 0 && row < end; row++) {
      const hash = this.hash('text', row, 1, BASE);
      if (times.has(hash)) times.set(hash, (times.get(hash) as number) + 1);
    }
    return times;
  }

  /** Whether the rows outside `overlap` include nearly all of an earlier upload with ids, in whatever order. */
  holdsScattered(uploads: UploadPrint[], { atStart, atEnd }: Overlap): boolean {
    const lists = uploads.filter(hasIds).map(({ witnesses }) => witnesses);
    const times = this.timesOf(lists.flat(), atStart, this.rows - atEnd);
    return lists.some((witnesses) => witnesses.filter((hash) => times.get(hash) === 1).length >= WITNESSES_NEEDED);
  }

  /** False if some row of the upload is surely not in the file. */
  holdsWitnesses({ witnesses }: UploadPrint): boolean {
    return [...this.timesOf(witnesses, 0, this.rows).values()].every((times) => times > 0);
  }

  /** The few rows with which the file begins and the upload ended, or the reverse, as when two exports share a day. */
  rowsSharedAtSeam(upload: UploadPrint): number {
    const [starts, ends] = upload.seams ?? [[], []];
    const fewest = hasIds(upload) ? 1 : upload.excerpts.length > 0 ? FEWEST_AT_SEAM : Infinity;
    for (let rows = Math.min(ends.length, this.rows); rows >= fewest; rows--) {
      if (this.hash('text', 0, rows) === ends[rows - 1]) return rows;
      if (this.hash('text', this.rows - rows, rows) === starts[rows - 1]) return rows;
    }
    return 0;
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
