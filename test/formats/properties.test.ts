import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { knownGame } from '../../src/core/new-game.ts';
import { sourceOf } from '../../src/core/source.ts';
import { csvText } from '../../src/formats/csv-write.ts';
import { seatNames } from '../../src/game/game.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import { Problem } from '../../src/problem.ts';
import { at, contents, LONG, read, runs, write } from './support.ts';

const awkward = fc.constantFrom(...'aB1 "\\%;:,{}\né😀=\'', '%41', '__proto__', 'NaN', 'symmetry_groups');
const name = fc.string({ unit: awkward, minLength: 1, maxLength: 3 });
const payoff = fc.double({ min: -1e100, max: 1e100, noNaN: true }).map((x) => x + 0);

function games(mostSeats) {
  const strategies = fc.uniqueArray(name, { minLength: 1, maxLength: 3 });
  const player = fc.record(
    { name, count: fc.integer({ min: 1, max: mostSeats }), strategies },
    { noNullPrototype: true },
  );
  return fc.uniqueArray(player, { minLength: 1, maxLength: 3, selector: (p) => p.name }).chain((players) => {
    const { indices } = new ProfileSpace(players);
    return fc.tuple(name, fc.array(payoff, { minLength: indices, maxLength: indices })).map(([title, payoffs]) => {
      const { game, blocks } = knownGame(title, players, Float64Array.from(payoffs));
      return sourceOf(game, undefined, blocks);
    });
  });
}

describe('round trips', LONG, () => {
  test('.nfg gives the game back, in text that Gambit takes', () =>
    fc.assert(
      fc.asyncProperty(games(1), async (source) => {
        const text = write(source, 'nfg');
        expect(contents(await read(text, { format: 'nfg' }))).toEqual(contents(source));
        const [_title, ...labels] = text.match(/"(\\"|[^"\\])*"/g);
        for (const label of labels.slice(0, -1)) expect(label).toMatch(/^"[!-~]+( [!-~]+)*"$/);
        expect(text.replace(/"(\\"|[^"\\])*"/g, '')).toMatch(/^NFG 1 R[\s{}\d.e-]*$/);
      }),
      runs(150),
    ));

  test('.nfg pays each seat of a symmetric game in every order', () =>
    fc.assert(
      fc.asyncProperty(games(2), async (source) => {
        const again = await read(write(source, 'nfg'), { format: 'nfg' });
        const owners = source.game.players.flatMap(({ count }, p) => new Array(count).fill(p));
        const { space, estimate } = source.estimate;
        const expected = Array.from({ length: again.estimate.space.profiles }, (_, profile) => {
          const names = again.estimate.space.names(profile);
          const strategy = (seat) => space.players[owners[seat]].strategies.indexOf(names[seat]);
          return owners.map((p, seat) => estimate[space.index(space.parse(names), p, strategy(seat))]);
        });
        expect([...again.estimate.estimate]).toEqual(expected.flat());
      }),
      runs(40),
    ));

  test('gameanalysis gives the game back, with names that the library takes', () =>
    fc.assert(
      fc.asyncProperty(games(3), async (source) => {
        const text = write(source, 'gameanalysis');
        expect(contents(await read(text, { format: 'gameanalysis' }))).toEqual(contents(source));
        for (const [role, strategies] of Object.entries(JSON.parse(text).strategies)) {
          expect(role).toMatch(/^((?![;:])[ -~])+$/);
          for (const strategy of strategies) expect(strategy).toMatch(/^((?![;,])[ -~])+$/);
        }
      }),
      runs(100),
    ));

  test('a CSV that we write gives the mean of its rows, in any order of seats', () => {
    const strategy = fc.constantFrom('=a', "'=a", '-1', 'x,"y"', 'two\nlines', 'é;');
    const seat = fc.tuple(strategy, fc.integer({ min: -8, max: 8 }));
    const seats = seatNames([{ name: '@p', count: 3 }]);
    return fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(seat, seat, seat), { minLength: 1, maxLength: 40 }), async (rows) => {
        const header = [...seats, ...seats.map((column) => `${column}_utility`)];
        const text = csvText([header, ...rows.map((row) => [0, 1].flatMap((k) => row.map((pair) => pair[k])))]);
        const source = await read(text, { format: 'csv', range: [-8, 8], seats: `@p:${seats}` });
        const lineup = (row) => row.map(([s]) => s).sort();
        const alike = rows.filter((row) => `${lineup(row)}` === `${lineup(rows[0])}`).flat();
        const { space } = source.estimate;
        const means = space.names(space.parse(lineup(rows[0]))).map((s) => {
          const values = alike.filter(([used]) => used === s);
          return expect.closeTo(values.reduce((sum, [, value]) => sum + value, 0) / values.length, 9);
        });
        expect(at(source, lineup(rows[0]))).toEqual(means);
      }),
      runs(100),
    );
  });
});

const GROUPS = '"symmetry_groups":[{"id":1,"role":"r","strategy":"a","count":2}]';
const ROLES = '"roles":[{"name":"r","count":2,"strategies":["a","b"]}]';
const SAMPLES = [
  [{ format: 'nfg' }, 'NFG 1 R "t" { "A" "B" } { 2 2 }\n3 3 5 1/2 -1 4 0 0'],
  [{ format: 'nfg' }, 'NFG 1 R "t" { "A" "B" } { { "u" "d" } { "l" } } ""\n{ { "x" 3, 3 } { "y" 5 .5 } } 2 0'],
  [{ format: 'csv', range: '0,9', metrics: 'm:0,9' }, 'T\na,b,a_utility,b_utility,m\nx,y,1.5,2,3\nx,z,4,5,6\n'],
  [{ format: 'csv', seats: 'd:a,b' }, 'a;b;winner\r\n"x";y;a\r\ny;y;draw\r\nx;y;y\r\n'],
  [{ format: 'csv', by: 'v' }, 'v,home,away,home_score,away_score,count\n1,x,y,1,0,2\n2,y,x,2,2,1\n'],
  [{ format: 'csv' }, 'e,opponent,wins,losses,draws\nx,y,1,0,2\ny,z,2,2,1\n'],
  [{ format: 'csv' }, 'winner,loser,draw\nx,y,0\ny,z,1\n'],
  [{ format: 'csv', group: 'g' }, 'g,date,a,b,result\n1,2031-01-01,x,y,1\n1,2031-01-02,y,x,0.5\n2,,x,z,0\n'],
  [{ format: 'csv' }, 'race,driver,place\n1,x,1\n1,y,2\n1,z,2\n2,z,1\n2,x,2\n2,y,3\n'],
  [{ format: 'csv', blank: 'last' }, 'game,name,points\n1,x,9\n1,y,2\n1,z,\n2,z,1\n2,x,2\n2,w,3\n2,y,0\n'],
  [{ format: 'csv' }, 'first,second,third\nx,y,z\nz,x,\n'],
  [{ format: 'jsonl' }, '{"players":["x","y","z"],"ranks":[1,2,2]}\n{"players":["z","x","x"],"ranks":[1,2,3]}\n'],
  [{ format: 'csv', range: '0,9' }, 'player,opponent,payoff\nx,y,3\ny,x,1\nx,x,2\n'],
  [{ format: 'csv' }, 'n_x,n_y,u_x,u_y\n2,0,1,0\n1,1,3,2\n0,2,,4\n'],
  [{ format: 'csv' }, 'e,opponent,LL,LD,DD,WD,WW\nx,y,1,2,3,4,5\n'],
  [{ format: 'jsonl' }, '{\n"games":[{"a":12345678901234567890,"b":1,"result":1}]}'],
  [{ format: 'csv' }, 'T\n,x,y,z\nx,,7,4\ny,3,5,\nz,6,,5\n'],
  [{ format: 'csv', exact: true }, '0.5 0.7\n0.3 0.5\n'],
  [{ format: 'csv', cells: 'wins' }, 'x,0,7\ny,3,0\n'],
  [{ format: 'jsonl' }, '{"p":["x","y"],"winner":"x","m":{"k":1}}\n{"p":["y","x"],"winner":"tie"}\n'],
  [{ format: 'jsonl' }, '[{"a":"x","b":"y","result":1},{"a":"y","b":"x","result":0.5}]'],
  [{ format: 'pgn' }, '[White "x"]\n[Black "y"]\n[Result "1-0"]\n\n1. e4 {c} 1-0\n\n[White "y"] [Black "x"]\n0-1\n'],
  ...[
    '{"players":{"r":2},"strategies":{"r":["a","b"]},"profiles":[{"r":[["a",1,[1,2]],["b",1,NaN]]}]}',
    `{${ROLES},"profiles":[{${GROUPS},"observations":[{"players":[{"sid":1,"p":1},{"sid":1,"p":2}]}]}]}`,
    `{${ROLES},"profiles":[{${GROUPS},"observations":[{"symmetry_groups":[{"id":1,"payoff":1}]}]}]}`,
    '{"type":"matrix.1","players":{"r":1},"strategies":{"r":["a"]},"payoffs":{"a":{"r":1}}}',
  ].map((text) => [{ format: 'gameanalysis', range: '0,9' }, text]),
];
const PIECES = [
  ...'{}[]",;:\t\n\r\\ /.-0179\0é',
  '',
  'null',
  'NaN',
  '1e999',
  '[]',
  '{}',
  '""',
  '"__proto__"',
  'true',
  '"a"',
];

describe('fuzzing', LONG, () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...PIECES)), { minLength: 1, maxLength: 3 });

  test.each(SAMPLES)('a damaged file %# is a sound game or a Problem', (options, sample) =>
    fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        const tokens = sample.match(/"\w*"|\[[\d,]*\]|\w+|\W/g);
        for (const [place, removed, piece] of changes) tokens.splice(place % tokens.length, removed, piece);
        const result = await read(tokens.join(''), options).catch((error) => error);
        if (result instanceof Error) {
          if (!(result instanceof Problem)) throw result;
          expect(result.code).not.toBe('internal');
          return;
        }
        if (result.game.designs) return;
        const { estimate, lower, upper } = result.estimate;
        expect(estimate.every((x, i) => lower[i] <= upper[i] && !(x < lower[i] || x > upper[i]))).toBe(true);
      }),
      runs(400),
    ),
  );
});
