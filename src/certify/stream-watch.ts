import { type GameShape, type Player, seatOwners } from '../game/game.ts';
import { mix32 } from '../game/hash.ts';
import { listNames, Problem } from '../problem.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { describeChange, differsFromStart } from '../stats/change.ts';
import { nthShare } from '../stats/ledger.ts';
import type { Summary } from '../stats/summary.ts';
import type { ProbeRound } from './probes.ts';

/**
 * Stops a job whose simulator has changed, where there is no table to notice it. It follows a few streams of samples,
 * each of which is independent and alike if the simulator is sound, and tests each with `stats/change.ts`. The k-th
 * stream has the k-th share of the risk, which is proof. Which streams and splits are followed is tuning.
 */

const MOST_STREAMS = 128;

/** While it is full, the shorter half of the streams makes room for others once in this many rounds. */
const ROUNDS_PER_PURGE = 16;

/** A stream keeps its latest few splits, each at a count this many times the one before. */
const MOST_SPLITS = 8;
const SPLIT_RATIO = 1.4;

/** Of one round, about this many seats are read. */
const MOST_SEATS_READ = 2 ** 16;

interface Stream extends Summary {
  subject: string;
  risk: number;
  /** Counts, each with the mean of the samples up to it. The last is where the latest round began. */
  splits: [count: number, mean: number][];
  /** While it takes seeds that other profiles may have met before it: the position of the next among those. */
  nextShared?: number;
}

interface State {
  owner: string;
  opened: number;
  rounds: number;
  streams: [key: number, stream: Stream][];
}

/** A name for a list of small numbers. It has 53 bits, so that two lists as good as never share one. */
function keyOf(first: number, second: number, rest: ArrayLike<number>): number {
  let low = mix32(mix32(first + 1) ^ second);
  let high = mix32(mix32(second + 0x9e3779b9) ^ first);
  for (let k = 0; k < rest.length; k++) {
    low = mix32(low + rest[k] + 1);
    high = mix32(high ^ (rest[k] + 0x7feb352d));
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function leaveSharedSeeds(stream: Stream): void {
  if (stream.nextShared !== undefined) stream.risk = nthShare(stream.risk, stream.n + 1);
  stream.nextShared = undefined;
}

export class StreamWatch {
  private readonly name: string;
  private readonly players: readonly Player[];
  private readonly owners: Int32Array;
  private readonly risk: number;
  private readonly state: Omit<State, 'streams'>;
  private readonly streams: Map<number, Stream>;
  private readonly grown = new Set<Stream>();
  private unsaved = true;

  /** `risk` is the most that a sound simulator risks being refuted. What was saved for another `owner` is ignored. */
  constructor(name: string, owner: string, game: GameShape, risk: number, saved?: Blocks) {
    const earlier = saved && readJsonBlock<State>(saved, name);
    const { streams, ...state } = earlier?.owner === owner ? earlier : { owner, opened: 0, rounds: 0, streams: [] };
    this.name = name;
    this.players = game.players;
    this.owners = seatOwners(game.players);
    this.risk = risk;
    this.state = state;
    this.streams = new Map(streams);
  }

  /** The stream of what a player's strategy earns in a profile, if there is room for it. */
  private utilityStream(seats: ArrayLike<number>, player: number, strategy: number): Stream | undefined {
    return this.streamOf(keyOf(player, strategy, seats), () => {
      const profile = Array.from(seats, (s, seat) => this.players[this.owners[seat]].strategies[s]);
      return `the utility of ${this.nameOf(player, strategy)} in the profile ${listNames(profile)}`;
    });
  }

  /**
   * Adds what a seat earned on a run of the seeds that all of a search's profiles share, from position `from` on. Where
   * such seeds begin and end may depend on what other profiles showed of them, so each place pays a share of the risk.
   */
  addSharedRun(seats: ArrayLike<number>, seat: number, from: number, values: Float64Array): void {
    const stream = this.utilityStream(seats, this.owners[seat], seats[seat]);
    if (!stream) return;
    if (stream.nextShared !== from) {
      leaveSharedSeeds(stream);
      stream.risk = nthShare(stream.risk, from + 1);
    }
    stream.nextShared = from + values.length;
    for (const value of values) this.add(stream, value);
  }

  /** Adds each utility of the first `draws` draws of a round to the stream of its profile. */
  addUtilities(round: ProbeRound, draws: number): void {
    const seats = new Int32Array(this.owners.length);
    const read = Math.min(draws, Math.ceil(MOST_SEATS_READ / (seats.length * round.probes)));
    const probes = Math.min(round.probes, Math.ceil(MOST_SEATS_READ / seats.length));
    for (let draw = 0; draw < read; draw++) {
      round.visitUtilities(draw, probes, seats, (player, strategy, value) => {
        const stream = this.utilityStream(seats, player, strategy);
        if (!stream) return;
        leaveSharedSeeds(stream);
        this.add(stream, value);
      });
    }
  }

  /** Adds what a frozen candidate earned in the first `draws` draws of a round, and what each deviation gained. */
  addGains(round: ProbeRound, draws: number): void {
    const addDraws = (key: number, subject: () => string, valueAt: (draw: number) => number): void => {
      const stream = this.streamOf(key, subject);
      for (let draw = 0; stream && draw < draws; draw++) this.add(stream, valueAt(draw));
    };
    this.players.slice(0, MOST_STREAMS / 4).forEach(({ name }, p) => {
      const subject = (): string => `the utility of ${JSON.stringify(name)} under one way to play`;
      addDraws(keyOf(p, -1, []), subject, (draw) => round.outcome(draw, p));
    });
    round.plan.deviations.forEach((tried, p) => {
      tried.forEach((strategy, k) => {
        const subject = (): string => `the gain of a deviation by ${this.nameOf(p, strategy)}`;
        addDraws(keyOf(p, strategy, []), subject, (draw) => round.earned(draw, p, k) - round.outcome(draw, p));
      });
    });
  }

  private nameOf(player: number, strategy: number): string {
    const { name, strategies } = this.players[player];
    return `${JSON.stringify(name)} with ${JSON.stringify(strategies[strategy])}`;
  }

  private add(stream: Stream, value: number): void {
    if (!this.grown.has(stream)) this.beginRound(stream);
    const gap = value - stream.mean;
    stream.mean += gap / ++stream.n;
    stream.m2 += gap * (value - stream.mean);
    stream.min = stream.n > 1 ? Math.min(stream.min, value) : value;
    stream.max = stream.n > 1 ? Math.max(stream.max, value) : value;
  }

  /** Opens the stream if it is new and there is room. */
  private streamOf(key: number, subject: () => string): Stream | undefined {
    if (this.streams.has(key) || this.streams.size >= MOST_STREAMS) return this.streams.get(key);
    const risk = nthShare(this.risk, ++this.state.opened);
    const stream = { subject: subject(), risk, splits: [], n: 0, mean: 0, m2: 0, min: 0, max: 0 };
    this.streams.set(key, stream);
    return stream;
  }

  private beginRound(stream: Stream): void {
    const { splits, n, mean } = stream;
    this.grown.add(stream);
    if (splits.length > 1 && splits[splits.length - 1][0] < SPLIT_RATIO * splits[splits.length - 2][0]) splits.pop();
    if (n > 0) splits.push([n, mean]);
    if (splits.length > MOST_SPLITS) splits.shift();
  }

  /** Ends a round, and throws a Problem if the mean of a stream has changed. */
  check(): void {
    const grown = [...this.grown];
    if (grown.length === 0) return;
    this.grown.clear();
    this.unsaved = true;
    for (const stream of grown) {
      const split = stream.splits.findLast(([count, mean]) => differsFromStart(stream, count, mean, stream.risk));
      if (split) throw new Problem('refuted', describeChange(stream.subject, stream, ...split));
    }
    if (++this.state.rounds % ROUNDS_PER_PURGE === 0 && this.streams.size >= MOST_STREAMS) this.purge();
  }

  private purge(): void {
    const shortestFirst = [...this.streams].sort(([, a], [, b]) => a.n - b.n);
    for (const [key] of shortestFirst.slice(0, MOST_STREAMS / 2)) this.streams.delete(key);
  }

  save(blocks: Blocks): void {
    if (this.unsaved) blocks.set(this.name, jsonBlock({ ...this.state, streams: [...this.streams] }));
    this.unsaved = false;
  }
}
