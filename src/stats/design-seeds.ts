import type { Design } from '../game/game.ts';
import { deriveKey } from '../game/hash.ts';
import { isIn, SAMPLE_RANGES } from './seeds.ts';

const GENERATION_SALT = 0xde51_0000;

export function isTableSample(sample: number): boolean {
  return isIn(SAMPLE_RANGES.table, sample);
}

/**
 * What stands in for the job's seed in one design.
 *
 * Designs share the seeds of their tables and of their draws, so that they meet the same luck. Draws are always fresh. But
 * a design that was added later may have been made to suit the tables' samples, so there each generation has its own seeds.
 */
export function seedOfDesign(jobSeed: number, { name, generation }: Design, sample: number): number {
  if (isIn(SAMPLE_RANGES.draws, sample)) return jobSeed;
  if (isTableSample(sample)) return generation ? deriveKey(jobSeed, GENERATION_SALT + generation) >>> 0 : jobSeed;
  return [...name].reduce((seed, letter) => deriveKey(seed, letter.codePointAt(0) as number) >>> 0, jobSeed);
}
