import type { Pause } from '../../contracts/pause.ts';
import type { JobSettings } from '../../schemas/job-settings.ts';
import { bettingInterval, flatPrior } from '../../stats/bounds/betting.ts';
import { FAVOURITE_MASS, type Prior } from '../../stats/bounds/wealth.ts';
import { divide, evenShare, type Shares, twoSidedThreshold } from '../../stats/ledger.ts';
import type { SampleTable } from '../table.ts';
import { type Bets, placeBets } from './pilot.ts';
import {
  type Attainment,
  centreEstimates,
  isEveryCellWithin,
  type Plan,
  type Policy,
  scalesOf,
  tolerances,
} from './policy.ts';
import { ProfileErrors } from './profile-errors.ts';

/**
 * The default for the goal `utilities`: progressive sampling with pruning (see `psp.ts`), with a betting bound that
 * holds at every count in place of the paper's schedule.
 *
 *   1. Give every profile the same first samples, the pilot.                              planPilot
 *   2. From the pilot alone, choose each cell's stakes and its share of δ.                leavePilot
 *   3. Bet on the later samples, and give each open profile part of what it lacks.        look, planRound
 *   4. A profile is done once each of its estimates is within ε of both its bounds.
 *
 * Under `global` every profile gets as many samples as the neediest. Under a budget that cannot reach ε, the rounds work
 * towards a larger aim, which falls while queries last.
 *
 * Every constant in this file is tuning: the bounds hold whatever counts the rounds choose.
 */

/** Each round draws a `share` of what a profile is thought to lack, within two multiples of what it has. */
interface Steps {
  share: number;
  least: number;
  most: number;
  /** What a profile is thought to lack, as a multiple of what it has, if its worst error is so many tolerances. */
  shortfall(error: number): number;
}

/** However large its error, a profile is thought to lack no more than this multiple of its samples. */
const MOST_SHORTFALL = 2;

/** An error above this many tolerances says only that the profile lacks many samples. */
const FAR = 1.7;

/** With frequent looks, the error near the end is about 2 − n/N, where n is the count and N the final one. */
const SMALL_STEPS: Steps = {
  share: 0.3,
  least: 0.01,
  most: 5,
  shortfall: (error) => (error > FAR ? MOST_SHORTFALL : 1 / (2 - error) - 1),
};

/**
 * A table with this many cells can only be filled by a simulator so fast that the bounds take most of the time. Larger
 * steps then save two thirds of the looks, for a few percent more queries. With few looks, the error is about that of
 * the favourite stake alone: (1 + N/n) / 2.
 */
const MANY_CELLS = 10_000;
const LARGE_STEPS: Steps = {
  share: 0.75,
  least: 0.02,
  most: 50,
  shortfall: (error) => Math.min(MOST_SHORTFALL, 2 * (error - 1)),
};

/** Until a profile has this share of what the pilot says that it needs, the pilot is the better guide. */
const TRUST_PILOT = 0.3;

/** The first round has this many samples a profile, so that a job that is cut off early has seen every profile. */
const FIRST_ROUND = 4;

/** Under a budget: the first aim as a multiple of the ε that the budget seems to pay for, and each next aim's share. */
const FIRST_AIM = 1.1;
const NEXT_AIM = 0.985;

/** The job's own ε is tried if the pilot says that it costs less than this many budgets. */
const WITHIN_REACH = 1.25;

export interface BettingState {
  /** The ε that the bets are placed for; set once the pilot is complete. */
  betsFor?: number;
  /** The ε that the rounds work towards. */
  aim?: number;
}

export class BettingPsp implements Policy {
  private readonly table: SampleTable;
  private readonly settings: JobSettings;
  private readonly state: BettingState;
  private readonly shares: Shares<'pilotAndLater'>;
  /** For the utilities, then for each metric: the prior with no pilot, and what a pilot's favourite leaves of it. */
  private readonly priors: { flat: Prior; grid: Prior }[];
  private bets?: Bets;
  private tolerance: (cell: number) => number;
  private readonly errors: ProfileErrors;
  private readonly steps: Steps;

  /** `delta` pays for the bounds of all cells. */
  constructor(table: SampleTable, settings: JobSettings, delta: number, state: BettingState) {
    this.table = table;
    this.settings = settings;
    this.state = state;
    this.shares = divide('pilotAndLater', delta);
    this.priors = scalesOf(table, settings).map(({ range: [low, high], scale }) => ({
      flat: flatPrior(high - low, scale),
      grid: flatPrior(high - low, scale, 1 - FAVOURITE_MASS),
    }));
    this.errors = new ProfileErrors(table);
    this.steps = table.space.cells < MANY_CELLS ? SMALL_STEPS : LARGE_STEPS;
    this.tolerance = this.aimAt(this.state.aim ?? settings.epsilon ?? 0);
  }

  async prepare(pause: Pause): Promise<void> {
    if (this.state.betsFor !== undefined) this.bets ??= await this.betsAt(this.state.betsFor, pause);
  }

  async plan(pause: Pause, budget: number): Promise<Plan> {
    const lackingInPilot = this.bets ? undefined : this.planPilot();
    if (lackingInPilot !== undefined) return { ...this.verdict(), remaining: lackingInPilot };
    const bets = this.bets ?? (await this.leavePilot(pause));
    const { epsilon = 0 } = this.settings;
    let remaining = await this.planRound(bets, pause);
    while (remaining === 0 && this.aim > epsilon && budget > 0) {
      this.setAim(Math.max(epsilon, NEXT_AIM * this.aim));
      remaining = await this.planRound(bets, pause);
    }
    if (budget === 0) this.settleForWidest();
    if (this.aim <= epsilon) return { ...this.verdict(), remaining };
    const spent = this.table.total();
    const beyondAim = epsilon > 0 ? (spent + remaining) * (this.aim / epsilon) ** 2 - spent : 0;
    return { ...this.verdict(), remaining: Math.max(budget, beyondAim) };
  }

  verdict(): Attainment {
    return { epsilon: this.errors.widest(), met: isEveryCellWithin(this.table, this.settings) };
  }

  /** Plans what the pilot lacks, and guesses the queries left. Returns nothing if it is time to place the bets. */
  private planPilot(): number | undefined {
    const { table } = this;
    const { drawn, target, header } = table;
    const isDone = drawn.data.every((_, profile) => this.errors.of(profile, this.tolerance) <= 1);
    const fewest = drawn.data.reduce((least, n) => Math.min(least, n), Infinity);
    const isFirstRound = fewest < FIRST_ROUND && header.pilotSize > 2 * FIRST_ROUND;
    const size = isDone ? 1 : isFirstRound ? FIRST_ROUND : header.pilotSize;
    let lacking = 0;
    drawn.data.forEach((n, profile) => {
      if ((isDone ? table.pooledCount(profile) : n) >= size) return;
      target.set(profile, size);
      lacking += size - n;
    });
    if (isDone) return lacking;
    const [low, high] = table.range(0);
    const typicalCount = ((high - low) / (this.settings.epsilon ?? 0)) ** 2;
    return lacking > 0 ? lacking + typicalCount * drawn.data.length : undefined;
  }

  /** Places the bets, and looks at the later samples that an earlier job drew. */
  private async leavePilot(pause: Pause): Promise<Bets> {
    const { table } = this;
    const { epsilon, bets } = await this.affordableBets(pause);
    this.bets = bets;
    this.state.betsFor = epsilon;
    this.setAim(epsilon === this.settings.epsilon ? epsilon : FIRST_AIM * epsilon);
    for (let profile = 0; profile < table.space.profiles; profile++) {
      if (table.drawn.data[profile] > table.header.pilotSize) this.look(profile, table.drawn.data[profile]);
      if (profile % 256 === 0) await pause();
    }
    return bets;
  }

  /** Bets for the job's ε, or for the least ε that the pilot says the budgets can pay for. A continued job's ε stands. */
  private async affordableBets(pause: Pause): Promise<{ epsilon: number; bets: Bets }> {
    const { table, settings } = this;
    const [low, high] = table.range(0);
    const budget =
      (table.header.budget ?? settings.maxQueries ?? Infinity) - table.space.profiles * table.header.pilotSize;
    let epsilon = settings.epsilon ?? (high - low) * Math.sqrt(table.space.profiles / budget);
    let bets = await this.betsAt(epsilon, pause);
    if (settings.continueFrom && settings.epsilon !== undefined) return { epsilon, bets };
    for (let step = 0; step < 4; step++) {
      const budgets = bets.needs.reduce((sum, need) => sum + need, 0) / budget;
      if (epsilon === settings.epsilon && budgets < WITHIN_REACH) break;
      // The cost grows as a power of 1/ε between 1 and 2.
      epsilon = Math.max(settings.epsilon ?? 0, epsilon * Math.max(0.05, budgets) ** 0.6);
      bets = await this.betsAt(epsilon, pause);
    }
    return { epsilon, bets };
  }

  private betsAt(epsilon: number, pause: Pause): Promise<Bets> {
    return placeBets(this.table, tolerances(this.table, this.settings, epsilon), this.shares.later, pause);
  }

  /** Raises the target of each profile that is not done, and guesses the queries left. */
  private async planRound({ needs }: Bets, pause: Pause): Promise<number> {
    const { drawn, target, header, space } = this.table;
    const { share, least, most, shortfall } = this.steps;
    let remaining = 0;
    for (let profile = 0; profile < space.profiles; profile++) {
      if (profile % 4096 === 0) await pause();
      const error = this.errors.of(profile, this.tolerance);
      if (error <= 1) continue;
      const later = drawn.data[profile] - header.pilotSize;
      const byPilot = later < TRUST_PILOT * needs[profile] ? needs[profile] - later : 0;
      const lacking = Math.max(byPilot, later * shortfall(error));
      const wanted = Math.min(share * lacking, most * drawn.data[profile]);
      const step = Math.ceil(Math.max(1, least * later, wanted));
      target.set(profile, drawn.data[profile] + step);
      remaining += Math.max(step, lacking);
    }
    return this.settings.algorithm === 'global' && remaining > 0 ? this.levelTargets() / share : remaining;
  }

  /** Gives every profile the highest target, and returns the round's queries. */
  private levelTargets(): number {
    const { drawn, target } = this.table;
    const highest = drawn.data.reduce((most, n, profile) => Math.max(most, n, target.data[profile]), 0);
    target.data.fill(highest);
    target.touchAll();
    return drawn.data.reduce((sum, n) => sum + highest - n, 0);
  }

  look(profile: number, n: number): void {
    const { table } = this;
    const { space } = table;
    const columns = space.columns(profile);
    this.errors.forget(profile);
    // An index that is done gains from its profile's further samples too, but one look at the end is enough.
    const postponed: number[] = [];
    let isOpen = false;
    for (let column = 0; column < columns; column++) {
      const cell = space.cell(profile, column);
      if (this.bets && cell < space.indices && this.isDone(cell, n)) {
        postponed.push(cell);
        continue;
      }
      this.lookAt(cell, n);
      isOpen ||= !this.isDone(cell, n);
    }
    if (!isOpen) for (const cell of postponed) this.lookAt(cell, n);
  }

  private isDone(cell: number, n: number): boolean {
    const tolerance = this.tolerance(cell);
    return this.table.radius(cell) <= tolerance && this.table.error(cell, n) <= tolerance;
  }

  /** Bets on all of a cell's samples until the bets are placed, and on those after the pilot from then on. */
  private lookAt(cell: number, n: number): void {
    const { table, bets } = this;
    const range = table.range(cell);
    const { flat, grid } = this.priors[table.space.metricOf(cell) + 1];
    if (!bets) {
      const threshold = twoSidedThreshold(evenShare(this.shares.pilot, table.space.cells));
      table.tighten(cell, (known) => bettingInterval(table.summary(cell, n), range, known, threshold, flat));
      return;
    }
    const lower = bets.stakes[2 * cell];
    const upper = bets.stakes[2 * cell + 1];
    const prior = lower > 0 || upper > 0 ? grid : flat;
    const later = table.laterSummary(cell, n);
    table.tighten(cell, (known) => bettingInterval(later, range, known, bets.thresholds[cell], prior, lower, upper));
  }

  private get aim(): number {
    return this.state.aim as number;
  }

  private setAim(epsilon: number): void {
    this.state.aim = epsilon;
    this.tolerance = this.aimAt(epsilon);
  }

  private aimAt(epsilon: number): (cell: number) => number {
    centreEstimates(this.table, this.settings, epsilon);
    this.errors.forgetAll();
    return tolerances(this.table, this.settings, epsilon);
  }

  /** The budget ended between two aims, so the widest interval sets the ε that can be promised. */
  private settleForWidest(): void {
    const { table, settings } = this;
    let widest = settings.epsilon ?? 0;
    for (let index = 0; index < table.space.indices; index++) widest = Math.max(widest, table.radius(index));
    centreEstimates(table, settings, widest);
    this.errors.forgetAll();
  }
}
