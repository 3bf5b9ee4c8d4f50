import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatOfName } from '../../src/formats/limits.ts';
import { randomSource } from '../../src/game/hash.ts';
import { DATA, extend, hasData, matchup, read } from './support.ts';

const csv = (file, options) => read(file, { format: 'csv', ...options });
const table = (header, length, row) => [header, ...Array.from({ length }, (_, k) => row(k))].join('\n');
const day = (k) => new Date(Date.UTC(2031, 0, 1 + k)).toISOString().slice(0, 10);

/** The options that a file is offered, as `name=value`; none if it is read at once. */
async function offered(file, options) {
  const error = await csv(file, options).then(
    () => ({ choices: [] }),
    (problem) => problem,
  );
  if (!error.choices) throw error;
  return error.choices.flatMap((choice) => Object.entries(choice.options).map((entry) => entry.join('=')));
}

/** In how many of 20 seeded logs the option is offered. */
async function timesOffered(option, log, options) {
  let times = 0;
  for (let seed = 1; seed <= 20; seed++) {
    times += Number((await offered(log(randomSource(seed)), options)).some((one) => one.startsWith(option)));
  }
  return times;
}

describe('a file that could mean two things is asked about', () => {
  test.each([
    ['a,b,result\np,q,0\nq,p,1\np,q,2', 'codes=2,0,1', 1 / 2],
    ['player1,player2,winner\np,q,1\nq,p,2\np,q,0', 'codes=1,2,0', 5 / 6],
    ['agent_0,agent_1,winner\np,q,0\nq,p,1\np,q,2', 'codes=0,1,2', 5 / 6],
    ['home,away,result\np,q,3\nq,p,0\np,q,1', 'codes=3,0,1', 5 / 6],
    ['a,b,winner,size\np,q,p,30\np,q,q,10', 'count=size', 0.75],
    ['a,b,winner,match_id\np,q,p,30\np,q,q,10', 'count=match_id', 0.75],
    ['a,b,winner,n\np,q,p,20\np,q,q,10\np,q,p,10', 'count=n', 0.75],
    ['a,b,wins,losses,games\np,q,6,2,10', 'blank=draw', 0.7],
    ['a,b,toss_winner,winner\np,q,p,q\nq,p,q,q', 'result=winner', 0],
    ['a,b,toss_winner,result\np,q,p,2\nq,p,q,1\nq,p,q,0', 'result=result', undefined],
    ['home,away,home_score,away_score,winner\np,q,1,1,p\nq,p,0,2,p', 'scores=home_score,away_score', 0.75],
    ['a,b,toss_winner,won_by\np,q,p,q\nq,p,q,q', 'result=won_by', 0],
    ['a,b,label\np,q,1\nq,p,0.5\nq,p,0', 'codes=0,1,0.5', 1 / 6],
    ['player_0,player_1,result\np,q,0\nq,p,1\np,q,0', 'codes=0,1', 1],
    ['away,home,result\np,q,1\nq,p,0', 'codes=0,1', 1],
    ['a,b,toss_win,won_match\np,q,p,q\nq,p,q,q', 'result=won_match', 0],
    ['winner,loser,winner_pts,loser_pts\np,q,3,1\nq,p,2,2', 'blank=draw', 0.75],
    ['winner,loser,score\np,q,3-1\nq,p,2-2', 'ignore=score', 0.5],
    ['game,player,result\n1,p,1\n1,q,2\n2,q,2\n2,p,1', 'place=result', 1],
    ['game,player,rank,place\n1,p,9,1\n1,q,4,2\n2,q,4,2\n2,p,9,1', 'place=place', 1],
    [table('player,opponent,outcome', 24, (k) => (k % 2 ? 'q,p,0' : `p,q,${k % 4 ? 1 : 0}`)), 'points=outcome', 0.75],
    ['a,b,result_a,result_b\np,q,1,2\nq,p,2,1', 'scores=result_b,result_a', 1],
    [table('a,b,result,proportion', 12, (k) => `p,b${k >> 1},${k % 2},0.${k % 2 ? 8 : 2}`), 'ignore=proportion'],
    ['a,b,result\np,q,1\np.,q,0', 'same=p:p.', 0.5],
    [',C,D\nC,"3,3","0,5"\nD,"5,0","1,1"', 'decimal=comma', undefined],
  ])('%j', async (text, answer, mean) => {
    expect(await offered(text)).toContain(answer);
    if (mean === undefined) return;
    const source = await csv(text, Object.fromEntries([answer.split('=')]));
    expect(matchup(source, 'p', 'q').mean).toBeCloseTo(mean, 9);
  });

  test('also where a table of counts has further columns', async () => {
    const row = (k) => `p,${'qrstuv'[k >> 1]},${k % 2},${2 + ((7 * k) % 5)},0.${k}`;
    expect(await offered(table('a,b,result,qty,share', 12, row))).toContain('count=qty');
  });

  test('also where payoffs leave open whether the seats are alike', async () => {
    const text = 'agent_1,agent_2,reward_1,reward_2\np,q,5,1\nq,p,2,3';
    expect(await offered(text)).toEqual(['seats=agent:agent_1,agent_2', 'seats=agent_1:agent_1;agent_2:agent_2']);
    expect(matchup(await csv(text, { seats: 'agent:agent_1,agent_2', range: '0,5' }), 'p', 'q').mean).toBe(4);
  });

  test.each([
    ['every opponent', (name) => `${name} FC`, 'same=p:p FC;q:q FC;r:r FC;s:s FC'],
    ['one opponent in some rows', (name, k) => (name === 's' && k < 6 ? 's FC' : name), 'same=s:s FC'],
  ])('also where a log from both sides respells %s', async (_, spell, answer) => {
    const text = table('team,opponent,result', 24, (k) => {
      const [winner, loser] = ['pq', 'pr', 'ps', 'qr', 'qs', 'rs'][k % 6];
      return `${winner},${spell(loser, k)},W\n${loser},${spell(winner, k)},L`;
    });
    expect(await offered(text)).toEqual([answer, 'listed=once']);
    expect((await csv(text, { same: answer.slice('same='.length) })).game.observed.observations).toBe(24);
  });

  test('and no one order of its codes is put forward', async () => {
    await expect(csv('a,b,label\np,q,1\nq,p,0')).rejects.toThrow(/codes=0,1 or codes=1,0$/);
  });

  test('also where the code that shows it comes late', async () => {
    expect(await offered(table('a,b,result', 1500, (k) => `p,q,${k < 1499 ? k % 2 : 2}`))).toContain('codes=1,0,2');
  });

  test('also where decks could be the seats as well as their players', async () => {
    const random = randomSource(1);
    const pick = (names) => names[Math.floor(random() * names.length)];
    const row = () => `${pick('abc')}x,${pick('def')}y,${pick('TZP')}r,${pick('TZP')}r,${pick(['1-0', '0-1'])}`;
    expect(await offered(table('white,black,white_race,black_race,result', 50, row))).toEqual([
      'seats=agent:white,black',
      'seats=race:white_race,black_race',
    ]);
  });
});

test.each([
  ['a,b,winner,0\np,q,p,30\np,q,q,10', 0.75],
  ['host,guest,result\np,q,H\nq,p,A\nq,p,D\np,q,D', 0.75],
  ['team,opponent,result\np,q,W\np,q,T', 0.75],
  ['a,b,score\np,q,"[7, 2]"\nq,p,"[4, 4]"', 0.75],
  ['gameid,side,teamname,result\n1,Blue,p,1\n1,Red,q,0\n2,Blue,q,0\n2,Red,p,1', 1],
  ['#p,#q,U(p),U(q)\n2,0,1,\n1,1,6,2\n0,2,,4', 6],
  ['p,q,p_payoff,q_payoff\n2,0,1,\n1,1,6,2\n0,2,,4', 6],
  ['left,right,result\np,q,W\np,q,W\np,q,W\np,q,L', 0.75],
  ['engine,opponent,p0,p1,p2,p3,p4\np,q,1,0,2,0,5', 0.75],
  ['engine,opponent,LL,LD,WL,DD,WD,WW\np,q,1,0,1,1,0,5', 0.75],
])('%j has one reading', async (text, mean) => {
  expect(matchup(await csv(text), 'p', 'q').mean).toBeCloseTo(mean, 9);
});

test('a pentanomial in one cell is not passed over', async () => {
  const log = 'engine,opponent,wins,losses,draws,Ptnml(0-2)\np,q,11,3,2,"[1, 0, 2, 0, 5]"';
  expect(await offered(log)).toEqual(['ignore=Ptnml(0-2)']);
  expect(matchup(await csv(log, { ignore: 'Ptnml(0-2)' }), 'p', 'q').mean).toBeCloseTo(0.75, 9);
});

test.each([
  ['red1,red2,blue1,blue2,red_score,blue_score\nan,bo,cy,di,3,1\nbo,cy,di,an,0,2\ncy,di,an,bo,1,2', /teams/],
  ['match,team,player,win\n1,r,an,1\n1,r,bo,1\n1,b,cy,0\n1,b,di,0\n2,r,an,0\n2,r,cy,0\n2,b,bo,1\n2,b,di,1', /teams/],
  ['model,maths,coding\nquill,40,27\ntansy,36,39\number,54,38', /models by tasks/],
  ['model,task,score\nquill,maths,40\ntansy,maths,36\nquill,chat,5\ntansy,chat,7', /models by tasks/],
  ['1,2,3,0\n2,3,1,1\n3,1,0,2\n1,3,2,2\n2,1,4,0', /header is missing/],
  ['ash,bay,ash\nbay,ash,ash\nash,cob,cob', /header seems to be missing/],
  ['ash,bay,win\nbay,ash,win\nash,bay,loss', /header seems to be missing/],
  ['model,suite,score\nquill,maths,0.4\ntansy,maths,0.3\nquill,chat,0.5\ntansy,chat,0.7', /models by tasks/],
  [table('match,player,won', 48, (k) => `${k >> 2},${'abcde'[k % 5]},${k % 2}`), /teams/],
  ['a,b,winner,\np,q,p,30\np,q,q,10', /Column 4 has no name/],
  ['a,b,winner\nan & bo,cy & di,a\nbo & cy,an & di,b', /teams/],
  ['player,partner,opponent1,opponent2,result\nan,bo,cy,di,W\nbo,cy,di,an,L\ncy,di,an,bo,L', /teams/],
  ['agent,pong,chess,score\nquill,20,400,3\ntansy,21,300,4', /models by tasks/],
  ['2,0,1,0\n1,1,6,2\n0,2,0,4\n1,1,5,3', /heuristic payoff table of 2/],
  ['a,b,preference\np,q,1\np,q,2\np,q,4\np,q,5', /grades or margins/],
  ['a,b,result\n1.23457E+18,7,1', /lost its last digits/],
])('%j is told what it seems to be', (text, message) => expect(csv(text)).rejects.toThrow(message));

describe('names', () => {
  test('of 64 bits keep their digits in JSON', async () => {
    const line = '{"note":"id: 9007199254740993","a":9007199254740993,"b":9007199254740992,"winner":9007199254740993}';
    for (const text of [`${line}\n${line}`, `[${line}]`]) {
      expect(matchup(await read(text, { format: 'jsonl' }), '9007199254740993', '9007199254740992').mean).toBe(1);
    }
  });

  test('that pandas wrote as floats are the same ids, while versions stay apart', async () => {
    const source = await csv('a,b,winner\n17,25.0,25.0\n25,17.0,25.0\n1.1,1.10,1.10');
    expect(source.game.players[0].strategies).toEqual(['17', '25', '1.1', '1.10']);
    expect(matchup(source, '25', '17')).toMatchObject({ mean: 1, samples: 2 });
  });

  test('in another encoding are read with that option', async () => {
    const bytes = Buffer.from('winner,loser\n\x8aime,Ren\xe9', 'latin1');
    expect(await offered(bytes)).toEqual(['encoding=windows-1252']);
    expect((await csv(bytes, { encoding: 'latin1' })).game.players[0].strategies).toEqual(['Šime', 'René']);
    await expect(csv(bytes, { encoding: 'martian' })).rejects.toThrow(/^encoding: /);
  });

  test('in a PGN comment are no game, and an unknown player is no agent', async () => {
    const tags = (white) => `[White "${white}"]\n[Black "q"]\n[Result "1-0"]\n\n`;
    const text = `${tags('p')}1. e4 {as in\n${tags('r')}} e5 ; {\n1-0\n\n${tags('?')}1. d4 1-0\n`;
    const { game } = await read(text, { format: 'pgn' });
    expect(game).toMatchObject({ players: [{ strategies: ['p', 'q'] }], lastFile: { added: 1, unfinished: 1 } });
  });
});

test('the first matches are shown as sentences', async () => {
  const { game } = await csv('a,b,winner\nash,bay,ash\n\nash,cob,draw\nash,cob,cob\nbay,cob,bay');
  expect(game.lastFile.examples).toEqual(['line 2: ash beat bay', 'line 4: ash drew with cob', 'line 5: cob beat ash']);
});

test.each([
  [
    /of teams/,
    'csv',
    table('p1,p2,p3,p4,winner', 24, (k) => `${[0, 1, 2, 3].map((s) => `x${(k + s) % 6}`)},${1 + (k % 2)}`),
  ],
  [
    /by tasks/,
    'csv',
    table('agent,env,seed,return', 12, (k) => `${'pq'[k % 2]},${['pong', 'go', 'maze'][k % 3]},1,${k}`),
  ],
  [/orient="records"/, 'jsonl', '{"a":{"0":"p","1":"q"},"b":{"0":"q","1":"p"},"winner":{"0":"p","1":"p"}}'],
])('a file that is not read is told what it is: %s', async (message, format, text) => {
  await expect(read(text, { format })).rejects.toThrow(message);
});

describe('rows that agree within a group', () => {
  const winner = (random, chance = 0.5) => (random() < chance ? 'p' : 'q');
  const inGroups = (header, groups, rowsOf) => table(header, groups, (k) => rowsOf(k).join('\n'));
  const turns = (random) =>
    inGroups('game_id,turn,a,b,winner', 40, (k) => {
      const won = winner(random);
      return Array.from({ length: 10 }, (_, turn) => `${k},${turn},p,q,${won}`);
    });
  const judges = (random) => {
    const chances = Array.from({ length: 30 }, random);
    return table(
      'text,judge,a,b,winner',
      750,
      (k) => `Say ${k % 30},j${Math.floor(k / 30)},p,q,${winner(random, chances[k % 30])}`,
    );
  };
  const replays = (random) => {
    const results = Array.from({ length: 20 }, () => (random() < 0.5 ? '1-0' : '0-1'));
    const game = (k) =>
      `[Round "${k}"]\n[White "${'pq'[k % 2]}"]\n[Black "${'qp'[k % 2]}"]\n\n1. a${k % 20} {${k}s} ${results[k % 20]}\n`;
    return table('', 200, game);
  };

  test.each([
    ['a row for each turn', turns, 'group=game_id', 'csv'],
    ['25 judges a prompt', judges, 'group=text', 'csv'],
    ['20 games replayed', replays, 'group=Moves', 'pgn'],
  ])('are asked about: %s', async (_kind, log, answer, format) => {
    expect(await timesOffered(answer, log, { format })).toBe(20);
    const groups = { turns: 40, judges: 30, replays: 20 }[log.name];
    const source = await read(log(randomSource(1)), { format, group: answer.slice(6) });
    expect(matchup(source, 'p', 'q').samples).toBe(groups);
  });

  test('are asked about where no column names the group', async () => {
    const unnamed = (random) => turns(random).replace(/^[^,]*,/gm, '');
    expect(await timesOffered('group=none', unnamed)).toBe(20);
  });

  test('are asked about where a number with any name marks the group', async () => {
    const numbered = judges(randomSource(1)).replace('text', 'q').replaceAll('Say ', '');
    expect(await offered(numbered)).toContain('group=q');
  });

  test('are not those of a sound log, whatever its other columns', async () => {
    const sound = (chance) => (random) =>
      table('date,prompt_id,opening,a,b,winner,reason,goals', 600, (k) => {
        const won = winner(random, chance);
        return [
          day(k >> 3),
          k >> 1,
          `o${k % 37}`,
          random() < 0.5 ? 'p,q' : 'q,p',
          won,
          `${won} by ${k % 9}`,
          (won === 'p') + (k % 11),
        ];
      });
    for (const chance of [0.5, 0.97]) expect(await timesOffered('', sound(chance))).toBe(0);
  });

  test('are one sample, with both seatings, and across files', async () => {
    const text = (...rows) => ['opening,white,black,result', ...rows].join('\n');
    const source = await csv(text('a,p,q,1-0', 'a,q,p,1-0', 'b,p,q,1-0', ',p,q,1-0'), { group: 'opening' });
    expect(matchup(source, 'p', 'q')).toMatchObject({ samples: 3, mean: expect.closeTo(2.5 / 3, 9) });
    const grown = await extend(source, text('b,q,p,1/2-1/2', 'c,q,p,1-0'));
    expect(matchup(grown, 'p', 'q')).toMatchObject({ samples: 4, mean: expect.closeTo(2.25 / 4, 9) });
  });

  test('that spans pairings gives scores no narrower than those pairings', async () => {
    const text = table('prompt,a,b,winner', 2000, (k) => `${k >> 1},p,${'qr'[k % 2]},${k % 4 < 2 ? 'a' : 'b'}`);
    const { estimate } = await csv(text, { group: 'prompt' });
    const cells = ['q', 'r'].map((other) => estimate.space.index(estimate.space.parse(['p', other]), 0, 0));
    expect(estimate.boundSum({ cells, coefficients: [0.5, 0.5] })[0]).toBeCloseTo(estimate.lower[cells[0]], 9);
  });
});

describe('a win rate that falls from 75% to 30%', () => {
  const row = (random, k) =>
    `${day(k >> 2)},${k < 200 ? '1.0' : '1.1'},p,q,${random() < (k < 200 ? 0.75 : 0.3) ? 'p' : 'q'}`;
  const falling = (order) => (random) => table('date,patch,a,b,winner', 400, (k) => row(random, order(k)));

  test('is asked about, also if the dated rows are shuffled, or if they have no dates', async () => {
    expect(await offered(falling((k) => k)(randomSource(1)))).toEqual(['by=patch', 'drift=average']);
    expect(
      await timesOffered(
        'drift',
        falling((k) => (k * 157) % 400),
      ),
    ).toBe(20);
    expect(
      await timesOffered(
        'drift',
        falling((k) => k),
        { ignore: 'date,patch' },
      ),
    ).toBe(20);
  });

  test.each([
    ['date', (k) => `${1 + (k % 28)}/${1 + Math.floor(k / 34)}/2031`],
    ['played', (k) => `${1 + Math.floor(k / 15)} Jan 2031`],
    ['time', (k) => 1_900_000_000 + 77 * k],
  ])('is asked about in shuffled rows with another form of %s', async (name, time) => {
    const random = randomSource(1);
    const row = (k) => `${time(k)},p,q,${random() < (k < 200 ? 0.75 : 0.3) ? 'p' : 'q'}`;
    expect(await offered(table(`${name},a,b,winner`, 400, (k) => row((k * 157) % 400)))).toEqual(['drift=average']);
  });

  test('is asked about in totals by patch', async () => {
    const totals = (wins) => `patch,a,b,wins,losses\nold,p,q,75,25\nnew,p,q,${wins},${100 - wins}`;
    expect([await offered(totals(30)), await offered(totals(70))]).toEqual([['by=patch', 'drift=average'], []]);
  });

  test('is read by its patch, or as an average that says so and takes any further rows', async () => {
    const text = falling((k) => k)(randomSource(1));
    expect((await csv(text, { by: 'patch' })).game.designs).toHaveLength(2);
    const source = await extend(
      await csv(text, { drift: 'average' }),
      table('a,b,winner', 400, () => 'p,q,q'),
    );
    expect(source.game.observed).toMatchObject({
      observations: 800,
      note: expect.stringMatching(/average over its whole period/),
    });
  });
});

test('a seat that is taken a little too often does not bias a score', async () => {
  // All are equal, and the first seat wins 80%.
  const rows = Array.from({ length: 29 }, (_, k) => `host,s${k},436,109\ns${k},host,364,91`);
  const source = await csv(`first,second,wins,losses\n${rows.join('\n')}`);
  expect(matchup(source, 'host', 's7').mean).toBeCloseTo(0.5, 12);
  const { space } = source.estimate;
  const cells = rows.map((_, k) => space.index(space.parse(['host', `s${k}`]), 0, 0));
  const [lower, upper] = source.estimate.boundSum({ cells, coefficients: cells.map(() => 1 / 29) });
  expect([(lower + upper) / 2, upper - lower < 0.06]).toEqual([expect.closeTo(0.5, 2), true]);
});

describe.skipIf(!hasData)('the files that are easy to misread', () => {
  const folder = join(DATA, 'logs/traps');
  const cases = hasData ? Object.entries(JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))) : [];
  const ANSWERS = ['result=winner', 'blank=skip', 'payoff=', 'bound=', 'same=', 'encoding=', 'constantSum='];
  test.each(cases)('%s', async (file, expected) => {
    const options = { format: formatOfName(file).replace('gameanalysis', 'jsonl') };
    const attempt = () => read(readFileSync(join(folder, file)), options).catch((error) => error);
    let source = await attempt();
    for (; source.choices && expected.read !== 'at once'; source = await attempt()) {
      const isRight = (choice) =>
        ANSWERS.some((answer) => Object.entries(choice.options)[0].join('=').startsWith(answer));
      Object.assign(options, source.choices.find(isRight).options);
    }
    if (source instanceof Error) {
      expect([expected.read, source.message]).toEqual(['or refused', expect.stringMatching(/teams|by tasks|header/)]);
      return;
    }
    const [{ count, strategies }] = source.game.players;
    expect(strategies).toHaveLength(expected.agents);
    if (expected.matches) expect(source.game.observed.observations).toBe(expected.matches);
    if (count > 2) {
      expect([...source.estimate.estimate]).toEqual(strategies.map((name) => expect.closeTo(expected.scores[name], 5)));
    } else for (const { a, b, mean } of expected.pairings) expect(matchup(source, a, b).mean).toBeCloseTo(mean, 5);
  });
});
