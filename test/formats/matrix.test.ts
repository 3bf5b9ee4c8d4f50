import { expect, test } from 'vitest';
import { at, matchup, read } from './support.ts';

const exact = (file, options) => read(file, { format: 'csv', exact: true, ...options });
const NAMES = ['Old Owl', 'Fox', 'Hare'];
const SHARES = [
  [0.5, 0.7, 0.4],
  [0.3, 0.5, 0.65],
  [0.6, 0.35, 0.5],
];
const BOTH = ',Old Owl,Fox,Hare\nOld Owl,0.5,0.7,0.4\nFox,0.3,0.5,0.65\nHare,0.6,0.35,0.5\n';
const LEFT = BOTH.slice(BOTH.indexOf('\n') + 1);
const BARE = SHARES.join('\n');
const NUMBERS = ['1', '2', '3'];
const scaled = (scale, unit = '') =>
  BOTH.replace(/0\.\d+/g, (share) => `${Math.round(share * scale * 10) / 10}${unit}`);

test.each([
  ['names on both edges', BOTH],
  ['a name in the corner', `Deck${BOTH}`],
  ['no corner cell', BOTH.slice(1)],
  ['names on the left', LEFT],
  ['names on top', `${NAMES}\n${BARE}`],
  ['no names', BARE, NUMBERS],
  ['no names and no diagonal', BARE.replaceAll('0.5', ''), NUMBERS],
  ['spaces', BARE.replaceAll(',', '  '), NUMBERS],
  ['spaces and exponents', SHARES.map((row) => row.map((x) => x.toExponential(18)).join(' ')).join('\n'), NUMBERS],
  ['spaces and names', LEFT.replaceAll(',', ' ')],
  ['numbered edges', `,0,1,2\n${SHARES.map((row, k) => `${k},${row}`).join('\n')}`, ['0', '1', '2']],
  ['percentages', scaled(100, '%'), NAMES, 100],
  ['wins out of ten', scaled(10), NAMES, 10],
  ['an empty diagonal', BOTH.replaceAll('0.5', '')],
  ['dashes on the diagonal', BOTH.replaceAll('0.5', '-')],
  ['zeros on the diagonal', BOTH.replaceAll('0.5', '0')],
  ['the upper triangle', ',Old Owl,Fox,Hare\nOld Owl,,0.7,0.4\nFox,,,0.65\nHare,,,'],
  ['the lower triangle', ',Old Owl,Fox,Hare\nOld Owl,,,\nFox,0.3,,\nHare,0.6,0.35,'],
  [
    'columns of text',
    'Deck,Tier,Old Owl,Fox,Hare,Notes\nOld Owl,S,0.5,0.7,0.4,slow\nFox,A,0.3,0.5,0.65,\nHare,B,0.6,0.35,0.5,new',
  ],
  [
    'a rank and a win rate',
    '#,Deck,Win Rate,Old Owl,Fox,Hare\n1,Old Owl,0.55,0.5,0.7,0.4\n2,Fox,0.48,0.3,0.5,0.65\n3,Hare,0.48,0.6,0.35,0.5',
  ],
  ['Markdown', BOTH.replaceAll(',', ' | ').replace(/^.+$/gm, '| $& |').replace('\n', '\n|---|---|---|---|\n')],
  [
    'records of wins and losses',
    BOTH.replace(/0\.\d+/g, (share) => `${Math.round(20 * share)}-${Math.round(20 - 20 * share)}`),
  ],
  ['counts in brackets', scaled(100, '% (120)'), NAMES, 100],
  ["a spreadsheet's errors on the diagonal", BOTH.replaceAll('0.5', '#DIV/0!')],
  ['halves as in a crosstable', BOTH.replaceAll('0.5', '½')],
  ['a title', `Matchups, May\n\n${BOTH}`],
  ['a title above names on the left', `Matchups of May\n${LEFT}`],
  ['a padded title and a footnote', `Matchups,,,\n,,,\n${LEFT}Source: ladder,,,\n`],
  ['a title above bare numbers', `# win rates\n${BARE}`, NUMBERS],
  ['semicolons and decimal commas', BOTH.replaceAll(',', ';').replaceAll('.', ',')],
  ['tabs', BOTH.replaceAll(',', '\t')],
  ['tabs and no diagonal', BOTH.replaceAll(',', '\t').replaceAll('0.5', '')],
  ['an empty first column', BOTH.replace(/^(?=.)/gm, ',')],
  ['columns in another order', ',Fox,Hare,Old Owl\nOld Owl,0.7,0.4,0.5\nFox,0.5,0.65,0.3\nHare,0.35,0.5,0.6'],
  ['short names on top', BOTH.replace('Old Owl,Fox,Hare', 'OWL,FX,HR')],
  ['a column of averages', BOTH.replace('Hare\n', 'Hare,Average\n').replace(/(?<=\d)\n/g, ',0.51\n')],
])('a matrix with %s', async (_form, text, names = NAMES, scale = 1) => {
  const source = await exact(text);
  expect(source.game).toMatchObject({ kind: 'known', constantSum: scale, players: [{ count: 2, strategies: names }] });
  const values = names.map((row) => names.map((column) => matchup(source, row, column).mean));
  expect(values).toEqual(SHARES.map((row) => row.map((share) => expect.closeTo(share * scale, 9))));
});

test('without the option exact, the cells are estimates with no bounds', async () => {
  const source = await read(BOTH, { format: 'csv' });
  expect(matchup(source, 'Fox', 'Hare')).toMatchObject({ mean: 0.65, lower: -Infinity, upper: Infinity });
  expect(source.game.observed.note).toMatch(/as exact payoffs/);
});

test('an unplayed pairing stays unknown, and the rest is exact', async () => {
  const source = await exact(BOTH.replace('0.65', 'n/a').replace('0.35', ''));
  expect(matchup(source, 'Fox', 'Hare')).toMatchObject({ mean: NaN, lower: -Infinity, upper: Infinity });
  expect(matchup(source, 'Fox', 'Old Owl')).toMatchObject({ mean: 0.3, lower: 0.3, upper: 0.3 });
});

test('cells that do not add up are kept as they are, unless the sum is declared', async () => {
  const rough = BOTH.replace('0.7', '0.71');
  expect(at(await exact(rough), ['Old Owl', 'Fox'])).toEqual([0.71, 0.3]);
  expect(at(await exact(rough, { constantSum: 1 }), ['Old Owl', 'Fox'])).toEqual([
    expect.closeTo(0.705, 9),
    expect.closeTo(0.295, 9),
  ]);
  const dilemma = await exact(',c,d\nc,3,0\nd,5,1');
  expect([dilemma.game.constantSum, ...dilemma.estimate.estimate]).toEqual([undefined, 3, 0, 5, 1]);
});

test('cells may count wins', async () => {
  const source = await read(',p,q,r\np,0,30,2\nq,10,0,0\nr,6,0,0', { format: 'csv', cells: 'wins' });
  expect(matchup(source, 'p', 'q')).toMatchObject({ mean: 0.75, samples: 40 });
  expect(matchup(source, 'q', 'r').samples).toBe(0);
});

test('other names on top are a second player, once the sum is declared', async () => {
  const text = ',left,right,stay\nup,1,-1,0\ndown,-2,3,1';
  await expect(exact(text)).rejects.toThrow(/set the option constantSum/);
  expect(at(await exact(text, { constantSum: 0 }), ['down', 'right'])).toEqual([3, -3]);
});

test.each([
  ['1,2,3\n4,5,6', /matrix is square/],
  [BOTH.replace('0.65', 'o.65'), /^line 3: "o.65" is not a number/],
  [BOTH.replace('0.35', 'o.35'), /^line 4: /],
  [LEFT.replace('0.7', 'high'), /^line 1: "high"/],
])('a broken matrix is refused: %j', async (text, message) => {
  await expect(exact(text)).rejects.toThrow(message);
});

test('a zero-sum matrix of large payoffs has the sum 0, whatever its rounding', async () => {
  const source = await exact('0 -700.1000000000001 300\n700.1 0 -900\n-300 900 0');
  expect([source.game.constantSum, matchup(source, '3', '2').mean]).toEqual([0, 900]);
});
