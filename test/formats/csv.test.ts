import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { csvText } from '../../src/formats/csv-write.ts';
import { DIVISIONS } from '../../src/stats/ledger.ts';
import { at, contents, extend, read } from './support.ts';

const csv = (file, options) => read(file, { format: 'csv', range: '-1,5', ...options });
const matches = (file, options) => read(file, { format: 'csv', ...options });
const HEADER = 'row,column,row_utility,column_utility';
const ROWS = ['dare,yield,4.5,0.5', 'yield,café,3,-0.25', 'dare,yield,3.5,1'];
const CLEAN = `${[HEADER, ...ROWS].join('\n')}\n`;
const eachLine = (change) => [HEADER, ...ROWS].map(change).join('\n');

test('estimates are plain means, and profiles without rows are unknown', async () => {
  const source = await csv(CLEAN);
  expect(source.game).toMatchObject({ kind: 'observed', observed: { delta: 0.05, bound: 'betting', observations: 3 } });
  expect(at(source, ['dare', 'yield'])).toEqual([4, 0.75]);
  const unknown = ['estimate', 'lower', 'upper'].map((field) => at(source, ['dare', 'café'], field)[0]);
  expect(unknown).toEqual([NaN, -1, 5]);
});

test('seats of one player share a profile, and on one strategy a sample', async () => {
  const rows = 'boss,x,y,x_utility,y_utility,boss_utility\nhi,a,b,1,2,5\nhi,b,a,4,3,5\nhi,a,a,0,1,2';
  const source = await csv(rows, { seats: 'crew:x,y' });
  expect(source.game.players.map(({ name, count }) => `${name} ${count}`)).toEqual(['boss 1', 'crew 2']);
  expect(at(source, ['hi', 'a', 'b'])).toEqual([5, 2, 3]);
  expect(at(source, ['hi', 'a', 'a'])).toEqual([2, 0.5, 0.5]);
  expect([...source.table.drawn.data]).toEqual([1, 2, 0]);
});

test('metrics get bounds in their own range', async () => {
  const text = `${HEADER},price,size\n${'a,b,1,1,10,7\na,b,1,1,12,9\n'.repeat(100)}`;
  const { estimate, lower } = (await csv(text, { metrics: 'price:0,20;size' })).estimate;
  expect([estimate[2], estimate[3], lower[3]]).toEqual([expect.closeTo(11, 9), expect.closeTo(8, 9), -Infinity]);
  expect(lower[2]).toSatisfy((value) => value > 10 && value < 11);
});

describe('a winner column', () => {
  test('names a seat, a strategy or a draw', async () => {
    const rows = 'a,b,first\nb,a,A\na,b,Second\nb,a,tie (bothbad)\na,a,a';
    const source = await matches(`first,second,Winner\n${rows}`, { seats: 'deck:first,second' });
    expect(source.game.range).toEqual([0, 1]);
    expect(at(source, ['a', 'b'])).toEqual([expect.closeTo(2.5 / 4, 12), expect.closeTo(1.5 / 4, 12)]);
    expect(at(source, ['a', 'a'])).toEqual([0.5, 0.5]);
  });

  test('passes over a column that is no seat', async () => {
    const text = 'day,home,away,winner\n1,a,b,home\n2,a,b,away\n3,a,b,away\n4,a,b,away';
    expect(at(await matches(text), ['a', 'b'])).toEqual([0.25, 0.75]);
    expect(at(await matches(text, { ignore: 'day' }), ['a', 'b'])).toEqual([0.25, 0.75]);
    expect((await matches('x,y,z,winner\na,a,a,x\na,a,a,y\na,a,a,z')).game.players).toHaveLength(3);
  });

  test.each([
    ['a,b,c', /^line 2: column "winner": "c" is not a seat/],
    ['a,b,', /blank=draw/],
    ['a,a,a', /strategy of several players/],
    ['away,b,away', /both a strategy and a seat/],
  ])('refuses %s', async (row, message) => {
    await expect(matches(`home,away,winner\n${row}`, { seats: 'home:home;away:away' })).rejects.toThrow(message);
  });
});

describe('files as people save them', () => {
  const title = `Results, "May\n\n${CLEAN}`;
  test.each([
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['UTF-16', Buffer.from(`\uFEFFTitle\r\n${CLEAN.replaceAll(',', '\t').replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['semicolons and decimal commas', `sep=;\n${CLEAN.replaceAll(',', ';').replaceAll('.', ',')}`],
    ['quoted decimal commas', CLEAN.replace(/(-?\d)\.(\d+)/g, '"$1,$2"')],
    ['quotes and spaces', CLEAN.replace(/[^,\n]+/g, ' "$&" ')],
    ['spaces', CLEAN.replaceAll(',', ' , ')],
    ['other spellings in the header', CLEAN.replace('row_utility,column_utility', 'Row Utility,COLUMN-UTILITY')],
    ['empty rows', `\n${CLEAN.replaceAll('\n', '\n\n,,,\n \n')}`],
    ['a title', `Matches, winner\nof May\n\n${CLEAN}`],
    ['a title with a stray quote', title.replace('"May', '5" disks')],
    ['a title with an open quote', title],
    ['extra columns', eachLine((line, k) => `${k || ''},${line},${k ? '"a,\nb"' : 'note'}`)],
    ['a delimiter after each row', eachLine((line, k) => (k ? `${line},` : line))],
    ['a repeated header', [HEADER, ROWS[0], HEADER, ...ROWS.slice(1)].join('\n')],
    ['a typographic minus', CLEAN.replace('-', '−')],
    ['one byte at a time', [...Buffer.from(CLEAN)].map((byte) => Buffer.of(byte))],
  ])('%s', async (_form, file) => {
    expect(contents(await csv(file))).toEqual(contents(await csv(CLEAN)));
  });

  test('a row that looks like a header is a row', async () => {
    expect(at(await csv(`${HEADER}\n\nmax_utility,winner,1,2\na,b,3,4`), ['max_utility', 'winner'])).toEqual([1, 2]);
  });

  test('names that look the same are one, and letter case is asked about', async () => {
    const text = (name) => `${HEADER}\ncafé noir,x,1,1\n${name},x,3,3`;
    const strategies = async (name, letterCase) => (await csv(text(name), { letterCase })).game.players[0].strategies;
    expect(await strategies('cafe\u0301\u00A0noir')).toEqual(['café noir']);
    await expect(strategies('Café Noir')).rejects.toThrow(/^line 3: .*letterCase=ignore/);
    expect(await strategies('Café Noir', 'ignore')).toEqual(['café noir']);
    expect(await strategies('Café Noir', 'keep')).toEqual(['café noir', 'Café Noir']);
  });

  test.each([
    ['\t', '1,250', '0,5', {}, [1.25, 0.5]],
    [';', '1,250', '2', {}, [1.25, 2]],
    ['\t', '1,250.5', '2,000', {}, [1250.5, 2000]],
    [';', '1.250,5', '2 000', {}, [1250.5, 2000]],
    ['\t', '1,250', '2', { decimal: 'point' }, [1250, 2]],
    ['\t', '1,250', '2', { range: '0,5' }, [1.25, 2]],
    ['\t', '1,250', '2', {}, /^line 2: "1,250" could be 1.250 or 1250/],
    [';', '1.250', '2', {}, /could be/],
    ['\t', '1,250', '2.5', {}, /another decimal mark/],
    [';', '1,5', '2', { decimal: 'point' }, /does not fit/],
  ])('marks in numbers: %j %s %s %j', async (delimiter, a, b, options, expected) => {
    const text = `${HEADER.replaceAll(',', delimiter)}\n${['x', 'y', a, b].join(delimiter)}`;
    const reading = csv(text, { range: '0,9999', ...options }).then((source) => at(source, ['x', 'y']));
    if (Array.isArray(expected)) expect(await reading).toEqual(expected);
    else await expect(reading).rejects.toThrow(expected);
  });

  test('a large file gives the same result and lines wherever its first quote is', async () => {
    const rows = Array.from({ length: 20_000 }, (_, k) => `é${k % 3},b,${k % 5},1`);
    const text = (lines) => ['Title', HEADER, ...lines].join('\r\n');
    const plain = contents(await csv(text(rows)));
    for (const k of [0, 9000, 19_998]) {
      const quoted = rows.with(k, rows[k].replace('b', '"b"'));
      expect(contents(await csv(text(quoted)))).toEqual(plain);
      await expect(csv(text(quoted.with(15_000, 'a,b,x,1')))).rejects.toThrow(/^line 15003: /);
    }
  });
});

test.each([
  ['', {}, /empty/],
  ['a,b\n1,2', {}, /No column is named like a result. The columns are "a", "b"/],
  [HEADER, {}, /no rows/],
  [CLEAN, { range: undefined }, /range=LO,HI/],
  [CLEAN, { range: '5' }, /^range: /],
  [CLEAN, { seats: 'deck' }, /^seats: write it as/],
  [CLEAN, { seats: 'deck:row,third' }, /no column "third"/],
  [CLEAN, { seats: 'deck:row,row' }, /twice/],
  [CLEAN, { metrics: 'price:0,1' }, /no column "price"/],
  [CLEAN, { strategies: 'row:dare' }, /^line 3: .*no strategy "yield"/],
  ['row,column,row_utility\na,b,1', {}, /fewer than two seats/],
  ['row,colum,row_utility,column_utility\na,b,1,1', {}, /"column_utility" has no column "column"/],
  [`${HEADER},Row\na,b,1,1,c`, {}, /Two columns are named/],
  [`Title\n\n${CLEAN}\na,b,5.5,0`, {}, /^line 8: column "row_utility": 5.5 is outside the range \[-1, 5\]/],
  [`${CLEAN}a,b,1,`, {}, /^line 5: column "column_utility": it is empty/],
  [`${CLEAN}a,b,0x1,1`, {}, /"0x1" is not a number/],
  [`${CLEAN},b,1,1`, {}, /column "row": it is empty/],
  [`${CLEAN}a,b,1,5,2,5`, {}, /^line 5: the header has 4 cells, and this row has 6/],
  [`${CLEAN}a,b,1`, {}, /this row has 3/],
  [`${CLEAN}"a,b,1,1\n"a",b,1,1\n`, {}, /^line 5: a double quote/],
  [Buffer.from(CLEAN, 'latin1'), {}, /^line 3: .*UTF-8/],
  [CLEAN + ','.repeat(9e6), {}, /^line 5: the row is longer/],
  [`${HEADER}\n${Array.from({ length: 3000 }, (_, k) => `a${k},b${k},1,1`).join('\n')}`, {}, /^line 2238: .*more than/],
])('refuses broken file %#', async (file, options, message) => {
  await expect(csv(file, options)).rejects.toThrow(message);
});

describe('rows added later', () => {
  test('give what one file would, whatever their columns are like', async () => {
    const strategies = 'row:dare,yield;column:yield,café';
    const first = await csv(HEADER, { strategies });
    const second = await extend(first, `${HEADER}\n${ROWS[0]}`, { range: '-1,5' });
    const third = await extend(second, 'COLUMN;ROW;column_utility;row_utility\ncafé;Yield;-0,25;3\nyield;dare;1;3,5');
    expect(contents(third)).toEqual(contents(await csv(CLEAN)));
  });

  test('find their seats as the first file had them', async () => {
    const first = await matches('x,y,winner\na,b,x', { seats: 'deck:x,y' });
    expect(at(await extend(first, 'day,x,y,winner\n1,b,a,x'), ['a', 'b'])).toEqual([0.5, 0.5]);
    expect(at(await extend(first, 'p,q,winner\nb,a,q', { seats: 'deck:p,q' }), ['a', 'b'])).toEqual([1, 0]);
  });

  test.each([
    [`${HEADER}\nrun,yield,1,1`, {}, /^line 2: .*no strategy "run".*new game/],
    [`${HEADER},z,z_utility\ndare,yield,1,1,a,1`, {}, /"z" is no seat/],
    [CLEAN, { delta: 0.5 }, /^delta: it was fixed/],
  ])('cannot change the game: %#', async (file, options, message) => {
    await expect(extend(await csv(CLEAN, { strategies: 'row:dare,yield' }), file, options)).rejects.toThrow(message);
  });
});

describe('bounds', () => {
  test('hold for someone who adds rows until they fail', async () => {
    const random = randomLcg(1);
    const rows = () =>
      `x,y,winner\n${Array.from({ length: 40 }, () => `a,b,${random() < 0.3 ? 'x' : 'y'}`).join('\n')}`;
    const holds = (source) => at(source, ['a', 'b'], 'lower')[0] <= 0.3 && at(source, ['a', 'b'], 'upper')[0] >= 0.3;
    let failures = 0;
    for (let trial = 0; trial < 40; trial++) {
      let source = await matches(rows(), { delta: 0.4 });
      for (let file = 0; file < 15 && holds(source); file++) source = await extend(source, rows());
      if (!holds(source)) failures++;
    }
    // The cell that is watched has half of δ.
    expect(failures).toBeLessThanOrEqual(0.2 * 40);
  });

  test("are well within Hoeffding's when the variance is small, and normal ones are Student's", async () => {
    const text = `${HEADER}\n${'a,b,1.9,0\na,b,2.1,0\n'.repeat(500)}`;
    const hoeffding = 6 * Math.sqrt(Math.log(4 / 0.05) / 2000);
    expect(at(await csv(text), ['a', 'b'], 'upper')[0] - 2).toBeLessThan(hoeffding / 8);
    // This δ leaves 0.05 for each of the two cells.
    const delta = 0.1 / (DIVISIONS.observed.cells * DIVISIONS.generations.imported);
    const normal = await csv(text, { range: undefined, bound: 'normal', delta });
    expect(at(normal, ['a', 'b'], 'upper')[0]).toBeCloseTo(2 + (1.9623 * 0.1) / Math.sqrt(999), 5);
  });
});

test('in a CSV that we write, formulas stay text and negative numbers stay numbers', () => {
  const row = ['=1+1', '-2', '@x', '+y', "'=z", 'a;=b', 'a,b', -2.5, -1e-7, NaN, -Infinity];
  expect(csvText([row])).toBe(`'=1+1,-2,'@x,'+y,''=z,"a;=b","a,b",-2.5,-1e-7,,\n`);
});
