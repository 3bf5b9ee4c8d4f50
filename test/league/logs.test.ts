import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { readGame } from '../../src/index.ts';
import { answerQuery } from '../../src/queries/index.ts';
import { DATA, extend, hasData, read } from '../formats/support.ts';
import { covers, ladder, logOf, randomLeague, roundRobin } from './support.ts';

const importLog = (matches, options) => read(logOf(matches), { format: 'csv', ...options });
const ask = (name, source, input) => answerQuery(name, source, { limit: 1000, ...input });
const radius = ({ lower, upper }) => (upper - lower) / 2;
const repeat = (times, ...matches) => Array.from({ length: times }, () => matches).flat();

describe.skipIf(!hasData)('the shared logs', () => {
  const expected = hasData ? JSON.parse(readFileSync(`${DATA}/logs/expected.json`, 'utf8')) : {};
  test.each(Object.entries(expected).filter(([, { elo, nash }]) => elo ?? nash))(
    '%s has its Elo or equilibrium',
    async (file, { flags, elo, nash }) => {
      const game = await readGame(`${DATA}/logs/${file}`, flags.includes('--exact') ? { exact: true } : {});
      const { items } = await game.ratings();
      for (const item of items) {
        if (elo)
          expect(Math.abs(item.elo.estimate - elo[item.strategy])).toBeLessThan(
            0.2 + 0.02 * Math.abs(elo[item.strategy]),
          );
        if (nash) expect(item.nashWeight).toBeCloseTo(nash[item.strategy] ?? 0, 5);
      }
      if (elo) expect(items.map(({ strategy }) => strategy)).toEqual(Object.keys(elo).sort((a, b) => elo[b] - elo[a]));
    },
  );
});

test('learners on a log repeat what its bounds assume', async () => {
  const path = join(mkdtempSync(join(tmpdir(), 'log-')), 'matches.csv');
  writeFileSync(path, 'model_a,model_b,winner,count\np,q,p,70\np,q,q,30');
  const game = await readGame(path);
  rmSync(dirname(path), { recursive: true });
  const learned = await game.estimate({ algorithm: 'no-regret', goal: { type: 'equilibrium' }, epsilon: 0.2 });
  expect((await learned.answer()).note).toMatch(/assume that the seat makes no difference/);
});

describe('a round robin of 24 agents and 20,000 matches', async () => {
  const league = randomLeague(24, 1);
  const source = await importLog(roundRobin(league, 20_000, randomSource(1)));

  test('has scores to ±0.06', async () => {
    for (const { strategy, score } of (await ask('ratings', source)).items) {
      expect([covers(score, league.scores[league.names.indexOf(strategy)]), radius(score) < 0.06]).toEqual([
        true,
        true,
      ]);
    }
  });

  test.each([
    ['an even mix', () => 1, 0.06],
    ['an uneven mix', (agent) => 1 + (agent % 3), 0.13],
  ])('bounds the gains against %s far better than its cells do', async (_, weightOf, most) => {
    const total = league.names.reduce((sum, _, agent) => sum + weightOf(agent), 0);
    const mix = [Object.fromEntries(league.names.map((name, agent) => [name, weightOf(agent) / total]))];
    const { deviations } = await ask('regret', source, { mix });
    expect(deviations).toHaveLength(24);
    for (const { strategy, gain } of deviations) {
      const earned = league.rates[league.names.indexOf(strategy)].reduce(
        (sum, rate, b) => sum + (rate * weightOf(b)) / total,
        0,
      );
      expect([covers(gain, earned - 0.5), radius(gain) < most]).toEqual([true, true]);
    }
  });
});

describe('a ladder, whose pairings follow the results so far', () => {
  test('misses at most δ of the time, also when it is looked at often and the mix is chosen from the data', async () => {
    const [trials, delta] = [60, 0.3];
    let missed = 0;
    for (let seed = 0; seed < trials; seed++) {
      const league = randomLeague(6, seed, 0.3, 0.5);
      const matches = ladder(league, 1200, randomSource(seed));
      const numberOf = (name) => league.names.indexOf(name);
      const rate = (a, b) => league.rates[numberOf(a)][numberOf(b)];
      let holds = true;
      for (const played of [100, 400, 1200]) {
        const log = matches.slice(0, played);
        const source = await importLog(log, { delta, strategies: `agent:${league.names}`, seats: 'agent:home,away' });
        const { items } = await ask('ratings', source);
        for (const { strategy, score, observedScore, rank } of items) {
          const met = log
            .filter((match) => match.includes(strategy))
            .map(([a, b]) => rate(strategy, a === strategy ? b : a));
          const truth = league.scores[numberOf(strategy)];
          holds &&= covers(score, truth) && covers(rank, 1 + league.scores.filter((other) => other > truth).length);
          holds &&= met.length === 0 || covers(observedScore, met.reduce((a, b) => a + b) / met.length);
        }
        const lucky = items.slice(0, 4).map(({ strategy }) => strategy);
        const { deviations } = await ask('regret', source, {
          mix: [Object.fromEntries(lucky.map((name) => [name, 0.25]))],
        });
        holds &&= deviations.every(({ strategy, gain }) =>
          covers(
            gain,
            lucky.reduce((sum, b) => sum + rate(strategy, b) / 4, -0.5),
          ),
        );
      }
      if (!holds) missed++;
    }
    expect(missed).toBeLessThanOrEqual(delta * trials);
  });

  test('has Elo bounds that nearly always hold where its model does', async () => {
    let missed = 0;
    for (let seed = 0; seed < 100; seed++) {
      const league = randomLeague(6, seed, 0.5, 0);
      const mean = league.skills.reduce((a, b) => a + b) / 6;
      const { items } = await ask('ratings', await importLog(ladder(league, 600, randomSource(seed))));
      const truthOf = (name) => (400 / Math.LN10) * (league.skills[league.names.indexOf(name)] - mean);
      if (items.length === 6 && !items.every(({ strategy, elo }) => covers(elo, truthOf(strategy)))) missed++;
    }
    expect(missed).toBeLessThanOrEqual(10);
  });
});

describe('sparse logs', () => {
  test('an unbeaten agent has a finite Elo with no upper bound, and a draw is half a win', async () => {
    const matches = [...repeat(5, ['ace', 'b', 1], ['c', 'ace', 0]), ...repeat(10, ['b', 'c', 0.5], ['c', 'b', 0.5])];
    const [ace, b, c] = (await ask('ratings', await importLog(matches))).items;
    expect([ace.strategy, ace.elo.estimate > 300, ace.elo.estimate < 2000, ace.elo.upper]).toEqual([
      'ace',
      true,
      true,
      Infinity,
    ]);
    expect([b.score.estimate, b.elo.estimate]).toEqual([0.25, expect.closeTo(c.elo.estimate, 6)]);
  });

  test('groups that never met are named, not compared, and joined by the first pairing to play', async () => {
    const matches = repeat(
      20,
      ['a', 'b', 1],
      ['b', 'a', 0.5],
      ['b', 'c', 1],
      ['c', 'b', 0.5],
      ['x', 'y', 1],
      ['y', 'x', 0.5],
    );
    const source = await importLog(matches);
    const { items, note, playNext, orderedBy, unplayed } = await ask('ratings', source);
    expect([orderedBy, unplayed, playNext[0], note]).toEqual([
      'elo',
      7,
      ['a', 'x'],
      expect.stringContaining('2 groups'),
    ]);
    expect(items.find(({ strategy }) => strategy === 'x')).toMatchObject({
      group: 2,
      elo: { lower: -Infinity },
      score: { estimate: NaN },
    });
    await expect(ask('equilibria', source, { concept: 'nash', timeLimit: 1 })).rejects.toThrow(
      /7 profiles.*Add observations/,
    );
  });

  test('maximin recommends the strong, not the most played', async () => {
    const league = randomLeague(12, 3, 1, 0);
    const byScore = [...league.names.keys()].sort((a, b) => league.scores[b] - league.scores[a]);
    const random = randomSource(1);
    const hub = byScore[8];
    const play = (a, b) => [league.names[a], league.names[b], Number(random() < league.rates[a][b])];
    const matches = byScore
      .filter((a) => a !== hub)
      .flatMap((a) => repeat(400, a).flatMap(() => [play(a, hub), play(hub, a)]));
    const { items, note } = await ask('maximin', await importLog(matches));
    expect([items[0].mix, note]).toEqual([{ [league.names[byScore[0]]]: 1 }, expect.stringContaining('a guess')]);
  });

  test('an agent that joins in a later file is rated too', async () => {
    const first = await importLog(repeat(200, ['a', 'b', 1], ['b', 'a', 0.5]));
    const grown = await extend(
      first,
      logOf(repeat(200, ['new', 'a', 1], ['b', 'new', 0], ['a', 'new', 0], ['new', 'b', 1])),
      { format: 'csv' },
    );
    const { best, items } = await ask('ratings', grown);
    expect([best, items.map(({ score }) => score.estimate)]).toEqual([
      { strategy: 'new', certain: true },
      [1, 0.375, 0.125].map((score) => expect.closeTo(score, 9)),
    ]);
  });
});
