import { randomSource } from '../../src/game/hash.ts';
import { read } from '../../test/formats/support.ts';
import { peakMegabytes, startService } from '../../test/support/service.ts';
import { figure, firstSeed, report, timed } from '../report.ts';

const APPENDS = 13;
const random = randomSource(firstSeed);

/** Matches between agents drawn at random, of whom those with higher numbers are stronger. */
function matches(agents: number, rows: number): string {
  const row = (): string => {
    const a = Math.floor(random() * agents);
    const b = (a + 1 + Math.floor(random() * (agents - 1))) % agents;
    return `s${a},s${b},${random() < 1 / (1 + Math.exp((3 * (b - a)) / agents)) ? 'a' : 'b'}`;
  };
  return ['a,b,winner', ...Array.from({ length: rows }, row)].join('\n');
}

for (const rows of [20_000, 200_000]) {
  const service = await startService();
  try {
    const { id } = await service.post('/v1/games/import?format=csv', matches(1000, rows));
    const before = peakMegabytes(service.pid);
    const times: number[] = [];
    for (let k = 0; k < APPENDS; k++) {
      const more = matches(1000, 200);
      times.push(await timed(() => service.post(`/v1/games/${id}/observations?rows=new`, more)));
    }
    const median = times.toSorted((a, b) => a - b)[APPENDS >> 1];
    const growth = peakMegabytes(service.pid) - before;
    report(`200 more rows for 1,000 agents with ${rows} matches`, `${figure(median)} ms`, '300 ms', median < 300);
    report(`the growth of peak memory over ${APPENDS} of those`, `${figure(growth)} MB`, '100 MB', !(growth >= 100));
  } finally {
    await service.stop();
  }
}

/** In how many of `logs` logs of two agents the import asks for `option`. `chance` is that of a win in a row's group. */
async function timesAsked(
  option: string,
  logs: number,
  groups: number,
  size: number,
  chance: (group: number) => number,
): Promise<number> {
  let asked = 0;
  for (let log = 0; log < logs; log++) {
    const rows = Array.from({ length: groups }, (_, group) => {
      const won = chance(group);
      const date = new Date(Date.UTC(2031, 0, 1 + (group >> 1))).toISOString().slice(0, 10);
      return Array.from({ length: size }, () => `${date},${group},p,q,${random() < won ? 'p' : 'q'}`);
    });
    const text = ['date,prompt,a,b,winner', ...rows.flat()].join('\n');
    const message = await read(text, { format: 'csv' }).then(
      () => '',
      (error: Error) => error.message,
    );
    asked += Number(message.includes(`${option}=`));
  }
  return asked;
}

const sound = await timesAsked('', 2000, 40, 10, () => 0.5);
report('sound logs of 400 rows that are asked about', `${sound} of 2,000`, '4', sound <= 4);
const turns = await timesAsked('group', 100, 40, 10, () => Math.round(random()));
report('asked for `group`: 40 games, a row for each of 10 turns', `${turns} of 100`, '95', turns >= 95);
const judged = await timesAsked('group', 100, 30, 25, () => 0.2 + 0.6 * random());
report('asked for `group`: 30 prompts with 25 judges', `${judged} of 100`, '95', judged >= 95);
const falling = await timesAsked('drift', 100, 400, 1, (group) => (group < 200 ? 0.75 : 0.3));
report('asked for `drift`: 400 matches, from 75% to 30%', `${falling} of 100`, '95', falling >= 95);
