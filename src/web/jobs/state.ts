import type { Game, Job } from '../api/types.ts';

/** A short first run is the job that was asked for, under a small budget. Its labels keep what it left out. */
export function isFirstRun({ labels }: Job): boolean {
  return labels?.role === 'first run';
}

/** Whether the job has done what was asked. Without a tolerance, a first run succeeds merely by spending its budget. */
export function isDone(job: Job): boolean {
  const hasTolerance = job.epsilon !== undefined || (job.goal.type === 'challenge' && job.goal.elo !== undefined);
  return job.status === 'succeeded' && !job.refuted && (hasTolerance || !isFirstRun(job));
}

/** A wrong range spoils only a job's bounds. Any other refutation spoils its samples. */
export function canBuildOn({ error }: Job): boolean {
  return error?.code !== 'refuted' || error.remedy === 'widen-range';
}

export function hasSamples({ queries, conditions }: Job): boolean {
  return queries > 0 || conditions > 0;
}

/** The latest job of `game`, or of a version before it, whose samples a new job can take over. It may still be running. */
export function latestToBuildOn(game: Game, games: Game[], jobs: Job[]): Job | undefined {
  const before = new Map(games.map((other) => [other.id, other.extends]));
  const versions = new Set([game.id]);
  for (let id = game.extends; id !== undefined; id = before.get(id)) versions.add(id);
  const usable = jobs.filter((job) => versions.has(job.gameId) && canBuildOn(job));
  return usable.findLast((job) => hasSamples(job) || !job.endedAt) ?? usable.at(-1);
}
