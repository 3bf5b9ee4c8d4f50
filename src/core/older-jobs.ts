import { readSeedMarks, type SeedMarks } from '../samples/seed-allocator.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import type { StoreView } from './job-store.ts';

/**
 * Several jobs may continue one, and a new strategy may have been designed from any of them. So a job that continues one
 * in an extended game learns how far the older games' jobs went on the same seeds. Jobs that began after the game was
 * made had no part in it, and do not change the result.
 */
export function olderMarks(store: StoreView, game: Game, job: Job): SeedMarks[] {
  if (game.ancestors.length === 0 || !job.settings.continueFrom) return [];
  return store
    .relatives(game)
    .filter(({ id }) => game.ancestors.includes(id))
    .flatMap(({ id }) => store.jobsOf(id))
    .filter(({ settings, createdAt }) => settings.seed === job.settings.seed && createdAt < game.createdAt)
    .flatMap(({ id }) => readSeedMarks(store.blockSource('job', id)) ?? []);
}
