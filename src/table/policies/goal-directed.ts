import { leastRound } from '../../contracts/round-size.ts';
import type { JobSettings } from '../../schemas/job-settings.ts';
import { CellBounds } from '../cell-bounds.ts';
import type { SampleTable } from '../table.ts';
import { profilesToFill } from '../unmet-profiles.ts';
import type { Attainment, Plan, Policy } from './policy.ts';

/** Every profile starts with this many samples. */
const FIRST = 8;

/** A profile grows by half of what it is thought to lack, within these shares of what it has. */
const LEAST_STEP = 0.05;
const MOST_STEP = 0.25;

/** In a guess at the queries left, no profile lacks more than this many times what it has. Wide bounds say little. */
const MOST_LACKING = 16;

/** Says how near a question is to its answer, and which samples would bring it nearer. */
export interface Guide {
  /** `factors` holds the profiles to sample next, each with a guess at how many times narrower it must get. */
  next(): Promise<Attainment & { factors: Map<number, number> }>;
  attainment(): Attainment;
}

/**
 * Samples for one question. Each cell has an interval that holds at every look, the goal says which profiles keep its
 * answer too wide, and those grow. Under `global`, all grow together.
 */
export class GoalDirected implements Policy {
  private readonly table: SampleTable;
  private readonly settings: JobSettings;
  private readonly guide: Guide;
  private readonly cellBounds: CellBounds;

  /** `delta` pays for the bounds of all cells. */
  constructor(table: SampleTable, settings: JobSettings, guide: Guide, delta: number) {
    this.table = table;
    this.settings = settings;
    this.guide = guide;
    this.cellBounds = new CellBounds(table, settings, delta);
  }

  look(profile: number, n: number): void {
    this.cellBounds.look(profile, n);
  }

  async plan(): Promise<Plan> {
    const { guide, table } = this;
    const { factors, ...verdict } = await guide.next();
    if (!verdict.met) return { ...verdict, remaining: this.grow(factors) };
    // One sample of each profile that the goal never read lets every query answer, if that is cheap.
    for (const profile of profilesToFill(table)) table.target.set(profile, 1);
    return { ...verdict, remaining: 0 };
  }

  /** Sets the targets of the needed profiles, and guesses how many queries they lack in all. */
  private grow(factors: Map<number, number>): number {
    const { drawn, target, space } = this.table;
    const round = Math.min(leastRound(this.settings), this.table.total());
    const least = this.settings.algorithm === 'psp' ? Math.ceil(round / factors.size) : 1;
    let remaining = 0;
    let furthest = 0;
    for (const [profile, factor] of factors) {
      const n = drawn.data[profile];
      const lacking = factor * factor - 1;
      const step = n * Math.max(LEAST_STEP, Math.min(MOST_STEP, lacking / 2));
      target.set(profile, this.cellBounds.nextLook(n + Math.ceil(Math.max(step, FIRST, least))));
      furthest = Math.max(furthest, target.data[profile]);
      remaining += Math.max(n, FIRST) * Math.min(lacking, MOST_LACKING);
    }
    if (this.settings.algorithm === 'psp') return remaining;
    for (let profile = 0; profile < space.profiles; profile++) target.set(profile, furthest);
    return (remaining * space.profiles) / Math.max(1, factors.size);
  }

  verdict(): Attainment {
    return this.guide.attainment();
  }
}
