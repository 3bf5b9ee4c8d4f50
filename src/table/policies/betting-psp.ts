import type { Pause } from '../../sampler/sampler.ts';
import type { JobSettings } from '../../schemas/job-settings.ts';
import { bettingInterval, flatPrior } from '../../stats/bounds/betting.ts';
import { FAVOURITE_MASS, type Prior } from '../../stats/bounds/wealth.ts';
import type { SampleTable } from '../table.ts';
import { type Bets, placeBets } from './pilot.ts';
import {
  type Attainment,
  centreEstimates,
  type Plan,
  type Policy,
  scalesOf,
  tolerances,
  utilitiesVerdict,
} from './policy.ts';

/** The share of δ for the bounds that hold until every profile has its pilot. */
const PILOT_SHARE = 0.01;

/** Each round draws this share of what a profile is thought to lack, within these multiples of what it has. */
const STEP = 0.3;
const LEAST_STEP = 0.01;
const MOST_STEP = 5;

interface Memory {
  /** The ε that the bets are placed for; set once the pilot is complete. */
  betsFor?: number;
  /** The ε that the rounds work towards. Under a budget it starts above the job's, and falls while queries last. */
  aim?: number;
}

/**
 * The default for the goal `utilities`: a pilot, then betting on the later samples, with each profile stopped as soon
 * as all its intervals are narrow enough. Under `global` every profile gets as many samples as the neediest.
 */
export class BettingPsp implements Policy {
  private readonly table: SampleTable;
  private readonly settings: JobSettings;
  private readonly memory: Memory;
  /** For the utilities, then for each metric: the prior with no pilot, and what a pilot's favourite leaves of it. */
  private readonly priors: { flat: Prior; grid: Prior }[];
  private bets?: Bets;
  private tolerance: (cell: number) => number;

  constructor(table: SampleTable, settings: JobSettings) {
    this.table = table;
    this.settings = settings;
    this.memory = table.header.memory;
    this.priors = scalesOf(table, settings).map(({ range: [low, high], scale }) => ({
      flat: flatPrior(high - low, scale),
      grid: flatPrior(high - low, scale, 1 - FAVOURITE_MASS),
    }));
    this.tolerance = this.aimAt(this.memory.aim ?? settings.epsilon ?? 0);
  }

  private aimAt(epsilon: number): (cell: number) => number {
    centreEstimates(this.table, this.settings, epsilon);
    return tolerances(this.table, this.settings, epsilon);
  }

  async prepare(pause: Pause): Promise<void> {
    if (this.memory.betsFor !== undefined) this.bets ??= await this.betsAt(this.memory.betsFor, pause);
  }

  private betsAt(epsilon: number, pause: Pause): Promise<Bets> {
    const delta = this.settings.delta * (1 - PILOT_SHARE);
    return placeBets(this.table, tolerances(this.table, this.settings, epsilon), delta, pause);
  }

  look(profile: number, n: number): void {
    const { table, bets } = this;
    const { space } = table;
    const columns = space.columns(profile);
    let open = false;
    const waiting: number[] = [];
    for (let column = 0; column < columns; column++) {
      const cell = space.cell(profile, column);
      if (bets && table.radius(cell) <= this.tolerance(cell) && cell < space.indices) {
        waiting.push(cell);
        continue;
      }
      this.lookAt(cell, n);
      open ||= table.radius(cell) > this.tolerance(cell);
    }
    // An index that is done gains from its profile's further samples too, but one look at the end is enough.
    if (!open) for (const cell of waiting) this.lookAt(cell, n);
  }

  private lookAt(cell: number, n: number): void {
    const { table, bets } = this;
    const range = table.range(cell);
    const { flat, grid } = this.priors[table.space.metricOf(cell) + 1];
    if (!bets) {
      const threshold = Math.log((2 * table.space.cells) / (this.settings.delta * PILOT_SHARE));
      table.tighten(cell, (known) => bettingInterval(table.summary(cell, n), range, known, threshold, flat));
      return;
    }
    const [lower, upper] = [bets.stakes[2 * cell], bets.stakes[2 * cell + 1]];
    const prior = lower > 0 || upper > 0 ? grid : flat;
    const later = table.laterSummary(cell, n);
    table.tighten(cell, (known) => bettingInterval(later, range, known, bets.thresholds[cell], prior, lower, upper));
  }

  /** The profile's widest interval, as a multiple of its tolerance. */
  private excess(profile: number): number {
    const { space } = this.table;
    let excess = 0;
    for (let column = 0, columns = space.columns(profile); column < columns; column++) {
      const cell = space.cell(profile, column);
      excess = Math.max(excess, this.table.radius(cell) / this.tolerance(cell));
    }
    return excess;
  }

  async plan(pause: Pause, budget: number): Promise<Plan> {
    const remaining = await this.setTargets(pause, budget);
    if (this.bets && budget === 0) {
      // The budget ended between two aims, and the widest interval sets the ε that can be promised.
      let widest = this.settings.epsilon ?? 0;
      for (let index = 0; index < this.table.space.indices; index++)
        widest = Math.max(widest, this.table.radius(index));
      centreEstimates(this.table, this.settings, widest);
    }
    return { ...this.verdict(), remaining };
  }

  private async setTargets(pause: Pause, budget: number): Promise<number> {
    if (!this.bets) {
      const lacking = this.planPilot();
      if (lacking !== undefined) return lacking;
      await this.leavePilot(pause);
    }
    const { epsilon = 0 } = this.settings;
    for (;;) {
      const remaining = await this.planRound(this.bets as Bets, pause);
      const aim = this.memory.aim as number;
      if (remaining > 0 || aim <= epsilon || budget === 0) return aim > epsilon ? budget : remaining;
      this.memory.aim = Math.max(epsilon, aim * 0.985);
      this.tolerance = this.aimAt(this.memory.aim);
    }
  }

  /** Plans what the pilot lacks. Returns nothing once it is complete and more samples are needed. */
  private planPilot(): number | undefined {
    const { drawn, target, header } = this.table;
    const done = drawn.data.every((_, profile) => this.excess(profile) <= 1);
    // The first round is short, so that a job that is cut off early has seen every profile.
    const fewest = drawn.data.reduce((least, n) => Math.min(least, n), Infinity);
    const size = done ? 1 : fewest < 4 && header.pilotSize > 8 ? 4 : header.pilotSize;
    let lacking = 0;
    drawn.data.forEach((n, profile) => {
      if (n >= size) return;
      target.set(profile, size);
      lacking += size - n;
    });
    if (done) return lacking;
    const [low, high] = this.table.range(0);
    const typical = ((high - low) / (this.settings.epsilon ?? 0)) ** 2;
    return lacking > 0 ? lacking + typical * drawn.data.length : undefined;
  }

  /** Places the bets: for the job's ε, or for the least ε that the pilot says a new job's budget can pay for. */
  private async leavePilot(pause: Pause): Promise<void> {
    const { table, settings } = this;
    const [low, high] = table.range(0);
    const budget = (settings.maxQueries ?? Infinity) - table.space.profiles * table.header.pilotSize;
    let epsilon = settings.epsilon ?? (high - low) * Math.sqrt(table.space.profiles / budget);
    let bets = await this.betsAt(epsilon, pause);
    for (let step = 0; step < 4 && !settings.continueFrom; step++) {
      const ratio = bets.needs.reduce((sum, need) => sum + need, 0) / budget;
      if (epsilon === settings.epsilon && ratio < 1.25) break;
      epsilon = Math.max(settings.epsilon ?? 0, epsilon * Math.max(0.05, ratio) ** 0.6);
      bets = await this.betsAt(epsilon, pause);
    }
    this.bets = bets;
    this.memory.betsFor = epsilon;
    this.memory.aim = epsilon === settings.epsilon ? epsilon : epsilon * 1.1;
    this.tolerance = this.aimAt(this.memory.aim);
    for (let profile = 0; profile < table.space.profiles; profile++) {
      if (table.drawn.data[profile] > table.header.pilotSize) this.look(profile, table.drawn.data[profile]);
      if (profile % 256 === 0) await pause();
    }
  }

  private async planRound({ needs }: Bets, pause: Pause): Promise<number> {
    const { drawn, target, header, space } = this.table;
    let remaining = 0;
    let furthest = 0;
    for (let profile = 0; profile < space.profiles; profile++) {
      if (profile % 4096 === 0) await pause();
      const h = this.excess(profile);
      if (h <= 1) continue;
      const n = drawn.data[profile] - header.pilotSize;
      const guessed = n < 0.3 * needs[profile] ? needs[profile] - n : 0;
      const lacking = Math.max(guessed, h > 1.7 ? 2 * n : n / (2 - h) - n);
      const step = Math.ceil(Math.max(1, Math.min(STEP * lacking, MOST_STEP * drawn.data[profile]), LEAST_STEP * n));
      target.set(profile, drawn.data[profile] + step);
      furthest = Math.max(furthest, target.data[profile]);
      remaining += Math.max(step, lacking);
    }
    if (this.settings.algorithm === 'psp' || remaining === 0) return remaining;
    furthest = drawn.data.reduce((most, n) => Math.max(most, n), furthest);
    target.data.fill(furthest);
    target.touchAll();
    return drawn.data.reduce((sum, n) => sum + furthest - n, 0) / STEP;
  }

  verdict(): Attainment {
    return utilitiesVerdict(this.table, this.settings);
  }
}
