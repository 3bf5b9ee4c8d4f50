import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DATA, hasData, read } from '../formats/support.ts';
import { asSet, regretOf, solve, spaceOf } from './support.ts';

const text = (file) => readFileSync(join(DATA, file), 'utf8');
const listed = (file) => (hasData ? JSON.parse(text(file)) : []);

describe.skipIf(!hasData)('public games', () => {
  test.each(listed('hard-games.json'))('$name', ({ payoffs, extremeNash }) => {
    for (const unit of [1, 1e-6, 1e6, Math.PI]) {
      const { mixes, complete } = solve(
        spaceOf([payoffs.length, payoffs[0].length]),
        payoffs.flat(2).map((x) => unit * x),
      );
      expect([asSet(mixes), complete]).toEqual([asSet(extremeNash), true]);
    }
  });

  test.each(Object.entries(listed('nfg/expected.json')))('%s', async (file, { extremeNash, pure, shape }) => {
    const { space, estimate } = (await read(text(`nfg/${file}`), { format: 'nfg' })).estimate;
    const { mixes, complete } = solve(space, estimate);
    if (extremeNash) expect([asSet(mixes), complete]).toEqual([asSet(extremeNash), true]);
    const pureMixes = pure.map((profile) =>
      profile.map((s, p) => Array.from({ length: shape[p] }, (_, t) => Number(s === t))),
    );
    expect(asSet(mixes)).toEqual(expect.arrayContaining(asSet(pureMixes)));
    expect(mixes.length).toBeGreaterThan(0);
    for (const mix of mixes) expect(regretOf(space, estimate, mix)).toBeLessThan(1e-8);
  });

  test.each(['hard_nash.json', 'hard_scarf.json'])('%s', async (file) => {
    const { space, estimate } = (await read(text(`egta/${file}`), { format: 'gameanalysis', range: '-1e6,1e6' }))
      .estimate;
    for (const limit of [1, 100]) {
      const { mixes } = solve(space, estimate, limit);
      expect(mixes.length).toBeGreaterThan(0);
      for (const mix of mixes) expect(regretOf(space, estimate, mix)).toBeLessThan(1e-7);
    }
  });
});
