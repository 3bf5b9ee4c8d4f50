import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { answerQuery } from '../../src/queries/index.ts';
import { dealTables, fixturesOf } from '../../src/ranking/fixtures.ts';
import { modelOf, runInterrupted, runModel } from '../support/jobs.ts';
import {
  covers,
  leagueModel,
  randomLeague,
  scoresOfRates,
  tableModel,
  withOwnLuck,
  worstInversion,
} from './support.ts';

const ranking = (top, more = {}) => ({ goal: { type: 'ranking', top }, epsilon: 0.05, seed: 1, ...more });

/** The matches in a league's table. Both seatings of a match make one scattered sample. */
function matchesIn(result) {
  const { table } = result.source();
  return table.drawn.data.reduce((sum, drawn, profile) => sum + drawn + 2 * table.scattered.count(profile), 0);
}

/** A league in which the first agent scores `lead` more than each of the others. */
function oneAhead(agents, lead) {
  const edge = (lead * (agents - 1)) / agents;
  const names = Array.from({ length: agents }, (_, a) => `agent${a}`);
  const rates = names.map((_, a) => names.map((_, b) => 0.5 + edge * (Number(a === 0) - Number(b === 0))));
  return { names, rates, scores: scoresOfRates(rates) };
}

describe('fixtures', () => {
  const agent = (count, size, distinct) => ({
    name: 'agent',
    count,
    strategies: [...'abcdefg'].slice(0, size),
    distinct,
  });

  test.each([
    [[agent(2, 4, false)], 3],
    [[agent(2, 5, false)], 4],
    [[agent(3, 7, true)], 15],
    [[agent(4, 6, true)], 10],
    [[agent(3, 5, true), { name: 'host', count: 1, strategies: ['only'] }], 6],
  ])('give each agent uniform opponents among the others: %j', (players, tables) => {
    const agents = [...players[0].strategies.keys()];
    const fixtures = fixturesOf(players, 0, agents, 1);
    const met = new Map<string, number>();
    for (let round = 0; round < 10_000; round++) {
      for (const { profile, agents: rated } of fixtures(round, new Set(agents))) {
        const table = profile.slice(0, players[0].count).sort();
        for (const one of rated) met.set(`${one} at ${table}`, (met.get(`${one} at ${table}`) ?? 0) + 1);
      }
    }
    expect(met.size).toBe(agents.length * tables);
    for (const count of met.values())
      expect(Math.abs(count - 10_000 / tables)).toBeLessThan(4 * Math.sqrt(10_000 / tables));
  });

  test('move at most one agent for a newcomer', () => {
    for (let round = 0; round < 200; round++) {
      const [before, after] = [9, 10].map((size) => dealTables(size, 4, randomSource(round)));
      expect(before.filter((one, place) => after[place] !== one).length).toBeLessThanOrEqual(1);
    }
  });
});

describe('the goal ranking', () => {
  test.each([
    [1, {}],
    [3, {}],
    [undefined, {}],
    [2, { bound: 'normal' }],
    [2, { bound: 'bennett' }],
    [2, { algorithm: 'psp', epsilon: 0.1 }],
    [undefined, { algorithm: 'global', epsilon: 0.2 }],
  ])('keeps its promise for top %s with %j', async (top, more) => {
    const league = randomLeague(9, 2);
    const result = await runModel(leagueModel(league), ranking(top, more));
    const answer = await result.answer();
    expect(result.status).toBe('succeeded');
    expect(answer.top).toEqual(answer.items.slice(0, top).map(({ strategy }) => strategy));
    expect(worstInversion(answer, league, top)).toBeLessThanOrEqual(result.job.tally.achievedEpsilon);
    expect(result.job.tally.achievedEpsilon).toBeLessThanOrEqual(result.job.settings.epsilon);
    for (const { strategy, score } of answer.items) {
      expect(covers(score, league.scores[league.names.indexOf(strategy)])).toBe(true);
    }
  });

  test('errs at most δ of the time where the best leads by just over ε', async () => {
    const league = oneAhead(4, 0.151);
    let wrong = 0;
    for (let seed = 0; seed < 200; seed++) {
      const result = await runModel(leagueModel(league), ranking(1, { epsilon: 0.15, delta: 0.2, seed }));
      if ((await result.answer()).top[0] !== 'agent0') wrong++;
    }
    expect(wrong).toBeLessThanOrEqual(0.2 * 200);
  });

  test('gives the same result however it is batched and interrupted', async () => {
    const model = leagueModel(randomLeague(7, 3));
    const [plain, interrupted] = [await runModel(model, ranking(2)), await runInterrupted(model, ranking(2), 150)];
    expect(await interrupted.answer()).toEqual(await plain.answer());
    expect(interrupted.source().estimate.estimate).toEqual(plain.source().estimate.estimate);
  });

  test('stays within a budget, says what it has proved, and goes on from there', async () => {
    const league = randomLeague(10, 5);
    const model = leagueModel(league);
    const short = await runModel(model, ranking(3, { maxQueries: 400 }));
    expect([short.status, short.queries <= 400, short.queries > 350]).toEqual(['exhausted', true, true]);
    expect(worstInversion(await short.answer(), league, 3)).toBeLessThanOrEqual(short.job.tally.achievedEpsilon);
    const rest = await runModel(model, ranking(3), { after: short });
    expect(await short.answer()).toMatchObject({ proved: false, summary: expect.stringMatching(/not proved/) });
    expect((await rest.answer()).proved).toBe(true);
    expect(worstInversion(await rest.answer(), league, 3)).toBeLessThanOrEqual(0.05);
    expect(matchesIn(rest)).toBe(short.queries + rest.queries);
    expect((await runModel(model, ranking(3), { after: rest })).queries).toBe(0);
    const budgetOnly = await runModel(model, ranking(undefined, { epsilon: undefined, maxQueries: 3000 }));
    expect([budgetOnly.status, budgetOnly.job.tally.achievedEpsilon < 0.2]).toEqual(['succeeded', true]);
    expect((await budgetOnly.answer()).proved).toBe(false);
  });

  test('on a budget, leads with the highest estimate, and shows who is ruled out in the ranks', async () => {
    const league = randomLeague(6, 2);
    const result = await runModel(leagueModel(league), ranking(1, { epsilon: undefined, maxQueries: 50_000 }));
    const { top, items, proved } = await result.answer();
    const estimates = items.map(({ score }) => score.estimate);
    expect([proved, top, estimates[0]]).toEqual([true, [items[0].strategy], Math.max(...estimates)]);
    expect(top).toEqual([league.names[league.scores.indexOf(Math.max(...league.scores))]]);
    expect(items[1].score.upper).toBeGreaterThan(items[0].score.lower);
    expect([items[0].rank.upper, items[1].rank.lower]).toEqual([1, 2]);
  });

  test('on a budget, gives the matches to the contenders, though it cannot rule out the rest', async () => {
    const skills = [0.5, 0.5, ...new Array(18).fill(0)];
    const rates = skills.map((own) => skills.map((other) => 1 / (1 + Math.exp(other - own))));
    const model = withOwnLuck(leagueModel({ names: skills.map((_, agent) => `agent${agent}`), rates }));
    const result = await runModel(model, ranking(1, { epsilon: undefined, maxQueries: 3000 }));
    // A round robin gives each agent 300.
    expect((await answerQuery('ratings', result.source(), { limit: 1 })).items[0].samples).toBeGreaterThan(450);
  });

  test('takes the luck of the deal out of its estimates', async () => {
    // Each of nine agents always beats the next four, so all score ½. A plain mean of 200 matches is off by 0.035.
    const names = Array.from({ length: 9 }, (_, agent) => `agent${agent}`);
    const rates = names.map((_, a) => names.map((_, b) => Number((b - a + 9) % 9 <= 4)));
    const result = await runModel(leagueModel({ names, rates }), ranking(1, { epsilon: 0.001, maxQueries: 1000 }));
    for (const { score } of (await result.answer()).items) expect(Math.abs(score.estimate - 0.5)).toBeLessThan(0.02);
  });

  test('reuses most matches when an agent joins anywhere in the list, and plays the new ones on new seeds', async () => {
    const league = randomLeague(13, 6);
    const seeds = [new Set(), new Set()];
    const watched = (order, seen) => {
      const model = leagueModel(league, order);
      const draw = (seats, drawn, count, out) => {
        for (const seed of drawn.subarray(0, count)) seen.add(seed);
        model.draw(seats, drawn, count, out);
      };
      return { ...model, draw };
    };
    const old = [...league.names.keys()].slice(0, 12);
    const first = await runModel(watched(old, seeds[0]), ranking(undefined));
    const second = await runModel(watched([12, ...old], seeds[1]), ranking(undefined), { after: first });
    expect([...seeds[1]].filter((seed) => seeds[0].has(seed))).toEqual([]);
    expect(second.queries).toBeLessThan(0.6 * (await runModel(leagueModel(league), ranking(undefined))).queries);
    expect(worstInversion(await second.answer(), league)).toBeLessThanOrEqual(0.05);
  });

  test('leaves samples that serve ratings and later jobs', async () => {
    const league = randomLeague(6, 7);
    const model = withOwnLuck(leagueModel(league));
    const ranked = await runModel(model, ranking(undefined));
    const { items, summary } = await answerQuery('ratings', ranked.source(), { limit: 100 });
    expect(summary).toMatch(/^The order is .*, to within a score of 0.05/);
    expect(items.map(({ strategy }) => strategy)).toEqual((await ranked.answer()).top);
    expect(matchesIn(ranked)).toBe(ranked.queries);
    const table = { algorithm: 'psp', epsilon: 0.08, seed: 1 };
    const [later, alone] = [await runModel(model, table, { after: ranked }), await runModel(model, table)];
    expect(later.queries).toBeLessThan(alone.queries - ranked.queries / 3);
    for (const { strategy, score } of (await answerQuery('ratings', later.source(), { limit: 100 })).items) {
      expect(covers(score, league.scores[league.names.indexOf(strategy)])).toBe(true);
    }
  });

  test.each([
    ['a table job', [{ goal: { type: 'ranking' }, epsilon: 0.001 }]],
    [
      'a table job after a ranking',
      [
        { algorithm: 'global', samples: 500 },
        { goal: { type: 'ranking' }, maxQueries: 60 },
      ],
    ],
  ])('leaves no gap where a loss broke the range, for %s', async (name, [first, between]) => {
    let loss;
    const simulator = (profile, seed) => {
      if (profile[0] !== profile[1] && randomSource(seed)() < 0.02) loss ??= seed;
      return profile.map((agent) => (agent === 'b' && seed === loss && profile.includes('a') ? -1000 : 0.5));
    };
    const game = defineGame({
      players: [{ name, count: 2, strategies: ['a', 'b'] }],
      range: [0, 1],
      simulator,
    });
    let last = await game.estimate({ ...first, seed: 3 }).catch((error) => error.estimate);
    expect(last.job.status).toBe('failed');
    const wide = game.extend({ range: [-1000, 1] });
    if (between) last = await wide.estimate({ ...between, continueFrom: last });
    const { items } = await (
      await wide.estimate({ algorithm: 'global', samples: 500, continueFrom: last })
    ).utilities();
    const { mean, samples } = items.find(({ strategy, profile }) => strategy === 'b' && profile.includes('a'));
    expect((0.5 - mean) * samples).toBeCloseTo(1000.5, 6);
  });

  test('ranks one player of a game too large for a table, and shared noise cancels', async () => {
    const strategies = [...'abcdefghij'];
    const players = strategies.map((_, p) => ({ name: `firm${p}`, strategies }));
    const sample = (seats, seed) => {
      const shock = 0.5 * randomSource(seed)() + seats[0] / 40;
      return Array.from(seats, (own) => shock + (own === 4 ? 0.02 : 0));
    };
    const goal = { type: 'ranking', top: 1, player: 'firm3' };
    const result = await runModel(modelOf({ players, range: [0, 1] }, sample), { goal, epsilon: 0.01, seed: 1 });
    const { top, items } = await result.answer();
    expect([top, covers(items[0].score, 0.25 + 4.5 / 40 + 0.02)]).toEqual([['e'], true]);
    expect(result.queries).toBeLessThan(3000);
  });

  test('scores a player with three seats against uniform others, mirror matches included', async () => {
    const players = [{ name: 'driver', count: 3, strategies: ['road', 'rail'] }];
    const sample = (seats) =>
      Array.from(seats, (own) => (own === 1 ? 0.2 : 0) + 0.2 * seats.filter((s) => s !== own).length);
    const result = await runModel(modelOf({ players, range: [0, 1] }, sample), ranking(1));
    const { items } = await result.answer();
    expect(items.map(({ strategy, score }, k) => [strategy, covers(score, [0.4, 0.2][k])])).toEqual([
      ['rail', true],
      ['road', true],
    ]);
  });

  test('finds the best at tables of four, and never seats an agent twice', async () => {
    const league = randomLeague(10, 3, 1, 0);
    const model = tableModel(league, 4);
    const draw = (seats, ...rest) => {
      if (new Set(seats).size < 4) throw new Error('An agent sits twice.');
      model.draw(seats, ...rest);
    };
    const result = await runModel({ ...model, draw }, ranking(1));
    const answer = await result.answer();
    expect(answer.summary).toMatch(/^agent\d is the best/);
    expect(worstInversion(answer, league, 1)).toBeLessThanOrEqual(0.05);
    const table = await runModel({ ...model, draw }, { epsilon: 0.25, seed: 1 }, { after: result });
    for (const { items } of [answer, await answerQuery('ratings', table.source(), { limit: 100 })]) {
      for (const { strategy, score } of items)
        expect(covers(score, league.scores[league.names.indexOf(strategy)])).toBe(true);
    }
    await expect(runModel(model, { goal: { type: 'equilibrium' }, epsilon: 0.1 })).rejects.toThrow(/distinct/);
    await expect(answerQuery('equilibria', table.source(), { limit: 1 })).rejects.toThrow(/distinct/);
  });

  test.each([
    ['keeps to both seatings where the first move decides much', 0.45, true],
    ['goes back to one seating where it does not', 0, false],
  ])('%s', async (_, firstMove, swaps) => {
    const seatings = new Map<number, Set<string>>();
    const game = defineGame({
      players: [{ name: 'agent', count: 2, strategies: [0, 1, 2, 3, 4, 5] }],
      range: [0, 1],
      constantSum: 1,
      simulator([a, b], seed) {
        seatings.set(seed, (seatings.get(seed) ?? new Set()).add(`${a},${b}`));
        // Without a first move, each beats the next two in a circle, so that the opponent makes the noise.
        const edge = firstMove || [0, 0.45, 0.45, 0, -0.45, -0.45][(b - a + 6) % 6];
        return randomSource(seed, 6 * a + b)() < 0.5 + edge ? [1, 0] : [0, 1];
      },
    });
    const { items } = await (await game.estimate(ranking(undefined, { epsilon: 0.1 }))).answer();
    const swapped = [...seatings.values()].filter((seen) =>
      [...seen].some((pair) => seen.has([...pair].reverse().join(''))),
    );
    expect(swapped.length > seatings.size / 3).toBe(swaps);
    for (const { score } of items) expect(covers(score, 0.5)).toBe(true);
  });

  test('forecasts from what a short first run has seen', async () => {
    let inside = 0;
    for (let seed = 0; seed < 10; seed++) {
      const model = leagueModel(randomLeague(8, seed));
      const short = await runModel(model, ranking(1, { maxQueries: 200, seed }));
      const rest = await runModel(model, ranking(1, { epsilon: 0.03, seed }), { after: short });
      const [low, high] = (await rest.forecast()).expectedRange;
      if (low <= rest.queries && rest.queries <= high) inside++;
    }
    expect(inside).toBeGreaterThanOrEqual(8);
  });

  test('needs no match for a league of one, and refuses what has no meaning', async () => {
    const alone = await runModel(leagueModel(randomLeague(1, 1)), ranking(1));
    expect([alone.status, alone.queries, (await alone.answer()).top]).toEqual(['succeeded', 0, ['agent0']]);
    const model = leagueModel(randomLeague(3, 1));
    await expect(runModel(model, ranking(4))).rejects.toThrow(/only 3 strategies/);
    await expect(runModel(model, ranking(1, { algorithm: 'no-regret' }))).rejects.toThrow(/goal/);
  });
});

test('an agent that changes in mid-job refutes it, though no one pairing has the matches to show that', async () => {
  let played = 0;
  const game = defineGame({
    players: [{ name: 'agent', count: 2, strategies: Array.from({ length: 30 }, (_, a) => `agent${a}`) }],
    range: [0, 1],
    constantSum: 1,
    simulator(seats, seed) {
      const edge = ++played > 12_000 ? -0.25 : 0.07;
      const chance = 0.5 + edge * (Number(seats[0] === 'agent0') - Number(seats[1] === 'agent0'));
      const pairing = 30 * Number(seats[0].slice(5)) + Number(seats[1].slice(5));
      return randomSource(seed, pairing)() < chance ? [1, 0] : [0, 1];
    },
  });
  await expect(game.estimate(ranking(undefined, { epsilon: 0.03 }))).rejects.toThrow(
    /changed in mid-job: the score of "agent0"/,
  );
});
