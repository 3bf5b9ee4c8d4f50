import { playMix } from '../analysis/support.ts';
import { FIRST_DRAWS } from '../certify/certificate.ts';
import { mostDraws } from '../certify/certifier.ts';
import { type Finding, readFinding } from '../certify/finding.ts';
import { rangeWidth } from '../certify/gain-bounds.ts';
import { mostOutcomeDraws } from '../certify/outcomes.ts';
import { allDeviations, drawCost } from '../certify/probes.ts';
import { nameDistribution } from '../game/distribution.ts';
import { parseMix } from '../game/mix.ts';
import { tableSize } from '../game/space.ts';
import { firstPlay, mostAttempts, mostLearningDraws, patience, wantsMix } from '../learning/plan.ts';
import { PlayLog } from '../learning/play-log.ts';
import { judge, readDistribution } from '../learning/table-play.ts';
import type { Forecast, JobInput } from '../sampler/sampler.ts';
import { distributionOfMovers, moversOfMix } from '../search/restricted-game.ts';

/** What the algorithms whose answer is a certified candidate have in common. */

/** Before anything has been found: the mix that the user brought, or everyone's first strategy. */
function firstFinding(job: JobInput): Omit<Finding, 'jobId'> {
  const { game, settings, table } = job;
  const play = settings.goal.type === 'regret' ? { mix: settings.goal.mix } : firstPlay(game);
  if (!table) return { ...play, regret: { estimate: NaN, lower: 0, upper: rangeWidth(game) } };
  const mix = parseMix(game.players, play.mix ?? []);
  return { ...play, regret: judge(job, table, wantsMix(settings) ? mix : playMix(table.space, mix)).regret };
}

/** The job's finding, as a mix or as a distribution, whichever its goal asks for. */
export function certifiedAnswer(job: JobInput): object {
  const { game, settings, saved, table } = job;
  const { jobId: _, mix, distribution, draws, ...bounds } = readFinding(job) ?? { jobId: '', ...firstFinding(job) };
  if (wantsMix(settings)) return { mix, ...bounds };
  if (distribution) return { distribution, ...bounds };
  if (mix) {
    const movers = moversOfMix(game.players, parseMix(game.players, mix));
    return { distribution: distributionOfMovers(game.players, movers), ...bounds };
  }
  if (table) return { distribution: nameDistribution(table.space, readDistribution(saved)), ...bounds };
  const [from, to] = draws as [number, number];
  return { distribution: new PlayLog(game.players, to, saved).distribution(from, to), ...bounds };
}

/** The queries without noise and in the worst noise. */
export function certifiedLimits({ game, settings, table }: JobInput): Forecast {
  const { epsilon, delta, goal, maxQueries = Infinity, continueFrom } = settings;
  const size = tableSize(game.players);
  const [profiles, indices] = [size.profiles, size.indices].map((count) => (Number.isFinite(count) ? count : null));
  if (table) return { profiles, indices, minQueries: 0, maxQueries: 0 };
  const cost = drawCost(game, allDeviations(game));
  const learning = goal.type === 'regret' ? 0 : mostLearningDraws(game, settings);
  const attempts = learning > 0 ? mostAttempts(settings) : 1;
  const certifying = learning > 0 ? attempts * patience(game, settings, learning) : mostDraws({ game, settings });
  const forMetrics = mostOutcomeDraws(game, goal.metrics ?? {}, delta / attempts ** 2);
  // No deviation from an even mix of two strategies can gain more than half the range.
  const mayNeedNone = cost === 1 || continueFrom !== undefined || (epsilon ?? 0) >= rangeWidth(game) / 2;
  const fewest = mayNeedNone ? 0 : FIRST_DRAWS * cost;
  const most = epsilon === undefined || !game.range ? Infinity : cost * (learning + certifying) + forMetrics;
  return {
    profiles,
    indices,
    minQueries: fewest < maxQueries / 2 ? fewest : 0,
    maxQueries: Math.min(maxQueries, most),
  };
}
