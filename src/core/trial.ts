import type { Batch } from '../contracts/batch.ts';
import { hasBox, namePoint, pointAt, sidesOf } from '../game/box.ts';
import { type GameShape, outputCount, type Player, type Range } from '../game/game.ts';
import { randomSource } from '../game/hash.ts';
import { ProfileSpace, tableSize } from '../game/space.ts';
import { Problem } from '../problem.ts';
import { addedIn, countQueries } from '../simulators/collector.ts';
import type { Simulator } from '../simulators/simulator.ts';
import { Semaphore } from '../threads/semaphore.ts';
import { SimulatorChecks } from './checks/checks.ts';
import { answerComparison, type SameAnswer } from './checks/same-answer.ts';
import { Pacer } from './pacing.ts';

const MOST_PROFILES = 256;
const MOST_VALUES = 2 ** 18;
const MOST_REPEATS = 32;
const POINTS = 32;

/** One query, with a utility per seat and then the metrics. */
interface Sample {
  profile: Int32Array;
  number: number;
  values: Float64Array;
}

/** A player with a box, listing its centre and random points. Half their numbers are at an end, where simulators often fail. */
function withSomePoints(player: Player, p: number): Player {
  if (!hasBox(player)) return player;
  const random = randomSource(p);
  const pointWith = (share: () => number): string => namePoint(player, pointAt(player, sidesOf(player).map(share)));
  const fixed = [0.5, 0, 1].map((share) => pointWith(() => share));
  const drawn = Array.from({ length: POINTS }, () => pointWith(() => Math.max(0, Math.min(1, 2 * random() - 0.5))));
  return { ...player, strategies: [...new Set([...fixed, ...drawn])] };
}

/**
 * Every profile of a small game. Of a large one, each strategy against itself, and then random profiles.
 * A `distinct` player gets a run of neighbours in its list instead.
 */
function profilesToTry({ players }: GameShape): Int32Array[] {
  if (tableSize(players).profiles <= MOST_PROFILES) {
    const space = new ProfileSpace(players);
    return Array.from({ length: space.profiles }, (_, profile) => {
      const seats = new Int32Array(space.seats);
      space.writeSeats(profile, seats);
      return seats;
    });
  }
  const random = randomSource(0, 0);
  const longest = Math.max(...players.map(({ strategies }) => strategies.length));
  const lineupOf = ({ count, distinct, strategies: { length } }: Player, k: number): number[] => {
    const first = k < longest ? k : Math.floor(random() * length);
    const strategyOf = (seat: number): number =>
      distinct ? first + seat : k < longest ? k : Math.floor(random() * length);
    return Array.from({ length: count }, (_, seat) => strategyOf(seat) % length).sort((a, b) => a - b);
  };
  const drawn = Array.from({ length: longest + MOST_PROFILES }, (_, k) =>
    players.flatMap((player) => lineupOf(player, k)),
  );
  return [...new Map(drawn.map((seats) => [seats.join(), Int32Array.from(seats)])).values()];
}

export interface TrialOptions {
  /** Hears what the simulator is being waited for. */
  notify?(notice?: string): void;
  /** Ends the trial with its reason. */
  signal?: AbortSignal;
}

/** Puts queries to a simulator, and notes what comes back. */
export class Trial {
  queries = 0;
  /** Whether two seeds gave one profile different values. Unknown until a profile has had two. */
  noisy?: boolean;
  /** The least and the greatest value of each seat, and then of each metric. */
  readonly seen: Range[];
  /** The first sample of each profile that was tried. */
  readonly first = new Map<Int32Array, Float64Array>();
  /** The queries of the checks that a job makes too. */
  checkQueries = 0;
  /** Why a job would refuse the simulator. */
  refuted?: string;
  readonly checks: SimulatorChecks;
  private readonly game: GameShape;
  private readonly same: SameAnswer;
  private readonly notify: (notice?: string) => void;
  private readonly simulator: Simulator;
  private readonly pacer: Pacer;
  private readonly profiles: Int32Array[];
  private readonly recent: Sample[] = [];
  private readonly halt = new AbortController();
  private nextProfile = 0;
  private nextNumber = 0;

  constructor(given: GameShape, simulator: Simulator, { notify = () => {}, signal }: TrialOptions) {
    const game = { ...given, players: given.players.map(withSomePoints) };
    signal?.addEventListener('abort', () => this.halt.abort(signal.reason));
    this.game = game;
    this.same = answerComparison(game);
    this.notify = notify;
    const oneAtATime = new Semaphore();
    const run = (batch: Batch): Promise<Float64Array> => {
      this.checkQueries += countQueries(batch);
      return oneAtATime.pass(undefined, () => this.run({ ...batch, unranged: true }));
    };
    this.checks = new SimulatorChecks({
      game,
      seed: 0,
      failuresIndependent: true,
      run,
      maxBatch: () => simulator.maxBatch,
      processes: () => simulator.processes,
    });
    this.simulator = simulator;
    this.pacer = new Pacer(simulator);
    this.profiles = profilesToTry(game);
    this.seen = Array.from({ length: outputCount(game) }, () => [Infinity, -Infinity]);
  }

  private batchOf(profiles: Int32Array[], from: number, count: number): Batch {
    return {
      seed: 0,
      keys: new Int32Array(profiles.length),
      from: new Int32Array(profiles.length).fill(from),
      counts: new Int32Array(profiles.length).fill(count),
      seats: Int32Array.from(profiles.flatMap((seats) => [...seats])),
      keepSamples: true,
      // A value outside the range is reported with the rest, and does not end the trial.
      unranged: true,
    };
  }

  private async run(batch: Batch): Promise<Float64Array> {
    const { signal } = this.halt;
    try {
      return (
        await this.simulator.run({ ...batch, added: addedIn(this.game, batch.seats) }, { signal, notify: this.notify })
      ).samples as Float64Array;
    } catch (error) {
      this.halt.abort(error);
      throw signal.reason;
    }
  }

  private note(sample: Sample): void {
    const { profile, values } = sample;
    this.queries++;
    values.forEach((value, k) => {
      const range = this.seen[k];
      if (value < range[0]) range[0] = value;
      if (value > range[1]) range[1] = value;
    });
    const first = this.first.get(profile);
    if (first) this.noisy ||= !this.same(first, values);
    else this.first.set(profile, values.slice());
    this.recent[(this.queries - 1) % MOST_REPEATS] = sample;
  }

  /** Draws one batch, of the size that a job would use now. */
  async drawBatch(): Promise<void> {
    const outputs = this.seen.length;
    const size = Math.min(this.pacer.next(Infinity), Math.ceil(MOST_VALUES / outputs));
    const profiles = Array.from(
      { length: Math.min(size, this.profiles.length) },
      () => this.profiles[this.nextProfile++ % this.profiles.length],
    );
    const count = Math.floor(size / profiles.length);
    const from = this.nextNumber;
    this.nextNumber += count;
    const started = performance.now();
    const batch = this.batchOf(profiles, from, count);
    const values = await this.run(batch);
    this.pacer.record(profiles.length * count, (performance.now() - started) / 1000);
    await this.noteRefusal(() => this.checks.observe(batch, values, this.simulator.seedless));
    for (let j = 0; j < count; j++) {
      profiles.forEach((profile, e) => {
        const at = (e * count + j) * outputs;
        this.note({ profile, number: from + j, values: values.subarray(at, at + outputs) });
      });
    }
  }

  /** Keeps the simulator's slots full until `deadline`, and draws at least one batch. */
  async drawUntil(deadline: number): Promise<void> {
    const underWay = new Set<Promise<unknown>>();
    do {
      while (underWay.size < this.pacer.concurrency) {
        const batch: Promise<unknown> = this.drawBatch().then(() => underWay.delete(batch));
        underWay.add(batch);
      }
      await Promise.race(underWay);
    } while (performance.now() < deadline);
    await Promise.all(underWay);
  }

  /** Asks for recent samples again, each alone, so that a generator seeded once per request shows too. */
  async repeatUntil(deadline: number): Promise<{ repeated: number; changed: number }> {
    const counts = { repeated: 0, changed: 0 };
    for (const { profile, number, values } of this.recent) {
      if (!this.same(values, await this.run(this.batchOf([profile], number, 1)))) counts.changed++;
      if (++counts.repeated >= 2 && performance.now() >= deadline) break;
    }
    return counts;
  }

  /** Makes the checks that a job would. */
  async check(): Promise<void> {
    if (!this.refuted) await this.noteRefusal(() => this.checks.examine());
  }

  private async noteRefusal(check: () => unknown): Promise<void> {
    try {
      await check();
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== 'refuted') throw error;
      this.refuted ??= error.message;
    }
  }
}
