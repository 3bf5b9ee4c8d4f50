import type { Range } from '../../../game/game.ts';
import { bettingTest, type DifferenceTest, normalTest } from '../../../stats/differences.ts';
import { evenShare, nthShare } from '../../../stats/ledger.ts';
import type { LikelyInterval } from '../../../stats/likely.ts';
import { NO_SAMPLES, type Summary, variance, withSample } from '../../../stats/summary.ts';
import { leaderOf } from '../leader.ts';
import type { RaceTerms } from './terms.ts';
import type { Trial } from './trial.ts';

/** How the designs' plays compare. Here more of the metric is always better. */

/** The metric of a rival's trial less that of a leader's, on shared seeds. A rival's k-th has the k-th share of its δ. */
export interface Comparison {
  designs: [rival: number, leader: number];
  trials: [number, number];
  number: number;
  differences: Summary;
}

/** One design, against the leader. */
export interface Rival {
  design: number;
  /** How far its estimate lies behind. */
  gap: number;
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

/** The test of a rival's k-th comparison, in either direction. */
export function comparisonTest({ quantities, metric, normal, epsilon, deltas }: RaceTerms, k: number): DifferenceTest {
  const delta = evenShare(nthShare(deltas.comparisons, k), 2);
  if (normal) return normalTest(delta);
  const [low, high] = quantities[metric].range;
  const width = high - low || 1;
  return bettingTest(width, delta, epsilon ?? USUAL_GAP * width);
}

function isCurrent({ designs, trials: numbers }: Comparison, trials: Trial[]): boolean {
  return designs.every((design, k) => trials[design].state.number === numbers[k]);
}

/** The comparison of two designs' present trials. If there is none, a new one that is not yet among `all`. */
export function comparisonOf(all: Comparison[], trials: Trial[], rival: number, leader: number): Comparison {
  return (
    all.find((one) => one.designs.includes(rival) && one.designs.includes(leader) && isCurrent(one, trials)) ?? {
      designs: [rival, leader],
      trials: [trials[rival].state.number, trials[leader].state.number],
      number: 1 + all.filter(({ designs }) => designs[0] === rival).length,
      differences: NO_SAMPLES,
    }
  );
}

/** `values` has the metric in each design's runs of one round, in which runs of the same index share their seed. */
export function learnDifferences(all: Comparison[], trials: Trial[], values: number[][]): void {
  for (const comparison of all.filter((one) => isCurrent(one, trials))) {
    const [first, second] = comparison.designs.map((design) => values[design]);
    for (let run = 0; run < Math.min(first.length, second.length); run++) {
      comparison.differences = withSample(comparison.differences, first[run] - second[run]);
    }
  }
}

export interface Standings {
  /** Per design: the metric at its play, with its own sign, and how far it may be worse and better at equilibrium. */
  values: LikelyInterval[];
  doubts: Range[];
  /** The design with the best estimate, unless another was named. */
  leader: number;
  rivals: Rival[];
}

export function standingsOf(terms: RaceTerms, trials: Trial[], comparisons: Comparison[], named?: number): Standings {
  const values = trials.map((trial) => trial.value());
  const doubts = trials.map((trial) => trial.doubt());
  const estimates = values.map(({ estimate }) => terms.sign * estimate);
  const leader = named ?? leaderOf(estimates);

  function rival(design: number): Rival {
    const { designs, number, differences } = comparisonOf(comparisons, trials, design, leader);
    const test = comparisonTest(terms, number);
    const spread = Math.sqrt(Math.max(variance(trials[design].runs), variance(trials[leader].runs)) || 0);
    const paired = differences.n > 0 ? -test.lower(differences, designs[0] === design ? -1 : 1, spread) : Infinity;
    const [high, low] = terms.sign > 0 ? [values[design], values[leader]] : [values[leader], values[design]];
    const bound = Math.min(paired, high.upper - low.lower);
    const gap = estimates[leader] - estimates[design];
    const doubt = Math.hypot(doubts[design][1], doubts[leader][0]);
    const noise = differences.n > 1 ? variance(differences) : 2 * spread ** 2;
    return {
      design,
      gap,
      doubt,
      bound,
      excess: Number.isNaN(gap) ? Infinity : Math.max(bound, doubt - gap),
      runsFor: (target) => Math.max(1, test.samplesFor(target + gap, noise, spread) - differences.n),
    };
  }

  return { values, doubts, leader, rivals: [...trials.keys()].filter((design) => design !== leader).map(rival) };
}
