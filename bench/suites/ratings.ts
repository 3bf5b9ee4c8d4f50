import { createRequire } from 'node:module';
import { randomNormal } from 'd3-random';
import { eloOfShare } from '../../src/analysis/ratings/elo.ts';
import { sourceOf } from '../../src/core/source.ts';
import { importGame } from '../../src/formats/import.ts';
import { randomSource } from '../../src/game/hash.ts';
import { answerQuery } from '../../src/queries/index.ts';
import type { RatingsItem, RatingsReply } from '../../src/queries/ratings.ts';
import { streamOf } from '../../test/formats/support.ts';
import { covers, logOf, placesAt, randomLeague, randomTable, roundRobin } from '../../test/league/support.ts';
import { peakMegabytes, startService } from '../../test/support/service.ts';
import { figure, firstSeed, report, seeds, timed } from '../report.ts';

async function rate(log: string, group?: string, anchor?: string): Promise<RatingsItem[]> {
  const { game, blocks } = await importGame(streamOf(log), { format: 'csv', group });
  const source = sourceOf(game, undefined, blocks, true);
  return ((await answerQuery('ratings', source, { limit: 100_000, anchor })) as RatingsReply).items;
}

function agentOf({ strategy }: RatingsItem): number {
  return Number(strategy.slice('agent'.length));
}

/** Over HTTP, with the peak memory of the whole service. */
async function sparseLog(agents: number, matches: number): Promise<void> {
  const random = randomSource(firstSeed);
  const skills = Array.from({ length: agents }, randomNormal.source(random)());
  const log = logOf(
    Array.from({ length: matches }, () => {
      const pair = randomTable(agents, 2, random);
      return [`agent${pair[0]}`, `agent${pair[1]}`, placesAt(pair, skills, random)[0]];
    }),
  );
  const service = await startService();
  const milliseconds = await timed(async () => {
    const { id } = await service.post('/v1/games/import?format=csv', log);
    await service.get(`/v1/games/${id}/ratings`);
  });
  const [seconds, megabytes] = [milliseconds / 1000, peakMegabytes(service.pid)];
  await service.stop();
  report(
    `import and \`ratings\`, ${figure(agents)} agents and ${figure(matches)} matches`,
    `${figure(seconds)} s, ${figure(megabytes)} MB`,
    '5 s, 600 MB',
    seconds <= 5 && megabytes <= 600,
  );
}

await sparseLog(2000, 200_000);

/** Imports and rates a round robin, and gives the widest radius of a score. */
async function rateRoundRobin(
  agents: number,
  matches: number,
): Promise<{ widest: number; missed: number; seconds: number }> {
  const league = randomLeague(agents, firstSeed);
  const log = logOf(roundRobin(league, matches, randomSource(firstSeed, 1)));
  let items: RatingsItem[] = [];
  const milliseconds = await timed(async () => {
    items = await rate(log);
  });
  return {
    widest: Math.max(...items.map(({ score }) => (score.upper - score.lower) / 2)),
    missed: items.filter((item) => !covers(item.score, league.scores[agentOf(item)])).length,
    seconds: milliseconds / 1000,
  };
}

const small = await rateRoundRobin(24, 20_000);
report(
  'scores of 24 agents from 20,000 matches',
  `±${figure(small.widest)}, ${small.missed} missed`,
  '±0.06',
  small.widest <= 0.06,
);
const large = await rateRoundRobin(300, 1_000_000);
report(
  'import and `ratings`, 300 agents and a million matches',
  `${figure(large.seconds)} s, ${large.missed} missed`,
  '5 s',
  large.seconds <= 5,
);

/** Each opening is played with both colours, and favours one of them. Gives our width over the pentanomial's. */
async function pairedWidth(seed: number, openings: number, lead: number): Promise<number> {
  const random = randomSource(seed);
  const normal = randomNormal.source(random)();
  const rows = ['opening,white,black,result'];
  const shares = Array.from({ length: openings }, (_, opening) => {
    const bias = 1.5 * normal();
    const [asWhite, asBlack] = [lead, -lead].map((edge) => {
      const form = bias + edge + normal();
      return Math.abs(form) < 0.7 ? 0.5 : Number(form > 0);
    });
    rows.push(`${opening},patch,trunk,${asWhite}`, `${opening},trunk,patch,${asBlack}`);
    return (asWhite + 1 - asBlack) / 2;
  });
  // fastchess's interval: the normal one of the pairs' mean share, with each end turned into Elo.
  const mean = shares.reduce((sum, share) => sum + share) / openings;
  const radius = (1.959964 * Math.sqrt(shares.reduce((sum, share) => sum + (share - mean) ** 2, 0))) / openings;
  const items = await rate(rows.join('\n'), 'opening', 'trunk');
  const { lower = NaN, upper = NaN } = items.find(({ strategy }) => strategy === 'patch')?.elo ?? {};
  return (upper - lower) / (eloOfShare(mean + radius) - eloOfShare(mean - radius));
}

for (const [openings, lead] of [
  [100, 1],
  [2000, 0.05],
]) {
  const widths: number[] = [];
  for (const seed of seeds(10)) widths.push(await pairedWidth(seed, openings, lead));
  report(
    `two engines on ${figure(openings)} openings`,
    `${Math.min(...widths).toFixed(3)} to ${Math.max(...widths).toFixed(3)} times the pentanomial's width`,
    'about 1',
  );
}

interface OpenSkill {
  rating(): { mu: number };
  rate(teams: { mu: number }[][], options: { score: number[] }): { mu: number }[][];
}

/** The peer is no dependency: `npm install --no-save openskill`. */
function loadOpenSkill(): OpenSkill | undefined {
  try {
    return createRequire(import.meta.url)('openskill');
  } catch {
    return undefined;
  }
}

function kendall(values: number[], truth: number[]): number {
  const signs = values.flatMap((x, a) => values.slice(0, a).map((y, b) => Math.sign((x - y) * (truth[a] - truth[b]))));
  return signs.reduce((sum, sign) => sum + sign) / signs.length;
}

const openSkill = loadOpenSkill();
const LOGS = 50;

for (const model of ['Gumbel', 'normal']) {
  let [ours, theirs, missed] = [0, 0, 0];
  for (const seed of seeds(LOGS)) {
    const { skills } = randomLeague(20, seed);
    const random = randomSource(seed, 1);
    const noise = model === 'normal' ? randomNormal.source(random)(0, 1.3) : undefined;
    const tables: number[][] = Array.from({ length: 2000 }, () => randomTable(20, 4, random));
    const places: number[][] = tables.map((table) => placesAt(table, skills, random, noise));
    const rows = tables.flatMap((table, match) =>
      table.map((agent, seat) => `${match},agent${agent},${Math.round(4 - 3 * places[match][seat])}`),
    );
    const items = (await rate(['match,player,place', ...rows].join('\n'))).sort((a, b) => agentOf(a) - agentOf(b));
    ours +=
      kendall(
        items.map(({ elo }) => elo?.estimate ?? NaN),
        skills,
      ) / LOGS;
    const trueRank = (agent: number): number => skills.filter((skill: number) => skill >= skills[agent]).length;
    if (!items.every(({ eloRank }, agent) => covers(eloRank, trueRank(agent)))) missed++;
    if (!openSkill) continue;
    const ratings = skills.map(() => openSkill.rating());
    for (const [match, table] of tables.entries()) {
      const rated = openSkill.rate(
        table.map((agent) => [ratings[agent]]),
        { score: places[match] },
      );
      for (const [seat, agent] of table.entries()) ratings[agent] = rated[seat][0];
    }
    theirs +=
      kendall(
        ratings.map(({ mu }: { mu: number }) => mu),
        skills,
      ) / LOGS;
  }
  report(
    `20 agents at 2,000 tables of four, ${model} luck`,
    `Kendall's τ ${figure(ours)}, openskill ${openSkill ? figure(theirs) : 'not installed'}; eloRank missed in ${missed} of ${LOGS} logs`,
    "openskill's",
    ours >= theirs,
  );
}
