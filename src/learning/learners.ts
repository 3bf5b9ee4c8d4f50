import type { RegretKind } from '../analysis/regret.ts';
import { Chain } from '../analysis/stationary.ts';

/**
 * The no-regret learning rules, after Perchet, *Introduction to Learning Equilibria*. Each sees, after a round, how much
 * more every strategy would have earned than its mix did, and chooses the next mix.
 *
 *   external regret  R(s): the sum of those gains for the strategy s
 *   internal regret  R(a, b): the sum of what b would have gained over a, weighted by the chance of playing a
 *
 * No bound rests on them, since a certificate tests whatever they reach. So their constants are tuning.
 */

/** What one player's learner remembers. */
export interface LearnerState {
  /** What it plays next. */
  mix: number[];
  /** The cumulative regret for each strategy or, under `swap`, for each pair of a played and an unplayed one. */
  regrets: number[];
  /** The last round's gains per draw. */
  last: number[];
  /** The sum of squares that sets Hedge's step, so that it needs no horizon and no units. */
  squares: number;
}

export interface Learner {
  /** The regret that it drives to zero. */
  kind: RegretKind;
  /** Sets the next mix. Over a round of `draws`, each strategy would have earned `gains` more per draw than the mix. */
  update(memory: LearnerState, gains: number[], draws: number): void;
}

/** Adds a round's gains to cumulative regrets of either kind. */
export function addRegrets(regrets: number[], kind: RegretKind, mix: number[], gains: number[], draws: number): void {
  const m = mix.length;
  if (kind === 'external') for (let s = 0; s < m; s++) regrets[s] += draws * gains[s];
  for (let from = 0; kind === 'swap' && from < m; from++) {
    for (let to = 0; to < m; to++) regrets[from * m + to] += draws * mix[from] * (gains[to] - gains[from]);
  }
}

function greatestOf(values: number[]): number {
  let most = -Infinity;
  for (let k = 0; k < values.length; k++) if (values[k] > most) most = values[k];
  return most;
}

/** Probabilities in proportion to the weights that are above `floor`. */
export function proportional(weights: number[], floor = 0): number[] {
  const total = weights.reduce((sum, weight) => sum + (weight > floor ? weight : 0), 0);
  return weights.map((weight) => (weight > floor ? weight / total : 0));
}

/** Blackwell's strategy for approaching the orthant of no regret: play in proportion to the positive regrets. */
function matchRegrets({ regrets }: LearnerState): number[] {
  return proportional(regrets);
}

/** Links every pair of strategies this faintly, so that the stationary distribution is unique. */
const FAINT = 1e-10;

/** The same for pairs: play the stationary distribution of the chain whose rates are the positive regrets. */
function matchPairs({ mix, regrets }: LearnerState): number[] {
  const m = mix.length;
  const scale = greatestOf(regrets);
  const chain = new Chain(m);
  for (let from = 0; from < m; from++) {
    for (let to = 0; to < m; to++) {
      if (to !== from) chain.setLogRate(from, to, Math.log(Math.max(FAINT, regrets[from * m + to] / scale)));
    }
  }
  return Array.from(chain.logStationary(), Math.exp);
}

/** One that `forgets` keeps no negative regret, and so returns at once to a strategy that has become good. */
function regretMatching(kind: RegretKind, forgets: boolean): Learner {
  return {
    kind,
    update(memory, gains, draws) {
      const { mix, regrets } = memory;
      addRegrets(regrets, kind, mix, gains, draws);
      for (let k = 0; forgets && k < regrets.length; k++) regrets[k] = Math.max(0, regrets[k]);
      if (greatestOf(regrets) > 0) memory.mix = (kind === 'swap' ? matchPairs : matchRegrets)(memory);
    },
  };
}

/** Exponential weights. The optimist expects the last round to repeat, and its step shrinks only with surprises. */
function hedge(optimistic: boolean): Learner {
  return {
    kind: 'external',
    update(memory, gains, draws) {
      const { mix, regrets, last } = memory;
      addRegrets(regrets, 'external', mix, gains, draws);
      let [low, high] = [Infinity, -Infinity];
      for (let s = 0; s < mix.length; s++) {
        low = Math.min(low, gains[s] - last[s]);
        high = Math.max(high, gains[s] - last[s]);
      }
      memory.squares += (draws * (high - low)) ** 2;
      if (optimistic) memory.last = [...gains];
      if (memory.squares === 0) return;
      const step = Math.sqrt((4 * Math.log(mix.length)) / memory.squares);
      const scores = regrets.map((regret, s) => regret + draws * memory.last[s]);
      const top = greatestOf(scores);
      memory.mix = proportional(scores.map((score) => Math.exp(step * (score - top))));
    },
  };
}

export const learners = {
  'regret-matching': regretMatching('external', false),
  'regret-matching-plus': regretMatching('external', true),
  hedge: hedge(false),
  'optimistic-hedge': hedge(true),
  'internal-regret-matching': regretMatching('swap', false),
  'internal-regret-matching-plus': regretMatching('swap', true),
} satisfies Record<string, Learner>;
