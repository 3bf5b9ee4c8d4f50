import type { Batch, Request } from '../contracts/batch.ts';
import { type GameShape, seatCount } from '../game/game.ts';
import type { SampleStore } from '../samples/store.ts';
import { profileNames, profileSeats } from '../simulators/collector.ts';

/** A sample that was drawn, or is being drawn, before a round asked for it. */
export interface HeldSample {
  seats: Int32Array;
  sample: number;
  /** A utility per seat, and then the metrics. Absent while the query is under way. */
  values?: number[];
  /** The key of the open round's request that it belongs to, if any does. */
  claimedBy?: number;
  /** The job that drew it ahead, and counts it in `aheadQueries`. Absent where it was set aside with an outlier. */
  drawnAheadBy?: string;
}

export type SavedSample = Pick<HeldSample, 'sample' | 'values' | 'drawnAheadBy'> & { profile: string[] };

/**
 * Samples that wait for a round to ask for them: those drawn ahead, and those of a batch that broke the game's
 * range. They go by profile and sample number, so which samples count never depends on when they were drawn.
 */
export class HeldSamples {
  /** Whether `toSave` has changed. Whoever saves it sets this back. */
  changed = false;
  private readonly game: GameShape;
  private readonly byProfile = new Map<string, Map<number, HeldSample>>();
  private readonly claimed = new Set<HeldSample>();

  constructor(game: GameShape, saved: SavedSample[] = []) {
    this.game = game;
    for (const { profile, ...held } of saved)
      this.add({ ...held, seats: Int32Array.from(profileSeats(game, profile)) });
  }

  get isEmpty(): boolean {
    return this.byProfile.size === 0;
  }

  /** The samples that the open round has claimed and not yet taken. */
  get awaited(): number {
    return this.claimed.size;
  }

  all(): HeldSample[] {
    return [...this.byProfile.values()].flatMap((samples) => [...samples.values()]);
  }

  has(seats: Int32Array, sample: number): boolean {
    return this.byProfile.get(seats.join())?.has(sample) ?? false;
  }

  /** Makes a place for each sample of a batch, and returns them in its order. */
  reserve(batch: Batch, drawnAheadBy?: string): HeldSample[] {
    const width = seatCount(this.game.players);
    return [...batch.counts].flatMap((count, e) => {
      const seats = batch.seats.subarray(e * width, (e + 1) * width);
      return Array.from({ length: count }, (_, j) => this.add({ seats, sample: batch.from[e] + j, drawnAheadBy }));
    });
  }

  /** Puts a batch's samples in the places that were reserved for it. */
  fill(places: HeldSample[], samples: Float64Array): void {
    const outputs = samples.length / places.length;
    for (const [row, place] of places.entries())
      place.values = [...samples.subarray(row * outputs, (row + 1) * outputs)];
    this.changed = true;
  }

  /** Claims the held samples that `requests` ask for, and returns what they lack besides. */
  claim(requests: Request[], store: SampleStore): Request[] {
    const seats = new Int32Array(seatCount(this.game.players));
    const lacking: Request[] = [];
    for (const { key, from, count } of requests) {
      store.writeSeats(key, seats, 0);
      const samples = this.byProfile.get(seats.join());
      let next = from;
      for (let sample = from; samples && sample < from + count; sample++) {
        const held = samples.get(sample);
        if (!held || this.claimed.has(held)) continue;
        held.claimedBy = key;
        this.claimed.add(held);
        if (sample > next) lacking.push({ key, from: next, count: sample - next });
        next = sample + 1;
      }
      if (next < from + count) lacking.push({ key, from: next, count: from + count - next });
    }
    return lacking;
  }

  /** The claimed samples whose values have arrived. */
  ready(): HeldSample[] {
    return [...this.claimed].filter(({ values }) => values);
  }

  remove(held: HeldSample): void {
    const key = held.seats.join();
    const samples = this.byProfile.get(key);
    samples?.delete(held.sample);
    if (samples?.size === 0) this.byProfile.delete(key);
    this.claimed.delete(held);
    this.changed = true;
  }

  /**
   * Those drawn ahead are kept only of a repeatable simulator. The slowest are still under way when a job stops, so
   * of any other the kept ones would lean towards outcomes that are quick.
   */
  toSave(repeatable: boolean): SavedSample[] {
    return this.all()
      .filter(({ values, drawnAheadBy }) => values && (repeatable || !drawnAheadBy))
      .map(({ seats, claimedBy: _, ...held }) => ({ ...held, profile: profileNames(this.game, seats) }));
  }

  private add(held: HeldSample): HeldSample {
    const key = held.seats.join();
    const samples = this.byProfile.get(key) ?? new Map<number, HeldSample>();
    this.byProfile.set(key, samples.set(held.sample, held));
    return held;
  }
}

/** Held samples as one answered batch, each its own entry. */
export function asBatch(held: HeldSample[], seed: number): { batch: Batch; samples: Float64Array } {
  const batch: Batch = {
    seed,
    keys: Int32Array.from(held, ({ claimedBy = 0 }) => claimedBy),
    from: Int32Array.from(held, ({ sample }) => sample),
    counts: new Int32Array(held.length).fill(1),
    seats: Int32Array.from(held.flatMap(({ seats }) => [...seats])),
    keepSamples: true,
  };
  return { batch, samples: Float64Array.from(held.flatMap(({ values = [] }) => values)) };
}
