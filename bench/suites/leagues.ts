import { alphaRank } from '../../src/analysis/alpha-rank/index.ts';
import { knownEstimate } from '../../src/game/estimate.ts';
import { randomSource } from '../../src/game/hash.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import {
  leagueModel,
  randomLeague,
  roundRobin,
  tableModel,
  withOwnLuck,
  worstInversion,
} from '../../test/league/support.ts';
import { runModel } from '../../test/support/jobs.ts';
import { activeRanking, provedRadius, type Radius, tunedRadius } from '../heckel.ts';
import { figure, firstSeed, median, report, seeds, timed } from '../report.ts';

const epsilon = 0.05;
const delta = 0.05;
const LEAGUES = 41;

/**
 * The matches that the goal `ranking` takes in each of some leagues, and the number of wrong answers. As the peer's
 * matches share no luck, ours share none.
 */
async function race(
  agents: number,
  top: number,
  leagues: number,
  modelOf = leagueModel,
  quirks?: number,
): Promise<{ matches: number; wrong: number }> {
  const matches: number[] = [];
  let wrong = 0;
  for (const seed of seeds(leagues)) {
    const league = randomLeague(agents, seed, 1, quirks);
    const result = await runModel(withOwnLuck(modelOf(league)), {
      goal: { type: 'ranking', top },
      epsilon,
      delta,
      seed,
    });
    matches.push(result.queries);
    if (result.status !== 'succeeded' || worstInversion(await result.answer(), league, top) > epsilon) wrong++;
  }
  return { matches: median(matches), wrong };
}

for (const agents of [10, 20]) {
  for (const top of [1, 3]) {
    const { matches, wrong } = await race(agents, top, LEAGUES);
    const [proved, tuned] = [provedRadius, tunedRadius].map((radiusAt: Radius) => {
      const play = (seed: number) =>
        activeRanking(randomLeague(agents, seed).rates, top, { epsilon, delta, radiusAt }, randomSource(seed, 1));
      return median(seeds(LEAGUES).map((seed) => play(seed).matches)) / matches;
    });
    report(
      `top ${top} of ${agents}`,
      `${figure(matches)} matches, ${wrong} of ${LEAGUES} wrong: ${figure(proved)}x fewer than Heckel et al. with the radius that they prove (${figure(tuned)}x with their code's default radius)`,
      '3x',
      proved >= 3,
    );
  }
}

/** How often a ranking, and a round robin of as many matches, name the best, and their mean shortfall in score. */
async function onBudget(agents: number, quirks: number, maxQueries: number, leagues: number): Promise<string> {
  const [ours, theirs]: number[][] = [[], []];
  for (const seed of seeds(leagues)) {
    const league = randomLeague(agents, seed, 0.5, quirks);
    const shortfall = (name: string): number => Math.max(...league.scores) - league.scores[league.names.indexOf(name)];
    const goal = { type: 'ranking', top: 1 };
    const result = await runModel(withOwnLuck(leagueModel(league)), { goal, maxQueries, seed });
    ours.push(shortfall((await result.answer()).top[0]));
    const wins = new Map<string, number>(league.names.map((name: string) => [name, 0]));
    for (const [first, second, won] of roundRobin(league, maxQueries, randomSource(seed, 1))) {
      const winner = won ? first : second;
      wins.set(winner, (wins.get(winner) ?? 0) + 1);
    }
    theirs.push(shortfall([...wins].reduce((best, next) => (next[1] > best[1] ? next : best))[0]));
  }
  const describe = (shortfalls: number[]): string =>
    `the best in ${shortfalls.filter((short) => short === 0).length} of ${leagues}, short by ${figure(shortfalls.reduce((sum, short) => sum + short) / leagues)}`;
  return `${describe(ours)}; a round robin: ${describe(theirs)}`;
}

report('best of 20 on a budget of 1,900, with lopsided matchups', await onBudget(20, 1.5, 1900, 200));

const [few, many] = [await race(20, 1, LEAGUES), await race(200, 1, 15)];
const growth = many.matches / few.matches;
report(
  'best of 200',
  `${figure(many.matches)} matches, ${many.wrong} of 15 wrong: ${figure(growth)}x those of 20`,
  '15x',
  growth <= 15,
);

const [inPairs, atTables] = [
  await race(20, 1, LEAGUES, leagueModel, 0),
  await race(20, 1, LEAGUES, (league) => tableModel(league, 4), 0),
];
report(
  'best of 20 at tables of four',
  `${figure(atTables.matches)} matches, ${atTables.wrong} of ${LEAGUES} wrong: ${figure(atTables.matches / inPairs.matches)}x those in pairs`,
  '0.5x',
  atTables.matches <= inPairs.matches / 2,
);

for (const sizes of [
  [50, 50],
  [10, 10, 10, 10, 10],
]) {
  const players = sizes.map((size, p) => ({
    name: `p${p}`,
    count: 1,
    strategies: [...new Array(size).keys()].map(String),
  }));
  const space = new ProfileSpace(players);
  const game = knownEstimate(space, new Float64Array(space.indices).map(randomSource(firstSeed)));
  const seconds = (await timed(() => alphaRank(game, 50, 100))) / 1000;
  const hasTarget = space.profiles === 2500;
  report(
    `alpha-rank, ${figure(space.profiles)} random states`,
    `${figure(seconds)} s`,
    hasTarget ? '0.5 s' : '',
    hasTarget ? seconds <= 0.5 : undefined,
  );
}

const { rates } = randomLeague(2500, firstSeed);
const space = new ProfileSpace([{ name: 'agent', count: 2, strategies: [...rates.keys()].map(String) }]);
const winRates = new Float64Array(space.indices);
rates.forEach((row: number[], a: number) => {
  for (const [b, rate] of row.entries()) winRates[space.index(space.fromSeats(a < b ? [a, b] : [b, a]), 0, a)] = rate;
});
const leagueSeconds = (await timed(() => alphaRank(knownEstimate(space, winRates), 50, 100))) / 1000;
report('alpha-rank, a league of 2,500 agents', `${figure(leagueSeconds)} s`, '0.5 s', leagueSeconds <= 0.5);
