import type { Request } from '../contracts/batch.ts';
import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { jsonBlock, readJsonBlock } from '../contracts/blocks.ts';
import { mirrorUtility } from '../game/constant-sum.ts';
import { type GameShape, outputCount } from '../game/game.ts';
import { deriveKey, hashNumbers, randomSource } from '../game/hash.ts';
import { needsNoQuery } from '../game/mirror-matches.ts';
import { Problem } from '../problem.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { addSummary, FIELDS } from '../stats/summary.ts';
import { pilotSizeFor } from '../table/sample-counts.ts';
import { SampleTable } from '../table/table.ts';
import { DrawLog } from './draw-log.ts';
import { type Draw, DrawOrder, type DrawRound, type Profile } from './draws.ts';
import { scatterDraws } from './later-queries.ts';
import type { Method, Samples } from './method.ts';
import { ProfileWatch } from './profile-watch.ts';
import type { SeedAllocator } from './seed-allocator.ts';
import type { JobStrategies } from './strategies.ts';

const SPENT = 'spent';
const DRAW_SALT = 0xd4a3;

export interface DesignInput {
  id: string;
  game: GameShape;
  settings: JobSettings;
  saved: BlockSource;
  /** Whether a table sums up the draws. */
  keepsTable: boolean;
  /** The table in `saved`, if it has been read already. */
  opened?: SampleTable;
  /** These two belong to the whole job. */
  seeds: SeedAllocator;
  strategies: JobStrategies;
}

/** The samples of one design. A method sees it as `Samples`, and the rest is for the `SampleStore`. */
export class DesignStore implements Samples {
  queries: number;
  keepsRounds = false;
  laterDraws?: Samples['laterDraws'];
  /** The stream that the job's method samples. */
  stream: Method['stream'] = 'table';
  private readonly input: DesignInput;
  private readonly log: DrawLog;
  private readonly watch: ProfileWatch;
  private table?: SampleTable;
  private pending = new DrawOrder();
  private listener?: (profile: number) => void;

  constructor(input: DesignInput) {
    const { id, game, saved, strategies } = input;
    const spent = readJsonBlock<{ jobId: string; queries: number }>(saved, SPENT);
    this.input = input;
    this.queries = spent?.jobId === id ? spent.queries : 0;
    this.table = input.opened;
    this.log = new DrawLog(game, saved);
    this.watch = new ProfileWatch(game, saved);
    if (!strategies.renumbering) return;
    this.log.renumber(strategies.renumbering);
    this.watch.forgetAll();
  }

  get ordered(): number {
    return this.pending.queries || (this.table?.lacking() ?? 0);
  }

  get keepsTable(): boolean {
    return this.input.keepsTable;
  }

  openTable(pilotSize?: number): SampleTable {
    const { game, id, saved, settings, seeds } = this.input;
    this.table ??= SampleTable.open(game, id, saved, {
      pilotSize: pilotSize ?? pilotSizeFor(game, settings),
      budget: settings.maxQueries,
      origin: seeds.tableOrigin,
      fresh: seeds.freshInTable,
    });
    return this.table;
  }

  onTargetReached(listener: (profile: number) => void): void {
    this.listener = listener;
  }

  order(profiles: Profile[]): number {
    return this.pending.add(profiles);
  }

  random(): () => number {
    return randomSource(deriveKey(this.input.settings.seed, DRAW_SALT), this.nextSample + this.pendingDraws);
  }

  get nextSample(): number {
    return this.input.seeds.nextDraw;
  }

  since(sample: number): Iterable<Draw> {
    return this.log.since(sample);
  }

  addStrategy(player: number, name: string): number {
    return this.input.strategies.add(player, name);
  }

  get pendingDraws(): number {
    return this.pending.ends.length;
  }

  /** The round of draws that this job has to complete, if there is one. */
  private get openDraws(): DrawRound | undefined {
    return this.stream === 'draws' || this.table?.header.drawsAreConsecutive ? this.log.open : undefined;
  }

  /** Opens the round that the method has ordered. Its draws get the sample numbers from `firstDraw` on. */
  openRound(firstDraw: number): void {
    const { seeds } = this.input;
    const { table } = this;
    if (this.pendingDraws > 0) {
      this.log.openRound(firstDraw, this.pending, this.keepsRounds);
      if (table) table.header.drawsAreConsecutive = table.header.consecutiveTerms !== undefined;
    } else if (table) seeds.seeInTable(table.reach());
    this.pending = new DrawOrder();
    this.answerMirrorMatches();
  }

  /** Answers the requests whose utilities follow from the game's constant sum, so that no query is spent on them. */
  private answerMirrorMatches(): void {
    const { game } = this.input;
    const utility = mirrorUtility(game);
    if (utility === undefined) return;
    const seats = new Int32Array(game.players[0].count);
    const summary = new Float64Array(FIELDS);
    addSummary(summary, 0, 0, 1, utility, 0, utility, utility);
    for (const request of [...this.missing()]) {
      this.writeSeats(request.key, seats, 0);
      if (!needsNoQuery(game, seats)) continue;
      const values = this.wantsValues ? new Float64Array(request.count * outputCount(game)).fill(utility) : undefined;
      this.add(request, summary, 0, values);
    }
  }

  /** What the open round lacks. */
  missing(): Iterable<Request> {
    return this.openDraws ? this.log.missing() : (this.table?.missing() ?? []);
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    const round = this.openDraws;
    if (round) out.set(round.seatsOf(key), at);
    else this.table?.space.writeSeats(key, out, at);
  }

  /** Whether `add` needs the values of single samples. */
  get wantsValues(): boolean {
    return this.openDraws !== undefined || (this.table?.keepsValues ?? false);
  }

  /** Stores the answer to a request, or to a part of one: a summary per column from `summaries[at]` on, and its values. */
  add({ key, from, count }: Request, summaries: Float64Array, at: number, values?: Float64Array): void {
    const round = this.openDraws;
    if (round) {
      round.fill(key, values as Float64Array, 0);
      return;
    }
    const table = this.table as SampleTable;
    if (values && table.keepsValues) table.keepValues(key, from, values);
    table.add(key, from, count, summaries, at);
    if (table.drawn.data[key] >= table.target.data[key]) this.listener?.(key);
  }

  /** Lets the complete draws of the open round count. Throws a Problem if they show that the simulator has changed. */
  closeRound(): void {
    if (this.stream !== 'draws' && !this.openDraws) return;
    const { keepsTable } = this.input;
    const draws = this.log.close();
    if (keepsTable) scatterDraws(this.openTable(), draws);
    const change = this.watch.add(draws);
    if (change) throw new Problem('refuted', change);
  }

  /** The distinct seeds that this job and those before it have used. */
  seedsUsed(): number {
    return this.log.draws + (this.table?.seedsUsed() ?? 0);
  }

  /** The distinct profiles that the open round samples. */
  activeProfiles(): number {
    const round = this.openDraws;
    if (!round) return this.table?.activeProfiles() ?? 0;
    return new Set(Array.from({ length: round.queries }, (_, query) => hashNumbers(round.seatsOf(query)))).size;
  }

  /** The blocks that changed since the last call. */
  save(): Blocks {
    const blocks: Blocks = this.table?.save() ?? new Map();
    blocks.set(SPENT, jsonBlock({ jobId: this.input.id, queries: this.queries }));
    this.log.save(blocks);
    this.watch.save(blocks);
    return blocks;
  }
}
