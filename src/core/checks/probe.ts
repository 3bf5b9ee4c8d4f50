import type { Batch } from '../../contracts/batch.ts';
import type { GameShape } from '../../game/game.ts';
import { profileNames } from '../../simulators/collector.ts';
import { SAMPLE_RANGES } from '../../stats/seeds.ts';
import { NoiseWatch } from './noise.ts';
import { type SeenQuery, seedOf, seenQueries } from './query.ts';
import { answerComparison, type SameAnswer } from './same-answer.ts';

/** The queries of a batch that looks for noise: known to be wide, unknown, and known to be rare. */
export const PROBE_LENGTH = { short: 2, usual: 8, long: 32 };

/** How a job, or a trial, reaches its simulator. */
export interface ProbeOptions {
  game: GameShape;
  seed: number;
  /** Answers a batch with its samples. */
  run(batch: Batch): Promise<Float64Array>;
  /** The most queries that the simulator takes in a batch. */
  maxBatch(): number;
}

/** Puts the checks' own queries to a simulator, and compares its answers. */
export class Probe {
  readonly game: GameShape;
  readonly same: SameAnswer;
  readonly noise: NoiseWatch;
  /** The fresh sample numbers that checks have used. */
  used: number;
  private readonly options: ProbeOptions;

  constructor(options: ProbeOptions, used: number) {
    this.options = options;
    this.game = options.game;
    this.same = answerComparison(options.game);
    this.noise = new NoiseWatch(this.same);
    this.used = used;
  }

  /** Each query goes alone, so that a generator that is seeded once for each batch shows too. */
  async askAgain(queries: SeenQuery[]): Promise<SeenQuery[]> {
    const answers = queries.map(({ seats, sample }) => this.ask(seats, sample, 1, { unranged: true }));
    return (await Promise.all(answers)).flat();
  }

  async repeatsAll(queries: SeenQuery[]): Promise<boolean> {
    const answers = await this.askAgain(queries);
    return queries.every(({ values }, k) => this.same(values, answers[k].values));
  }

  /** One batch of a profile, with seeds that were never used. */
  async askFresh(seats: number[], wanted: number, newProcess = false): Promise<SeenQuery[]> {
    const count = Math.min(wanted, this.options.maxBatch());
    const from = SAMPLE_RANGES.checks.first + this.used;
    this.used += count;
    const answers = await this.ask(seats, from, count, { newProcess });
    for (const query of answers) this.noise.note(query);
    return answers;
  }

  nameOf({ seats }: SeenQuery): string {
    return JSON.stringify(profileNames(this.game, seats));
  }

  seedOf({ seats, sample }: SeenQuery): number {
    return seedOf(this.game, this.options.seed, seats[0], sample);
  }

  /** Puts one batch to the simulator: `count` queries of a profile, unshuffled, from the sample number `from` on. */
  private async ask(
    seats: number[],
    from: number,
    count: number,
    how: Pick<Batch, 'newProcess' | 'unranged'>,
  ): Promise<SeenQuery[]> {
    const { game, seed, run } = this.options;
    const batch: Batch = {
      seed,
      keys: Int32Array.of(0),
      from: Int32Array.of(from),
      counts: Int32Array.of(count),
      seats: Int32Array.from(seats),
      keepSamples: true,
      check: true,
      unshuffled: true,
      retry: true,
      ...how,
    };
    const answers = [...seenQueries(game, batch, await run(batch), count)];
    this.noise.noteOpening(answers[0]);
    return answers;
  }
}

/** `length` items, going round `items` as often as that takes. */
export function cycle<T>(items: T[], length: number): T[] {
  return Array.from({ length }, (_, k) => items[k % items.length]);
}
