import { mix32 } from '../game/hash.ts';
import type { SampleRange } from '../stats/seeds.ts';
import type { JobInput } from './sampler.ts';

/**
 * How far into a range of sample numbers a job begins, unless it takes over from another. An added strategy or a given
 * mix may have been designed from the samples of another job with the same seed. So a job that measures one begins at a
 * place that follows from it, far from those of other jobs.
 */
export function originIn(range: SampleRange, { game, settings: { goal, continueFrom } }: JobInput): number {
  const mix = goal.type === 'regret' ? goal.mix : undefined;
  if (continueFrom || !(mix || game.ancestors?.length)) return 0;
  return placeOf([game.players.map(({ strategies }) => strategies), mix], range) - range.first;
}

/** A sample number in the middle half of a range, which follows from what was `designed`. */
export function placeOf(designed: unknown, { first, size }: SampleRange): number {
  const hash = new TextEncoder().encode(JSON.stringify(designed)).reduce((sofar, byte) => mix32(sofar + byte), 0) >>> 0;
  return first + Math.floor(size / 4) + (hash % Math.floor(size / 2));
}
