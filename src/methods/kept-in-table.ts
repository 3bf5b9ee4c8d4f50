import { takenByCertificates } from '../certify/certifier.ts';
import { cellsAndPairs } from '../goals/shares.ts';
import type {
  Batch,
  Blocks,
  JobInput,
  Pause,
  Request,
  SampleRun,
  Sampler,
  SamplerStatus,
  Standing,
} from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { isTableSample } from '../stats/design-seeds.ts';
import type { Shares } from '../stats/ledger.ts';
import { isIn, SAMPLE_RANGES, type SampleRange } from '../stats/seeds.ts';
import { FIELDS } from '../stats/summary.ts';
import { CellBounds, isCheapToFill } from '../table/cell-bounds.ts';
import { openJobTable } from '../table/job-table.ts';
import { pairCells } from '../table/policies/policy.ts';
import { mostKeptValues } from '../table/sample-counts.ts';
import { ScatteredBounds } from '../table/scattered-bounds.ts';
import type { SampleTable } from '../table/table.ts';
import { profilesToFill, unmetProfiles } from '../table/unmet-profiles.ts';

/** While the job runs, a profile's bounds are renewed once its samples have grown by this factor. */
const LOOK_GROWTH = 1.3;

interface State {
  /** How the sampler has ended, once it has. The one round that may follow samples the profiles that it never met. */
  ended?: SamplerStatus;
  /** The queries that the budget holds back for that round. */
  reserve: number;
  /** The sample numbers whose samples are kept as scattered ones. */
  scatteredRanges: SampleRange[];
}

/**
 * The seeds of certificates and learners that nothing has seen. A certificate may go on with seeds that an earlier job
 * asked for, and an added strategy may have been designed from the learners' seeds in another job.
 */
function freshRanges({ game, saved }: JobInput): SampleRange[] {
  const { certificates, learning } = SAMPLE_RANGES;
  const taken = takenByCertificates(saved);
  const rest = { first: certificates.first + taken, size: certificates.size - taken };
  return game.ancestors?.length ? [rest] : [rest, learning];
}

/** The table of a job whose answer does not rest on it. `delta` pays for its bounds. */
export function openSideTable(job: JobInput, delta: number): SampleTable {
  const { game, settings } = job;
  const table = openJobTable(job);
  pairCells(table, settings, cellsAndPairs(game, settings, delta).pairs);
  return table;
}

/**
 * Keeps what a sampler draws in a table, for queries and for later jobs. A table takes the samples that carry on from
 * those that a profile has, and the scattered ones of certificates and learners. At the end every profile that has
 * none gets one sample, if that is cheap.
 */
export class KeptInTable implements Sampler {
  readonly wantsSamples = true;
  private readonly sampler: Sampler;
  private readonly table: SampleTable;
  private readonly settings: JobSettings;
  private readonly cellBounds: CellBounds;
  private readonly scatteredBounds: ScatteredBounds;
  private readonly pause: Pause;
  private readonly state: State;
  private readonly seats: Int32Array;
  /** The profiles whose bounds may be out of date. */
  private readonly unlooked = new Set<number>();

  constructor(sampler: Sampler, table: SampleTable, job: JobInput, shares: Shares<'search'>, pause: Pause) {
    const { game, settings } = job;
    this.sampler = sampler;
    this.table = table;
    this.settings = settings;
    this.cellBounds = new CellBounds(table, settings, cellsAndPairs(game, settings, shares.table).cells);
    this.scatteredBounds = new ScatteredBounds(table, settings, shares.scattered);
    this.pause = pause;
    this.seats = new Int32Array(table.space.seats);
    const { maxQueries = 0 } = settings;
    const unmet = unmetProfiles(table).length;
    const reserve = isCheapToFill(unmet, maxQueries) && unmet <= maxQueries / 2 ? unmet : 0;
    this.state = table.state<State>('side', { reserve, scatteredRanges: freshRanges(job) });
    table.drawn.data.forEach((drawn, profile) => {
      if (drawn > table.looked.data[profile]) this.unlooked.add(profile);
    });
  }

  private profileOf({ key }: Request): number {
    this.sampler.writeSeats(key, this.seats, 0);
    return this.table.space.fromSeats(this.seats);
  }

  /** No request straddles the end of a profile's pilot, or of the samples that it has. */
  *ask(): Generator<Request> {
    const { table } = this;
    if (this.state.ended) {
      yield* table.missing();
      return;
    }
    for (const request of this.sampler.ask()) {
      if (request.count === 1 || !isTableSample(request.from)) {
        yield request;
        continue;
      }
      const profile = this.profileOf(request);
      const end = request.from + request.count;
      const cuts = [table.header.pilotSize, table.drawn.data[profile]].map((n) => table.firstSample(profile) + n);
      let { from } = request;
      for (const cut of [...cuts, end].sort((a, b) => a - b)) {
        if (cut <= from || cut > end) continue;
        yield { key: request.key, from, count: cut - from };
        from = cut;
      }
    }
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    (this.state.ended ? this.table.space : this.sampler).writeSeats(key, out, at);
  }

  likelyNext(): Iterable<SampleRun> | undefined {
    if (this.state.ended) return [];
    const guess = this.sampler.likelyNext?.();
    return guess && this.withFill(guess);
  }

  /** `fill` is sure to come, so its samples go before the first that the sampler is not sure of. */
  private *withFill(guess: Iterable<SampleRun>): Generator<SampleRun> {
    let isFilled = false;
    for (const run of guess) {
      if (!run.sure && !isFilled) yield* this.fillRuns();
      isFilled ||= !run.sure;
      yield run;
    }
    if (!isFilled) yield* this.fillRuns();
  }

  private *fillRuns(): Generator<SampleRun> {
    const { table } = this;
    for (const profile of profilesToFill(table)) {
      if (table.target.data[profile] > 0) continue;
      const seats = new Int32Array(table.space.seats);
      table.space.writeSeats(profile, seats);
      yield { seats, from: table.firstSample(profile), count: 1, sure: true };
    }
  }

  tell(batch: Batch, summaries: Float64Array, samples?: Float64Array): void {
    if (!this.state.ended) this.sampler.tell(batch, summaries, samples);
    if (isTableSample(batch.from[0])) this.keep(batch, summaries, samples as Float64Array);
    else if (this.table.header.scattered === 'open') this.keepScattered(batch, summaries);
  }

  private isScattered(sample: number): boolean {
    return this.state.scatteredRanges.some((range) => isIn(range, sample));
  }

  private keepScattered({ seats, from }: Batch, summaries: Float64Array): void {
    const { space, scattered } = this.table;
    for (let entry = 0, summaryAt = 0; entry < from.length; entry++) {
      const profile = space.fromSeats(seats, entry * space.seats);
      if (this.isScattered(from[entry])) scattered?.addToRound(profile, summaries, summaryAt);
      summaryAt += space.columns(profile) * FIELDS;
    }
  }

  private keep({ seats, from, counts }: Batch, summaries: Float64Array, samples: Float64Array): void {
    const { table } = this;
    const { space } = table;
    for (let entry = 0, summaryAt = 0, valueAt = 0; entry < from.length; entry++) {
      const profile = space.fromSeats(seats, entry * space.seats);
      const valueEnd = valueAt + counts[entry] * table.kept.width;
      const position = from[entry] - table.firstSample(profile);
      if (position >= table.drawn.data[profile] && position < table.target.data[profile]) {
        if (table.keepsValues) table.keepValues(profile, from[entry], samples.subarray(valueAt, valueEnd));
        table.add(profile, from[entry], counts[entry], summaries, summaryAt);
        this.unlooked.add(profile);
      }
      summaryAt += space.columns(profile) * FIELDS;
      valueAt = valueEnd;
    }
  }

  async advance(budget: number): Promise<SamplerStatus> {
    const { state } = this;
    if (!state.ended) {
      await this.scatteredBounds.closeRound(this.pause);
      const status = await this.sampler.advance(budget - state.reserve);
      if (status === 'running') {
        await this.look(LOOK_GROWTH);
        this.expectRound();
        return status;
      }
      state.ended = status;
      if (this.fill(budget)) return 'running';
    }
    await this.lookAtAll();
    return state.ended;
  }

  /** Readies the table for the samples of the open round that it will take. */
  private expectRound(): void {
    const { table } = this;
    let queries = 0;
    for (const request of this.sampler.ask()) {
      if (this.isScattered(request.from)) {
        table.openScatteredRound();
        return;
      }
      if (!isTableSample(request.from)) continue;
      const profile = this.profileOf(request);
      const position = request.from - table.firstSample(profile);
      const reached = Math.max(table.drawn.data[profile], table.target.data[profile]);
      const carriesOn = position >= 0 && position <= reached && !table.isWaiting(profile);
      if (carriesOn) table.target.set(profile, Math.max(reached, position + request.count));
      table.markSeen(request.from + request.count);
      queries += request.count;
    }
    if (table.kept.size + queries * table.kept.width > mostKeptValues(this.settings)) table.header.valuesFull = true;
  }

  /** One sample of each profile that the sampler never met lets every query answer. Returns whether any is wanted. */
  private fill(budget: number): boolean {
    const profiles = profilesToFill(this.table);
    if (profiles.length > budget) return false;
    for (const profile of profiles) this.table.target.set(profile, 1);
    return profiles.length > 0;
  }

  /** Renews the bounds of the profiles whose samples have grown by this factor since their last. */
  private async look(growth: number): Promise<void> {
    const { drawn, looked } = this.table;
    const fewest = this.cellBounds.nextLook(1);
    for (const profile of this.unlooked) {
      if (drawn.data[profile] < Math.max(fewest, growth * looked.data[profile])) continue;
      this.cellBounds.look(profile, drawn.data[profile]);
      looked.set(profile, drawn.data[profile]);
      this.unlooked.delete(profile);
      await this.pause();
    }
  }

  private async lookAtAll(): Promise<void> {
    await this.look(1);
    await this.scatteredBounds.lookAtAll(this.pause);
  }

  async settle(): Promise<void> {
    const [lacking] = this.ask();
    if (!lacking) await this.scatteredBounds.closeRound(this.pause);
    if (!this.state.ended) await this.sampler.settle();
    await this.lookAtAll();
  }

  standing(): Standing {
    const standing = this.sampler.standing();
    const isFilling = this.state.ended !== undefined;
    if (!isFilling) return standing;
    const open = [...this.table.missing()].length;
    return { ...standing, activeProfiles: open, remainingQueries: open };
  }

  save(): Blocks {
    return new Map([...this.sampler.save(), ...this.table.save()]);
  }
}
