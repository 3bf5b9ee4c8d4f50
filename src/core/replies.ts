import { tableSize } from '../game/space.ts';
import { describeGoal } from '../goals/describe.ts';
import { warnOfRaisedShare } from '../methods/coverage.ts';
import type { Hints } from '../problem.ts';
import type { Page, Paging } from '../schemas/common.ts';
import type { Game, GameReply } from '../schemas/game.ts';
import { hasEnded, type Job, type JobReply, queriesPerSecond, type Round, refutationOf } from '../schemas/job.ts';
import { problemReply } from '../schemas/problem-reply.ts';
import { publicSpec } from '../simulators/specs.ts';
import { bounds } from '../stats/bounds/index.ts';
import type { StoreView } from './job-store.ts';

/** A game as the API shows it. */
export function describeGame({ ancestors, disproof: _, simulator, ...game }: Game): GameReply {
  return { ...game, simulator: simulator && publicSpec(simulator), extends: ancestors[0], ...tableSize(game.players) };
}

/** A job as the API shows it. */
export function describeJob(job: Job, live: { notice?: string; hints: Hints }): JobReply {
  const { id, gameId, settings, status, tally, error, createdAt, endedAt } = job;
  const { coverage, ...posted } = settings;
  const { queries, seconds } = tally;
  const { asymptotic } = bounds[settings.bound];
  const ended = hasEnded(status);
  const refuted = ended ? refutationOf(job) : job.refutedBy;
  const achievedEpsilon = refutationOf(job) ? null : tally.achievedEpsilon;
  const remaining = ended ? 0 : Math.ceil(tally.remainingQueries);
  const rate = queriesPerSecond(tally);
  return {
    id,
    gameId,
    ...posted,
    ...describeGoal({ ...settings, asymptotic, achievedEpsilon, untested: coverage?.untested }),
    hasTable: tally.hasTable,
    status,
    queries,
    checkQueries: tally.checkQueries,
    aheadQueries: tally.aheadQueries,
    conditions: tally.conditions,
    achievedEpsilon,
    progress: {
      fraction: ended ? 1 : Math.min(0.99, queries / Math.max(1, queries + remaining)),
      rounds: tally.rounds,
      activeProfiles: ended ? 0 : tally.activeProfiles,
      remainingQueries: remaining,
      queriesPerSecond: rate,
      elapsedSeconds: seconds,
      etaSeconds: ended ? 0 : rate > 0 ? remaining / rate : null,
    },
    asymptotic,
    repeatable: tally.repeatable,
    notice: live.notice,
    warnings: [...warnOfRaisedShare(settings), ...tally.warnings],
    refuted,
    error: error && problemReply(error, live.hints),
    createdAt,
    endedAt,
  };
}

/** A page of a job's rounds. Those of a refuted job reached no ε. */
export function historyOf(store: StoreView, id: string, paging: Paging): Page<Round> {
  const refuted = refutationOf(store.job(id));
  const { items, next } = store.history(id, paging);
  return { items: refuted ? items.map((round) => ({ ...round, achievedEpsilon: null })) : items, next };
}
