import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { formatOfName } from '../../src/formats/limits.ts';
import { answerQuery } from '../../src/queries/index.ts';
import { at, DATA, hasData, matchup, read } from './support.ts';

const csv = (file, options) => read(file, { format: 'csv', ...options });

/** Six matches: who sat first, who sat second, and the first one's share of the win. */
const MATCHES = [
  ['ash', 'bay', 1],
  ['bay', 'ash', 1],
  ['ash', 'bay', 0.5],
  ['bay', 'ash', 0],
  ['cob', 'ash', 0],
  ['bay', 'cob', 0.5],
];
const pick = (share, won, lost, drawn) => (share === 1 ? won : share === 0 ? lost : drawn);
const table = (header, row) => [header, ...MATCHES.map((match, k) => row(...match, k))].join('\n');
const lines = (record) => MATCHES.map((match, k) => JSON.stringify(record(...match, k))).join('\n');

function expectTheSixMatches(source) {
  expect(source.game).toMatchObject({ players: [{ count: 2 }], constantSum: 1, range: [0, 1] });
  expect(source.game.players[0].strategies.toSorted()).toEqual(['ash', 'bay', 'cob']);
  expect(matchup(source, 'ash', 'bay')).toMatchObject({ mean: expect.closeTo(0.625, 12), samples: 4 });
  expect(matchup(source, 'ash', 'cob')).toMatchObject({ mean: 1, samples: 1 });
  expect(matchup(source, 'cob', 'bay')).toMatchObject({ mean: 0.5, samples: 1 });
  expect(matchup(source, 'cob', 'cob')).toMatchObject({ lower: 0.5, upper: 0.5 });
}

describe('a plain log needs no options', () => {
  test.each([
    ['deck_a,deck_b,winner,date', (a, b, s, k) => `${a},${b},${pick(s, a, b, 'draw')},2031-01-0${k + 1}`],
    [
      'id,model_a,model_b,winner,judge',
      (a, b, s, k) => `${k},${a},${b},${pick(s, 'model_a', 'model_b', 'tie (bothbad)')},u${k % 2}`,
    ],
    ['model_a,model_b,winner', (a, b, s) => `${a},${b},${pick(s, 'A', 'B', 'both_bad')}`],
    ['left,right,winner', (a, b, s) => `${a},${b},${pick(s, 'left', 'right', 'tie')}`],
    ['us,them,note,winner', (a, b, s) => `${a},${b},fine,${pick(s, 'us', 'them', 'Draw')}`],
    ['White,Black,Result,Moves', (a, b, s, k) => `${a},${b},${pick(s, '1-0', '0-1', '1/2-1/2')},${30 + k}`],
    ['Black,White,Result', (a, b, s) => `${b},${a},${pick(s, '1–0', '0–1', '½–½')}`],
    [
      'white_id,white_rating,black_id,black_rating,victory_status,winner',
      (a, b, s) => `${a},1500,${b},1500,mate,${pick(s, 'white', 'black', 'draw')}`,
    ],
    [
      'Div,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR',
      (a, b, s) => `E0,${a},${b},${pick(s, '2,1,H', '0,3,A', '1,1,D')},0,0,D`,
    ],
    [
      'home_team,away_team,away_score,home_score,country',
      (a, b, s) => `${a},${b},${pick(s, '9,10', '10,9', '0,0')},${a}`,
    ],
    ['team1,score1,score2,team2', (a, b, s) => `${a},${pick(s, '3,1', '1,3', '2,2')},${b}`],
    ['Team 1,FT Score,Result,Team 2', (a, b, s) => `${a},x,${pick(s, '2:1', '0:4', '3:3')},${b}`],
    ['home,score,away', (a, b, s) => `${a},${pick(s, '2-1', '0 - 4', '3-3')},${b}`],
    ['home,away,result', (a, b, s) => `${a},${b},${pick(s, '1', '2', 'X')}`],
    ['team,opponent,result', (a, b, s) => `${a},${b},${pick(s, 'W', 'L', 'D')}`],
    ['team,opponent,goals_for,goals_against', (a, b, s) => `${a},${b},${pick(s, '1,0', '0,1', '0,0')}`],
    ['engine,book,opponent,result', (a, b, s) => `${a},UHO,${b},${s}`],
    ['White,Black,WhiteTeam,BlackTeam,Result', (a, b, s) => `${a},${b},north,south,${s}`],
    ['generator_1,generator_2,preference', (a, b, s) => `${a},${b},${2 - s}`],
    ['team,opponent,W,D,L', (a, b, s) => `${a},${b},${pick(s, '1,0,0', '0,0,1', '0,1,0')}`],
    ['p1,p2,score', (a, b, s) => `${a},${b},${s}`],
    ['p1,p2,outcome', (a, b, s) => `${a},${b},${2 * s - 1}`],
    ['agent_0,agent_1,winner', (a, b, s) => `${a},${b},${pick(s, 0, 1, 'draw')}`],
    ['a,b,b_won', (a, b, s) => `${a},${b},${pick(s, 'FALSE', 'TRUE', 'draw')}`],
    ['winner,loser,draw', (a, b, s) => pick(s, `${a},${b},0`, `${b},${a},0`, `${a},${b},1`)],
    [
      'winner_id,winner_name,winner_hand,loser_id,loser_name,loser_hand,tie',
      (a, b, s) => (s ? `1,${a},R,2,${b},R,${s < 1}` : `1,${b},L,2,${a},R,false`),
    ],
    [
      'id,model_a,model_b,prompt,response_a,response_b,winner_model_a,winner_model_b,winner_tie',
      (a, b, s, k) =>
        `${k},${a},${b},"[""Who is the winner, x?""]","yes,\n| Winner | Score | a | b | c | d | e | f | g | h | i |",no,${pick(s, '1,0,0', '0,1,0', '0,0,1')}`,
    ],
    ['engine,opponent,wins,draws,losses', (a, b, s) => `${a},${b},${pick(s, '1,0,0', '0,0,1', '0,1,0')}`],
    ['a,b,games,wins,draws', (a, b, s) => `${a},${b},1,${pick(s, '1,0', '0,0', '0,1')}`],
  ])('%s', async (header, row) => expectTheSixMatches(await csv(table(header, row))));

  const vote = (a, b, s, k) => ({
    question_id: `q${k}`,
    model_a: a,
    model_b: b,
    winner: pick(s, 'model_a', 'model_b', 'tie'),
    conversation_a: [{ role: 'user', content: 'Hi\u2028' }],
    conversation_b: [{ role: 'user', content: 'Hi\u2028' }],
    moderation: { scores: { hate: 0.1 }, flagged: false },
    turn: 1,
  });
  test.each([
    ['votes', lines(vote)],
    ['CRLF, a byte-order mark and NaN', `\uFEFF${lines(vote).replaceAll('\n', '\r\n\r\n').replaceAll('0.1', 'NaN')}`],
    [
      'one JSON list',
      JSON.stringify(
        MATCHES.map((match, k) => vote(...match, k)),
        null,
        1,
      ),
    ],
    ['lists of players and scores', lines((a, b, s) => ({ players: [a, b], scores: [s, 1 - s] }))],
    ['nested sides', lines((a, b, s) => ({ home: { name: a, score: s }, away: { name: b, score: 1 - s } }))],
  ])('JSON lines: %s', async (_kind, text) => expectTheSixMatches(await read(text, { format: 'jsonl' })));

  const game = (a, b, result) =>
    `[Event "Cup \\"A\\""]\n[White "${a}"]\n[Black "${b}"]\n[Result "${result}"]\n[WhiteElo "?"]\n\n1. e4 {book\n[%clk 0:01] 0-1} e5 (1... c5) ${result}\n\n`;
  const pgn = MATCHES.map(([a, b, s]) => game(a, b, pick(s, '1-0', '0-1', '1/2-1/2'))).join('');
  test.each([
    ['plain', pgn],
    ['with an unfinished game', pgn + game('ash', 'new', '*')],
    ['without empty lines', pgn.replaceAll('\n\n', '\n')],
    ['with CR', pgn.replaceAll('\n', '\r')],
    ['with its tags on one line', pgn.replaceAll(']\n[', '] [')],
    ['without moves', pgn.replace(/^1\. e4.*\n.*\n/gm, '')],
    ['without Result tags', pgn.replace(/\[Result.*\n/g, '')],
    ['in Latin-1 outside its names', Buffer.from(pgn.replaceAll('Cup', 'Coupé'), 'latin1')],
  ])('PGN %s', async (_kind, text) => expectTheSixMatches(await read(text, { format: 'pgn' })));
});

test('unfinished games do not count, and bring no agent', async () => {
  const scores = await csv('home,away,home_score,away_score\na,b,1,0\nb,a,0,0\na,c,NA,NA\nb,c,,');
  expect(scores.game).toMatchObject({ players: [{ strategies: ['a', 'b'] }], lastFile: { added: 2, unfinished: 2 } });
  const named = 'x,y,winner\np,q,p\nq,p,\n';
  expect(matchup(await csv(`${named}p,q,draw`), 'p', 'q')).toMatchObject({ mean: 0.75, samples: 2 });
  await expect(csv(named)).rejects.toThrow(/blank=draw.*blank=skip/);
  expect(matchup(await csv(named, { blank: 'draw' }), 'p', 'q')).toMatchObject({ mean: 0.75, samples: 2 });
  expect(matchup(await csv(named, { blank: 'skip' }), 'p', 'q')).toMatchObject({ mean: 1, samples: 1 });
});

test('agents that are numbered are not mistaken for results', async () => {
  const rows = ['0,1', '1,2', '2,3', '3,0', '3,2', '2,3'];
  const scored = await csv(`x,y,result\n${rows.map((row) => `${row},0`).join('\n')}`);
  expect(matchup(scored, '0', '1').mean).toBe(0);
  const named = await csv(`player1,player2,winner\n${rows.map((row) => `${row},${row[0]}`).join('\n')}`);
  expect(matchup(named, '2', '3').mean).toBeCloseTo(2 / 3, 12);
});

test('White is first in 1-0, in whatever order the seats are named', async () => {
  const source = await csv('White,Black,Result\np,q,1-0', { seats: 'engine:Black,White' });
  expect(matchup(source, 'p', 'q').mean).toBe(1);
});

describe('a count', () => {
  test('weighs the rows as if they were repeated', async () => {
    const rows = [
      ['dev', 440],
      ['main', 380],
      ['draw', 930],
    ];
    const weighed = await csv(`engine,opponent,winner,count\n${rows.map((row) => `dev,main,${row}`).join('\n')}`);
    const repeated = await csv(
      `engine,opponent,winner\n${rows.map(([winner, n]) => `dev,main,${winner}\n`.repeat(n)).join('')}`,
    );
    const { mean, lower, upper } = matchup(repeated, 'dev', 'main');
    expect(mean).toBeCloseTo(905 / 1750, 12);
    expect(matchup(weighed, 'dev', 'main')).toEqual({
      samples: 1750,
      mean: expect.closeTo(mean, 9),
      lower: expect.closeTo(lower, 6),
      upper: expect.closeTo(upper, 6),
    });
  });

  test('of a mean gives the bounds of the most varied matches with that mean', async () => {
    const { lower } = matchup(await csv('deck,opponent,wins,losses\np,q,600,400'), 'p', 'q');
    expect(
      matchup(await csv('deck,opponent,win_rate,games\np,q,60%,"1,000"', { count: 'games' }), 'p', 'q').lower,
    ).toBeCloseTo(lower, 6);
    const means = 'x,y,x_utility,y_utility,count\np,q,0.6,0.4,1000';
    expect(matchup(await csv(means, { range: '0,1', seats: 'd:x,y', constantSum: 1 }), 'p', 'q').lower).toBeCloseTo(
      lower,
      6,
    );
    await expect(csv(means, { bound: 'normal' })).rejects.toThrow(/need a range/);
  });

  test('is not a column that numbers or describes single matches', async () => {
    expect((await csv('n,x,y,winner\n1,p,q,p\n2,q,p,p')).game.observed.observations).toBe(2);
    await expect(csv('x,y,winner,games\np,q,p,21\nq,p,p,18\np,q,p,30')).rejects.toThrow(/count=games.*ignore=games/);
    expect((await csv('x,y,winner,games\np,q,p,21\nq,p,p,18')).game.observed.observations).toBe(39);
  });
});

test('a match that is listed from both sides counts once', async () => {
  const source = await csv('deck,opponent,wins,losses\np,q,60,40\nq,p,40,60');
  expect(matchup(source, 'p', 'q')).toMatchObject({ mean: 0.6, samples: 100 });
});

test('two columns are two players until a name occurs in both, however late', async () => {
  const text = `attacker,defender,winner\n${'rush,wall,attacker\n'.repeat(1500)}`;
  expect((await csv(text)).game.players.map(({ name }) => name)).toEqual(['attacker', 'defender']);
  expect((await csv(`${text}wall,rush,draw`)).game.players).toMatchObject([{ count: 2 }]);
  const apart = await csv(`${text}wall,rush,draw`, { seats: 'attacker:attacker;defender:defender' });
  expect(at(apart, ['rush', 'wall'])).toEqual([1, 0]);
});

test.each([
  ['player1,deck1,player2,deck2,winner\nann,p,bob,q,1\nbob,p,ann,q,2', 2],
  ['day,p1,p2,p3,winner\n1,p,q,r,p1\n2,q,r,p,p2', 3],
  ['x,y,x_goals,y_goals,x_points,y_points\np,q,1,0,3,0\nq,p,1,1,1,1', 2],
  ['x,y,winner\np,q,0\nq,p,1', 2],
  ['a,b,a_utility,b_utility,team_utility\np,q,1,0,1', 2],
])('an ambiguous log is told a setting that works: %j', async (text, seats) => {
  const { message } = await csv(text, { range: '0,1' }).catch((error) => error);
  const [, option, value] = /(\w+)=(\S+)$/.exec(message);
  expect((await csv(text, { range: '0,1', [option]: value })).estimate.space.seats).toBe(seats);
});

test.each([
  ['csv', Buffer.from(`PK\x03\x04${'\0'.repeat(26)}[Content_Types].xml`), /workbook. Save the sheet as CSV/],
  ['csv', Buffer.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1), /workbook/],
  ['pgn', Buffer.of(0x1f, 0x8b, 8, 0), /compressed/],
  ['nfg', 'EFG 2 R "tree"', /extensive form/],
  ['csv', 'winner,loser\ndraw,draw', /does not say who played/],
  ['csv', 'x,y,winner,count\np,q,p,1.5', /^line 2: column "count": "1.5" is not a whole number/],
  ['csv', 'x,y,x_score,y_score\np,q,1,0\nq,p,1,', /^line 3: column "y_score": it is empty/],
  ['csv', 'profile,player,strategy,estimate,lower,upper\na|b,p,a,1,0,2', /No column is named like a result/],
  ['jsonl', '{"x":"p","y":"q","winner":"p"}\n{"x":', /^line 2: it is not a JSON object/],
  ['pgn', '[White "a "b" c"]\n[Black "d"]\n[Result "1-0"]', /^line 1: the tag .* is malformed/],
  ['pgn', '1. e4 e5 1-0', /no game begins with tags/],
])('refusal %#', async (format, file, message) => {
  await expect(read(file, { format })).rejects.toThrow(message);
});

describe('seatings', () => {
  /** Equal decks. The first seat wins 60%, and p has it in a share `first` of the matches. */
  function log(seed, matches, first) {
    const random = randomLcg(seed);
    const row = () => `${random() < first ? 'p,q' : 'q,p'},${random() < 0.6 ? 'first' : 'second'}`;
    return `first,second,winner\n${Array.from({ length: matches }, row).join('\n')}`;
  }

  test('that are uneven weigh equally', async () => {
    const text = `first,second,winner,count\np,q,first,5400\np,q,second,3600\nq,p,first,600\nq,p,second,400`;
    const source = await csv(text);
    const { mean, lower, upper, samples } = matchup(source, 'p', 'q');
    expect([mean, samples]).toEqual([expect.closeTo(0.5, 12), 10_000]);
    expect([lower, upper]).toEqual([expect.closeTo(0.46, 1), expect.closeTo(0.54, 1)]);
    expect(source.game.observed.note).toMatch(/each seating weighs equally/);
    expect(matchup(await csv(text, { seating: 'ignore' }), 'p', 'q').mean).toBeCloseTo(0.58, 12);
  });

  test.each([0.5, 0.55, 0.7, 0.9, 0.99])('leave the truth within the bounds, at a share of %d', async (first) => {
    let misses = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const { lower, upper } = matchup(await csv(log(seed / 21, 100 * seed, first)), 'p', 'q');
      misses += Number(lower > 0.5 || upper < 0.5);
    }
    expect(misses).toBeLessThanOrEqual(1);
  });

  test('that were dealt at random need no note, and a lone one says what it assumes', async () => {
    expect((await csv(log(0.3, 2000, 0.5))).game.observed.note).toBeUndefined();
    expect((await csv(log(0.3, 200, 1), { seats: 'deck:first,second' })).game.observed.note).toMatch(
      /"p", "q".*assume that the seat makes no difference/,
    );
  });

  /** Equal decks again, and the first seat wins 70%. A deal is played in the seatings that are listed for it. */
  function dealtLog(deals) {
    const random = randomLcg(0.4);
    const rows = deals
      .flatMap(([count, ...seatings]) => Array.from({ length: count }, () => seatings))
      .flatMap((seatings, deal) => seatings.map((seats) => `${deal},${seats},${random() < 0.7 ? 'first' : 'second'}`));
    return csv(`deal,first,second,winner\n${rows.join('\n')}`, { group: 'deal', drift: 'average' });
  }

  test.each([
    [5, 1000, 0, 1],
    [500, 1000, 0, 0.15],
    [1000, 40, 1, 0.12],
    [1000, 1, 0, 0.1],
    [5, 1000, 300, 0.2],
  ])('are fair to both decks in %d pairs beside %d and %d single matches', async (pairs, first, second, widest) => {
    const source = await dealtLog([
      [pairs, 'p,q', 'q,p'],
      [first, 'p,q'],
      [second, 'q,p'],
    ]);
    const { lower, upper, samples } = matchup(source, 'p', 'q');
    expect([lower < 0.5, upper > 0.5, upper - lower <= widest]).toEqual([true, true, true]);
    expect(samples).toBe(pairs + first + second);
  });

  test('that a group holds only some of say what they assume', async () => {
    const noteOf = async (...seatings) => {
      const rows = seatings.map((seats) => `one,${seats},x`);
      const source = await csv(`deal,x,y,z,winner\n${rows.join('\n')}`, { seats: 'd:x,y,z', group: 'deal' });
      return source.game.observed.note;
    };
    expect(await noteOf('p,q,q', 'q,p,q')).toMatch(/assume that the seat makes no difference/);
    expect(await noteOf('p,q,q', 'q,p,q', 'q,q,p')).toBeUndefined();
  });

  test('that weigh equally give likely intervals and Elo the error of the rarer one', async () => {
    const text = `first,second,winner,count\np,q,first,6000\np,q,second,4000\nq,p,first,15\nq,p,second,5`;
    const [{ score, elo }] = (await answerQuery('ratings', await csv(text), { limit: 2 })).items;
    const error = Math.sqrt(0.24 / 10_000 + 0.1875 / 20) / 2;
    expect((score.likely[1] - score.likely[0]) / 2 / error).toBeCloseTo(2, 0);
    expect([elo.lower < 0, elo.upper > 0]).toEqual([true, true]);
  });

  test('of three seats weigh equally too', async () => {
    const text = 'x,y,z,winner,count\np,q,q,x,900\nq,p,q,x,50\nq,q,p,x,50';
    expect(at(await csv(text, { seats: 'd:x,y,z' }), ['p', 'q', 'q'])).toEqual(
      new Array(3).fill(expect.closeTo(1 / 3, 12)),
    );
  });
});

describe.skipIf(!hasData)('the sample logs and matrices', () => {
  const folder = join(DATA, 'logs');
  const cases = hasData ? Object.entries(JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))) : [];
  test.each(cases.filter(([, { cells }]) => cells))(
    '%s, with its flags and with none',
    async (file, { flags, cells }) => {
      const given = flags.length > 0 ? { [flags[0].slice(2)]: flags[1] ?? true } : {};
      for (const options of [given, {}]) {
        const source = await read(readFileSync(join(folder, file)), { format: formatOfName(file), ...options });
        for (const { strategy, against, mean, ...rest } of cells) {
          expect(matchup(source, strategy, against)).toMatchObject({ mean: expect.closeTo(mean, 5), ...rest });
        }
      }
    },
  );
});

describe('a log that is written from one side', () => {
  test.each([
    ['date,opponent_deck,my_deck,result', (a, b, s) => `2031-01-01,${b},${a},${pick(s, 'Win', 'Loss', 'Draw')}`],
    ['opponent,deck,result', (a, b, s) => `${b},${a},${s}`],
    ['opponent,deck,wins,losses,draws', (a, b, s) => `${b},${a},${pick(s, '1,0,0', '0,1,0', '0,0,1')}`],
    ['vs,club,gf,ga', (a, b, s) => `${b},${a},${pick(s, '2,0', '0,1', '1,1')}`],
  ])('speaks of that side, also under the header %s', async (header, row) => {
    expectTheSixMatches(await csv(table(header, row)));
  });

  test('is asked whose score is first, if the away team is', async () => {
    const text = table('date,away,home,score', (a, b, s) => `2031-01-01,${a},${b},${pick(s, '3-1', '0-2', '1-1')}`);
    await expect(csv(text)).rejects.toThrow(/seats=team:away,home or seats=team:home,away/);
    expectTheSixMatches(await csv(text, { seats: 'team:away,home' }));
    expect(matchup(await csv(text, { seats: 'team:home,away' }), 'ash', 'cob').mean).toBe(0);
  });
});

describe('600 matches that are listed from both sides', () => {
  const random = randomLcg(0.3);
  const matches = Array.from({ length: 600 }, () => {
    const a = Math.floor(4 * random());
    return [a, (a + 1 + Math.floor(3 * random())) % 4, Number(random() < 0.5)];
  });
  const rows = matches.flatMap(([a, b, won]) => [`s${a},s${b},${won}`, `s${b},s${a},${1 - won}`]);
  const count = async (header, lines, options) =>
    (await csv([header, ...lines].join('\n'), options)).game.lastFile.added;

  test('count once, though no column is named opponent, and are asked about if a row is missing', async () => {
    await expect(count('team,opponent,result', rows.slice(1))).rejects.toThrow(/listed=twice.*listed=once/);
    expect(await count('team,opponent,result', rows.slice(1), { listed: 'twice' })).toBe(600);
    expect(await count('deck_a,deck_b,result', rows)).toBe(600);
  });

  test('are told from separate matches, unless the option says otherwise', async () => {
    const separate = rows.filter((_, k) => k % 2 === 0);
    expect(await count('team,opponent,result', separate)).toBe(600);
    expect(await count('team,opponent,result', rows, { listed: 'once' })).toBe(1200);
    expect(await count('deck_a,deck_b,result', rows.slice(0, 6), { listed: 'twice' })).toBe(3);
  });
});

test('a column of frequencies beside one that groups the rows is not passed over', async () => {
  const grouped = 'map,x,y,winner,n\nice,p,q,p,70\nice,p,q,q,30\nsand,p,q,p,90\nsand,p,q,q,10';
  await expect(csv(grouped)).rejects.toThrow(/count=n.*ignore=n/);
  expect(matchup(await csv(grouped, { count: 'n' }), 'p', 'q')).toMatchObject({
    mean: expect.closeTo(0.8, 9),
    samples: 200,
  });
  expect(matchup(await csv(grouped, { ignore: 'n' }), 'p', 'q').samples).toBe(4);
  const rates = await csv('date,deck,opponent,win_rate,games\n2031-01-01,p,q,70%,300\n2031-01-02,p,q,30%,100', {
    drift: 'average',
  });
  expect(matchup(rates, 'p', 'q')).toMatchObject({ mean: expect.closeTo(0.6, 9), samples: 400 });
});

test('an agent that mostly sits first has its seatings weighed equally, though no pairing is large enough to show it', async () => {
  // The first seat wins three of four matches, and all agents are equal.
  const rows = Array.from({ length: 40 }, (_, k) => `host,s${k},12,4\ns${k},host,3,1`);
  const source = await csv(`first,second,wins,losses\n${rows.join('\n')}`);
  expect(matchup(source, 'host', 's7').mean).toBeCloseTo(0.5, 12);
  expect(source.game.observed.note).toMatch(/uneven enough to matter in 40 pairings/);
});

test('a log with too many seatings to tell apart says what it assumes', async () => {
  const { game } = await csv('p1,p2,p3,p4,p5,winner\nx,y,y,x,y,p1', { seats: 'bot:p1,p2,p3,p4,p5' });
  expect(game.observed.note).toMatch(/assume that the seat makes no difference/);
});

test('exports that were pasted together with an overlap are refused, if their rows have ids', async () => {
  const rows = Array.from({ length: 2000 }, (_, k) => `${k},p,q,${k % 3 ? 'p' : 'q'}`);
  const text = ['match_id,x,y,winner', ...rows.slice(0, 1500), ...rows.slice(500)].join('\n');
  await expect(csv(text)).rejects.toThrow(/group=match_id/);
  expect((await csv(text, { group: 'match_id' })).game.observed.observations).toBe(2000);
  await expect(csv('winner,loser\np,q', { listed: 'twice' })).rejects.toThrow(/one row for each match/);
});
