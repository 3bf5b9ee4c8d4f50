import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeGoal } from '../../src/goals/describe.ts';
import { confidence } from '../../src/goals/guarantee.ts';
import { curlCommand } from '../../src/web/api/curl.ts';
import { FormReader } from '../../src/web/forms/reader.ts';
import { readStrategies, strategiesText } from '../../src/web/games/typed-strategies.ts';
import { jobGuarantee } from '../../src/web/text/guarantee.ts';
import { shortNames } from '../../src/web/text/labels.ts';
import { atMost, boundsOf, digits, estimateOf, exact, plusMinus } from '../../src/web/text/numbers.ts';
import { inPageTerms, restOfNote } from '../../src/web/text/service-words.ts';
import { seriesColour } from '../../src/web/ui/colours.ts';

const read = (text) => Number(text.replaceAll('−', '-').replaceAll(',', ''));

/** The words that a shell would hand to curl. */
function wordsOf(command) {
  const script = `curl() { printf '%s\\0' "$@"; }\n${command}`;
  const env = { PATH: process.env.PATH, EQUILIBRIST_TOKEN: 'from the shell' };
  return execFileSync('sh', ['-c', script], { encoding: 'utf8', env }).split('\0').slice(0, -1);
}

test.each(["it's", "'; echo x; '", '$(echo x) `echo x` $HOME', 'a\nb \\ "c"', '{a,b}[1-3] * !!', '-'])(
  'a shell reads the name %j in a curl command as text',
  (name) => {
    const call = { path: 'games', query: { name }, json: { name }, file: new File([], name) };
    const [url, , authorization, , , , json, , file] = wordsOf(
      curlCommand(call, 'http://localhost:8080/under/#/new', true),
    );
    expect(new URL(url).pathname).toBe('/under/v1/games');
    expect(new URL(url).searchParams.get('name')).toBe(name);
    expect(url).not.toMatch(/[{}[\]]/);
    expect(authorization).toBe('Authorization: Bearer from the shell');
    expect(JSON.parse(json)).toEqual({ name });
    expect(file).toBe(`@./${name}`);
  },
);

test('bounds are rounded outwards, and not by much', () => {
  const scale = fc.integer({ min: -12, max: 15 }).map((power) => 10 ** power);
  fc.assert(
    fc.property(fc.integer({ min: -1e6, max: 1e6 }), fc.integer({ min: 1, max: 1e6 }), scale, (start, width, unit) => {
      const [lower, upper] = [(start / 7) * unit, ((start + width) / 7) * unit];
      const [low, high] = boundsOf({ estimate: lower, lower, upper }).split(' to ').map(read);
      const slack = 1e-13 * Math.max(Math.abs(lower), Math.abs(upper));
      expect(low).toBeLessThanOrEqual(lower + slack);
      expect(high).toBeGreaterThanOrEqual(upper - slack);
      expect(high - low).toBeLessThanOrEqual(1.3 * (upper - lower) + 2e8 * slack + 2);
      expect(read(atMost(upper - lower))).toBeGreaterThanOrEqual(upper - lower - slack);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(boundsOf({ estimate: 1, lower: 0.951, upper: 1.049 })).toBe('0.95 to 1.05');
  expect(boundsOf({ estimate: 1, lower: null, upper: null })).toBe('no bounds');
});

test('bounds that leave out 0 do not seem to hold it', () => {
  expect(boundsOf({ estimate: -0.9, lower: -3.4, upper: -0.004 })).toBe('−3.4 to −0.004');
  expect(boundsOf({ estimate: 0.9, lower: 0.0061, upper: 3.4 })).toBe('0.006 to 3.4');
});

test('an estimate is not rounded out of its likely interval', () => {
  expect(estimateOf({ estimate: 0.2512, lower: -1, upper: 1.5, likely: [0.24, 0.26] })).toBe('0.251');
});

test('a note loses what the page has said, and names the page’s controls', () => {
  const note =
    'This is only the best answer so far: the job is failed. It broke. Try the concept "correlated", or a goal.tolerance.';
  expect(inPageTerms(restOfNote(note, ['It broke.']))).toBe('Try “All equilibria”, or “Regret too small to matter”.');
});

test.each([
  '0,5 to 1',
  'x: 0 to 1; y: 0 to 2',
  'x: 0 to 1, y',
  'x: 2 to 1',
  '1 to 0',
  '0 to 1 step 0',
  '0 to 1 by 0.1',
])('the strategies %j are refused, and not taken for names', (typed) => {
  const form = new FormReader();
  readStrategies(form, 'strategies', typed);
  expect(form.faults).toHaveLength(1);
});

test.each([[['1 to 5', '6 to 9']], [['x: 0 to 1']], [['a, b', '[c]']], [['1', '2']]])(
  'the names %j survive the form that edits them',
  (strategies) => expect(readStrategies(new FormReader(), '', strategiesText({ strategies }))).toEqual({ strategies }),
);

test('a confidence is never rounded up', () => {
  expect([0.05, 0.001, 1 / 3, 1e-30].map(confidence)).toEqual(['95%', '99.9%', '66.666666%', '99.999999%']);
});

test('the guarantee names the tolerance that was reached, and owns up to an approximation', () => {
  const job = { goal: { type: 'utilities' }, epsilon: 0.125, delta: 0.05, asymptotic: false };
  const at = (achievedEpsilon, more) => jobGuarantee(describeGoal({ ...job, achievedEpsilon, ...more }));
  expect(at(0.1249)).toBe(
    'With at least 95% probability, all bounds hold, and every payoff is within 0.125 of its estimate.',
  );
  expect(at(0.411)).toContain('within 0.42 of');
  expect(at(null)).not.toContain('95%');
  expect(at(0.1, { asymptotic: true })).toMatch(/^With about 95% .* normal approximation/);
});

test("a tile's estimate and margin, as they are shown, cover the bounds", () => {
  const part = fc.integer({ min: 0, max: 5000 }).map((n) => n / 997);
  fc.assert(
    fc.property(part, part, part, fc.integer({ min: 0, max: 4 }), (estimate, below, above, places) => {
      const [lower, upper] = [estimate - below, estimate + above];
      const [centre, margin] = plusMinus({ estimate, lower, upper }, places).map((text) => read(text.replace('±', '')));
      expect(centre - margin).toBeLessThanOrEqual(lower + 1e-12);
      expect(centre + margin).toBeGreaterThanOrEqual(upper - 1e-12);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('no number loses a digit that tells it from its neighbours', () => {
  expect([10_004, 1_000_000.25, 1 / 3, 10_000 + 1 / 3].map((value) => exact(value))).toEqual([
    '10,004',
    '1,000,000.25',
    '0.333333',
    '10,000.333',
  ]);
  expect(digits(10_004)).toBe('10,004');
});

test('long names stay apart when they are cut', () => {
  const run = (name) => `experiment_2027_${name}_checkpoint_final`;
  for (const names of [
    [run('lr3'), run('lr4')],
    [`${run('a')}1`, `${run('a')}2`],
    [`a${run('x')}`, `b${run('x')}`, `a${run('y')}`, `b${run('y')}`],
  ]) {
    const short = shortNames(names, 12);
    expect(new Set(short).size).toBe(names.length);
    expect(Math.max(...short.map(({ length }) => length))).toBeLessThanOrEqual(12);
  }
  expect(shortNames([run('lr3'), run('lr4')], 12)[0]).toContain('lr3');
});

test('no two learners share a colour', () => {
  for (const count of [2, 6, 7, 40])
    expect(new Set(Array.from({ length: count }, (_, k) => seriesColour(k, count))).size).toBe(count);
});
