import { toProbabilities } from '../analysis/nash/vectors.ts';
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
  mix: Float64Array;
  /** The cumulative regret for each strategy or, under `swap`, for each pair of a played and an unplayed one. */
  regrets: Float64Array;
  /** The last round's gains per draw. */
  last: Float64Array;
  /** One number: the sum of squares that sets Hedge's step, so that it needs no horizon and no units. */
  squares: Float64Array;
}

export interface Learner {
  /** The regret that it drives to zero. */
  kind: RegretKind;
  /** Sets the next mix. Over a round of `draws`, each strategy would have earned `gains` more per draw than the mix. */
  update(memory: LearnerState, gains: Float64Array, draws: number): void;
}

/** Adds a round's gains to cumulative regrets of either kind. */
export function addRegrets(
  regrets: Float64Array,
  kind: RegretKind,
  mix: Float64Array,
  gains: Float64Array,
  draws: number,
): void {
  const m = mix.length;
  if (kind === 'external') for (let s = 0; s < m; s++) regrets[s] += draws * gains[s];
  for (let from = 0; kind === 'swap' && from < m; from++) {
    for (let to = 0; to < m; to++) regrets[from * m + to] += draws * mix[from] * (gains[to] - gains[from]);
  }
}

function greatestOf(values: Float64Array): number {
  let most = -Infinity;
  for (let k = 0; k < values.length; k++) if (values[k] > most) most = values[k];
  return most;
}

/** Blackwell's strategy for approaching the orthant of no regret: play in proportion to the positive regrets. */
function matchRegrets({ mix, regrets }: LearnerState): void {
  mix.set(regrets);
  toProbabilities(mix);
}

/** Links every pair of strategies this faintly, so that the stationary distribution is unique. */
const FAINT = 1e-10;

/** The same for pairs: play the stationary distribution of the chain whose rates are the positive regrets. */
function matchPairs({ mix, regrets }: LearnerState): void {
  const m = mix.length;
  const scale = greatestOf(regrets);
  const chain = new Chain(m);
  for (let from = 0; from < m; from++) {
    for (let to = 0; to < m; to++) {
      if (to !== from) chain.setLogRate(from, to, Math.log(Math.max(FAINT, regrets[from * m + to] / scale)));
    }
  }
  mix.set(chain.logStationary().map(Math.exp));
}

/** One that `forgets` keeps no negative regret, and so returns at once to a strategy that has become good. */
function regretMatching(kind: RegretKind, forgets: boolean): Learner {
  return {
    kind,
    update(memory, gains, draws) {
      const { mix, regrets } = memory;
      addRegrets(regrets, kind, mix, gains, draws);
      for (let k = 0; forgets && k < regrets.length; k++) regrets[k] = Math.max(0, regrets[k]);
      if (greatestOf(regrets) > 0) (kind === 'swap' ? matchPairs : matchRegrets)(memory);
    },
  };
}

/** Exponential weights. The optimist expects the last round to repeat, and its step shrinks only with surprises. */
function hedge(optimistic: boolean): Learner {
  return {
    kind: 'external',
    update({ mix, regrets, last, squares }, gains, draws) {
      addRegrets(regrets, 'external', mix, gains, draws);
      let [low, high] = [Infinity, -Infinity];
      for (let s = 0; s < mix.length; s++) {
        low = Math.min(low, gains[s] - last[s]);
        high = Math.max(high, gains[s] - last[s]);
      }
      squares[0] += (draws * (high - low)) ** 2;
      if (optimistic) last.set(gains);
      if (squares[0] === 0) return;
      const step = Math.sqrt((4 * Math.log(mix.length)) / squares[0]);
      for (let s = 0; s < mix.length; s++) mix[s] = regrets[s] + draws * last[s];
      const top = greatestOf(mix);
      for (let s = 0; s < mix.length; s++) mix[s] = Math.exp(step * (mix[s] - top));
      toProbabilities(mix);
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
