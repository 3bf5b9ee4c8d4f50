import { expect, test } from 'vitest';
import { at, contents, read, write } from './support.ts';

const nfg = (text) => read(text, { format: 'nfg' });
const HEAD = 'NFG 1 R "toy" { "A" "B" }';
const TOY = `${HEAD} { 2 2 }\n3 3  5 1/2  -1 4  0 0\n`;

test("the first player's strategy changes fastest, in either body", async () => {
  const outcomes = `${HEAD} { 2 2 } "a \\"note\\""\n{ { "z" -1 4 } { "x" 3, 3 } { "y" 5, .5 } } 2 3 1 0`;
  const source = await nfg(TOY);
  expect(source.game).toMatchObject({ name: 'toy', kind: 'known' });
  expect(at(source, ['2', '1'])).toEqual([5, 0.5]);
  expect(at(source, ['1', '2'])).toEqual([-1, 4]);
  expect(contents(await nfg(outcomes))).toEqual(contents(source));
});

test('reads every spelling of a number', async () => {
  const long = `1${'0'.repeat(400)}/3${'0'.repeat(400)}`;
  const { estimate } = await nfg(`NFG 1 D "" { "A" } { 8 } -7 2.50 5. .5 -3/4 1e3 2.5E-7 ${long}`);
  expect([...estimate.estimate]).toEqual([-7, 2.5, 5, 0.5, -0.75, 1000, 2.5e-7, expect.closeTo(1 / 3, 15)]);
});

test('numbers empty and repeated labels', async () => {
  const { game } = await nfg('NFG 1 R "" { "" "" } { { "x" "x" "x_1" } { "" } } 1 2 3 4 5 6');
  expect(game.players).toEqual([
    { name: '_1', count: 1, strategies: ['x_2', 'x_3', 'x_1'] },
    { name: '_2', count: 1, strategies: ['_1'] },
  ]);
});

test.each([
  ['a byte-order mark and CRLF', `\uFEFF${TOY.replaceAll('\n', '\r\n')}`],
  ['tabs and empty lines', `\n\n${TOY.replaceAll(' ', '\t').replaceAll('\n', '\n\n')}`],
  ['lower case', TOY.replace('NFG 1 R', 'nfg 1 r')],
  ['a title above', `My game\n\n${TOY}`],
])('%s changes nothing', async (_form, text) => {
  expect(contents(await nfg(text))).toEqual(contents(await nfg(TOY)));
});

test.each([
  ['', /empty/],
  ['EFG 2 R "tree" { "A" }', /extensive form/],
  [`${HEAD} { 2 2 }\n1 2 3\n`, /^line 2: expected payoff 4 of 8.*the file ends/],
  [`${TOY}\n9`, /^line 4: expected the file to end.*"9"/],
  [`${HEAD} { 1 1 }\n1,5 2,5`, /^line 2: .*found ","/],
  [`${HEAD} { 1 1 }\r\n\r\n1 1/0`, /^line 3: "1\/0" is not a number/],
  [`${HEAD} { 1 1 } 1 NaN`, /found "NaN"/],
  [`${HEAD} { 1 1 } 1 1e200`, /between -1e100 and 1e100/],
  [`${HEAD} { 1 1 } { { "" 1 2 } }\n2`, /^line 2: .*from 0 to 1, not 2/],
  [`${HEAD} { 1 1 } { { "" 1 2 3 } } 1`, /after the outcome's 2 payoffs/],
  [`${HEAD} { 2 } 1 2`, /2 players, but strategies for 1/],
  [`${HEAD} { 2 0 }`, /from 1 to 10000, not 0/],
  [`${HEAD} { 10000 10000 }`, /more than 10000000 payoffs/],
  ['NFG 1 R\n"toy { }', /^line 2: the title has no closing quote/],
  [Buffer.from('NFG 1 R "t"\n{ "café" } { 1 } 0', 'latin1'), /^line 2: .*UTF-8/],
])('refuses %s', async (text, message) => {
  await expect(nfg(text)).rejects.toThrow(message);
});

test('an export makes each seat a player, and needs every profile', async () => {
  const options = { format: 'csv', range: '0,1e30', seats: 'car:a,b' };
  const rows = 'a,b,a_utility,b_utility\ngo,go,1,1\ngo,wait,2,3\n';
  const text = write(await read(`${rows}wait,wait,1e21,1e21`, options), 'nfg');
  expect(text).toContain('{ "car_1" "car_2" }');
  expect(text).toMatch(/\n1 1\n3 2\n2 3\n1e21 1e21\n$/);
  const partial = await read(rows, options);
  expect(() => write(partial, 'nfg')).toThrow(/no samples.*wait/);
});

test('estimates that were exported stay estimates, unless they are declared exact', async () => {
  const logged = await read('a,b,a_utility,b_utility\nu,l,0.51,1\nd,l,0.5,1', { format: 'csv', range: '0,1' });
  for (const format of ['nfg', 'gameanalysis']) {
    const copy = await read(write(logged, format), { format });
    const again = await read(write(copy, 'nfg').replace('their bounds', 'their\n  bounds'), { format: 'nfg' });
    for (const source of [copy, again]) {
      const bounds = ['estimate', 'lower', 'upper'].map((field) => at(source, ['u', 'l'], field)[0]);
      expect([source.game.kind, ...bounds]).toEqual(['observed', 0.51, -Infinity, Infinity]);
    }
    expect((await read(write(logged, format), { format, exact: true })).game.kind).toBe('known');
  }
});

test('no exported label is the number of a later item, which Gambit 16.7 refuses', async () => {
  const text = 'NFG 1 R "t" { "A" "players" } { { "2" "3" } { "0" "1" } } 1 2 3 4 5 6 7 8';
  const source = await read(text, { format: 'nfg' });
  expect(write(source, 'nfg')).toContain('{ "%32" "3" }\n{ "0" "1" }');
  expect(Object.keys(JSON.parse(write(source, 'gameanalysis')).profiles[0])).toEqual(['A', '%70layers']);
  for (const format of ['nfg', 'gameanalysis']) {
    expect((await read(write(source, format), { format })).game.players).toEqual(source.game.players);
  }
});
