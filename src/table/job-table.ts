import { originIn } from '../sampler/origin.ts';
import type { JobInput } from '../sampler/sampler.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';
import { pilotSizeFor } from './sample-counts.ts';
import { SampleTable } from './table.ts';

/** The table that a job has saved or takes over, or else an empty one. */
export function openJobTable(job: JobInput): SampleTable {
  const { game, id, saved, settings } = job;
  return SampleTable.open(game, id, saved, {
    pilotSize: pilotSizeFor(game, settings),
    origin: originIn(SAMPLE_RANGES.table, job),
  });
}
