import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import { addDesignBlocks, designSource } from '../sampler/design-blocks.ts';
import type { BlockSource, Blocks } from '../sampler/sampler.ts';
import { readSeedMarks, type SeedMarks } from '../samples/seed-allocator.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import { readHeader, SEEN_ELSEWHERE } from '../table/table.ts';
import type { StoreView } from './job-store.ts';

/** How far a job, or one design's part of it, has gone: in its table, which starts at `origin`. */
interface Reach {
  origin: number;
  table: number;
}

function reachOf(blocks: BlockSource): Reach {
  const { origin = 0, reach = 0 } = readHeader(blocks) ?? {};
  return { origin, table: reach };
}

/** The blocks that tell the table in `own` to go past the `older` ones. */
function blocksPast(older: Reach[], own: BlockSource): Blocks {
  const { origin } = reachOf(own);
  let seen = readJsonBlock<number>(own, SEEN_ELSEWHERE) ?? 0;
  for (const reach of older) {
    if (reach.origin === origin) seen = Math.max(seen, reach.table);
  }
  return new Map([[SEEN_ELSEWHERE, jsonBlock(seen)]]);
}

/**
 * Several jobs may continue one, and a new strategy may have been designed from any of them. So a job that continues one
 * in an extended game learns how far the older games' jobs went on the same seeds. Jobs that began after the game was
 * made had no part in it, and do not change the result.
 */
export function noteSeenByOlderJobs(store: StoreView, game: Game, job: Job, saved: Blocks): void {
  if (game.ancestors.length === 0 || !job.settings.continueFrom || job.tally.queries > 0) return;
  const older = store
    .relatives(game)
    .filter(({ id }) => game.ancestors.includes(id))
    .flatMap(({ id }) => store.jobsOf(id))
    .filter(({ settings, createdAt }) => settings.seed === job.settings.seed && createdAt < game.createdAt)
    .map(({ id }) => store.blockSource('job', id));
  if (!game.designs) {
    for (const [key, block] of blocksPast(older.map(reachOf), saved)) saved.set(key, block);
    return;
  }
  // The designs' tables share their seeds, so each must pass what any has seen.
  const names = game.designs.map(({ name }) => name);
  const olderDesigns = older.flatMap((blocks) => names.map((name) => reachOf(designSource(blocks, name))));
  for (const name of names) addDesignBlocks(saved, name, blocksPast(olderDesigns, designSource(saved, name)));
}

/** The seed marks of the jobs that a job's extended game may have been designed from. */
export function olderMarks(store: StoreView, game: Game, job: Job): SeedMarks[] {
  if (game.ancestors.length === 0 || !job.settings.continueFrom) return [];
  return store
    .relatives(game)
    .filter(({ id }) => game.ancestors.includes(id))
    .flatMap(({ id }) => store.jobsOf(id))
    .filter(({ settings, createdAt }) => settings.seed === job.settings.seed && createdAt < game.createdAt)
    .flatMap(({ id }) => readSeedMarks(store.blockSource('job', id)) ?? []);
}
