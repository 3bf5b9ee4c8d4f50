import type { BlockSource } from '../contracts/blocks.ts';
import { doublesOf } from '../contracts/blocks.ts';
import { designSource } from '../contracts/design-blocks.ts';
import type { JobInput } from '../contracts/job-input.ts';
import { requireLists } from '../game/box.ts';
import { withoutDesigns } from '../game/designs.ts';
import { type Estimate, knownEstimate } from '../game/estimate.ts';
import { ProfileSpace } from '../game/space.ts';
import { foundPlays } from '../methods/found-answer.ts';
import { Problem } from '../problem.ts';
import { type DesignSources, inOneDesign, type Source } from '../queries/source.ts';
import { DrawLog } from '../samples/draw-log.ts';
import { DrawPairs } from '../samples/draw-pairs.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import { deltaOfJobDesign } from '../table/design-changes.ts';
import { deltaOfDesign } from '../table/observed/cell-shares.ts';
import { openTable } from '../table/observed/open.ts';
import type { StoreView } from './job-store.ts';
import { olderMarks } from './older-jobs.ts';

export type SourceId = { gameId: string } | { jobId: string };

/** The block that holds a known game's utility per index. */
export const PAYOFFS = 'payoffs';

/** `blocks` are the job's if there is one, else the game's. For `playedOnly`, see `openTable`. */
export function sourceOf(
  game: Game,
  job: Job | undefined,
  blocks: BlockSource,
  playedOnly = false,
): Source | DesignSources {
  if (!game.designs) return tableSource(game, job, blocks, playedOnly);
  const designs = game.designs.map(({ name }, design) => ({
    ...tableSource(withoutDesigns(game), job, designSource(blocks, name)),
    delta: job ? deltaOfJobDesign(game, job.settings.delta) : deltaOfDesign(game, game.observed?.delta ?? 0, design),
  }));
  for (const [design, found] of (job ? foundPlays(game, job.id, blocks) : []).entries())
    designs[design].estimate.found = found;
  return { game, job, designs };
}

function tableSource(game: Game, job: Job | undefined, blocks: BlockSource, playedOnly = false): Source {
  const payoffs = blocks.get(PAYOFFS);
  const { constantSum } = game;
  if (payoffs) {
    const known = knownEstimate(new ProfileSpace(game.players, game.metrics), doublesOf(payoffs));
    return { game, estimate: { ...known, constantSum } };
  }
  const table = openTable(game, (job ?? game).id, blocks, playedOnly);
  const { deviationTerms } = table.header;
  const pairs = deviationTerms
    ? new DrawPairs(table, new DrawLog(game, blocks).unbroken(), deviationTerms)
    : table.pairs;
  return { game, job, estimate: { ...table.toEstimate(), constantSum, pairs }, table };
}

/** The game, and the job whose table answers for it unless it has a table of its own. */
export function locate(store: StoreView, id: SourceId): { game: Game; job?: Job } {
  const named = 'jobId' in id ? store.job(id.jobId) : undefined;
  const game = store.game('jobId' in id ? (named as Job).gameId : id.gameId);
  if (game.kind !== 'simulated') return { game };
  requireLists(game.players, 'A query');
  const tableFrom = named?.settings.tableFrom;
  if (tableFrom && store.hasJob(tableFrom)) return locate(store, { jobId: tableFrom });
  if (named && !named.tally.hasTable) {
    throw new Problem('conflict', "This job builds no table to query. Its result is its goal's answer.", {
      remedy: 'read-answer',
    });
  }
  const job = named ?? store.latestTableJob(game.id);
  if (job) return { game, job };
  throw new Problem('conflict', 'This game has a simulator and no estimates yet. Run a job to get some.', {
    remedy: 'run-job',
  });
}

export function loadSource(store: StoreView, id: SourceId, playedOnly = false): Source | DesignSources {
  return store.snapshot(() => {
    const { game, job } = locate(store, id);
    return sourceOf(game, job, store.blockSource(job ? 'job' : 'game', (job ?? game).id), playedOnly);
  });
}

/** The known or estimated table that a job reads in place of a simulator. A stored job has a copy of an estimated one. */
function tablePlayedOn(store: StoreView, game: Game, { id, settings: { tableFrom } }: Job): Estimate | undefined {
  if (game.kind === 'simulated' && tableFrom === undefined) return undefined;
  const copy = store.blocks('input', id);
  if (copy.size > 0) return openTable(game, tableFrom ?? game.id, copy).toEstimate();
  return inOneDesign(loadSource(store, tableFrom ? { jobId: tableFrom } : { gameId: game.id })).estimate;
}

/** What an algorithm is given. A job that is not stored yet takes the blocks of `savedBy`, the one it continues. */
export function loadJobInput(store: StoreView, job: Job, savedBy = job.id): JobInput & { game: Game } {
  return store.snapshot(() => {
    const game = store.game(job.gameId);
    const table = tablePlayedOn(store, game, job);
    // An observed game may have gained strategies since the job copied its table.
    const played = table ? { ...game, players: table.space.players } : game;
    const saved = store.blocks('job', savedBy);
    return { id: job.id, game: played, settings: job.settings, saved, table, olderMarks: olderMarks(store, game, job) };
  });
}
