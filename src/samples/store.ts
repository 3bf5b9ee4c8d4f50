import type { Batch, BatchResult, Request } from '../contracts/batch.ts';
import type { Blocks } from '../contracts/blocks.ts';
import { countColumns, dropDesignSeat } from '../contracts/design-batches.ts';
import { addDesignBlocks, designSource } from '../contracts/design-blocks.ts';
import type { JobInput } from '../contracts/job-input.ts';
import type { Pause } from '../contracts/pause.ts';
import { inDesign, withoutDesigns } from '../game/designs.ts';
import { type GameShape, outputCount, seatOwners } from '../game/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { FIELDS } from '../stats/summary.ts';
import { deltaOfJobDesign } from '../table/design-changes.ts';
import type { SampleTable } from '../table/table.ts';
import { DesignStore } from './design-store.ts';
import { JobState } from './job-state.ts';
import { keepsTable } from './later-queries.ts';
import type { Method, WholeJob } from './method.ts';
import { SeedAllocator } from './seed-allocator.ts';
import { JobStrategies } from './strategies.ts';

/** The settings of a job in each of its designs, with that design's share of δ and of the budget. */
export function designSettings(game: GameShape, settings: JobSettings): JobSettings {
  const { delta, maxQueries } = settings;
  return {
    ...settings,
    delta: deltaOfJobDesign(game, delta),
    maxQueries: maxQueries && Math.ceil(maxQueries / (game.designs?.length ?? 1)),
  };
}

/**
 * All that a job keeps: its samples by design, stream and profile, its seeds, its strategies and its method's state.
 * The runner owns it, and a round goes through it so:
 *
 *   the method orders samples → `openRound` → `missing` and `add`, until nothing is → `closeRound` → the method reads
 *
 * In a game with designs, requests and batches are those of the game with a design seat (see `withDesignSeat`).
 */
export class SampleStore {
  /** The job as its method sees it. */
  readonly job: WholeJob;
  private readonly strategies: JobStrategies;
  private readonly seeds: SeedAllocator;
  readonly designs: DesignStore[];
  /** 1 if a batch has a design seat, else 0. */
  private readonly designSeats: number;

  constructor(input: JobInput, pause: Pause = () => undefined) {
    const { id, saved, table, solve } = input;
    this.seeds = new SeedAllocator(input);
    this.strategies = new JobStrategies(input.game.players, saved);
    const { seeds, strategies } = this;
    const game = { ...input.game, players: strategies.players };
    const sources = game.designs?.map(({ name }) => designSource(saved, name)) ?? [saved];
    const inOneDesign = { id, game: withoutDesigns(game), settings: designSettings(game, input.settings) };
    const shared = {
      ...inOneDesign,
      keepsTable: keepsTable(game),
      opened: input.opened as SampleTable,
      seeds,
      strategies,
    };
    this.designs = sources.map((source) => new DesignStore({ ...shared, saved: source }));
    this.designSeats = game.designs ? 1 : 0;
    const designs = this.designs.map((samples, design) => ({
      ...inOneDesign,
      level: input.settings.delta,
      samples,
      state: new JobState(id, sources[design]),
      table,
      solve,
      pause,
    }));
    const state = game.designs ? new JobState(id, saved) : designs[0].state;
    this.job = { id, game, settings: input.settings, level: input.settings.delta, state, designs, table, solve, pause };
  }

  /** Readies it for a method that samples this stream. */
  use(stream: Method['stream']): void {
    for (const design of this.designs) design.stream = stream;
  }

  /** The queries of the round that the method has ordered. */
  get ordered(): number {
    return this.designs.reduce((sum, { ordered }) => sum + ordered, 0);
  }

  /** The sample number that the next round of draws will begin with. */
  get nextDraw(): number {
    return this.seeds.nextDraw;
  }

  get hasOrderedDraws(): boolean {
    return this.designs.some(({ pendingDraws }) => pendingDraws > 0);
  }

  /**
   * Opens the round that the method has ordered. Only here do draws get their seeds, which are fresh, after their
   * profiles have been chosen. Returns false if the seeds have run out.
   */
  openRound(): boolean {
    const draws = Math.max(...this.designs.map(({ pendingDraws }) => pendingDraws));
    if (draws > this.seeds.drawsLeft) return false;
    const first = this.seeds.takeDraws(draws);
    for (const design of this.designs) design.openRound(first);
    return true;
  }

  /** What the open round lacks. Asking changes nothing. */
  missing(): Iterable<Request> {
    return this.designSeats === 0 ? this.designs[0].missing() : this.missingInDesigns();
  }

  private *missingInDesigns(): Generator<Request> {
    const { designs } = this;
    for (const [design, store] of designs.entries()) {
      for (const request of store.missing()) yield { ...request, key: request.key * designs.length + design };
    }
  }

  /** Writes a request's strategy number per seat. */
  writeSeats(key: number, out: Int32Array, at: number): void {
    const { designs, designSeats } = this;
    const design = key % designs.length;
    if (designSeats > 0) out[at] = design;
    designs[design].writeSeats(Math.floor(key / designs.length), out, at + designSeats);
  }

  /** Whether `add` needs the values of single samples. */
  get wantsValues(): boolean {
    return this.designs.some((design) => design.wantsValues);
  }

  /** Stores the answers to requests, or to parts of them, in any order. */
  add({ keys, from, counts, seats }: Batch, { summaries, samples }: BatchResult): void {
    const { designs, designSeats } = this;
    const { game } = this.job;
    const owners = seatOwners(game.players);
    const outputs = outputCount(game);
    const values = samples && designSeats > 0 ? dropDesignSeat(samples, outputs + 1) : samples;
    for (let entry = 0, summaryAt = 0, valueAt = 0; entry < keys.length; entry++) {
      const design = designs[keys[entry] % designs.length];
      const request = { key: Math.floor(keys[entry] / designs.length), from: from[entry], count: counts[entry] };
      const valueEnd = valueAt + request.count * outputs;
      summaryAt += designSeats * FIELDS;
      design.add(request, summaries, summaryAt, values?.subarray(valueAt, valueEnd));
      design.queries += request.count;
      const firstSeat = entry * (owners.length + designSeats) + designSeats;
      summaryAt += (countColumns(owners, seats, firstSeat) + game.metrics.length) * FIELDS;
      valueAt = valueEnd;
    }
  }

  /** Lets what has come count. Then it throws a Problem if that shows a change in the simulator. */
  closeRound(): void {
    const errors = this.designs.flatMap((design, d) => {
      try {
        design.closeRound();
        return [];
      } catch (error) {
        const name = this.job.game.designs?.[d].name;
        return [name === undefined ? error : inDesign(name, error)];
      }
    });
    if (errors.length > 0) throw errors[0];
  }

  seedsUsed(): number {
    return Math.max(...this.designs.map((design) => design.seedsUsed()));
  }

  activeProfiles(): number {
    return this.designs.reduce((sum, design) => sum + design.activeProfiles(), 0);
  }

  /** The blocks that changed since the last call. */
  save(): Blocks {
    const { game, state, designs } = this.job;
    const blocks: Blocks = new Map();
    this.designs.forEach((store, design) => {
      const own = store.save();
      designs[design].state.save(own);
      if (game.designs) addDesignBlocks(blocks, game.designs[design].name, own);
      else for (const [key, block] of own) blocks.set(key, block);
    });
    if (game.designs) state.save(blocks);
    this.seeds.save(blocks);
    this.strategies.save(blocks);
    return blocks;
  }
}
