import type { GameShape, Range } from '../game/game.ts';
import type { ProfileSpace } from '../game/space.ts';
import { Problem } from '../problem.ts';
import { addSummary, FIELDS } from '../stats/summary.ts';
import { MAX_VALUE } from './limits.ts';

export function isWithin(value: number, range: Range | undefined): boolean {
  return range ? value >= range[0] && value <= range[1] : Math.abs(value) <= MAX_VALUE;
}

/** Refuses a utility or a metric that lies outside its range. */
export function checkValue(value: number, range: Range | undefined): number {
  if (isWithin(value, range)) return value;
  if (!range) throw new Problem('invalid', `${value} is not between -1e100 and 1e100.`);
  throw new Problem(
    'invalid',
    `${value} is outside the range [${range.join(', ')}]. Correct it, or import with a range that holds every possible value.`,
  );
}

export interface TalliedProfile {
  profile: number;
  count: number;
  /** Where its summaries begin in `Tally.data`. */
  at: number;
  uneven: number[];
}

/** A file's samples, summarised by profile as they are read. Its game may gain strategies meanwhile. */
export class Tally {
  readonly game: GameShape;
  /** For each profile with samples: their count, then a summary for each of its columns. */
  data = new Float64Array(4096);
  observations = 0;
  /** True once some profile has two samples. */
  repeated = false;
  private used = 0;
  /** A profile's key has a character per seat, whose code is the strategy's number. */
  private readonly places = new Map<string, number>();
  private readonly uneven = new Map<number, number[]>();

  constructor(game: GameShape) {
    this.game = game;
  }

  /**
   * Adds a sample, and returns its profile's place. `seats` holds a strategy number per seat, sorted within each
   * player, and `values` begins with one value for each of the profile's `columns`.
   */
  add(seats: number[], values: ArrayLike<number>, columns: number): number {
    const key = String.fromCharCode(...seats);
    const place = this.places.get(key) ?? this.open(key, columns);
    const { data } = this;
    const n = data[place]++;
    for (let column = 0; column < columns; column++) {
      const value = values[column];
      addSummary(data, place + 1 + column * FIELDS, n, 1, value, 0, value, value);
    }
    this.observations++;
    this.repeated ||= n > 0;
    return place;
  }

  has(seats: number[]): boolean {
    return this.places.has(String.fromCharCode(...seats));
  }

  /** Notes that these columns had fewer values than their profile has samples. */
  markUneven(place: number, columns: number[]): void {
    this.uneven.set(place, columns);
  }

  private open(key: string, columns: number): number {
    const place = this.used;
    this.used += 1 + columns * FIELDS;
    if (this.used > this.data.length) {
      const grown = new Float64Array(2 * this.used);
      grown.set(this.data);
      this.data = grown;
    }
    this.places.set(key, place);
    return place;
  }

  *entries(space: ProfileSpace): Generator<TalliedProfile> {
    const seats = new Int32Array(space.seats);
    for (const [key, place] of this.places) {
      for (let seat = 0; seat < seats.length; seat++) seats[seat] = key.charCodeAt(seat);
      const uneven = this.uneven.get(place) ?? [];
      yield { profile: space.fromSeats(seats), count: this.data[place], at: place + 1, uneven };
    }
  }
}
