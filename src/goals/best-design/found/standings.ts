import type { Range } from '../../../game/game.ts';
import { bettingTest, type DifferenceTest, normalTest } from '../../../stats/differences.ts';
import { evenShare, nthShare } from '../../../stats/ledger.ts';
import { type LikelyInterval, standardErrorOf } from '../../../stats/likely.ts';
import { NO_SAMPLES, type Summary, variance, withSample } from '../../../stats/summary.ts';
import { leaderOf } from '../leader.ts';
import { type RaceTerms, rangeOf } from './terms.ts';
import type { Trial } from './trial.ts';

/** How the designs' plays compare. Here more of the metric is always better. */

/** The differences of the metric between two trials, on shared seeds. The k-th to be opened has the k-th share of δ. */
interface Comparison {
  number: number;
  designs: [number, number];
  trials: [number, number];
  /** The first design's metric less the second's. */
  differences: Summary;
}

export interface ComparisonsState {
  opened: number;
  current: Comparison[];
}

/** One design, against the leader. */
export interface Rival {
  design: number;
  /** How far its estimate lies behind, and the standard error of that. */
  gap: number;
  error: number;
  /** How far the gap may close once both are exactly at equilibrium. */
  doubt: number;
  /** A guaranteed bound on how far its play beats the leader's. */
  bound: number;
  /** That bound, raised to what the doubt allows. */
  excess: number;
  /** A guess at the further runs that bring `bound` down to `target`. */
  runsFor(target: number): number;
}

/** Without ε, the bets suit gaps down to this share of the metric's range. Tuning. */
const USUAL_GAP = 1 / 200;

/** Has the next runs of these designs paired with the leader's. */
export function pairWithLeader(state: ComparisonsState, trials: Trial[], leader: number, designs: number[]): void {
  state.current = state.current.filter((one) => one.designs.every((d, k) => trials[d].state.number === one.trials[k]));
  for (const design of designs) {
    if (design === leader || findComparison(state, trials, design, leader)) continue;
    state.current.push({
      number: ++state.opened,
      designs: [design, leader],
      trials: [trials[design].state.number, trials[leader].state.number],
      differences: NO_SAMPLES,
    });
  }
}

/** `values` has the metric in each design's runs of one round, in which runs of the same index share their seed. */
export function learnDifferences({ current }: ComparisonsState, values: number[][]): void {
  for (const comparison of current) {
    const [first, second] = comparison.designs.map((design) => values[design]);
    for (let run = 0; run < Math.min(first.length, second.length); run++) {
      comparison.differences = withSample(comparison.differences, first[run] - second[run]);
    }
  }
}

function findComparison({ current }: ComparisonsState, all: Trial[], a: number, b: number): Comparison | undefined {
  return current.find(
    ({ designs, trials }) =>
      designs.includes(a) && designs.includes(b) && designs.every((d, k) => all[d].state.number === trials[k]),
  );
}

export class Standings {
  /** Per design: the metric at its play, with its own sign, and how far it may be worse and better at equilibrium. */
  readonly values: LikelyInterval[];
  readonly doubts: Range[];
  readonly estimates: number[];
  /** The design with the best estimate. */
  readonly leader: number;
  readonly rivals: Rival[];
  /** The least ε for which the promise holds of the leader, and no doubt speaks against it. */
  readonly epsilon: number;
  private readonly terms: RaceTerms;
  private readonly trials: Trial[];
  private readonly comparisons: ComparisonsState;

  constructor(terms: RaceTerms, trials: Trial[], comparisons: ComparisonsState) {
    this.terms = terms;
    this.trials = trials;
    this.comparisons = comparisons;
    this.values = trials.map((trial) => trial.value());
    this.doubts = trials.map((trial) => trial.doubt());
    this.estimates = this.values.map(({ estimate }) => terms.sign * estimate);
    this.leader = leaderOf(this.estimates);
    this.rivals = [...trials.keys()].filter((design) => design !== this.leader).map((design) => this.rival(design));
    this.epsilon = Math.max(0, ...this.rivals.map(({ excess }) => excess));
  }

  private rival(design: number): Rival {
    const { leader, terms, trials, values, doubts } = this;
    const [own, leading] = [trials[design].runs, trials[leader].runs];
    const comparison = findComparison(this.comparisons, trials, design, leader);
    const { number = this.comparisons.opened + 1, differences = NO_SAMPLES } = comparison ?? {};
    const test = comparisonTest(terms, number);
    const spread = Math.sqrt(Math.max(variance(own), variance(leading)) || 0);
    const paired =
      differences.n > 0 ? -test.lower(differences, comparison?.designs[0] === design ? -1 : 1, spread) : Infinity;
    const [high, low] = terms.sign > 0 ? [values[design], values[leader]] : [values[leader], values[design]];
    const bound = Math.min(paired, high.upper - low.lower);
    const gap = this.estimates[leader] - this.estimates[design];
    const doubt = doubts[design][1] + doubts[leader][0];
    const noise = differences.n > 1 ? variance(differences) : 2 * spread ** 2;
    return {
      design,
      gap,
      error:
        differences.n > 1 ? standardErrorOf(differences) : Math.hypot(standardErrorOf(own), standardErrorOf(leading)),
      doubt,
      bound,
      excess: Number.isNaN(gap) ? Infinity : Math.max(bound, doubt - gap),
      runsFor: (target) => Math.max(1, test.samplesFor(target + gap, noise, spread) - differences.n),
    };
  }
}

/** The test of the k-th comparison, in either direction. */
export function comparisonTest(terms: RaceTerms, k: number): DifferenceTest {
  const { normal, epsilon, deltas } = terms;
  const delta = evenShare(nthShare(deltas.comparisons, k), 2);
  if (normal) return normalTest(delta);
  const [low, high] = rangeOf(terms);
  const width = high - low || 1;
  return bettingTest(width, delta, epsilon ?? USUAL_GAP * width);
}
