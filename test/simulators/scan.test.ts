import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { scanReply } from '../../src/simulators/scan.ts';

const scanRow = (numbers) => scanReply(Buffer.from(`{"u":[[[${numbers}]]]}`), [1], [['u', numbers.length]])[0];

test('reads every number as JSON.parse does, to the last bit', () => {
  const random = randomSource(1);
  const draw = () => (random() - 0.5 + random() / 2 ** 32) * 10 ** Math.floor(random() * 30 - 10);
  const numbers = Array.from({ length: 40_000 }, draw).flatMap((x) => [`${x}`, x.toPrecision(18), x.toFixed(3)]);
  const ties = [
    '9007199254740993',
    '9007199254740995',
    '4503599627370496.5',
    '4503599627370497.5',
    '1125899906842624.125',
  ];
  numbers.push(
    ...ties,
    '0',
    '-0',
    '0.0',
    '1E5',
    '1e-400',
    '1e400',
    '0.00000000000000000000001',
    '123456789012345678901',
  );
  const scanned = scanRow(numbers);
  expect(numbers.filter((text, k) => !Object.is(scanned[k], JSON.parse(text)))).toEqual([]);
});

test('accepts a damaged reply only if JSON.parse finds the same in it', () => {
  const clean = '{"u": [[[1, -2.5], [0.125, 3e2]],\n [[10, 0]]], "m": [[[7], [8]], [[9]]]}\n';
  const scan = (text) => scanReply(Buffer.from(text), [2, 1], Object.entries({ u: 2, m: 1 }));
  expect(scan(clean).map((field) => [...field])).toEqual([
    [1, -2.5, 0.125, 300, 10, 0],
    [7, 8, 9],
  ]);
  const edit = fc.tuple(fc.nat(clean.length), fc.nat(2), fc.constantFrom('', ...'[]{},:"-+.eE0159 \t\0\vnx'));
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    const text = edits.reduce((old, [at, cut, put]) => old.slice(0, at) + put + old.slice(at + cut), clean);
    const scanned = scan(text);
    if (!scanned) return;
    const [u, m] = scanned;
    expect(JSON.parse(text)).toEqual({
      u: [
        [
          [u[0], u[1]],
          [u[2], u[3]],
        ],
        [[u[4], u[5]]],
      ],
      m: [[[m[0]], [m[1]]], [[m[2]]]],
    });
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
});
