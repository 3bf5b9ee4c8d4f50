import type { CorrelatedBound } from '../../analysis/correlated-bound.ts';
import { leastDifference, type WeightedPair } from '../../analysis/differences.ts';
import { negatedValues } from '../../analysis/outcomes.ts';
import type { ProfileValues } from '../../analysis/welfare.ts';
import type { SampleTable } from '../../table/table.ts';
import { type Comparison, SampleNeeds, shrinkFactor } from '../sample-needs.ts';
import { ProfileSettler } from '../settle-profile.ts';
import type { Study } from './study.ts';

/** Chooses the samples that move one bound of one design. It is a heuristic, and every constant here is tuning. */

/** One way to settle a profile, with a guess at its cost in queries. */
interface Option {
  cost: number;
  take(): void;
}

const NO_WAY: Option = { cost: Infinity, take() {} };

function cheaper(a: Option, b: Option): Option {
  return a.cost < b.cost ? a : b;
}

function together(options: Option[]): Option {
  return {
    cost: options.reduce((sum, { cost }) => sum + cost, 0),
    take() {
      for (const option of options) option.take();
    },
  };
}

export class Presser {
  readonly needs: SampleNeeds;
  private readonly study: Study;
  private readonly table: SampleTable;
  private readonly settler: ProfileSettler;
  private readonly tolerance: number;
  private readonly narrowest: number;

  /** No value is narrowed below `narrowest`. */
  constructor(study: Study, table: SampleTable, narrowest: number) {
    this.study = study;
    this.table = table;
    this.needs = new SampleNeeds(study.game, table);
    this.settler = new ProfileSettler(study.game, this.needs);
    this.tolerance = study.tolerance;
    this.narrowest = narrowest;
  }

  /** Asks for what would bring the design's upper bound down to `ceiling`. Profiles that `isSettled` need nothing. */
  lowerTo(ceiling: number, isSettled: (profile: number) => boolean): void {
    const { values, programs } = this.study;
    if (programs) this.pressCorrelated(values, programs[1], ceiling);
    else this.pressPure(values, ceiling, isSettled);
  }

  /** Asks for what would bring the design's lower bound up to `floor`. */
  raiseTo(floor: number): void {
    const { values, programs } = this.study;
    if (programs) this.pressCorrelated(negatedValues(values), programs[0], -floor);
    else this.pressPure(negatedValues(values), -floor, () => false);
  }

  /** Asks for what would show which of the likely equilibria are. */
  settleLikely(): void {
    for (const { profile, regret } of this.study.likely) if (regret.upper > this.tolerance) this.settle(profile).take();
  }

  /**
   * Each profile that may be an equilibrium with a value above the ceiling is ruled out or has its value narrowed. The
   * design must also be shown to have a pure equilibrium, unless it is cheaper to narrow every profile's value.
   */
  private pressPure(values: ProfileValues, ceiling: number, isSettled: (profile: number) => boolean): void {
    const { basis, possible } = this.study;
    const isAbove = (profile: number): boolean => values.upper[profile] > ceiling;
    const byEquilibria = possible
      .filter(({ profile }) => isAbove(profile) && !isSettled(profile))
      .map(({ profile, regret }) => {
        const narrowing = this.narrow(values, profile, ceiling);
        if (regret.upper <= this.tolerance) return narrowing;
        // Where the estimates allow neither, settling the profile shows which of them is wrong.
        const option = cheaper(narrowing, this.pursuing(this.settler.ruleOut(profile), profile));
        return option.cost < Infinity ? option : this.settle(profile);
      });
    if (basis === 'pure') {
      together(byEquilibria).take();
      return;
    }
    const byValues = [...values.upper.keys()].filter(isAbove).map((profile) => this.narrow(values, profile, ceiling));
    cheaper(together(byValues), together([this.establishOne(), ...byEquilibria])).take();
  }

  private narrow({ estimate, lower, upper }: ProfileValues, profile: number, ceiling: number): Option {
    if (upper[profile] - lower[profile] <= this.narrowest) return NO_WAY;
    const factor = shrinkFactor(estimate[profile], upper[profile], ceiling);
    // A bound from few samples falls as 1/n, and one from many as 1/√n.
    const cost = Math.fround(this.table.drawn.data[profile] * (factor ** 1.5 - 1));
    return { cost, take: () => this.needs.grow(profile, factor) };
  }

  /** Ruling a profile out by a comparison, unless its gain is so small that the profile will count as an equilibrium. */
  private pursuing(comparison: Comparison | undefined, profile: number): Option {
    if (!comparison) return NO_WAY;
    if (this.needs.gain(comparison.a, comparison.b) < this.tolerance) return this.settle(profile);
    return { cost: comparison.cost, take: () => this.needs.pursue(comparison) };
  }

  private settle(profile: number): Option {
    const comparisons = this.settler.settle(profile, this.tolerance);
    return together(comparisons.map((one) => ({ cost: one.cost, take: () => this.needs.pursue(one) })));
  }

  /** Showing that a pure equilibrium exists. Where the estimates have none, all profiles are ruled out instead. */
  private establishOne(): Option {
    const { likely, possible } = this.study;
    const candidates = likely.filter(({ regret }) => regret.estimate <= this.tolerance);
    if (candidates.length === 0) return together(possible.map(({ profile }) => this.settle(profile)));
    return candidates.map(({ profile }) => this.settle(profile)).reduce(cheaper);
  }

  /**
   * The prices of the program on the estimated game bound the value by the greatest of one sum for each profile: its
   * value less its priced gains. Each sum that is above the ceiling is narrowed.
   */
  private pressCorrelated(values: ProfileValues, { binding, priced }: CorrelatedBound, ceiling: number): void {
    const { game } = this.study;
    const gains = Array.from(priced, (): WeightedPair[] => []);
    for (const { price, terms } of binding) {
      for (const { profile, there, here, seats } of terms) gains[profile].push({ there, here, weight: price * seats });
    }
    gains.forEach((terms, profile) => {
      const leastGains = terms.reduce((sum, t) => sum + t.weight * leastDifference(game, t.there, t.here), 0);
      const upper = values.upper[profile] - leastGains;
      const slack = upper - priced[profile];
      if (upper <= ceiling || slack <= this.narrowest / 2) return;
      const factor = shrinkFactor(priced[profile], upper, ceiling);
      const ownSlack = values.upper[profile] - values.estimate[profile];
      if (!(ownSlack < slack / 3)) this.needs.grow(profile, factor);
      if (!(ownSlack > (2 * slack) / 3)) this.narrowGains(terms, factor);
    });
  }

  private narrowGains(terms: WeightedPair[], factor: number): void {
    if (this.needs.sharesNoise(terms)) {
      this.needs.narrowPairs(terms, factor);
      return;
    }
    const cells = terms.flatMap(({ there, here }) => [there, here]);
    this.needs.narrow({ cells, coefficients: terms.flatMap(({ weight }) => [weight, -weight]) }, factor);
  }
}
