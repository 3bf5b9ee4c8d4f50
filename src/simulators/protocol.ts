import { type GameShape, seatCount } from '../game/game.ts';
import { writeSeeds } from '../game/hash.ts';
import { Problem } from '../problem.ts';
import type { Batch, BatchResult } from '../sampling/sampler.ts';
import { Collector, countQueries, profileNames, sampleProblem } from './collector.ts';
import { writeSeating } from './seating.ts';

export interface ProtocolEntry {
  profile: string[];
  seeds: number[];
}

/** One batch in the simulator protocol: the entries to send, and the reader of the reply. */
export class Exchange {
  readonly entries: ProtocolEntry[] = [];
  private readonly game: GameShape;
  private readonly batch: Batch;
  private readonly seats: number;
  private readonly shuffled: boolean;
  /** For each query of the batch, its entry in `entries` and its place among that entry's seeds. */
  private readonly entryOf: Int32Array;
  private readonly placeOf: Int32Array;

  constructor(game: GameShape, batch: Batch) {
    this.game = game;
    this.batch = batch;
    this.seats = seatCount(game.players);
    this.shuffled = this.seats > game.players.length;
    const queries = countQueries(batch);
    this.entryOf = new Int32Array(queries);
    this.placeOf = new Int32Array(queries);
    const order = new Int32Array(this.seats);
    for (let e = 0, query = 0; e < batch.counts.length; e++) {
      const seats = batch.seats.subarray(e * this.seats, (e + 1) * this.seats);
      const seeds = new Int32Array(batch.counts[e]);
      writeSeeds(batch.seed, batch.from[e], seeds.length, seeds);
      // Seeds that seat the strategies alike share an entry.
      const entries = new Map<string, number>();
      for (const seed of seeds) {
        if (this.shuffled) writeSeating(game.players, seed, order);
        const seated = this.shuffled ? order.map((seat) => seats[seat]) : seats;
        const key = this.shuffled ? seated.join() : '';
        if (!entries.has(key))
          entries.set(key, this.entries.push({ profile: profileNames(game, seated), seeds: [] }) - 1);
        const entry = entries.get(key) as number;
        this.entryOf[query] = entry;
        this.placeOf[query++] = this.entries[entry].seeds.push(seed) - 1;
      }
    }
  }

  /** Checks the parsed reply and summarises it. */
  read(reply: unknown): BatchResult {
    const { game, seats } = this;
    const utilities = this.rows(reply, 'utilities');
    const metrics = game.metrics.length > 0 ? this.rows(reply, 'metrics') : [];
    const collector = new Collector(game, this.batch);
    const { values } = collector;
    const order = Int32Array.from({ length: seats }, (_, seat) => seat);
    let query = 0;
    for (const chunk of collector.chunks()) {
      const { count, seeds } = chunk;
      const rowAt = (all: unknown[][], length: number, what: string, j: number): unknown[] => {
        const row = all[this.entryOf[query]][this.placeOf[query]];
        if (Array.isArray(row) && row.length === length) return row;
        const got = Array.isArray(row) ? `${row.length}` : 'no list of';
        throw sampleProblem(
          game,
          chunk.seats,
          seeds[j],
          `the simulator gave ${got} ${what}, where ${length} are needed`,
        );
      };
      for (let j = 0; j < count; j++, query++) {
        if (this.shuffled) writeSeating(game.players, seeds[j], order);
        const row = rowAt(utilities, seats, 'utilities', j);
        for (let k = 0; k < seats; k++) values[order[k] * count + j] = numberOrNaN(row[k]);
        if (game.metrics.length === 0) continue;
        const metricRow = rowAt(metrics, game.metrics.length, 'metrics', j);
        for (let m = 0; m < metricRow.length; m++) values[(seats + m) * count + j] = numberOrNaN(metricRow[m]);
      }
      collector.add(chunk);
    }
    return collector.result();
  }

  /** The reply's `field`, checked to hold a row for each seed of each entry. */
  private rows(reply: unknown, field: string): unknown[][] {
    const all = (reply as Record<string, unknown> | null)?.[field];
    const wrong = Array.isArray(all)
      ? this.entries.find(({ seeds }, e) => !Array.isArray(all[e]) || all[e].length !== seeds.length)
      : this.entries[0];
    if (Array.isArray(all) && !wrong && all.length === this.entries.length) return all;
    const { profile, seeds } = wrong ?? this.entries[0];
    throw new Problem(
      502,
      `At profile ${JSON.stringify(profile)} with seed ${seeds[0]}, the reply's "${field}" is missing or has the wrong shape. ` +
        `It needs a list for each of the ${this.entries.length} entries of the batch, and in it a list of numbers for each seed.`,
    );
  }
}

function numberOrNaN(value: unknown): number {
  return typeof value === 'number' ? value : NaN;
}
