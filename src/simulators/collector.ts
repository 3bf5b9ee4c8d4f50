import type { Batch, BatchResult } from '../contracts/batch.ts';
import { countColumns } from '../contracts/design-batches.ts';
import { hasBox, type Strategy, strategyOf } from '../game/box.ts';
import { keepsSum } from '../game/constant-sum.ts';
import { type GameShape, outputCount, type Range, seatNames, seatOwners } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { writeSeeds } from '../stats/seeds.ts';
import { addSamples, FIELDS, M2, MAX, MIN } from '../stats/summary.ts';

/** Samples are summarised this many at a time, which keeps them in the processor's cache. */
const CHUNK = 512;

/** A value this far outside its range, relative to the range's width, is rounding, even in single precision. */
const ROUNDING = 1e-7;

/** Holds any utility of a game with no range. */
const FINITE: Range = [-1e100, 1e100];

/**
 * Writes `count` samples of the profile `seats`, one for each of the first `count` seeds. Output k (each seat's
 * utility, then each metric) of sample j goes to `out[k * count + j]`.
 */
export type Draw = (seats: Int32Array, seeds: Int32Array, count: number, out: Float64Array) => void;

/** A piece of a batch's entry: `count` samples, starting `done` samples into it. */
export interface Chunk {
  entry: number;
  done: number;
  count: number;
  seats: Int32Array;
  /** Good until the next chunk is taken. */
  seeds: Int32Array;
}

/** A summary as it was before the last chunk. */
const before = new Float64Array(FIELDS);

/** Gives a batch's seeds. Its profiles mostly ask for the same sample numbers, whose seeds are then made only once. */
function seedSource(batch: Batch): (from: number, count: number) => Int32Array {
  const first = batch.from.reduce((least, from) => Math.min(least, from), Infinity);
  const span = batch.from.reduce((most, from, e) => Math.max(most, from + batch.counts[e] - first), 0);
  const shared = span <= countQueries(batch) / 2 && span <= 2 ** 20;
  const seeds = new Int32Array(shared ? span : CHUNK);
  if (shared) writeSeeds(batch.seed, first, span, seeds);
  return (from, count) => {
    if (shared) return seeds.subarray(from - first, from - first + count);
    writeSeeds(batch.seed, from, count, seeds);
    return seeds;
  };
}

/** Checks a batch's samples and summarises them. Every kind of simulator hands its values to one of these. */
export class Collector {
  /** Where the next chunk's values go, laid out as for `Draw`. */
  readonly values: Float64Array;
  private readonly game: GameShape;
  private readonly batch: Batch;
  private readonly owners: Int32Array;
  private readonly outputs: number;
  /** The range of each output. */
  private readonly ranges: Range[];
  private readonly summaries: Float64Array;
  private readonly samples?: Float64Array;
  /** Where the summaries of the current entry begin, and those of the next. */
  private entryAt = 0;
  private nextEntryAt = 0;
  private samplesAt = 0;

  constructor(game: GameShape, batch: Batch) {
    this.game = game;
    this.batch = batch;
    this.owners = seatOwners(game.players);
    this.outputs = outputCount(game);
    const longest = batch.counts.reduce((most, count) => Math.max(most, count), 0);
    this.values = new Float64Array(this.outputs * Math.min(CHUNK, longest));
    const declared = [...Array.from(this.owners, () => game.range), ...game.metrics.map(({ range }) => range)];
    this.ranges = declared.map((range) => (range && !batch.unranged ? range : FINITE));
    let columns = batch.counts.length * game.metrics.length;
    for (let at = 0; at < batch.seats.length; at += this.owners.length)
      columns += countColumns(this.owners, batch.seats, at);
    this.summaries = new Float64Array(columns * FIELDS);
    if (batch.keepSamples) this.samples = new Float64Array(countQueries(batch) * this.outputs);
  }

  /** The batch in order. Fill `values` for each chunk and `add` it before taking the next. */
  *chunks(): Generator<Chunk> {
    const { batch } = this;
    const width = this.owners.length;
    const seedsOf = seedSource(batch);
    for (let entry = 0; entry < batch.counts.length; entry++) {
      const seats = batch.seats.subarray(entry * width, (entry + 1) * width);
      for (let done = 0; done < batch.counts[entry]; done += CHUNK) {
        const count = Math.min(CHUNK, batch.counts[entry] - done);
        yield { entry, done, count, seats, seeds: seedsOf(batch.from[entry] + done, count) };
      }
    }
  }

  /** Checks the chunk's `values`, and adds them to its entry's summaries. */
  add(chunk: Chunk): void {
    const { constantSum } = this.game;
    if (constantSum !== undefined) this.checkSum(chunk, constantSum);
    if (this.samples) this.keep(chunk, this.samples);
    if (chunk.done === 0) this.entryAt = this.nextEntryAt;
    let at = this.entryAt;
    for (let first = 0; first < this.outputs; at += FIELDS) {
      const end = this.endOfColumn(chunk, first);
      if (end - first > 1) this.average(chunk, first, end);
      this.summarise(chunk, first, at);
      first = end;
    }
    this.nextEntryAt = at;
  }

  /** A column is a metric, or the seats from `first` on that share a player and a strategy. */
  private endOfColumn({ seats }: Chunk, first: number): number {
    const { owners } = this;
    let end = first + 1;
    while (end < owners.length && owners[end] === owners[first] && seats[end] === seats[first]) end++;
    return end;
  }

  private keep(chunk: Chunk, samples: Float64Array): void {
    const { values, outputs } = this;
    const { count } = chunk;
    for (let k = 0; k < outputs; k++) this.check(chunk, k);
    for (let j = 0; j < count; j++) for (let k = 0; k < outputs; k++) samples[this.samplesAt++] = values[k * count + j];
  }

  /** A summary shows its least and greatest value, so the values are searched only when one of them is wrong. */
  private summarise(chunk: Chunk, output: number, at: number): void {
    const { values, summaries } = this;
    const { count, done } = chunk;
    const [low, high] = this.ranges[output];
    for (let field = 0; field < FIELDS; field++) before[field] = summaries[at + field];
    addSamples(summaries, at, done, values, output * count, count);
    if (summaries[at + MIN] >= low && summaries[at + MAX] <= high && !Number.isNaN(summaries[at + M2])) return;
    this.check(chunk, output);
    summaries.set(before, at);
    addSamples(summaries, at, done, values, output * count, count);
  }

  /** A total that is not finite is left to `check`, which names the value at fault. */
  private checkSum({ seats, seeds, count }: Chunk, constantSum: number): void {
    const { values, owners, game } = this;
    const width = game.range ? game.range[1] - game.range[0] : 0;
    for (let j = 0; j < count; j++) {
      let total = 0;
      let size = width;
      for (let seat = 0; seat < owners.length; seat++) {
        total += values[seat * count + j];
        size += Math.abs(values[seat * count + j]);
      }
      if (!Number.isFinite(total) || keepsSum(constantSum, total, size)) continue;
      throw new Problem(
        'refuted',
        `At profile ${JSON.stringify(profileToSend(game, seats, this.batch.added))} with seed ${seeds[j]}, the utilities add up to ${total}, not to the constant sum ${constantSum}. Fix the simulator (a draw splits the total), or declare no constant sum.`,
      );
    }
  }

  /** Seats that share a player and a strategy are not independent: their average, put in the first, is one sample. */
  private average(chunk: Chunk, first: number, end: number): void {
    const { values } = this;
    const { count } = chunk;
    for (let k = first; k < end; k++) this.check(chunk, k);
    for (let j = 0; j < count; j++) {
      const base = values[first * count + j];
      let gaps = 0;
      for (let k = first + 1; k < end; k++) gaps += values[k * count + j] - base;
      values[first * count + j] = base + gaps / (end - first);
    }
  }

  /** Throws a Problem at a value that is outside its range. One that is so only by rounding is put on the edge. */
  private check({ entry, done, seats, seeds, count }: Chunk, output: number): void {
    const { values, game } = this;
    const [low, high] = this.ranges[output];
    for (let j = 0; j < count; j++) {
      const value = values[output * count + j];
      if (value >= low && value <= high) continue;
      if (fitsRange(value, this.ranges[output])) {
        values[output * count + j] = value < low ? low : high;
        continue;
      }
      const profile = profileNames(game, seats, this.batch.added);
      const sent = profileToSend(game, seats, this.batch.added);
      const what = `At profile ${JSON.stringify(sent)} with seed ${seeds[j]}, ${outputName(game, output)}`;
      if (!Number.isFinite(value))
        throw new Problem('simulator-failed', `${what} is missing or not a finite number. Fix the simulator.`);
      const metric = game.metrics[output - this.owners.length]?.name;
      throw new Problem(
        'refuted',
        `${what} is ${value}, outside the range [${low}, ${high}]. Fix the simulator, or give the game a wider range.`,
        { outlier: { profile, sample: this.batch.from[entry] + done + j, metric, value } },
      );
    }
  }

  result(): BatchResult {
    return { summaries: this.summaries, samples: this.samples };
  }
}

/** Whether a value is in a range, or outside it only by rounding. */
export function fitsRange(value: number, [low, high]: Range): boolean {
  const slack = ROUNDING * (high - low) + 4 * Number.EPSILON * Math.max(Math.abs(low), Math.abs(high));
  return value >= low - slack && value <= high + slack;
}

export function countQueries(batch: Batch): number {
  return batch.counts.reduce((sum, count) => sum + count, 0);
}

export function profileNames({ players }: GameShape, seats: ArrayLike<number>, added?: Batch['added']): string[] {
  const names: string[] = [];
  players.forEach(({ count, strategies }, p) => {
    for (let k = 0; k < count; k++) {
      const strategy = seats[names.length];
      names.push(added?.[p][strategy] ?? strategies[strategy]);
    }
  });
  return names;
}

/** A profile as the simulator gets it. */
export function profileToSend(game: GameShape, seats: ArrayLike<number>, added?: Batch['added']): Strategy[] {
  const { players } = game;
  const names = profileNames(game, seats, added);
  if (!players.some((player) => player.numeric || hasBox(player))) return names;
  return Array.from(seatOwners(players), (p, seat) => strategyOf(players[p], names[seat]));
}

/** `Batch.added` for these seats, from a game whose players with boxes list the points that have been added. */
export function addedIn({ players }: GameShape, seats: Int32Array): Batch['added'] {
  if (!players.some(hasBox)) return undefined;
  const owners = seatOwners(players);
  const added = players.map((): Record<number, string> => ({}));
  seats.forEach((strategy, k) => {
    const p = owners[k % owners.length];
    if (hasBox(players[p])) added[p][strategy] = players[p].strategies[strategy];
  });
  return added;
}

/** The seats of a batch whose profiles are given by names. Each name that the game does not list gets a new number. */
export function numberProfiles({ players }: GameShape, profiles: string[][]): Pick<Batch, 'seats' | 'added'> {
  const owners = seatOwners(players);
  const numbers = players.map(({ strategies }) => new Map(strategies.map((name, strategy) => [name, strategy])));
  const added = players.map((): Record<number, string> => ({}));
  const seats = Int32Array.from(profiles.flat(), (name, k) => {
    const p = owners[k % owners.length];
    const strategy = numbers[p].get(name) ?? numbers[p].size;
    if (strategy >= players[p].strategies.length) added[p][strategy] = name;
    numbers[p].set(name, strategy);
    return strategy;
  });
  return { seats, added };
}

/** The inverse of `profileNames`. */
export function profileSeats({ players }: GameShape, profile: string[]): number[] {
  return Array.from(seatOwners(players), (p, seat) => players[p].strategies.indexOf(profile[seat]));
}

function outputName({ players, metrics }: GameShape, output: number): string {
  const seats = seatNames(players);
  return output < seats.length
    ? `the utility of ${JSON.stringify(seats[output])}`
    : `the metric ${JSON.stringify(metrics[output - seats.length].name)}`;
}

/** Answers a batch from a function that draws samples. */
export function collect(game: GameShape, batch: Batch, draw: Draw): BatchResult {
  const collector = new Collector(game, batch);
  for (const chunk of collector.chunks()) {
    draw(chunk.seats, chunk.seeds, chunk.count, collector.values);
    collector.add(chunk);
  }
  return collector.result();
}

/** Answers a batch from its samples, laid out as in `BatchResult.samples`. */
export function summarise(game: GameShape, batch: Batch, samples: Float64Array): BatchResult {
  const outputs = outputCount(game);
  let at = 0;
  return collect(game, batch, (_seats, _seeds, count, out) => {
    for (let j = 0; j < count; j++) for (let k = 0; k < outputs; k++) out[k * count + j] = samples[at++];
  });
}
