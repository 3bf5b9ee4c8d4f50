import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flatPrior } from '../../src/stats/bounds/betting.ts';
import { logWealth, lowerBound, stakeCap, twoPoint } from '../../src/stats/bounds/wealth.ts';
import { addSamples, readSummary } from '../../src/stats/summary.ts';

const unit = fc.integer({ min: 0, max: 1000 }).map((k) => k / 1000);
const samples = fc.array(fc.oneof(unit, fc.constantFrom(0, 1)), { minLength: 1, maxLength: 200, size: 'max' });

function summarise(values, piece = values.length) {
  const data = new Float64Array(4);
  const all = Float64Array.from(values);
  for (let n = 0; n < values.length; n += piece) addSamples(data, 0, n, all, n, Math.min(piece, values.length - n));
  return readSummary(data, 0, values.length);
}

const rawLogWealth = (values, stake, mu) => values.reduce((sum, x) => sum + Math.log(1 + stake * (x - mu)), 0);

test("a summary's wealth never exceeds that of its samples, on either side", () => {
  const property = fc.property(samples, unit, unit, fc.constantFrom(1, -1), (values, at, share, sign) => {
    const floor = sign === 1 ? 0 : -1;
    const mu = floor + 0.001 + at;
    const stake = share * stakeCap(mu, floor);
    const raw = rawLogWealth(
      values.map((x) => sign * x),
      stake,
      mu,
    );
    expect(logWealth(twoPoint(summarise(values), sign), stake, mu)).toBeLessThanOrEqual(raw + 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('the raw samples reject every lower bound that is returned, and on two-point data little more', () => {
  const prior = flatPrior(1, 0.05);
  const mixed = (values, mu) =>
    Math.log(
      [...prior.stakes].reduce(
        (sum, stake, k) => sum + Math.exp(prior.logWeights[k] + rawLogWealth(values, Math.min(stake, 0.995 / mu), mu)),
        0,
      ),
    );
  const property = fc.property(samples, fc.boolean(), (drawn, binary) => {
    const values = binary ? drawn.map(Math.round) : drawn;
    const bound = lowerBound(twoPoint(summarise(values)), 0, 4, 0, prior);
    if (bound > 0) expect(mixed(values, bound)).toBeGreaterThanOrEqual(4 - 1e-9);
    if (binary) expect(mixed(values, bound + 0.003)).toBeLessThan(4);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test('summaries keep a small variance beside a huge mean, however they are merged', () => {
  const values = Array.from({ length: 1000 }, (_, k) => 1e9 + (k % 2));
  for (const piece of [1, 7, 1000]) {
    const { mean, m2, min, max } = summarise(values, piece);
    expect(mean).toBeCloseTo(1e9 + 0.5, 4);
    expect(m2).toBeCloseTo(250, 3);
    expect([min, max]).toEqual([1e9, 1e9 + 1]);
  }
});
