import { describe, expect, test } from 'vitest';
import { Elo } from '../../src/analysis/ratings/elo.ts';
import { sourceOf } from '../../src/core/source.ts';
import { randomSource } from '../../src/game/hash.ts';
import { answerQuery } from '../../src/queries/index.ts';
import { read } from '../formats/support.ts';
import { covers, ladder, logOf, placesAt, randomLeague, randomTable, roundRobin } from './support.ts';

const POINTS = 400 / Math.LN10;

const meeting = (agents, shares) => ({ agents, matches: 1, shares, m2: shares.map(() => 0) });
const repeat = (count, match) => new Array(count).fill(match);
const rate = async (matches, input = {}) =>
  answerQuery('ratings', await read(logOf(matches), { format: 'csv' }), { limit: 1000, ...input });

/** The share of logs in which some rating's bounds miss, and some rank's, and the share of likely intervals that do. */
function missRates(agents, logs, play, anchor?) {
  const missed = { ratings: 0, ranks: 0, likely: 0 };
  for (let seed = 0; seed < logs; seed++) {
    const league = randomLeague(agents, seed, 0.7, 0);
    const { skills } = league;
    const origin = skills[anchor] ?? skills.reduce((a, b) => a + b) / agents;
    const truth = skills.map((skill) => POINTS * (skill - origin));
    const { ratings, ranks } = new Elo(agents, play(league, randomSource(seed, 1))).intervals(0.1, anchor);
    const trueRank = (agent) => 1 + skills.filter((skill) => skill > skills[agent]).length;
    if (!ratings.every((rating, agent) => covers(rating, truth[agent]))) missed.ratings += 1 / logs;
    if (!ranks.every((rank, agent) => covers(rank, trueRank(agent)))) missed.ranks += 1 / logs;
    const outside = ratings.filter(({ likely: [lower, upper] }, agent) => !covers({ lower, upper }, truth[agent]));
    missed.likely += outside.length / agents / logs;
  }
  return missed;
}

const inPairs = (schedule, matches) => (league, random) =>
  schedule(league, matches, random).map(([a, b, won]) =>
    meeting([league.names.indexOf(a), league.names.indexOf(b)], [won, 1 - won]),
  );

function oneAgainstAll({ names, rates }, matches, random) {
  return Array.from({ length: matches }, (_, k) => {
    const other = 1 + (k % (names.length - 1));
    return [names[0], names[other], Number(random() < rates[0][other])];
  });
}

const atTables =
  (seats, matches, pay = (places) => places) =>
  ({ skills }, random) =>
    Array.from({ length: matches }, () => {
      const table = randomTable(skills.length, seats, random);
      return meeting(table, pay(placesAt(table, skills, random)));
    });

describe("Elo's intervals cover the truth in about 1 − δ of logs", () => {
  test.each([
    ['a round robin', inPairs(roundRobin, 300)],
    ['a ladder', inPairs(ladder, 600)],
    ['one agent against all', inPairs(oneAgainstAll, 300)],
    ['tables of four', atTables(4, 150)],
    ['tables where the winner takes all', atTables(3, 300, (places) => places.map(Math.floor))],
    ['a round robin, from an anchor', inPairs(roundRobin, 300), 2],
  ])('%s', (_, play, anchor?) => {
    const { ratings, ranks, likely } = missRates(8, 200, play, anchor);
    // With δ = 0.1, 200 logs have a standard error of 0.02.
    expect(ratings).toBeLessThan(0.145);
    expect(ratings).toBeGreaterThan(0.02);
    expect(ranks).toBeLessThan(0.1);
    expect(Math.abs(likely - 0.1)).toBeLessThan(0.04);
  });

  test('a league so large that its errors are drawn', () => {
    const { ratings, likely } = missRates(450, 3, atTables(2, 15_000));
    expect(ratings).toBeLessThan(0.5);
    expect(Math.abs(likely - 0.1)).toBeLessThan(0.03);
  });
});

describe('Elo', () => {
  test('adds up the steps of a ladder of 100 checkpoints, whatever a newcomer with one win does', async () => {
    const steps = Array.from({ length: 99 }, (_, k) => [`c${k + 1}`, `c${k}`]);
    const matches = steps.flatMap((pair) => [...repeat(55, [...pair, 1]), ...repeat(45, [...pair, 0])]);
    const { items } = await rate([...matches, ['new', 'c50', 1]], { anchor: 'c0' });
    const elo = (name) => items.find(({ strategy }) => strategy === name).elo;
    expect(elo('c0')).toMatchObject({ estimate: 0, lower: 0, upper: 0 });
    expect(elo('c99').estimate).toBeCloseTo(99 * POINTS * Math.log(55 / 45), 2);
    // Each step is a logit from 100 matches, with the variance 1 / (100 p q).
    const radius = 1.96 * POINTS * Math.sqrt(99 / (100 * 0.55 * 0.45));
    expect((elo('c99').likely[1] - elo('c99').estimate) / radius).toBeCloseTo(1, 1);
    expect([Number.isFinite(elo('new').lower), elo('new').upper]).toEqual([true, Infinity]);
  });

  test('gives two engines the pentanomial interval when a pair of games is one sample', () => {
    const counts = [10, 150, 600, 200, 40];
    const mean = counts.reduce((sum, count, k) => sum + (count * k) / 4, 0) / 1000;
    const m2 = counts.reduce((sum, count, k) => sum + count * (k / 4 - mean) ** 2, 0);
    const pairs = { agents: [0, 1], matches: 1000, shares: [mean, 1 - mean], m2: [m2, m2] };
    const { estimate, lower, upper } = new Elo(2, [pairs]).intervals(0.05, 1).ratings[0];
    const [low, middle, high] = [-1.96, 0, 1.96].map(
      (z) => -400 * Math.log10(1 / (mean + (z * Math.sqrt(m2)) / 1000) - 1),
    );
    expect(estimate).toBeCloseTo(middle, 4);
    expect((upper - lower) / (high - low)).toBeCloseTo(1, 1);
  });

  test('bounds no agent from the side on which its results have no limit', () => {
    // 0 and 1 trade wins and always beat 2, as do 2, 3 and 4 among themselves.
    const wins = [
      [0, 1],
      [1, 0],
      [0, 2],
      [1, 2],
      [2, 3],
      [3, 4],
      [4, 2],
    ];
    const { ratings } = new Elo(
      5,
      wins.map((pair) => meeting(pair, [1, 0])),
    ).intervals(0.05);
    expect(ratings.map(({ upper }) => upper === Infinity)).toEqual([true, true, false, false, false]);
    expect(ratings.every(({ estimate, lower }) => Number.isFinite(estimate + lower))).toBe(true);
  });
});

describe('the headline of a log with unplayed pairs', () => {
  const series = (a, b, won, lost) => [...repeat(won, [a, b, 1]), ...repeat(lost, [a, b, 0])];
  const chain = [
    ...series('ash', 'bay', 700, 300),
    ...series('bay', 'cob', 700, 300),
    ...series('cob', 'elm', 600, 400),
  ];

  test('says what Elo knows, and that it is Elo', async () => {
    const { summary, items, best } = await rate(chain);
    expect(summary).toMatch(/^ash is the best by Elo.*Without a model, (\d|any) of the 4 may/);
    expect(items.map(({ eloRank }) => [eloRank.lower, eloRank.upper])).toEqual([1, 2, 3, 4].map((k) => [k, k]));
    expect(best).toEqual({ strategy: 'ash', certain: false });
  });

  test('does not let one win lead', async () => {
    const { summary, items } = await rate([...chain, ['passerby', 'ash', 1]]);
    expect(summary).toMatch(/^ash leads/);
    expect(items.find(({ strategy }) => strategy === 'passerby').eloRank).toMatchObject({ estimate: 1, upper: 5 });
  });

  test('refuses an anchor that is no agent', async () => {
    await expect(rate(chain, { anchor: 'oak' })).rejects.toThrow(/anchor: .* no strategy "oak"/);
  });
});

test('a sparse log has the same ratings from its played profiles as from its whole table', async () => {
  const random = randomSource(1);
  const { skills, names } = randomLeague(330, 1);
  const matches = Array.from({ length: 2000 }, () => {
    const pair = randomTable(330, 2, random);
    return [names[pair[0]], names[pair[1]], placesAt(pair, skills, random)[0]];
  });
  const { game, blocks, ...whole } = await read(logOf(matches), { format: 'csv' });
  const played = sourceOf(game, undefined, blocks, true);
  expect(played.estimate.space.profiles).toBeLessThan(2400);
  const page = { limit: 1000 };
  expect(await answerQuery('ratings', played, page)).toEqual(await answerQuery('ratings', { game, ...whole }, page));
});
