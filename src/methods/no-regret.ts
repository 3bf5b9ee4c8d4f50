import { playMix } from '../analysis/support.ts';
import { FIRST_DRAWS } from '../certify/certificate.ts';
import { mostOutcomeDraws } from '../certify/outcomes.ts';
import { allDeviations, drawCost } from '../certify/probes.ts';
import { rangeWidth } from '../certify/regret-bound.ts';
import { nameDistribution } from '../game/distribution.ts';
import { seatOwners } from '../game/game.ts';
import { nameMix, parseMix } from '../game/mix.ts';
import { tableSize } from '../game/space.ts';
import { checkJob } from '../learning/check.ts';
import { readFinding } from '../learning/finding.ts';
import { mostAttempts, mostLearningDraws, patience, wantsMix, worstCaseDraws } from '../learning/plan.ts';
import { PlayLog } from '../learning/play-log.ts';
import { SimulatedPlay } from '../learning/simulated-play.ts';
import { judge, readDistribution, TablePlay } from '../learning/table-play.ts';
import type { Algorithm, Forecast, JobInput } from '../sampler/sampler.ts';

function forecast({ game, settings, table }: JobInput): Forecast {
  const { epsilon, delta, goal, maxQueries = Infinity } = settings;
  const size = tableSize(game.players);
  const [profiles, indices] = [size.profiles, size.indices].map((count) => (Number.isFinite(count) ? count : null));
  if (table) return { profiles, indices, minQueries: 0, maxQueries: 0 };
  const cost = drawCost(game, allDeviations(game));
  const learning = goal.type === 'regret' ? 0 : mostLearningDraws(game, settings);
  const attempts = mostAttempts(settings);
  const testing = learning > 0 ? attempts * patience(game, settings, learning) : worstCaseDraws(game, settings);
  const forMetrics = mostOutcomeDraws(game, goal.metrics ?? {}, delta / attempts ** 2);
  // No deviation from an even mix of two strategies can gain more than half the range.
  const fewest = cost === 1 || (epsilon ?? 0) >= rangeWidth(game) / 2 ? 0 : FIRST_DRAWS * cost;
  return {
    profiles,
    indices,
    minQueries: fewest < maxQueries / 2 ? fewest : 0,
    maxQueries: epsilon === undefined ? maxQueries : Math.min(maxQueries, cost * (learning + testing) + forMetrics),
  };
}

/** Before anything has been learned: the mix that the user brought, or everyone's first strategy. */
function firstAnswer(job: JobInput): object {
  const { game, settings, table } = job;
  const { players } = game;
  const named =
    settings.goal.type === 'regret' ? settings.goal.mix : players.map(({ strategies }) => ({ [strategies[0]]: 1 }));
  const mix = parseMix(players, named);
  const profile = Array.from(seatOwners(players), (p) => players[p].strategies[0]);
  const candidate = wantsMix(settings)
    ? { mix: nameMix(players, mix) }
    : { distribution: [{ profile, probability: 1 }] };
  const regret = table
    ? judge(job, table, wantsMix(settings) ? mix : playMix(table.space, mix)).regret
    : { estimate: NaN, lower: 0, upper: rangeWidth(game) };
  return { ...candidate, regret };
}

function answer(job: JobInput): object {
  const finding = readFinding(job);
  if (!finding) return firstAnswer(job);
  const { game, saved, table } = job;
  const { jobId: _, draws, ...fields } = finding;
  if (fields.mix) return fields;
  if (table) return { distribution: nameDistribution(table.space, readDistribution(saved)), ...fields };
  const [from, to] = draws as [number, number];
  return { distribution: new PlayLog(game.players, to, saved).distribution(from, to), ...fields };
}

/** Learns by playing, and builds no table. */
export const noRegretAlgorithm: Algorithm = {
  fields: ['learner', 'tableFrom'],
  hasTable: () => false,
  answersFromTable: false,
  check: checkJob,
  forecast,
  start: (job, pause) => (job.table ? new TablePlay(job, job.table, pause) : new SimulatedPlay(job)),
  answer,
};
