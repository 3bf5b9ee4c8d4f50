import type { Batch, BatchResult } from '../contracts/batch.ts';
import type { Strategy } from '../game/box.ts';
import { type GameShape, outputCount, seatCount } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { writeSeeds } from '../stats/seeds.ts';
import { Collector, countQueries, profileToSend } from './collector.ts';
import { writeSeating } from './seating.ts';
import type { Params } from './simulator.ts';

/** The most values in a batch, which bounds the memory that its reply takes. */
const MOST_VALUES = 2 ** 19;

export interface ProtocolEntry {
  profile: Strategy[];
  seeds: number[];
}

/** The most queries that an Exchange of this game should hold. */
export function mostQueries(game: GameShape): number {
  return Math.ceil(MOST_VALUES / outputCount(game));
}

/** The most bytes that a reply may have: room for long numbers, deep indentation and fields of its own. */
export function replyLimit(game: GameShape, batch: Batch): number {
  return 2 ** 20 + 128 * countQueries(batch) * (outputCount(game) + 1);
}

/** The value of a JSON text, or undefined. Python's NaN and Infinity read as null, so that their query is named. */
export function parseReply(text: string): unknown {
  for (const mend of [false, true]) {
    try {
      return JSON.parse(mend ? text.replace(/(?<=[[,:\s])-?(?:NaN|Infinity)\b/g, 'null') : text);
    } catch {}
  }
  return undefined;
}

/** The start of a simulator's text, fit for a message. */
export function excerpt(text: string): string {
  return JSON.stringify(text.slice(0, 300).trim() + (text.length > 300 ? '…' : ''));
}

/** One batch as a simulator sees it: the entries to send, and a place for each value that comes back. */
export class Exchange {
  readonly entries: ProtocolEntry[] = [];
  private readonly game: GameShape;
  private readonly batch: Batch;
  private readonly seats: number;
  private readonly queries: number;
  /** Output k of the batch's query q is at `k * queries + q`. */
  private readonly values: Float64Array;
  /** For each entry, the query of each of its seeds; or, where they run on, that of its first. */
  private readonly places: (number | number[])[] = [];
  /** For each query, the seat at each place of the profile as sent. Absent where no seats are shuffled. */
  private readonly seatings?: Int32Array;

  constructor(game: GameShape, batch: Batch, shuffle = !batch.unshuffled) {
    this.game = game;
    this.batch = batch;
    this.seats = seatCount(game.players);
    this.queries = countQueries(batch);
    this.values = new Float64Array(this.queries * outputCount(game)).fill(NaN);
    if (shuffle && this.seats > game.players.length) this.seatings = new Int32Array(this.queries * this.seats);
    const seeds = new Int32Array(this.queries);
    for (let e = 0, query = 0; e < batch.counts.length; query += batch.counts[e++]) {
      const seats = batch.seats.subarray(e * this.seats, (e + 1) * this.seats);
      const count = batch.counts[e];
      writeSeeds(batch.seed, batch.from[e], count, seeds);
      if (this.seatings) {
        this.addShuffled(seats, seeds.subarray(0, count), query, this.seatings);
        continue;
      }
      const list: number[] = [];
      for (let j = 0; j < count; j++) list.push(seeds[j]);
      this.entries.push({ profile: profileToSend(game, seats, batch.added), seeds: list });
      this.places.push(query);
    }
  }

  /** Seeds that seat the strategies alike share an entry. */
  private addShuffled(seats: Int32Array, seeds: Int32Array, first: number, seatings: Int32Array): void {
    const { game, entries, places } = this;
    const names = profileToSend(game, seats, this.batch.added);
    const order = new Int32Array(seats.length);
    const radix = 1 + seats.reduce((most, strategy) => Math.max(most, strategy));
    const entryOf = new Map<number | string, number>();
    for (let j = 0; j < seeds.length; j++) {
      writeSeating(game.players, seeds[j], order);
      let digits = 0;
      for (let k = 0; k < order.length; k++) {
        seatings[(first + j) * order.length + k] = order[k];
        digits = digits * radix + seats[order[k]];
      }
      const key = Number.isSafeInteger(digits) ? digits : order.map((seat) => seats[seat]).join();
      let entry = entryOf.get(key);
      if (entry === undefined) {
        const profile: Strategy[] = [];
        for (let k = 0; k < order.length; k++) profile.push(names[order[k]]);
        entry = entries.push({ profile, seeds: [] }) - 1;
        places.push([]);
        entryOf.set(key, entry);
      }
      entries[entry].seeds.push(seeds[j]);
      (places[entry] as number[]).push(first + j);
    }
  }

  /** The body of a request in the simulator protocol. */
  request(params: Params): string {
    return JSON.stringify({ params, batch: this.entries });
  }

  /** Takes the answer for seed `j` of entry `e`. */
  put(e: number, j: number, utilities: unknown, metrics: unknown): void {
    const { values, seats, seatings, queries } = this;
    const query = this.queryAt(e, j);
    const row = this.row(e, j, utilities, seats, 'utilities');
    for (let k = 0; k < seats; k++) {
      const value = row[k];
      if (typeof value === 'number') values[(seatings ? seatings[query * seats + k] : k) * queries + query] = value;
    }
    if (this.game.metrics.length === 0) return;
    const metricRow = this.row(e, j, metrics, this.game.metrics.length, 'metrics');
    for (let m = 0; m < metricRow.length; m++) {
      const value = metricRow[m];
      if (typeof value === 'number') values[(seats + m) * queries + query] = value;
    }
  }

  /** Takes a parsed reply in the simulator protocol. */
  read(reply: unknown): BatchResult {
    const utilities = this.lists(reply, 'utilities');
    const metrics = this.game.metrics.length > 0 ? this.lists(reply, 'metrics') : undefined;
    for (let e = 0; e < utilities.length; e++)
      for (let j = 0; j < utilities[e].length; j++) this.put(e, j, utilities[e][j], metrics?.[e][j]);
    return this.result();
  }

  /** The values so far, unchecked: for each query a utility per seat and then the metrics, or NaN. */
  samples(): Float64Array {
    const { values, queries } = this;
    const outputs = outputCount(this.game);
    const samples = new Float64Array(values.length);
    for (let k = 0; k < outputs; k++)
      for (let query = 0; query < queries; query++) samples[query * outputs + k] = values[k * queries + query];
    return samples;
  }

  /** Checks the values and summarises them. */
  result(): BatchResult {
    const { values, queries } = this;
    const collector = new Collector(this.game, this.batch);
    const out = collector.values;
    let first = 0;
    for (const chunk of collector.chunks()) {
      const { count } = chunk;
      for (let from = first, to = 0; from < values.length; from += queries, to += count)
        for (let j = 0; j < count; j++) out[to + j] = values[from + j];
      collector.add(chunk);
      first += count;
    }
    return collector.result();
  }

  /** The failure of seed `j` of entry `e`, naming the profile as the simulator saw it. */
  problem(e: number, j: number, cause: string): Problem {
    const { profile, seeds } = this.entries[e];
    return new Problem('simulator-failed', `At profile ${JSON.stringify(profile)} with seed ${seeds[j]}, ${cause}.`);
  }

  private queryAt(e: number, j: number): number {
    const place = this.places[e];
    return typeof place === 'number' ? place + j : place[j];
  }

  private row(e: number, j: number, row: unknown, length: number, what: string): ArrayLike<unknown> {
    const list = Array.isArray(row) || ArrayBuffer.isView(row) ? (row as unknown[]) : undefined;
    if (list?.length === length) return list;
    const cause = list
      ? `${list.length} ${what}, and the game has`
      : `no list of ${what}, and the game needs a list of`;
    throw this.problem(e, j, `the simulator gave ${cause} ${length}`);
  }

  /** The reply's `field`, checked to hold a row for each seed of each entry. */
  private lists(reply: unknown, field: string): unknown[][] {
    const { entries } = this;
    const all = (reply as Record<string, unknown> | null)?.[field];
    const wrong = Array.isArray(all)
      ? entries.findIndex(({ seeds }, e) => !Array.isArray(all[e]) || all[e].length !== seeds.length)
      : 0;
    if (Array.isArray(all) && wrong < 0 && all.length === entries.length) return all;
    throw this.problem(
      Math.max(0, wrong),
      0,
      `the reply's "${field}" is missing or has the wrong shape. ` +
        `It needs a list for each entry of the batch (here ${entries.length}), and in it a list of numbers for each seed, ` +
        `as in {"${field}": [[[1.5, 2]]]} for one entry, one seed and two values`,
    );
  }
}
