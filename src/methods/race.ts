import { restoreInterval } from '../game/estimate.ts';
import { tableSize } from '../game/space.ts';
import { type RankingSpec, rankedPlayer, ranking, rankingAnswer } from '../goals/ranking.ts';
import { Problem } from '../problem.ts';
import { RankingSampler } from '../ranking/ranking-sampler.ts';
import { keepsTable } from '../ranking/ranking-table.ts';
import { countComparisons } from '../ranking/standings.ts';
import { openState } from '../ranking/state.ts';
import type { Algorithm, Forecast, JobInput } from '../sampler/sampler.ts';
import { hoeffdingSamples } from '../stats/bounds/hoeffding.ts';
import { bounds } from '../stats/bounds/index.ts';
import { evenShare } from '../stats/ledger.ts';

/** Each open comparison holds about a kilobyte. */
const MOST_COMPARISONS = 500_000;

/** At worst a bet stands on this share of its prior and of δ, and the last step overshoots by this factor. */
const WORST_SHARE = 1e-3;
const WORST_OVERSHOOT = 1.5;

function specOf({ settings }: Pick<JobInput, 'settings'>): RankingSpec {
  return settings.goal as RankingSpec;
}

function forecast(job: JobInput): Forecast {
  const { game, settings } = job;
  const { epsilon, delta, bound, maxQueries = Infinity, continueFrom } = settings;
  const size = tableSize(game.players);
  const [profiles, indices] = [size.profiles, size.indices].map((count) => (Number.isFinite(count) ? count : null));
  const agents = game.players[rankedPlayer(game.players, specOf(job))].strategies.length;
  const comparisons = countComparisons(agents, specOf(job).top);
  const width = game.range ? game.range[1] - game.range[0] : Infinity;
  if (comparisons === 0 || (epsilon ?? 0) >= width) return { profiles, indices, minQueries: 0, maxQueries: 0 };
  // A difference has twice the range.
  const rounds =
    epsilon === undefined || bounds[bound].asymptotic
      ? Infinity
      : WORST_OVERSHOOT * hoeffdingSamples(2 * width, epsilon, evenShare(WORST_SHARE * delta, comparisons)) + 64;
  const minQueries = continueFrom || maxQueries < Infinity ? 0 : agents;
  return { profiles, indices, minQueries, maxQueries: Math.min(maxQueries, Math.ceil(agents * rounds)) };
}

/** Meets the goal `ranking` by playing each strategy against random opponents until its place is clear. */
export const raceAlgorithm: Algorithm = {
  fields: [],
  hasTable: keepsTable,
  answersFromTable: false,

  check(game, { goal }) {
    if (goal.type !== 'ranking') {
      throw new Problem('invalid', 'algorithm: "race" meets only the goal "ranking". Leave it out.');
    }
    ranking.check?.(game, goal);
    const agents = game.players[rankedPlayer(game.players, goal)].strategies.length;
    const comparisons = countComparisons(agents, goal.top);
    if (comparisons <= MOST_COMPARISONS) return;
    throw new Problem(
      'impossible',
      `goal.top: this ranking of ${agents} strategies needs ${comparisons} comparisons, and the limit is ${MOST_COMPARISONS}. Ask for a smaller top.`,
    );
  },

  forecast,

  start: (job, pause) => new RankingSampler(job, rankedPlayer(job.game.players, specOf(job)), specOf(job).top, pause),

  answer(job) {
    const { game, id, saved } = job;
    const player = rankedPlayer(game.players, specOf(job));
    const state = openState(game, player, id, saved);
    return rankingAnswer(game.players[player].name, state.agents, state.scores.map(restoreInterval), specOf(job).top);
  },
};
