import { type GameShape, seatNames } from '../game/game.ts';
import { writeSeeds } from '../stats/seeds.ts';
import type { SampleRun } from '../store/reader.ts';
import { csvText } from './csv-write.ts';
import { columnKey } from './logs/columns.ts';

const CELLS_AT_ONCE = 10_000;

/** A job's kept samples as a CSV of observations, with the number and the seed of each. */
export function* samplesCsv(game: GameShape, jobSeed: number, runs: Iterable<SampleRun>): Generator<string> {
  const seats = seatNames(game.players);
  const outputs = [...seats.map((seat) => `${seat}_utility`), ...game.metrics.map(({ name }) => name)];
  const taken = new Set([...seats, ...outputs].map(columnKey));
  const extra = ['sample', 'seed'].map((name) => (taken.has(name) ? `_${name}` : name));
  let rows: (string | number)[][] = [[...seats, ...outputs, ...extra]];
  for (const { profile, first, values } of runs) {
    const seeds = new Int32Array(values.length / outputs.length);
    writeSeeds(jobSeed, first, seeds.length, seeds);
    for (let j = 0; j < seeds.length; j++) {
      rows.push([...profile, ...values.subarray(j * outputs.length, (j + 1) * outputs.length), first + j, seeds[j]]);
      if (rows.length * rows[0].length < CELLS_AT_ONCE) continue;
      yield csvText(rows);
      rows = [];
    }
  }
  yield csvText(rows);
}
