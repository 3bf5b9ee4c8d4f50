import { fullDrawCost } from '../certify/draws.ts';
import { mostOutcomeDraws } from '../certify/outcomes.ts';
import type { CostLimits } from '../contracts/forecast.ts';
import { hasBox } from '../game/box.ts';
import { type GameShape, rangeWidth } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import type { OpenJob } from '../samples/method.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { boxDrawCost } from './coverage.ts';

function drawCostOf(game: GameShape, settings: JobSettings): number {
  return game.players.some(hasBox) ? boxDrawCost(game, settings) : fullDrawCost(game.players);
}

/** The queries that resolve every deviation's gain to ε/2 on both sides, whatever the noise. */
function mostToResolve(game: GameShape, settings: JobSettings): number {
  const { epsilon = 0, delta } = settings;
  const cost = drawCostOf(game, settings);
  return cost * Math.ceil(16 * (rangeWidth(game) / epsilon) ** 2 * Math.log((100 * cost) / delta));
}

/** The queries after which a search ends. They are well past what a learner's regret bound needs. */
export function mostSearch(game: GameShape, settings: JobSettings): number {
  const strategies = Math.max(...game.players.map((player) => player.strategies.length));
  const most = mostToResolve(game, settings) * (settings.goal.type === 'correlated' ? strategies : 1);
  return Math.max(most, LEAST_SEARCH * drawCostOf(game, settings));
}

/** A search may always make so many full draws. */
const LEAST_SEARCH = 1000;

/** All the certificates of a job take no more than this many times the longest search. */
const MOST_CERTIFYING = 10;

/** The queries without noise and in the worst noise. */
export function certifiedLimits({ game, settings, table }: OpenJob): CostLimits {
  const { epsilon, delta, goal, maxQueries = Infinity, continueFrom } = settings;
  const size = tableSize(game.players);
  const [profiles, indices] = [size.profiles, size.indices].map((count) => (Number.isFinite(count) ? count : null));
  if (table) return { profiles, indices, minQueries: 0, maxQueries: 0 };
  const cost = drawCostOf(game, settings);
  const forRegret =
    goal.type === 'regret' ? mostToResolve(game, settings) : MOST_CERTIFYING * mostSearch(game, settings);
  const most = forRegret + mostOutcomeDraws(game, goal.metrics ?? {}, delta / 100);
  // No deviation from an even mix of two strategies can gain more than half the range.
  const mayNeedNone = continueFrom !== undefined || (epsilon ?? 0) >= rangeWidth(game) / 2;
  const minQueries = mayNeedNone || cost === 1 || cost > maxQueries / 2 ? 0 : cost;
  return { profiles, indices, minQueries, maxQueries: Math.min(maxQueries, most) };
}
