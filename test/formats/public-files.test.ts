import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { at, contents, DATA, hasData, pureEquilibria, read, write } from './support.ts';

function cases(folder) {
  if (!hasData) return [];
  const text = (file) => readFileSync(join(DATA, folder, file), 'utf8');
  return Object.entries(JSON.parse(text('expected.json'))).map(([file, expected]) => [file, text(file), expected]);
}

describe.skipIf(!hasData)('public files', () => {
  test.each(cases('nfg'))('%s', async (_file, text, expected) => {
    const source = await read(text, { format: 'nfg' });
    const { players } = source.game;
    const { space, estimate } = source.estimate;
    const names = (numbers) => numbers.map((s, p) => players[p].strategies[s]);
    expect(players.map(({ strategies }) => strategies.length)).toEqual(expected.shape);
    expected.payoffSums.forEach((sum, p) => {
      expect(estimate.reduce((total, x, i) => total + (i % players.length === p ? x : 0), 0)).toBeCloseTo(sum, 6);
    });
    for (const [profile, payoffs] of Object.entries(expected.firstProfilesPayoffs)) {
      expect(at(source, names(profile.split(',')))).toEqual(payoffs.map((x) => expect.closeTo(x, 9)));
    }
    expect(new Set(pureEquilibria(source))).toEqual(new Set(expected.pure.map((s) => space.parse(names(s)))));
    for (const format of ['nfg', 'gameanalysis']) {
      expect(contents(await read(write(source, format), { format }))).toEqual(contents(source));
    }
  });

  test.each(cases('egta'))('%s', async (_file, text, expected) => {
    const format = 'gameanalysis';
    const source = await read(text, { format, range: '-1e6,1e6' });
    const { game, table } = source;
    const names = (profile) =>
      game.players.flatMap(({ name }) => Object.entries(profile[name]).flatMap(([s, n]) => new Array(n).fill(s)));
    expect(game.players).toEqual(Object.entries(expected.roles).map(([name, role]) => ({ name, ...role })));
    expect(table.drawn.data.filter(Boolean).length).toBe(expected.profiles);
    expect(game.observed.observations).toBe(expected.observations ?? expected.profiles);
    const again = await read(write(source, format), { format });
    expect(again.game.players).toEqual(game.players);
    expect(again.estimate.estimate).toEqual(source.estimate.estimate);
    if (!expected.complete) return;
    const { profile, payoffs } = expected.spot;
    const perSeat = game.players.flatMap(({ name }) =>
      Object.entries(profile[name]).flatMap(([s, n]) => new Array(n).fill(expect.closeTo(payoffs[name][s], 9))),
    );
    expect(at(source, names(profile))).toEqual(perSeat);
    expect(pureEquilibria(source)).toEqual(expected.pure.map((pure) => table.space.parse(names(pure))));
    expect(at(await read(write(source, 'nfg'), { format: 'nfg' }), names(profile))).toEqual(perSeat);
  });
});
