import type { Outcome } from '../analysis/expected.ts';
import type { Regret } from '../analysis/regret.ts';
import { deviationsFrom } from '../game/deviations.ts';
import { type Distribution, pointMass } from '../game/distribution.ts';
import type { Interval, LinearForm } from '../game/estimate.ts';
import { type Series, valueAt } from '../stats/differences.ts';
import { type LikelyInterval, likelyAround, standardErrorOf, standardErrors, withLikely } from '../stats/likely.ts';
import type { SampleTable } from './table.ts';

/** About this many kept values tell how the errors of a sum's cells go together. */
const MOST_VALUES = 20_000;
const LEAST_SAMPLES = 50;

/** Only so many of a play's deviations, those that may gain most, decide where its regret likely lies. */
const LEADING = 24;

interface Term {
  coefficient: number;
  mean: number;
  error: number;
  samples: number;
  series?: Series;
}

/**
 * The variance of a sum over that which it would have if its cells were independent. Cells that met the same seeds may
 * share their luck, so their kept values are summed seed by seed. NaN if there are none.
 */
function sharedNoiseFactor(terms: Term[]): number {
  const bySample = new Map<number, number>();
  const length = Math.max(LEAST_SAMPLES, MOST_VALUES / terms.length);
  let apart = 0;
  for (const { coefficient, mean, samples, series } of terms) {
    for (let k = 0; series && k < Math.min(series.count, length); k++) {
      const part = (coefficient * (valueAt(series, series.first + k) - mean)) / samples;
      bySample.set(series.first + k, (bySample.get(series.first + k) ?? 0) + part);
      apart += part * part;
    }
  }
  return [...bySample.values()].reduce((sum, part) => sum + part * part, 0) / apart;
}

/** Adds `likely` to the intervals of an answer that rests on a table. Each is about a weighted sum of cells. */
export class LikelyTable {
  private readonly table: SampleTable;
  private readonly delta: number;

  constructor(table: SampleTable, delta: number) {
    this.table = table;
    this.delta = delta;
  }

  private term(cell: number, coefficient: number): Term {
    const { table } = this;
    const exact = table.exact.get(cell);
    if (exact !== undefined) return { coefficient, mean: exact, error: 0, samples: 0 };
    const summary = table.pooledSummary(table.space.profileOf(cell), cell);
    const [mean, error] = [summary.mean, standardErrorOf(summary)];
    return { coefficient, mean, error, samples: summary.n, series: table.pairs?.series(cell) };
  }

  /** A sum's mean and standard error. Without kept values, the errors of its cells are taken to add up. */
  private measure({ cells, coefficients }: LinearForm): { mean: number; error: number } {
    const terms = cells.map((cell, k) => this.term(cell, coefficients[k]));
    const total = (part: (term: Term) => number): number => terms.reduce((sum, term) => sum + part(term), 0);
    const mean = total(({ coefficient, mean }) => coefficient * mean);
    const factor = terms.length > 1 ? sharedNoiseFactor(terms) : 1;
    if (Number.isNaN(factor)) return { mean, error: total(({ coefficient, error }) => Math.abs(coefficient) * error) };
    return { mean, error: Math.sqrt(factor * total(({ coefficient, error }) => (coefficient * error) ** 2)) };
  }

  sum(bounds: Interval, form: LinearForm): LikelyInterval {
    const { mean, error } = this.measure(form);
    return withLikely(bounds, likelyAround(mean, error, this.delta));
  }

  cell(bounds: Interval, cell: number): LikelyInterval {
    return this.sum(bounds, { cells: [cell], coefficients: [1] });
  }

  /**
   * For a number that is the best of so many `rivals`, and moves with the sum `slope`. The best estimate owes some of its
   * lead to luck, so the interval reaches further on the side that luck came from: below if the best is the `greatest`.
   */
  best(bounds: Interval, slope: LinearForm, rivals: number, greatest: boolean): LikelyInterval {
    const { error } = this.measure(slope);
    const [plain, wide] = [this.delta, this.delta / rivals].map((delta) => likelyAround(bounds.estimate, error, delta));
    return withLikely(bounds, greatest ? [wide[0], plain[1]] : [plain[0], wide[1]]);
  }

  /** The play was chosen on these very samples for gains that look small, so any of the gains may be the one that errs. */
  private greatestGain(bounds: Interval, gains: LinearForm[]): LikelyInterval {
    const errors = standardErrors(this.delta / (2 * Math.max(1, gains.length)));
    const measured = gains.map((gain) => this.measure(gain));
    const end = (sign: number): number =>
      Math.max(0, ...measured.map(({ mean, error }) => mean + sign * errors * error));
    return withLikely(bounds, Number.isNaN(end(1)) ? [0, Infinity] : [end(-1), end(1)]);
  }

  regret({ regret, choices, form }: Regret): LikelyInterval {
    const promise = ({ gain }: (typeof choices)[0][0]): number => gain.estimate + gain.upper || 0;
    const sorted = choices.map((choice) => choice.toSorted((a, b) => promise(b) - promise(a)));
    const isSwap = choices.some(([{ from }]) => from >= 0);
    if (!isSwap) {
      const leading = sorted.flat().sort((a, b) => promise(b) - promise(a));
      return this.greatestGain(regret, leading.slice(0, LEADING).map(form));
    }
    // A player's rule takes the leading swap for each advice.
    const rules = this.table.space.players.map((_, player) => {
      const forms = sorted.filter(([best]) => best.player === player).map(([best]) => form(best));
      return { cells: forms.flatMap(({ cells }) => cells), coefficients: forms.flatMap((one) => one.coefficients) };
    });
    return this.greatestGain(regret, rules);
  }

  pureRegret(regret: Interval, profile: number): LikelyInterval {
    const gainOf = ({ there, here }: { there: number; here: number }): number =>
      this.term(there, 1).mean - this.term(here, 1).mean || 0;
    const gains = deviationsFrom(this.table.space, profile).map((pair) => ({ ...pair, gain: gainOf(pair) }));
    const leading = gains.sort((a, b) => b.gain - a.gain).slice(0, LEADING);
    return this.greatestGain(
      regret,
      leading.map(({ there, here }) => ({ cells: [there, here], coefficients: [1, -1] })),
    );
  }

  metrics(metrics: Outcome['metrics'], { profiles, probabilities }: Distribution): Pick<Outcome, 'metrics'> {
    const { space } = this.table;
    if (!metrics) return {};
    const named = space.metrics.map(({ name }, m) => {
      const cells = Array.from(profiles, (profile) => space.metricCell(profile, m));
      return [name, this.sum(metrics[name], { cells, coefficients: [...probabilities] })];
    });
    return { metrics: Object.fromEntries(named) };
  }

  /** For an outcome with a utility per player. */
  outcome({ utilities, metrics }: Outcome, play: Distribution): Outcome {
    const { space } = this.table;
    const forms = utilities.map((): LinearForm => ({ cells: [], coefficients: [] }));
    play.profiles.forEach((profile, k) => {
      for (const { player, index, seats } of space.slots(profile)) {
        forms[player].cells.push(index);
        forms[player].coefficients.push((play.probabilities[k] * seats) / space.players[player].count);
      }
    });
    return { utilities: utilities.map((bounds, p) => this.sum(bounds, forms[p])), ...this.metrics(metrics, play) };
  }

  /** For the outcome of one profile, with a utility per seat. */
  outcomeAt({ utilities, metrics }: Outcome, profile: number): Outcome {
    let seat = 0;
    const bySeat = this.table.space.slots(profile).flatMap(({ index, seats }) => {
      seat += seats;
      return new Array<Interval>(seats).fill(this.cell(utilities[seat - 1], index));
    });
    return { utilities: bySeat, ...this.metrics(metrics, pointMass(profile)) };
  }
}
