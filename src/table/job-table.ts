import { mix32 } from '../game/hash.ts';
import type { JobInput } from '../sampler/sampler.ts';
import { SAMPLE_RANGES, type SampleRange } from '../stats/seeds.ts';
import { pilotSizeFor } from './sample-counts.ts';
import { SampleTable } from './table.ts';

/** The table that a job has saved or takes over, or else an empty one. */
export function openJobTable(job: JobInput): SampleTable {
  const { game, id, saved, settings } = job;
  return SampleTable.open(game, id, saved, pilotSizeFor(game, settings), originOf(job));
}

/**
 * The number of a new table's first sample. An added strategy or a given mix may have been designed from the samples of
 * another job with the same seed. So a table that measures one starts at a place that follows from it, far from those
 * of other tables. A job that continues another knows what that one has seen.
 */
function originOf({ game, settings: { goal, continueFrom } }: JobInput): number {
  const mix = goal.type === 'regret' ? goal.mix : undefined;
  if (continueFrom || !(mix || game.ancestors?.length)) return 0;
  return placeOf([game.players.map(({ strategies }) => strategies), mix], SAMPLE_RANGES.table);
}

/** A sample number in the middle half of a range, which follows from what was `designed`. */
export function placeOf(designed: unknown, { first, size }: SampleRange): number {
  const hash = new TextEncoder().encode(JSON.stringify(designed)).reduce((sofar, byte) => mix32(sofar + byte), 0) >>> 0;
  return first + size / 4 + (hash % (size / 2));
}
