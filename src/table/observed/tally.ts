import type { BlockSource, Blocks } from '../../contracts/blocks.ts';
import { bytesOf, doublesOf, jsonBlock, readJsonBlock } from '../../contracts/blocks.ts';
import type { Player } from '../../game/game.ts';
import { FIELDS, mergeSummary, readSummary, type Summary } from '../../stats/summary.ts';

/**
 * Names an entry of a tally: their design, whether their seating is known, and a strategy number per seat, each as one
 * character. A seating says which seat had which strategy. Where it is unknown, each player's seats are sorted.
 */
export type TallyKey = string;

export function tallyKey(design: number, seated: boolean, seats: readonly number[]): TallyKey {
  return String.fromCharCode(design, Number(seated), ...seats);
}

export function keyLength(seats: number): number {
  return 2 + seats;
}

export function designOf(key: TallyKey): number {
  return key.charCodeAt(0);
}

export function isSeated(key: TallyKey): boolean {
  return key.charCodeAt(1) === 1;
}

/** The entry's profile: a strategy number per seat, sorted within each player. */
export function sortedSeats(key: TallyKey, players: readonly Player[]): number[] {
  const seats: number[] = [];
  for (const { count } of players) {
    const first = seats.length;
    for (let at = first; at < first + count; at++) {
      const strategy = key.charCodeAt(2 + at);
      let to = at;
      for (; to > first && seats[to - 1] > strategy; to--) seats[to] = seats[to - 1];
      seats[to] = strategy;
    }
  }
  return seats;
}

/** The key of the same design and profile, whatever the seating. */
export function unseated(key: TallyKey, players: readonly Player[]): TallyKey {
  return tallyKey(designOf(key), false, sortedSeats(key, players));
}

/** The strategies' names in an entry's profile. */
export function namesOf(key: TallyKey, players: readonly Player[]): string[] {
  const owners = players.flatMap((player) => new Array<Player>(player.count).fill(player));
  return sortedSeats(key, players).map((strategy, seat) => owners[seat].strategies[strategy]);
}

/** Whether two summaries differ by no more than the order of their samples explains. */
export function haveSameSamples(one: Summary, other: Summary): boolean {
  const areClose = (x: number, y: number): boolean => Math.abs(x - y) <= 1e-9 * Math.max(1, Math.abs(x));
  return one.n === other.n && areClose(one.mean, other.mean) && areClose(one.m2, other.m2);
}

/** An entry's record is its count, its number of columns, and then a summary for each column. */
const RECORD_HEAD = 2;
const PAGE_BYTES = 32_768;

/**
 * The samples of an observed game, summarised by design, profile and seating. An entry's columns are those of its
 * profile in the table. Strategies are only ever added at the end of their lists, so a key outlasts a game's growth.
 */
export class Tally {
  /** The entries in which some columns had fewer values than the others, with those columns. */
  readonly incomplete = new Map<TallyKey, number[]>();
  private data: Float64Array = new Float64Array(4096);
  private used = 0;
  /** Where each entry's record begins in `data`, in rising order. */
  private readonly places = new Map<TallyKey, number>();

  keys(): IterableIterator<TallyKey> {
    return this.places.keys();
  }

  has(key: TallyKey): boolean {
    return this.places.has(key);
  }

  count(key: TallyKey): number {
    return this.data[this.places.get(key) as number];
  }

  columns(key: TallyKey): number {
    return this.data[(this.places.get(key) as number) + 1];
  }

  /** The samples of all entries together. */
  total(): number {
    let total = 0;
    for (const place of this.places.values()) total += this.data[place];
    return total;
  }

  summary(key: TallyKey, column: number): Summary {
    const place = this.places.get(key) as number;
    return readSummary(this.data, place + RECORD_HEAD + column * FIELDS, this.data[place]);
  }

  /** Adds `count` samples, given as a summary for each of `columns` from `summaries[at]` on. */
  add(key: TallyKey, count: number, columns: number, summaries: Float64Array, at = 0): void {
    const place = this.places.get(key) ?? this.open(key, columns);
    const { data } = this;
    for (let offset = 0; offset < columns * FIELDS; offset += FIELDS) {
      mergeSummary(data, place + RECORD_HEAD + offset, data[place], summaries, at + offset, count);
    }
    data[place] += count;
  }

  /** Adds one entry of another tally to the entry `into`. */
  addEntry(other: Tally, key: TallyKey, into = key): void {
    const place = other.places.get(key) as number;
    this.add(into, other.data[place], other.data[place + 1], other.data, place + RECORD_HEAD);
    const incomplete = other.incomplete.get(key);
    if (incomplete) this.incomplete.set(into, incomplete);
  }

  addAll(other: Tally): void {
    for (const key of other.keys()) this.addEntry(other, key);
  }

  private open(key: TallyKey, columns: number): number {
    const place = this.used;
    this.used += RECORD_HEAD + columns * FIELDS;
    if (this.used > this.data.length) {
      const grown = new Float64Array(2 * this.used);
      grown.set(this.data);
      this.data = grown;
    }
    this.data[place + 1] = columns;
    this.places.set(key, place);
    return place;
  }

  save(name = 'tally'): Blocks {
    return new Map([
      [`${name}/incomplete`, jsonBlock([...this.incomplete])],
      ...toPages(`${name}/keys`, Buffer.from([...this.keys()].join(''), 'utf16le')),
      ...toPages(`${name}/records`, bytesOf(this.data.subarray(0, this.used))),
    ]);
  }

  /** The tally that was saved under `name`, whose keys have this `length`. */
  static load(blocks: BlockSource, length: number, name = 'tally'): Tally {
    const tally = new Tally();
    tally.data = doublesOf(fromPages(`${name}/records`, blocks));
    const keys = fromPages(`${name}/keys`, blocks).toString('utf16le');
    for (let at = 0; at < keys.length; at += length) {
      tally.places.set(keys.slice(at, at + length), tally.used);
      tally.used += RECORD_HEAD + tally.data[tally.used + 1] * FIELDS;
    }
    for (const [key, columns] of readJsonBlock<[TallyKey, number[]][]>(blocks, `${name}/incomplete`) ?? []) {
      tally.incomplete.set(key, columns);
    }
    return tally;
  }
}

function* toPages(name: string, bytes: Uint8Array): Generator<[string, Uint8Array]> {
  for (let page = 0; page * PAGE_BYTES < bytes.length; page++) {
    yield [`${name}/${page}`, bytes.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES)];
  }
}

function fromPages(name: string, blocks: BlockSource): Buffer {
  const pages: Uint8Array[] = [];
  for (let page = blocks.get(`${name}/0`); page; page = blocks.get(`${name}/${pages.length}`)) pages.push(page);
  return Buffer.concat(pages);
}
