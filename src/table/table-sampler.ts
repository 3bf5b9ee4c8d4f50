import { Problem } from '../problem.ts';
import type { Batch, Blocks, Pause, Request, SampleRun, Sampler, SamplerStatus, Standing } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { FIELDS } from '../stats/summary.ts';
import type { Policy } from './policies/policy.ts';
import { mostKeptValues } from './sample-counts.ts';
import { arePairsWorthwhile } from './shared-noise.ts';
import type { SampleTable } from './table.ts';

/** Tuning: drawing ahead goes this share of the way to a profile's expected count, which is cut in so many steps. */
const LIKELY_SHARE = 0.75;
const STEPS_AHEAD = 64;

/** Tuning: no profile is expected to grow beyond this many times its target. */
const MOST_GROWTH = 10;

interface SamplerState {
  standing?: Omit<Standing, 'warnings'>;
  /** What the samples have disproved. The job ends at the end of the round. */
  refuted?: string;
  /** Set once it is known whether the table's pairs repay their time. */
  pairsWorthwhile?: boolean;
}

/** Fills a table round by round, as a policy directs. */
export class TableSampler implements Sampler {
  private readonly table: SampleTable;
  private readonly policy: Policy;
  private readonly settings: JobSettings;
  private readonly pause: Pause;
  private readonly state: SamplerState;
  private prepared: boolean;

  constructor(table: SampleTable, policy: Policy, settings: JobSettings, pause: Pause) {
    this.table = table;
    this.policy = policy;
    this.settings = settings;
    this.pause = pause;
    this.state = table.state<SamplerState>('sampler', {});
    this.prepared = !policy.prepare;
  }

  get wantsSamples(): boolean {
    return this.table.keepsValues;
  }

  ask(): Iterable<Request> {
    return this.table.missing();
  }

  likelyNext(): Iterable<SampleRun> | undefined {
    const { expected } = this.policy;
    return expected && this.towards(expected);
  }

  /** The samples between each profile's target and its expected count, in steps. The last are too unsure to draw. */
  private *towards(expected: Map<number, number>): Generator<SampleRun> {
    const { table } = this;
    for (let step = 0; step < LIKELY_SHARE * STEPS_AHEAD; step++) {
      for (const [profile, count] of expected) {
        const target = table.target.data[profile];
        const beyond = Math.min(count, table.capacity(profile), MOST_GROWTH * target) - target;
        const [start, stop] = [step, step + 1].map((steps) => Math.floor((steps * beyond) / STEPS_AHEAD));
        if (stop <= start) continue;
        const seats = new Int32Array(table.space.seats);
        table.space.writeSeats(profile, seats);
        yield { seats, from: table.firstSample(profile) + target + start, count: stop - start };
      }
    }
  }

  writeSeats(profile: number, out: Int32Array, at: number): void {
    this.table.space.writeSeats(profile, out, at);
  }

  tell({ keys, from, counts }: Batch, summaries: Float64Array, samples?: Float64Array): void {
    const { table } = this;
    const values = this.wantsSamples ? samples : undefined;
    for (let e = 0, summaryAt = 0, valueAt = 0; e < keys.length; e++) {
      const profile = keys[e];
      const valueEnd = valueAt + counts[e] * table.kept.width;
      if (values) table.keepValues(profile, from[e], values.subarray(valueAt, valueEnd));
      table.add(profile, from[e], counts[e], summaries, summaryAt);
      summaryAt += table.space.columns(profile) * FIELDS;
      valueAt = valueEnd;
      // Looking now, not between rounds, lets the bounds be computed while the simulator works.
      if (this.prepared && table.drawn.data[profile] >= table.target.data[profile]) this.look(profile);
    }
  }

  private look(profile: number): void {
    const { drawn, looked } = this.table;
    if (looked.data[profile] === drawn.data[profile]) return;
    this.state.refuted ??= this.table.findChange(profile);
    this.policy.look(profile, drawn.data[profile]);
    looked.set(profile, drawn.data[profile]);
  }

  private async lookAtAll(): Promise<void> {
    await this.policy.prepare?.(this.pause);
    this.prepared = true;
    for (let profile = 0; profile < this.table.space.profiles; profile++) {
      this.look(profile);
      if (profile % 256 === 0) await this.pause();
    }
  }

  async advance(budget: number): Promise<SamplerStatus> {
    const { table, state, settings } = this;
    await this.lookAtAll();
    if (state.refuted) throw new Problem('refuted', state.refuted);
    state.pairsWorthwhile ??= arePairsWorthwhile(table);
    if (state.pairsWorthwhile === false) table.header.pairing = undefined;
    const { epsilon, met, remaining } = await this.policy.plan(this.pause, budget);
    // Pairs are brought up to date only as the plan reads them.
    if (table.pairs?.change) throw new Problem('refuted', table.pairs.change);
    const wanted = this.lacking();
    const active = this.fit(wanted, budget);
    const values = table.kept.size + Math.min(wanted, budget) * table.kept.width;
    if (values > mostKeptValues(settings)) table.header.valuesFull = true;
    this.report(epsilon, active, Math.min(budget, Math.max(wanted, remaining)));
    if (active > 0) return 'running';
    // A job without an ε asked only to draw its samples, or to spend its budget.
    const { samples = 0 } = settings;
    const drewAll = settings.epsilon === undefined && table.drawn.data.every((n) => n >= samples);
    return met || drewAll ? 'succeeded' : 'exhausted';
  }

  /** The queries that would bring every profile to its target. */
  private lacking(): number {
    const [drawn, target] = [this.table.drawn.data, this.table.target.data];
    let sum = 0;
    for (let profile = 0; profile < drawn.length; profile++) sum += Math.max(0, target[profile] - drawn[profile]);
    return sum;
  }

  /** Shrinks the round evenly to the budget and to the seeds that exist, and counts the profiles left in it. */
  private fit(wanted: number, budget: number): number {
    const { drawn, target } = this.table;
    let active = 0;
    let asked = 0;
    let granted = 0;
    for (let profile = 0; profile < drawn.data.length; profile++) {
      const n = drawn.data[profile];
      let step = target.data[profile] - n;
      if (step <= 0) continue;
      if (wanted > budget) {
        asked += step;
        step = Math.floor((asked / wanted) * budget) - granted;
        granted += step;
      }
      target.set(profile, Math.min(n + step, this.table.capacity(profile)));
      if (target.data[profile] > n) active++;
    }
    return active;
  }

  async settle(): Promise<void> {
    await this.lookAtAll();
    this.report(this.policy.verdict().epsilon, 0, 0);
    const change = this.state.refuted ?? this.table.pairs?.change;
    if (change) throw new Problem('refuted', change);
  }

  private report(achieved: number, activeProfiles: number, remainingQueries: number): void {
    this.state.standing = {
      achievedEpsilon: Number.isFinite(achieved) ? achieved : null,
      conditions: this.conditions(),
      activeProfiles,
      remainingQueries: activeProfiles > 0 ? remainingQueries : 0,
    };
  }

  /** The seeds that the table has reached. */
  private conditions(): number {
    const { table } = this;
    let most = 0;
    for (let profile = 0; profile < table.space.profiles; profile++) {
      const n = table.drawn.data[profile];
      if (n > 0) most = Math.max(most, table.firstSample(profile) + n - (table.header.origin ?? 0));
    }
    return most;
  }

  standing(): Standing {
    const initial = { achievedEpsilon: null, conditions: 0, activeProfiles: 0, remainingQueries: 0 };
    return { ...initial, ...this.state.standing, warnings: this.table.header.warnings };
  }

  save(): Blocks {
    return this.table.save();
  }
}
