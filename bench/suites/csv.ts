import { createReadStream, createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { randomLcg } from 'd3-random';
import { request } from 'undici';
import { peakMegabytes, scratch, startService } from '../../test/support/service.ts';
import { figure, firstSeed, report, timed } from '../report.ts';

const ROWS = 2_000_000;
const BLOCK_ROWS = 100_000;
const STRATEGIES = 30;

/** Writes `rows` rows, as one block of random rows again and again. */
async function writeCsv(rows: number, header: string, row: (random: () => number) => string): Promise<string> {
  const random = randomLcg(firstSeed);
  const block = Array.from({ length: BLOCK_ROWS }, () => `${row(random)}\n`).join('');
  const path = join(scratch(), 'rows.csv');
  await pipeline([`${header}\n`, ...new Array(rows / BLOCK_ROWS).fill(block)], createWriteStream(path));
  return path;
}

function strategy(random: () => number): string {
  return `s${Math.floor(random() * STRATEGIES)}`;
}

/** Posts a file to a new service, and asks for /health meanwhile. */
async function measure(path: string, query: string, rows: number) {
  const service = await startService();
  try {
    let busy = true;
    const waits: number[] = [];
    await service.get('/health');
    const watching = (async () => {
      for (; busy; await setTimeout(20)) waits.push(await timed(() => service.get('/health')));
    })();
    const ms = await timed(async () => {
      const url = `${service.url}/v1/games/import?format=csv&${query}`;
      const reply = await request(url, { method: 'POST', body: createReadStream(path) });
      const game = (await reply.body.json()) as { observed?: { observations: number } };
      if (game.observed?.observations !== rows) throw new Error(JSON.stringify(game));
    }).finally(() => {
      busy = false;
    });
    await watching;
    const health = waits.toSorted((a, b) => a - b)[Math.floor(waits.length * 0.99)];
    return { seconds: ms / 1000, megabytes: peakMegabytes(service.pid), health };
  } finally {
    await service.stop();
    rmSync(path);
  }
}

async function utilities(rows: number) {
  const path = await writeCsv(
    rows,
    'row,column,row_utility,column_utility',
    (random) => `${strategy(random)},${strategy(random)},${random().toFixed(4)},${random().toFixed(4)}`,
  );
  return measure(path, 'range=0,1', rows);
}

const usual = await utilities(ROWS);
report('CSV of 2 million rows, over HTTP', `${figure(usual.seconds)} s`, '10 s', usual.seconds < 10);
report("the whole service's peak memory", `${figure(usual.megabytes)} MB`, '300 MB', !(usual.megabytes >= 300));

const large = await utilities(10 * ROWS);
const slower = large.seconds / usual.seconds;
report('20 million rows', `${figure(large.seconds)} s, ${figure(slower)}x`, 'about 10x', slower < 12);
report('its peak memory', `${figure(large.megabytes)} MB`, 'no more', !(large.megabytes > 1.1 * usual.megabytes));
report('/health meanwhile, 99th percentile', `${figure(large.health)} ms`, '50 ms', large.health < 50);

const matches = await writeCsv(
  ROWS,
  'first;second;winner',
  (random) => `${strategy(random)};${strategy(random)};${random() < 0.5 ? 'first' : 'second'}`,
);
const won = await measure(matches, 'seats=deck:first,second', ROWS);
report('2 million matches with seats and a winner', `${figure(won.seconds)} s`, '10 s', won.seconds < 10);
