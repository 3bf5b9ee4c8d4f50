import type { Batch, BatchResult } from '../contracts/batch.ts';
import { FIELDS, mergeSummary } from '../stats/summary.ts';

/** Answers a batch of two queries or more by its halves, one after the other. */
export async function inHalves(batch: Batch, run: (half: Batch) => Promise<BatchResult>): Promise<BatchResult> {
  const entries = batch.counts.length;
  const [first, second] = entries > 1 ? splitEntries(batch) : splitSamples(batch);
  const [a, b] = [await run(first), await run(second)];
  const samples = a.samples && b.samples && joined(a.samples, b.samples);
  if (entries > 1) return { summaries: joined(a.summaries, b.summaries), samples };
  for (let at = 0; at < a.summaries.length; at += FIELDS)
    mergeSummary(a.summaries, at, first.counts[0], b.summaries, at, second.counts[0]);
  return { summaries: a.summaries, samples };
}

function splitEntries(batch: Batch): Batch[] {
  const entries = batch.counts.length;
  const width = batch.seats.length / entries;
  const part = (start: number, end: number): Batch => ({
    ...batch,
    keys: batch.keys.slice(start, end),
    from: batch.from.slice(start, end),
    counts: batch.counts.slice(start, end),
    seats: batch.seats.slice(start * width, end * width),
  });
  return [part(0, entries >> 1), part(entries >> 1, entries)];
}

function splitSamples(batch: Batch): Batch[] {
  const half = batch.counts[0] >> 1;
  return [
    { ...batch, counts: Int32Array.of(half) },
    { ...batch, from: Int32Array.of(batch.from[0] + half), counts: Int32Array.of(batch.counts[0] - half) },
  ];
}

function joined(a: Float64Array, b: Float64Array): Float64Array {
  const both = new Float64Array(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  return both;
}
