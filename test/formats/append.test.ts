import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { designSource } from '../../src/contracts/design-blocks.ts';
import { sourceOf } from '../../src/core/source.ts';
import { addObservations } from '../../src/formats/append.ts';
import { importGame } from '../../src/formats/import.ts';
import { withoutDesigns } from '../../src/game/designs.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import { CellShares } from '../../src/table/observed/cell-shares.ts';
import { extend, matchup, read, streamOf } from './support.ts';

const HEADER = 'id,first,second,winner';
const file = (rows) => [HEADER, ...rows].join('\n');
const start = (rows, options) => read(file(rows), { format: 'csv', ...options });
const total = (source) => source.game.observed.observations;

/** Matches among `agents` in random seats. `chance(i, j)` is that of i beating j, for i < j. */
function play(seed, matches, agents = 3, chance = () => 0.6) {
  const random = randomLcg(seed / 1009);
  return Array.from({ length: matches }, (_, k) => {
    const a = Math.floor(random() * agents);
    const b = (a + 1 + Math.floor(random() * (agents - 1))) % agents;
    const [i, j] = [Math.min(a, b), Math.max(a, b)];
    return `${seed}-${k},s${a},s${b},s${random() < chance(i, j) ? i : j}`;
  });
}

describe('a growing log', () => {
  const log = play(1, 900);

  test('is asked what it holds', async () => {
    const { message, choices } = await extend(await start(log), file(log), { rows: undefined }).catch((error) => error);
    expect(message).toMatch(/rows=new.*rows=whole/);
    expect(choices.map(({ options }) => options)).toEqual([{ rows: 'new' }, { rows: 'whole' }]);
  });

  test('that is sent whole each week gives what one import would', async () => {
    let source = await start(log.slice(0, 12));
    for (const length of [30, 301, 301, 900])
      source = await extend(source, file(log.slice(0, length)), { rows: 'whole' });
    expect(source.game.lastFile).toMatchObject({ added: 599, repeated: 301, newNames: [] });
    expect(matchup(source, 's0', 's1')).toEqual(matchup(await start(log), 's0', 's1'));
  });

  test('may correct a row, and a misspelt agent then leaves', async () => {
    const source = await start(['1,p,qq,p', '2,p,q,p', '3,q,r,r']);
    const whole = await extend(source, file(['1,p,q,q', '2,p,q,p', '3,q,r,r']), { rows: 'whole' });
    expect([total(whole), whole.game.players[0].strategies]).toEqual([3, ['p', 'q', 'r']]);
    expect([matchup(whole, 'p', 'q').mean, matchup(whole, 'q', 'r').mean]).toEqual([0.5, 0]);
  });

  test('that has shrunk is not whole, but may replace the old one', async () => {
    const source = await start(log);
    await expect(extend(source, file(log.slice(0, 400)), { rows: 'whole' })).rejects.toThrow(/not the whole log/);
    const replaced = await extend(source, file(log.slice(0, 400)), { rows: 'replace' });
    expect(replaced.game.lastFile.added).toBe(-500);
    expect(matchup(replaced, 's0', 's1')).toEqual(matchup(await start(log.slice(0, 400)), 's0', 's1'));
  });

  test('of many agents stores no table, and gives the bounds of its rows', async () => {
    const rows = [...play(1, 3000, 400), ...play(2, 100, 2)];
    const source = await extend(await start(rows.slice(0, 3050)), file(rows.slice(3050)));
    expect([...source.blocks.values()].reduce((sum, { length }) => sum + length, 0)).toBeLessThan(300_000);
    const met = rows.filter((row) => /,(s0,s1|s1,s0),/.test(row));
    const mean = met.filter((row) => row.endsWith('s0')).length / met.length;
    expect(matchup(source, 's0', 's1')).toMatchObject({ samples: met.length, mean: expect.closeTo(mean, 9) });
    expect(matchup(source, 's0', 's1').lower).toBeGreaterThan(mean - 0.35);
    const few = await extend(source, file(['1,s0,s1,s0']), { rows: 'replace' });
    expect(matchup(few, 's0', 's1')).toMatchObject({ samples: 1, mean: 1 });
  });
});

describe('rows that contradict the old ones', () => {
  test('are refused, with the pairings that changed', async () => {
    const patched = play(2, 6000, 3, (i, j) => (i === 0 && j === 2 ? 0.45 : 0.6));
    const { code, message } = await extend(await start(play(1, 6000)), file(patched)).catch((error) => error);
    expect(code).toBe('conflict');
    expect(message.match(/\["s\d", "s\d"\]/g).map((pairing) => pairing.match(/\d/g).sort().join())).toEqual(['0,2']);
  });

  test.each([
    ['every pairing of 8 agents', 8, () => 0.45],
    ['one agent of 20', 20, (i) => (i === 0 ? 0.35 : 0.6)],
  ])('are found when the change is spread over %s', async (_where, agents, chance) => {
    const source = await start(play(1, 6000, agents));
    await expect(extend(source, file(play(2, 6000, agents, chance)))).rejects.toThrow(/contradict/);
  });

  test('are found in a wide range by their variance', async () => {
    const text = (mean) => `x,y,x_utility,y_utility\n${`p,q,${mean - 0.1},0\np,q,${mean + 0.1},0\n`.repeat(1000)}`;
    const source = await read(text(50), { format: 'csv', range: '0,100' });
    await expect(extend(source, text(53))).rejects.toThrow(/"p" in \["p", "q"\] went from 50 to 53/);
  });

  test('are not the rows of an unchanged league, nor a new mix of seatings', async () => {
    let source = await start(play(1, 500, 5));
    for (let seed = 2; seed <= 60; seed++) source = await extend(source, file(play(seed, 500, 5)));
    expect(total(source)).toBe(30_000);
    const seated = (a, b) => `first,second,winner,count\n${a},${b},first,6000\n${a},${b},second,4000`;
    const both = await extend(await read(seated('p', 'q'), { format: 'csv' }), seated('q', 'p'));
    expect(matchup(both, 'p', 'q').mean).toBeCloseTo(0.5, 12);
  });
});

describe('new agents', () => {
  test('join at the end, and leave the old pairings as they were', async () => {
    const before = await start(play(1, 600));
    const after = await extend(before, file(new Array(200).fill('1,new,s1,new')));
    expect(after.game.players[0].strategies).toEqual([...before.game.players[0].strategies, 'new']);
    expect(matchup(after, 's2', 's0')).toEqual(matchup(before, 's2', 's0'));
    expect(matchup(after, 'new', 's1')).toMatchObject({ mean: 1, samples: 200, lower: expect.closeTo(0.93, 1) });
    expect(matchup(after, 'new', 's0')).toEqual({ mean: NaN, samples: 0, lower: 0, upper: 1 });
  });

  test('keep the shares of all cells within δ', () => {
    const strategies = Array.from({ length: 12 }, (_, k) => `${k}`);
    const game = { players: ['x', 'y'].map((name) => ({ name, count: 1, strategies })), metrics: [{ name: 'm' }] };
    const shares = new CellShares(
      game,
      [
        [2, 3],
        [2, 4],
        [7, 4],
        [12, 12],
      ],
      0.05,
    );
    const space = new ProfileSpace(game.players, game.metrics);
    let sum = 0;
    for (let profile = 0; profile < space.profiles; profile++) {
      sum += space.columns(profile) * shares.of(space.names(profile).map(Number));
    }
    expect(sum).toBeCloseTo(0.05 * (0.8 + 0.2 * (1 / 2 + 1 / 6 + 1 / 12)), 12);
  });
});

test('a log that was listed from both sides does not halve a later one unasked', async () => {
  const source = await read('team,opponent,result\np,q,W\nq,p,L', { format: 'csv' });
  expect(total(await extend(source, 'a,b,result\np,q,1\nq,p,0'))).toBe(2);
  await expect(extend(source, 'a,b,result\np,q,1\nq,p,1')).rejects.toThrow(/listed=twice.*listed=once/);
  expect(total(await extend(source, 'winner,loser\np,q\nq,p'))).toBe(3);
});

test('a later file may have another format and other columns', async () => {
  const source = await extend(await start(['1,p,q,p', '2,q,p,p']), '[White "q"]\n[Black "p"]\n[Result "1-0"]', {
    format: 'pgn',
  });
  expect(matchup(await extend(source, 'winner,loser\nq,p'), 'p', 'q')).toMatchObject({ mean: 0.5, samples: 4 });
});

test('each value of the column `by` is a design, with its own samples', async () => {
  const text = (patch, wins) => `patch,x,y,winner,count\n${patch},p,q,p,${wins}\n${patch},q,p,q,${1000 - wins}\n`;
  const stored = await importGame(streamOf(text('1.0', 500) + text('1.1', 520)), {
    format: 'csv',
    by: 'patch',
    seating: 'ignore',
  });
  const { game, blocks } = await addObservations(stored, streamOf(`${text('2.0', 900)}2.0,r,p,r,5`), { rows: 'new' });
  expect(game.designs.map(({ name }) => name)).toEqual(['1.0', '1.1', '2.0']);
  const all = new Map([...stored.blocks, ...blocks]);
  const means = game.designs.map(
    ({ name }) => matchup(sourceOf(withoutDesigns(game), undefined, designSource(all, name)), 'p', 'q').mean,
  );
  expect(means).toEqual([0.5, 0.52, 0.9].map((mean) => expect.closeTo(mean, 12)));
  await expect(addObservations(stored, streamOf(text('1.1', 900)), { rows: 'new' })).rejects.toThrow(
    /of design "1.1" went from 0.52 to 0.9/,
  );
});

test('utilities that are all wins and losses have a constant sum, until a row says otherwise', async () => {
  const text = (...rows) => ['x,y,x_utility,y_utility', ...rows].join('\n');
  const options = { format: 'csv', range: '0,1', seats: 'deck:x,y' };
  const source = await extend(await read(text('p,q,1,0'), options), text('q,p,0.5,0.5'));
  expect(matchup(source, 'p', 'p')).toMatchObject({ lower: 0.5, upper: 0.5 });
  const broken = await extend(await extend(source, text('p,q,0,0')), text('p,q,0,1'));
  expect([broken.game.constantSum, matchup(broken, 'p', 'p')]).toMatchObject([undefined, { lower: 0, upper: 1 }]);
  const declared = await read(text('p,q,1,0'), { ...options, constantSum: 1 });
  await expect(extend(declared, text('p,q,0,0'))).rejects.toThrow(/^line 2: the utilities add up to 0/);
  const samples = { players: { deck: 2 }, strategies: { deck: ['p'] }, profiles: [{ deck: [['p', 2, [1]]] }] };
  await expect(extend(declared, JSON.stringify(samples), { format: 'gameanalysis' })).rejects.toThrow(/add up to 2/);
});
