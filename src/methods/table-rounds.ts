import { Problem } from '../problem.ts';
import type { Method, OpenJob, Progress, Step } from '../samples/method.ts';
import { boundScattered } from '../table/any-count-bounds.ts';
import { boundTerms, type Policy } from '../table/policies/policy.ts';
import { mostKeptValues } from '../table/sample-counts.ts';
import { arePairsWorthwhile } from '../table/shared-noise.ts';
import type { SampleTable } from '../table/table.ts';

interface State {
  /** What the samples have disproved. The job ends at the end of the round. */
  refuted?: string;
  /** Set once it is known whether the table's pairs repay their time. */
  pairsWorthwhile?: boolean;
}

/** No bound closes in faster than 1/n, and dropping profiles seldom saves more than this factor beyond that. */
const MOST_PRUNED = 3;

/** Has a new table start from the bounds that the draws of earlier jobs give, if `delta` is above 0. */
export function useEarlierDraws({ settings }: OpenJob, table: SampleTable, delta: number): void {
  if (!table.isNew || !table.scattered || delta === 0) return;
  table.header.countsScattered = true;
  boundScattered(table, boundTerms(table, settings, delta));
}

/** Fills a table round by round, as a policy directs. */
export class TableRounds implements Method {
  readonly stream = 'table';
  private readonly job: OpenJob;
  private readonly table: SampleTable;
  private readonly policy: Policy;
  private readonly state: State;
  private prepared: boolean;

  constructor(job: OpenJob, table: SampleTable, policy: Policy) {
    this.job = job;
    this.table = table;
    this.policy = policy;
    this.state = job.state.own<State>('table', {});
    this.prepared = !policy.prepare;
    job.samples.onTargetReached((profile) => {
      if (this.prepared) this.look(profile);
    });
  }

  async plan(budget: number): Promise<Step> {
    const { table, state } = this;
    const { settings, pause } = this.job;
    await this.lookAtAll();
    if (state.refuted) throw new Problem('refuted', state.refuted);
    state.pairsWorthwhile ??= arePairsWorthwhile(table);
    if (state.pairsWorthwhile === false) table.header.pairing = undefined;
    const { epsilon, met, remaining } = await this.policy.plan(pause, budget);
    // Pairs are brought up to date only as the plan reads them.
    if (table.pairs?.change) throw new Problem('refuted', table.pairs.change);
    const wanted = table.lacking();
    const granted = this.fit(wanted, budget);
    if (table.kept.size + granted * table.kept.width > mostKeptValues(settings)) table.header.valuesFull = true;
    const progress = { achievedEpsilon: epsilon, warnings: table.header.warnings };
    const remainingQueries = Math.max(wanted, remaining);
    if (granted > 0) return { status: 'running', ...progress, remainingQueries, ...this.rangeOnBudget(epsilon) };
    // A job without an ε asked only to draw its samples, or to spend its budget.
    const { samples = 0 } = settings;
    const drewAll = settings.epsilon === undefined && table.drawn.data.every((n) => n >= samples);
    return { status: met || drewAll ? 'succeeded' : 'exhausted', ...progress };
  }

  /** A budget may make the policy aim short of ε, so only the ε that it has `achieved` tells how far off that is. */
  private rangeOnBudget(achieved: number): Pick<Step, 'remainingRange'> {
    const { epsilon, maxQueries } = this.job.settings;
    if (epsilon === undefined || maxQueries === undefined || achieved === Infinity) return {};
    return { remainingRange: [(this.table.total() * (achieved / epsilon - 1)) / MOST_PRUNED, Infinity] };
  }

  async conclude(): Promise<Progress> {
    const { table, state } = this;
    await this.lookAtAll();
    const { epsilon } = this.policy.verdict();
    const change = state.refuted ?? table.pairs?.change;
    if (change) throw new Problem('refuted', change);
    return { achievedEpsilon: epsilon, warnings: table.header.warnings };
  }

  private look(profile: number): void {
    const { drawn, looked } = this.table;
    if (looked.data[profile] === drawn.data[profile]) return;
    this.state.refuted ??= this.table.findChange(profile);
    this.policy.look(profile, drawn.data[profile]);
    looked.set(profile, drawn.data[profile]);
  }

  private async lookAtAll(): Promise<void> {
    const { pause } = this.job;
    await this.policy.prepare?.(pause);
    this.prepared = true;
    for (let profile = 0; profile < this.table.space.profiles; profile++) {
      this.look(profile);
      if (profile % 256 === 0) await pause();
    }
  }

  /** Shrinks a round of `wanted` queries evenly to the budget and to the seeds that exist. Returns the queries left in it. */
  private fit(wanted: number, budget: number): number {
    const { drawn, target } = this.table;
    let asked = 0;
    let allotted = 0;
    for (let profile = 0; profile < drawn.data.length; profile++) {
      const n = drawn.data[profile];
      let step = target.data[profile] - n;
      if (step <= 0) continue;
      if (wanted > budget) {
        asked += step;
        step = Math.floor((asked / wanted) * budget) - allotted;
        allotted += step;
      }
      target.set(profile, Math.min(n + step, this.table.capacity(profile)));
    }
    return this.table.lacking();
  }
}
