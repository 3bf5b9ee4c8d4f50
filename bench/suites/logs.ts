import { randomSource } from '../../src/game/hash.ts';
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
