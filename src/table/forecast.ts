import { seatCount } from '../game/game.ts';
import type { Batch, JobInput, Sampler } from '../sampler/sampler.ts';
import { addSummary, FIELDS, type Summary } from '../stats/summary.ts';
import type { SampleTable } from './table.ts';

/** The samples of the `column`-th cell of a profile, or of a sampled profile that stands in for it. */
function likely(table: SampleTable, sampled: number[], profile: number, column: number): Summary {
  const { space, drawn } = table;
  if (drawn.data[profile] > 1) return table.summary(space.cell(profile, column), drawn.data[profile]);
  const other = sampled[(profile * 7919) % sampled.length];
  const metric = space.metricOf(space.cell(profile, column));
  const width = space.firstIndex[other + 1] - space.firstIndex[other];
  const cell = metric >= 0 ? space.metricCell(other, metric) : space.cell(other, column % width);
  return table.summary(cell, drawn.data[other]);
}

/**
 * The queries that a sampler would spend if every further sample had just the mean and variance seen in `past`.
 * It runs the sampler's own rounds, and simulates nothing. It gives nothing if `past` has no variances, or time runs out.
 */
export async function rehearse(
  sampler: Sampler,
  past: SampleTable,
  { game, settings, expired }: JobInput,
): Promise<number | undefined> {
  const { space, drawn } = past;
  const sampled = [...drawn.data.keys()].filter((profile) => drawn.data[profile] > 1);
  if (sampled.length === 0) return undefined;
  const seats = new Int32Array(seatCount(game.players));
  const batch: Batch = {
    seed: 0,
    keys: new Int32Array(1),
    from: new Int32Array(1),
    counts: new Int32Array(1),
    seats,
    keepSamples: false,
  };
  const summaries = new Float64Array((seats.length + game.metrics.length) * FIELDS);
  let queries = 0;
  while ((await sampler.advance((settings.maxQueries ?? Infinity) - queries)) === 'running') {
    if (expired?.()) return undefined;
    for (const { key, from, count } of [...sampler.ask()]) {
      for (let column = 0; column < space.columns(key); column++) {
        const { n, mean, m2, min, max } = likely(past, sampled, key, column);
        addSummary(summaries, column * FIELDS, 0, count, mean, (m2 / n) * count, min, max);
      }
      [batch.keys[0], batch.from[0], batch.counts[0]] = [key, from, count];
      sampler.tell(batch, summaries);
      queries += count;
    }
  }
  return queries;
}
