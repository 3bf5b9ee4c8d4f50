import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { hasBox, requireLists } from '../game/box.ts';
import { noDeviations } from '../game/lineups.ts';
import { algorithmOf, checkOwnFields, chooseAlgorithm, playsOnTables } from '../methods/choose.ts';
import { coverageOf } from '../methods/coverage.ts';
import { asEquilibrium } from '../methods/found-design.ts';
import { listNames, Problem } from '../problem.ts';
import { designSettings } from '../samples/store.ts';
import type { Game } from '../schemas/game.ts';
import { hasEnded, type Job, refutationOf } from '../schemas/job.ts';
import type { JobOptions, JobSettings } from '../schemas/job-settings.ts';
import { needsChecks } from '../simulators/specs.ts';
import { bounds } from '../stats/bounds/index.ts';
import { newId } from './ids.ts';
import type { StoreView } from './job-store.ts';
import { hasSpoiledSamples } from './refutation.ts';

const GOALS_FOR_BOXES: string[] = ['equilibrium', 'regret', 'best-design'];

/** The goals that never move a seat to another strategy. */
const GOALS_FOR_DISTINCT = ['utilities', 'ranking', 'challenge'];

/** A job's settings with what it will test, if its game has boxes. */
function withCoverage(game: Game, settings: JobSettings, earlier?: Job): JobSettings {
  if (!game.players.some(hasBox)) return settings;
  const own = designSettings(game, settings);
  const searching = own.goal.type === 'best-design' ? asEquilibrium(own) : own;
  return { ...settings, coverage: coverageOf(game, searching, earlier?.settings.coverage) };
}

/** A job that the new one builds on, and its game. */
export interface Earlier {
  job: Job;
  game: Game;
}

/** A checked job that is neither stored nor started. Every way in plans its jobs here. */
export function planJob(store: StoreView, gameId: string, options: JobOptions): Job {
  const { continueFrom, tableFrom } = options;
  return store.snapshot(() => {
    const game = store.game(gameId, 'gameId');
    const old = continueFrom === undefined ? undefined : store.job(continueFrom, 'continueFrom');
    return newJob(game, options, {
      continued: old && { job: old, game: store.game(old.gameId) },
      table: tableFrom === undefined ? undefined : store.job(tableFrom, 'tableFrom'),
    });
  });
}

/** Checks a posted job against its game and against the job that its `continueFrom` or `tableFrom` names. */
export function newJob(game: Game, options: JobOptions, earlier: { continued?: Earlier; table?: Job } = {}): Job {
  checkOptions(game, options);
  if (earlier.continued) checkContinuation(game, options, earlier.continued);
  if (earlier.table) checkTable(game, earlier.table);
  // Play on an estimated table is judged by that table's bounds, and is only as sure as they are.
  const { delta, bound } = earlier.table?.settings ?? game.observed ?? options;
  const seed = earlier.continued?.job.settings.seed ?? options.seed ?? randomInt(2 ** 31);
  const chosen = chooseAlgorithm(game, options, earlier.continued?.job.settings, earlier.continued?.game);
  const settings = withCoverage(game, { ...options, algorithm: chosen, delta, bound, seed }, earlier.continued?.job);
  const algorithm = algorithmOf(settings);
  checkOwnFields(settings);
  algorithm.check(game, settings);
  return {
    id: newId('job'),
    gameId: game.id,
    settings,
    status: 'queued',
    tally: {
      queries: 0,
      rounds: 0,
      seconds: 0,
      conditions: 0,
      activeProfiles: 0,
      remainingQueries: 0,
      achievedEpsilon: null,
      warnings: [],
      hasTable: algorithm.hasTable(game),
      checkQueries: 0,
      aheadQueries: 0,
      repeatable: !needsChecks(game.simulator, settings),
      hasNewParams: (earlier.continued && hasNewParams(game, options, earlier.continued)) || undefined,
    },
    createdAt: new Date().toISOString(),
  };
}

function checkOptions(game: Game, options: JobOptions): void {
  const { algorithm, bound, epsilon, maxQueries, samples, goal } = options;
  if (game.kind !== 'simulated' && !playsOnTables(algorithm)) {
    throw new Problem(
      'impossible',
      `gameId: this game is ${game.kind}: it has no simulator, and needs no job. Query it directly.`,
      { remedy: 'query-game' },
    );
  }
  if (!GOALS_FOR_BOXES.includes(goal.type)) requireLists(game.players, `goal: "${goal.type}"`);
  if (algorithm !== undefined && algorithm !== 'search') requireLists(game.players, `algorithm: "${algorithm}"`);
  if (game.players.some(({ distinct }) => distinct) && !GOALS_FOR_DISTINCT.includes(goal.type)) throw noDeviations();
  const hasOwnThresholds = goal.type === 'challenge' && goal.elo !== undefined;
  if (epsilon === undefined && maxQueries === undefined && samples === undefined && !hasOwnThresholds) {
    throw new Problem('invalid', 'epsilon: is required, unless maxQueries or samples says when to stop.');
  }
  const unranged = game.range ? game.metrics.find(({ range }) => !range) : game;
  if (unranged && !bounds[bound].asymptotic && game.kind === 'simulated' && !options.tableFrom) {
    const what = unranged === game ? 'the game' : `the metric ${JSON.stringify(unranged.name)}`;
    throw new Problem(
      'impossible',
      `bound: "${bound}" needs a range, and ${what} has none. Create the game with a range, or ask for bound "normal", which is only asymptotic.`,
    );
  }
  const names = game.metrics.map(({ name }) => name);
  const unknown = Object.keys(goal.metrics ?? {}).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new Problem(
      'invalid',
      `goal.metrics: the game has no metric ${JSON.stringify(unknown)}. It has ${listNames(names) || 'none'}.`,
    );
  }
}

function requireEnded(job: Job, field: string): void {
  if (!hasEnded(job.status))
    throw new Problem('conflict', `${field}: job ${job.id} is still ${job.status}. Wait for it, or cancel it.`);
}

/** Whether the earlier job's samples were drawn with other `params`, and the user does not vouch for them. */
function hasNewParams(game: Game, { assumeUnchanged }: JobOptions, earlier: Earlier): boolean {
  const differ = !isDeepStrictEqual(game.simulator?.params ?? {}, earlier.game.simulator?.params ?? {});
  return !assumeUnchanged && (differ || Boolean(earlier.job.tally.hasNewParams));
}

function checkContinuation(game: Game, options: JobOptions, earlier: Earlier): void {
  const { job, game: old } = earlier;
  requireEnded(job, 'continueFrom');
  if (old.id !== game.id && !game.ancestors.includes(old.id)) {
    const [params, oldParams] = [game, old].map(({ simulator }) => simulator?.params ?? {});
    const [source, oldSource] = [game, old].map(({ simulator }) => ({ ...simulator, params: undefined }));
    const reason = !isDeepStrictEqual(source, oldSource)
      ? 'with another simulator'
      : isDeepStrictEqual(params, oldParams)
        ? 'which this one does not extend'
        : 'whose simulator has other parameters';
    throw new Problem(
      'conflict',
      `continueFrom: job ${job.id} sampled another game, ${reason}. Continue a job of this game, or of one that it extends.`,
    );
  }
  if (hasSpoiledSamples(job)) {
    throw new Problem(
      'conflict',
      `continueFrom: job ${job.id} is refuted, and its samples are of no use. ${refutationOf(job)}`,
    );
  }
  if (hasNewParams(game, options, earlier) && !job.tally.repeatable) {
    throw new Problem(
      'conflict',
      `continueFrom: job ${job.id} sampled a simulator with other parameters, and was not seen to follow its seeds, so ` +
        'nothing can show that its samples still hold. Keep the old parameters, or start afresh.',
    );
  }
  if (game.designs && !old.designs) {
    throw new Problem(
      'conflict',
      `continueFrom: job ${job.id} sampled a game without designs, so its samples belong to none of these. Start afresh.`,
    );
  }
  if (options.seed !== undefined && options.seed !== job.settings.seed) {
    throw new Problem('invalid', `seed: a continued job keeps the seed ${job.settings.seed}. Leave it out.`);
  }
}

function checkTable(game: Game, job: Job): void {
  requireEnded(job, 'tableFrom');
  const refuted = refutationOf(job);
  if (refuted) throw new Problem('conflict', `tableFrom: job ${job.id} is refuted, and has no bounds. ${refuted}`);
  if (job.gameId !== game.id || !job.tally.hasTable) {
    throw new Problem(
      'conflict',
      `tableFrom: job ${job.id} did not estimate a table of this game. Name one of its psp or global jobs.`,
    );
  }
}
