import { expect, test } from 'vitest';
import { SAMPLE_RANGES, SEED_SPACE, writeSeeds } from '../../src/stats/seeds.ts';

function seedsOf(jobSeed, count, from = 0) {
  const seeds = new Int32Array(count);
  writeSeeds(jobSeed, from, count, seeds);
  return seeds;
}

test('the ranges of sample numbers do not overlap', () => {
  const ranges = Object.values(SAMPLE_RANGES).toSorted((a, b) => a.first - b.first);
  ranges.forEach(({ first, size }, k) => {
    expect(first + size).toBeLessThanOrEqual(ranges[k + 1]?.first ?? SEED_SPACE - 1);
  });
});

test('seeds are distinct 31-bit numbers that depend only on the job seed and the sample number', () => {
  const seeds = seedsOf(7, 300_000);
  expect(new Set(seeds).size).toBe(seeds.length);
  expect(seeds.every((seed) => seed >= 0)).toBe(true);
  expect(seedsOf(7, 3, 500)).toEqual(seeds.slice(500, 503));
  expect(seedsOf(8, 3, 500)).not.toEqual(seeds.slice(500, 503));
});

/**
 * The power of n seeds at the frequency a: |Σ exp(2πi a·seed / 2³¹)|² / n. For independent seeds it is exponential
 * with mean 1, whatever a is. A coin made by multiplying the seed by a is biased exactly when this is large.
 */
function power(seeds, multiplier) {
  let [re, im] = [0, 0];
  for (const seed of seeds) {
    const turn = (Math.imul(seed, multiplier) & 0x7fffffff) >>> 21;
    re += COS[turn];
    im += SIN[turn];
  }
  return (re * re + im * im) / seeds.length;
}
const COS = Float64Array.from({ length: 1024 }, (_, k) => Math.cos((2 * Math.PI * k) / 1024));
const SIN = Float64Array.from({ length: 1024 }, (_, k) => Math.sin((2 * Math.PI * k) / 1024));

test('the seeds pass a spectral test', () => {
  const generators = [24099, 16807, 48271, 65539, 69069, 214013, 1664525, 22695477, 1103515245];
  const bits = Array.from({ length: 31 }, (_, k) => 2 ** k);
  const small = Array.from({ length: 400 }, (_, k) => 3 + 162 * k);
  const jobs = Array.from({ length: 40 }, (_, job) => seedsOf(job, 4096));
  for (const multiplier of [...generators, ...bits, ...small]) {
    const mean = jobs.reduce((sum, seeds) => sum + power(seeds, multiplier), 0) / jobs.length;
    // The mean of 40 exponentials passes 2.2 with chance 1e-8. The top bit alone gives a χ² with twice the variance.
    expect(mean, `multiplier ${multiplier}`).toBeLessThan(2.2);
  }
});

test('a coin that multiplies its seed is fair', () => {
  const n = 10_000;
  const errors = Array.from({ length: 200 }, (_, job) => {
    const heads = seedsOf(job, n).filter((seed) => (seed * 24099) % 2 ** 31 < 2 ** 30).length;
    return (heads - n / 2) / Math.sqrt(n / 4);
  });
  expect(errors.reduce((sum, z) => sum + z * z, 0) / errors.length).toBeCloseTo(1, 0);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(4.5);
});
