import type { Batch, Blocks, Pause, Request, Sampler, SamplerStatus, Standing } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { FIELDS } from '../stats/summary.ts';
import type { Policy } from './policies/policy.ts';
import type { SampleTable } from './table.ts';

/** Fills a table round by round, as a policy directs. */
export class TableSampler implements Sampler {
  private readonly table: SampleTable;
  private readonly policy: Policy;
  private readonly settings: JobSettings;
  private readonly pause: Pause;
  private readonly memory: { standing?: Omit<Standing, 'warnings'> };
  private prepared: boolean;

  constructor(table: SampleTable, policy: Policy, settings: JobSettings, pause: Pause) {
    this.table = table;
    this.policy = policy;
    this.settings = settings;
    this.pause = pause;
    this.memory = table.header.memory;
    this.prepared = !policy.prepare;
  }

  ask(): Iterable<Request> {
    return this.table.missing();
  }

  writeSeats(profile: number, out: Int32Array, at: number): void {
    this.table.space.writeSeats(profile, out, at);
  }

  tell({ keys, from, counts }: Batch, summaries: Float64Array): void {
    const { table } = this;
    for (let e = 0, at = 0; e < keys.length; e++) {
      const profile = keys[e];
      table.add(profile, from[e], counts[e], summaries, at);
      at += table.space.columns(profile) * FIELDS;
      // Looking now, not between rounds, lets the bounds be computed while the simulator works.
      if (this.prepared && table.drawn.data[profile] >= table.target.data[profile]) this.look(profile);
    }
  }

  private look(profile: number): void {
    const { drawn, looked } = this.table;
    if (looked.data[profile] === drawn.data[profile]) return;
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
    await this.lookAtAll();
    const { epsilon, met, remaining } = await this.policy.plan(this.pause, budget);
    const wanted = this.wanted();
    const active = this.fit(wanted, budget);
    this.report(epsilon, active, Math.min(budget, Math.max(wanted, remaining)));
    if (active > 0) return 'running';
    // A job without an ε asked only to draw its samples, or to spend its budget.
    const { samples = 0 } = this.settings;
    const drewAll = this.settings.epsilon === undefined && this.table.drawn.data.every((n) => n >= samples);
    return met || drewAll ? 'succeeded' : 'exhausted';
  }

  private wanted(): number {
    const { drawn, target } = this.table;
    return drawn.data.reduce((sum, n, profile) => sum + Math.max(0, target.data[profile] - n), 0);
  }

  /** Shrinks the round evenly to the budget and to the seeds that exist, and counts the profiles left in it. */
  private fit(wanted: number, budget: number): number {
    const { drawn, target } = this.table;
    let active = 0;
    let asked = 0;
    let granted = 0;
    drawn.data.forEach((n, profile) => {
      let step = target.data[profile] - n;
      if (step <= 0) return;
      if (wanted > budget) {
        asked += step;
        step = Math.floor((asked / wanted) * budget) - granted;
        granted += step;
      }
      target.set(profile, Math.min(n + step, this.table.header.ceiling));
      if (target.data[profile] > n) active++;
    });
    return active;
  }

  async settle(): Promise<void> {
    await this.lookAtAll();
    this.report(this.policy.verdict().epsilon, 0, 0);
  }

  private report(achieved: number, activeProfiles: number, remainingQueries: number): void {
    this.memory.standing = {
      achievedEpsilon: Number.isFinite(achieved) ? achieved : null,
      conditions: this.table.drawn.data.reduce((most, n) => Math.max(most, n), 0),
      activeProfiles,
      remainingQueries: activeProfiles > 0 ? remainingQueries : 0,
    };
  }

  standing(): Standing {
    const initial = { achievedEpsilon: null, conditions: 0, activeProfiles: 0, remainingQueries: 0 };
    return { ...initial, ...this.memory.standing, warnings: this.table.header.warnings };
  }

  save(): Blocks {
    return this.table.save();
  }
}
