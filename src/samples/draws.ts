import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { bytesOf, PagedArray } from '../contracts/blocks.ts';
import { type GameShape, outputCount, seatCount } from '../game/game.ts';
import { hashNumbers } from '../game/hash.ts';

/**
 * A strategy number per seat. A player's seats may come in any order, and the seed shuffles every profile of a draw
 * alike. So if two profiles differ in one seat, all the others keep their places and their luck.
 */
export type Profile = ArrayLike<number>;

/** A round should hold no more values than this, unless a single draw does. */
const MOST_ROUND_VALUES = 2 ** 18;

/** The most draws, of so many profiles each, that one round should have. */
export function mostDrawsInRound(game: GameShape, profiles: number): number {
  return Math.ceil(MOST_ROUND_VALUES / (profiles * outputCount(game)));
}

/** Which queries a round makes. Each distinct profile of a draw is one query, and the queries of a draw are consecutive. */
export interface RoundLayout {
  /** For each draw, where its profiles end in `queryOf`. */
  ends: ArrayLike<number>;
  /** For each profile as it was ordered, its query. */
  queryOf: ArrayLike<number>;
  /** For each query, its seats. */
  seats: ArrayLike<number>;
}

/** The draws that a method has ordered for the next round. */
export class DrawOrder implements RoundLayout {
  readonly ends: number[] = [];
  readonly queryOf: number[] = [];
  readonly seats: number[] = [];
  queries = 0;

  /** Adds a draw, and returns its index. */
  add(profiles: Profile[]): number {
    if (profiles.length === 0) throw new Error('A draw needs a profile.');
    const known = new Map<number, number>();
    for (const profile of profiles) {
      const hash = hashNumbers(profile);
      if (!known.has(hash)) {
        known.set(hash, this.queries++);
        for (let seat = 0; seat < profile.length; seat++) this.seats.push(profile[seat]);
      }
      this.queryOf.push(known.get(hash) as number);
    }
    return this.ends.push(this.queryOf.length) - 1;
  }
}

/** One round of draws, with the values that have come. Draw k has the sample number `first + k`. */
export class DrawRound {
  readonly first: number;
  readonly ends: Int32Array;
  readonly queryOf: Int32Array;
  readonly seats: Int32Array;
  /** The seats of a query, and its values: a utility per seat, then the metrics. */
  readonly width: number;
  readonly outputs: number;
  /** NaN until they have come. */
  readonly values: PagedArray;
  private readonly name: string;
  private layoutIsSaved: boolean;

  constructor(name: string, game: GameShape, first: number, layout: RoundLayout, saved?: BlockSource) {
    this.name = name;
    this.first = first;
    this.ends = Int32Array.from(layout.ends);
    this.queryOf = Int32Array.from(layout.queryOf);
    this.seats = Int32Array.from(layout.seats);
    this.width = seatCount(game.players);
    this.outputs = outputCount(game);
    this.values = new PagedArray(`${name}/values`, this.queries * this.outputs, saved, NaN);
    this.layoutIsSaved = saved !== undefined;
    if (!saved) this.values.touchAll();
  }

  static read(name: string, game: GameShape, saved: BlockSource): DrawRound {
    const numbers = new Int32Array(Uint8Array.from(saved.get(name) as Uint8Array).buffer);
    const [first, draws, profiles] = numbers;
    const rest = numbers.subarray(3);
    const layout = {
      ends: rest.subarray(0, draws),
      queryOf: rest.subarray(draws, draws + profiles),
      seats: rest.subarray(draws + profiles),
    };
    return new DrawRound(name, game, first, layout, saved);
  }

  get draws(): number {
    return this.ends.length;
  }

  get queries(): number {
    return this.seats.length / this.width;
  }

  /** The queries of a draw run from its first to that of the next draw. */
  firstQuery(draw: number): number {
    return draw < this.draws ? this.queryOf[this.ends[draw - 1] ?? 0] : this.queries;
  }

  seatsOf(query: number): Int32Array {
    return this.seats.subarray(query * this.width, (query + 1) * this.width);
  }

  value(query: number, output: number): number {
    return this.values.data[query * this.outputs + output];
  }

  lacks(query: number): boolean {
    return Number.isNaN(this.value(query, 0));
  }

  /** Stores a query's values, which begin at `from[at]`. */
  fill(query: number, from: ArrayLike<number>, at: number): void {
    for (let output = 0; output < this.outputs; output++)
      this.values.set(query * this.outputs + output, from[at + output]);
  }

  /** The number of draws before the first that lacks a query. */
  complete(): number {
    for (let draw = 0, query = 0; draw < this.draws; draw++) {
      for (const end = this.firstQuery(draw + 1); query < end; query++) if (this.lacks(query)) return draw;
    }
    return this.draws;
  }

  *drawsBetween(from: number, to: number): Generator<Draw> {
    for (let draw = Math.max(0, from); draw < to; draw++) yield new Draw(this, draw);
  }

  /** Gives the strategies new numbers: `numbers[seat][old]`. */
  renumber(numbers: number[][]): void {
    this.seats.set(this.seats.map((strategy, at) => numbers[at % this.width][strategy]));
    this.layoutIsSaved = false;
  }

  /** Adds the blocks that changed since the last call. */
  save(blocks: Blocks): void {
    const { first, ends, queryOf, seats } = this;
    this.values.save(blocks);
    if (this.layoutIsSaved) return;
    const numbers = new Int32Array(3 + ends.length + queryOf.length + seats.length);
    numbers.set([first, ends.length, queryOf.length]);
    numbers.set(ends, 3);
    numbers.set(queryOf, 3 + ends.length);
    numbers.set(seats, 3 + ends.length + queryOf.length);
    blocks.set(this.name, bytesOf(numbers));
    this.layoutIsSaved = true;
  }
}

/**
 * One seed, and what each profile that was run on it gave. The profiles are numbered as they were ordered. In `certify/`
 * a `Draw` is only the profiles to order, and this is a `Drawn`: `toDrawn` in methods/certified.ts converts it.
 */
export class Draw {
  /** Its place in its round, as `order` returned it. */
  readonly index: number;
  readonly sample: number;
  /** The number of its profiles. */
  readonly size: number;
  private readonly round: DrawRound;
  private readonly start: number;

  constructor(round: DrawRound, index: number) {
    this.round = round;
    this.index = index;
    this.sample = round.first + index;
    this.start = round.ends[index - 1] ?? 0;
    this.size = round.ends[index] - this.start;
  }

  /** The seats of the k-th profile, not copied. */
  profile(k: number): Int32Array {
    return this.round.seatsOf(this.round.queryOf[this.start + k]);
  }

  /** What the k-th profile gave, not copied: a utility per seat, then the metrics. */
  values(k: number): Float64Array {
    const { queryOf, values, outputs } = this.round;
    return values.data.subarray(queryOf[this.start + k] * outputs, (queryOf[this.start + k] + 1) * outputs);
  }

  strategy(k: number, seat: number): number {
    return this.round.seats[this.round.queryOf[this.start + k] * this.round.width + seat];
  }

  utility(k: number, seat: number): number {
    return this.round.value(this.round.queryOf[this.start + k], seat);
  }

  metric(k: number, metric: number): number {
    return this.utility(k, this.round.width + metric);
  }
}
