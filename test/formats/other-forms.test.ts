import { describe, expect, test } from 'vitest';
import { at, extend, matchup, read } from './support.ts';

const csv = (file, options) => read(file, { format: 'csv', ...options });

describe('placements', () => {
  const ORDERS = ['pqrs', 'qprs', 'psqr'].map((order) => [...order]);
  const byEntrant = (header, row) =>
    [header, ...ORDERS.flatMap((order, game) => order.map((name, k) => row(game, name, k + 1))).sort()].join('\n');
  const byContest = (header, row) => [header, ...ORDERS.map(row)].join('\n');
  const placesIn = (order) => [...'pqrs'].map((name) => order.indexOf(name) + 1);

  test.each([
    [byEntrant('race,driver,position', (game, name, place) => `${game},${name},${place}`)],
    [byEntrant('Bot;Game ID;Points', (game, name, place) => `${name};${game};${10 - place},5`)],
    [byEntrant('season,round,name,team,place', (game, name, place) => `${game >> 1},${game % 2},${name},x,${place}th`)],
    [byEntrant('table,player,score', (game, name, place) => `${game},${name},${70 + place}`), { place: 'score' }],
    [byEntrant('x,y,z', (game, name, place) => `${game},${name},${-place}`), { match: 'x', entrant: 'y', points: 'z' }],
    [byContest('date,first,second,third,fourth', (order) => `2031-01-01,${order}`)],
    [byContest('winner,runner_up,third,fourth', (order) => order)],
    [byContest('4th,3rd,2nd,1st', (order) => order.toReversed())],
    [byContest('place_1,place_2,place_3,place_4', (order) => order)],
    [byContest('w,x,y,z', (order) => order), { places: 'w,x,y,z' }],
    [byContest('p1,p2,p3,p4,p1_rank,p2_rank,p3_rank,p4_rank', (order) => `p,q,r,s,${placesIn(order)}`)],
    [byContest('', (ranking) => JSON.stringify({ ranking })), { format: 'jsonl' }],
    [byContest('', (order) => JSON.stringify({ players: [...'pqrs'], ranks: placesIn(order) })), { format: 'jsonl' }],
  ])('%j', async (text, options = {}) => {
    const source = await csv(text, options);
    expect(source.game).toMatchObject({ players: [{ count: 4, distinct: true }], constantSum: 2, range: [0, 1] });
    const means = { p: 8 / 9, q: 6 / 9, r: 2 / 9, s: 2 / 9 };
    expect(at(source, [...'pqrs'])).toEqual(
      source.game.players[0].strategies.map((name) => expect.closeTo(means[name], 9)),
    );
    const format = options.format ?? 'csv';
    expect((await extend(source, text, { format })).game.observed.observations).toBe(6);
  });

  test('share a tie, and ask about an entrant without a place', async () => {
    const text = 'race,name,place\n1,p,1\n1,q,DNF\n1,r,DNF';
    await expect(csv(text)).rejects.toThrow(/"q" has "DNF".*blank=last.*blank=skip/);
    const source = await csv(text, { blank: 'last' });
    expect(at(source, [...'pqr'])).toEqual([1, 0.25, 0.25]);
    expect(source.game.lastFile.examples).toEqual(['line 2: p took place 1, q 2, r 2']);
  });

  test('ask whether the highest score wins', async () => {
    await expect(csv('game,name,score\n1,p,70\n1,q,72\n1,r,68')).rejects.toThrow(/points=score.*place=score/);
  });

  test('of different sizes count pair by pair, and do not pool the pairs of one contest', async () => {
    const source = await csv('first,second,third\np,q,r\nq,p,\np,r,q');
    expect(source.game).toMatchObject({ players: [{ count: 2 }], observed: { observations: 7, entrants: 20 / 7 } });
    expect(matchup(source, 'p', 'q')).toMatchObject({ samples: 3, mean: expect.closeTo(2 / 3, 9) });
    expect(source.estimate.boundSum).toBeUndefined();
    expect(matchup(await extend(source, 'first,second,third\nq,r,p'), 'p', 'q').mean).toBeCloseTo(0.5, 9);
  });

  test('whose ids start again are not merged', async () => {
    const text = 'race,name,place\n1,p,1\n1,q,2\n2,q,1\n2,p,2\n1,q,1\n1,p,2';
    await expect(csv(text)).rejects.toThrow(/^line 6: "q" is already in the match of line 2/);
  });

  test('are no longer distinct once a table seats one agent twice', async () => {
    const source = await extend(await csv('1st,2nd,3rd\np,q,r'), '1st,2nd,3rd\np,q,p');
    expect([source.game.players[0].distinct, at(source, [...'ppq'])]).toEqual([undefined, [0.5, 0.5, 0.5]]);
  });
});

describe('a row for each side', () => {
  test.each([
    'player,opponent,payoff\np,q,5\np,q,3\nq,p,0\nq,p,3\np,p,2',
    'match,strategy,reward\n1,p,5\n2,q,3\n1,q,0\n2,p,3\n3,p,2\n3,p,2',
    'id,deck,opponent_deck,score\n1,p,q,5\n1,q,p,0\n2,p,q,3\n2,q,p,3\n3,p,p,2\n3,p,p,2',
  ])('has its own payoff: %j', async (text) => {
    await expect(csv(text)).rejects.toThrow(/range=|payoff=score/);
    const source = await csv(text, { range: '0,5' });
    expect([at(source, ['p', 'q']), at(source, ['p', 'p']), source.game.observed.observations]).toEqual([
      [4, 1.5],
      [2, 2],
      3,
    ]);
  });

  test('is a draw where neither won', async () => {
    const source = await csv('game,player,opponent,win\n1,p,q,0\n1,q,p,0\n2,p,q,1\n2,q,p,0');
    expect(matchup(source, 'p', 'q')).toMatchObject({ samples: 2, mean: 0.75 });
  });

  test('is refused if the other is missing', async () => {
    await expect(csv('player,opponent,payoff\np,q,5\nq,p,0\np,q,3', { range: '0,5' })).rejects.toThrow(
      /^line 4: .*only that of "p"/,
    );
  });
});

describe('a heuristic payoff table', () => {
  const ROWS = '3,0,1,0\n2,1,4,2\n1,2,6,3\n0,3,,5';
  test.each([
    'n_hawk,n_dove,u_hawk,u_dove',
    'N(hawk),N(dove),U(hawk),U(dove)',
    'hawk,dove,payoff_hawk,payoff_dove',
    'hawk_count,dove_count,hawk_payoff,dove_payoff',
  ])('is read under the header %s', async (header) => {
    const source = await csv(`${header}\n${ROWS}`);
    expect(at(source, ['hawk', 'dove', 'dove'])).toEqual([6, 3, 3]);
    expect(at(source, ['hawk', 'dove', 'dove'], 'upper')[0]).toBe(Infinity);
    expect((await csv(`${header}\n${ROWS}`, { exact: true })).game.kind).toBe('known');
  });

  test('of two populations is not read as one', async () => {
    const text = 'n_a,n_b,n_c,n_d,u_a,u_b,u_c,u_d\n1,0,1,0,1,0,2,0\n1,0,0,1,1,0,0,2\n0,1,1,0,0,1,2,0';
    await expect(csv(text)).rejects.toThrow(/several populations/);
  });
});
