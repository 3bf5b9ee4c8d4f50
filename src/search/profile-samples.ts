import type { StreamWatch } from '../certify/stream-watch.ts';
import { type GameShape, outputCount, seatOwners } from '../game/game.ts';
import { jsonBlock, PagedArray, readJsonBlock } from '../sampler/blocks.ts';
import type { Batch, Blocks, Request, SampleRun } from '../sampler/sampler.ts';

/**
 * The samples of the few profiles that a search meets. Every profile takes the same seeds in the same order, so that
 * their noise cancels in comparisons. Only the mean of each group of consecutive samples is kept. Groups grow with the
 * count, so a million samples take 200 numbers, which still show how much a difference varies.
 */

/** A group holds this share of the samples before it, or one. */
const GROUP_GROWTH = 1 / 16;

/** A round holds about this many values at most. */
const MOST_VALUES = 2 ** 19;

/** The samples in the first k groups. */
export const GROUP_EDGES = [0];
for (let n = 0; n < 2 ** 31; GROUP_EDGES.push(n)) n += Math.max(1, Math.floor(n * GROUP_GROWTH));

/** The fewest groups that hold this many samples. */
export function groupsFor(samples: number): number {
  const groups = GROUP_EDGES.findIndex((edge) => edge >= samples);
  return groups < 0 ? GROUP_EDGES.length - 1 : groups;
}

export interface SampledProfile {
  /** A strategy number per seat, sorted within each player. */
  seats: Int32Array;
  groups: number;
  /** Per seat, the mean of each group. The seats that share a player and a strategy share one list, of their average. */
  means: number[][];
}

/** The groups that profiles are to be brought to. */
export type Wanted = Map<SampledProfile, number>;

/** Adds to `wanted` those of `profiles` that have fewer groups of samples. */
export function want(wanted: Wanted, profiles: SampledProfile[], groups: number): void {
  for (const profile of profiles)
    if (Math.max(profile.groups, wanted.get(profile) ?? 0) < groups) wanted.set(profile, groups);
}

/** The groups `from` to `to - 1` of one profile. */
interface Part {
  seats: number[];
  from: number;
  to: number;
}

/** A part whose samples have come in: per distinct player and strategy, the mean of each of its groups. */
type ClosedPart = Part & { means: number[][] };

export interface SamplesState {
  /** The sample number of every profile's first sample, and how many from there on may be used. */
  first: number;
  size: number;
  /** The samples of the most sampled profile, those of the open round included. */
  seeds: number;
  queries: number;
  closedRounds: number;
  open: boolean;
}

export function noSamples(first: number, size: number): SamplesState {
  return { first, size, seeds: 0, queries: 0, closedRounds: 0, open: false };
}

interface OpenRound {
  parts: Part[];
  /** Per part, where its values begin: for each sample, a utility per seat. NaN until it is told. */
  starts: number[];
  values: PagedArray;
}

export class ProfileSamples {
  private readonly name: string;
  private readonly owners: Int32Array;
  private readonly outputs: number;
  private readonly state: SamplesState;
  private readonly profiles = new Map<string, SampledProfile>();
  private readonly unsaved: Blocks = new Map();
  private round?: OpenRound;

  /** It changes `state`, which its owner saves. */
  constructor(name: string, game: GameShape, state: SamplesState, saved: Blocks) {
    this.name = name;
    this.owners = seatOwners(game.players);
    this.outputs = outputCount(game);
    this.state = state;
    for (let round = 0; round < state.closedRounds; round++) {
      for (const part of readJsonBlock<ClosedPart[]>(saved, `${name}/closed/${round}`) ?? []) this.absorb(part);
    }
    if (state.open) this.layOut(readJsonBlock<Part[]>(saved, `${name}/parts`) as Part[], saved);
  }

  /** The samples of a profile, whose seats are sorted within each player. */
  of(seats: Int32Array): SampledProfile {
    const key = seats.join();
    let profile = this.profiles.get(key);
    if (!profile) {
      const means: number[][] = [];
      for (let seat = 0; seat < seats.length; seat++) means.push(this.startsColumn(seats, seat) ? [] : means[seat - 1]);
      profile = { seats: seats.slice(), groups: 0, means };
      this.profiles.set(key, profile);
    }
    return profile;
  }

  /** Whether a seat is the first of those that share its player and strategy. */
  private startsColumn(seats: ArrayLike<number>, seat: number): boolean {
    return seat === 0 || this.owners[seat] !== this.owners[seat - 1] || seats[seat] !== seats[seat - 1];
  }

  /** Opens a round with as much of `wanted` as fits, and returns its queries. With none, no round is open. */
  openRound(wanted: Wanted, budget: number): number {
    const { state } = this;
    const parts: Part[] = [];
    let queries = 0;
    for (const [{ seats, groups: from }, goal] of wanted) {
      const cost = (to: number): number => GROUP_EDGES[to] - GROUP_EDGES[from];
      const fits = (to: number): boolean =>
        GROUP_EDGES[to] <= state.size &&
        queries + cost(to) <= budget &&
        ((queries + cost(to)) * seats.length <= MOST_VALUES || (queries === 0 && to === from + 1));
      let to = from;
      while (to < goal && fits(to + 1)) to++;
      if (to === from) continue;
      parts.push({ seats: [...seats], from, to });
      queries += cost(to);
      state.seeds = Math.max(state.seeds, GROUP_EDGES[to]);
    }
    if (queries === 0) return 0;
    state.open = true;
    state.queries += queries;
    this.unsaved.set(`${this.name}/parts`, jsonBlock(parts));
    this.layOut(parts).values.touchAll();
    return queries;
  }

  private layOut(parts: Part[], saved?: Blocks): OpenRound {
    const starts = [0];
    for (const { from, to } of parts) {
      starts.push(starts[starts.length - 1] + (GROUP_EDGES[to] - GROUP_EDGES[from]) * this.owners.length);
    }
    this.round = { parts, starts, values: new PagedArray(`${this.name}/values`, starts[parts.length], saved, NaN) };
    return this.round;
  }

  /** Where the values of a part's sample begin. Samples count from the profile's first. */
  private place({ parts, starts }: OpenRound, key: number, sample: number): number {
    return starts[key] + (sample - GROUP_EDGES[parts[key].from]) * this.owners.length;
  }

  *ask(): Generator<Request> {
    const { round } = this;
    if (!round) return;
    for (const [key, { from, to }] of round.parts.entries()) {
      const lacks = (sample: number): boolean => Number.isNaN(round.values.data[this.place(round, key, sample)]);
      for (let sample = GROUP_EDGES[from]; sample < GROUP_EDGES[to]; sample++) {
        const start = sample;
        while (sample < GROUP_EDGES[to] && lacks(sample)) sample++;
        if (sample > start) yield { key, from: this.state.first + start, count: sample - start };
      }
    }
  }

  /** The samples that are `wanted` beyond those that the open round asks for. */
  *beyond(wanted: Wanted): Generator<SampleRun> {
    const asked = new Map(this.round?.parts.map(({ seats, to }) => [seats.join(), to]));
    for (const [{ seats, groups: own }, groups] of wanted) {
      const end = Math.min(GROUP_EDGES[groups], this.state.size);
      const start = GROUP_EDGES[asked.get(seats.join()) ?? own];
      if (start < end) yield { seats, from: this.state.first + start, count: end - start };
    }
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    out.set((this.round as OpenRound).parts[key].seats, at);
  }

  /** `samples` holds, for each entry of the batch and each of its samples, a utility per seat and then the metrics. */
  tell({ keys, from, counts }: Batch, samples: Float64Array): void {
    const round = this.round as OpenRound;
    for (let entry = 0, source = 0; entry < keys.length; entry++) {
      let at = this.place(round, keys[entry], from[entry] - this.state.first);
      for (let sample = 0; sample < counts[entry]; sample++, source += this.outputs) {
        for (let seat = 0; seat < this.owners.length; seat++) round.values.set(at++, samples[source + seat]);
      }
    }
  }

  /** Takes in each part of the open round up to its first incomplete group, and shows `changes` those samples. */
  closeRound(changes: StreamWatch): void {
    const { round, state } = this;
    if (!round) return;
    const closed = round.parts.map((_, key) => this.closePart(round, key, changes));
    for (const part of closed) this.absorb(part);
    this.unsaved.set(`${this.name}/closed/${state.closedRounds++}`, jsonBlock(closed));
    this.round = undefined;
    state.open = false;
  }

  private closePart(round: OpenRound, key: number, changes: StreamWatch): ClosedPart {
    const { seats, from } = round.parts[key];
    const width = seats.length;
    const values = round.values.data.subarray(round.starts[key], round.starts[key + 1]);
    const gap = values.findIndex(Number.isNaN);
    const to = gap < 0 ? round.parts[key].to : groupsFor(GROUP_EDGES[from] + Math.floor(gap / width) + 1) - 1;
    const first = GROUP_EDGES[from];
    const means: number[][] = [];
    for (let seat = 0, end = 1; seat < width; seat = end++) {
      while (end < width && !this.startsColumn(seats, end)) end++;
      const column = new Float64Array(GROUP_EDGES[to] - first);
      for (let sample = 0; sample < column.length; sample++) {
        for (let other = seat; other < end; other++) column[sample] += values[sample * width + other] / (end - seat);
      }
      changes.addSharedRun(seats, seat, first, column);
      means.push(groupMeans(column, from, to));
    }
    return { seats, from, to, means };
  }

  private absorb({ seats, to, means }: ClosedPart): void {
    const profile = this.of(Int32Array.from(seats));
    const columns = profile.means.filter((_, seat) => this.startsColumn(seats, seat));
    for (const [column, list] of columns.entries()) list.push(...means[column]);
    profile.groups = to;
  }

  save(blocks: Blocks): void {
    for (const [key, block] of this.unsaved) blocks.set(key, block);
    this.unsaved.clear();
    this.round?.values.save(blocks);
  }
}

/** The means of the groups `from` to `to - 1`, whose samples are `values`. */
function groupMeans(values: Float64Array, from: number, to: number): number[] {
  const means: number[] = [];
  for (let group = from, at = 0; group < to; group++) {
    const size = GROUP_EDGES[group + 1] - GROUP_EDGES[group];
    let sum = 0;
    for (let k = 0; k < size; k++) sum += values[at++];
    means.push(sum / size);
  }
  return means;
}
