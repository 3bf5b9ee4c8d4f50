import type { KeptSamples } from '../core/job-store.ts';
import { type GameShape, seatNames } from '../game/game.ts';
import { seedOfDesign } from '../stats/design-seeds.ts';
import { writeSeeds } from '../stats/seeds.ts';
import { csvText } from './csv-write.ts';
import { columnKey } from './logs/columns.ts';

const CELLS_AT_ONCE = 10_000;

/** A job's kept samples as a CSV of observations, with the number and the seed of each, and its design if any. */
export function* samplesCsv(game: GameShape, jobSeed: number, runs: Iterable<KeptSamples>): Generator<string> {
  const seats = seatNames(game.players);
  const outputs = [...seats.map((seat) => `${seat}_utility`), ...game.metrics.map(({ name }) => name)];
  const taken = new Set([...seats, ...outputs].map(columnKey));
  const { designs } = game;
  const extra = [...(designs ? ['design'] : []), 'sample', 'seed'].map((name) => (taken.has(name) ? `_${name}` : name));
  let rows: (string | number)[][] = [[...seats, ...outputs, ...extra]];
  for (const { profile, first, values, seeds: written } of runs) {
    // With designs, a run is stored with its design seat first.
    const skipped = designs ? 1 : 0;
    const design = designs?.find(({ name }) => name === profile[0]);
    const width = skipped + outputs.length;
    const seeds = new Int32Array(values.length / width);
    writeSeeds(design ? seedOfDesign(jobSeed, design, first) : jobSeed, first, seeds.length, seeds);
    for (let j = 0; j < seeds.length; j++) {
      const sample = values.subarray(j * width + skipped, (j + 1) * width);
      rows.push([...profile.slice(skipped), ...sample, ...profile.slice(0, skipped), first + j, (written ?? seeds)[j]]);
      if (rows.length * rows[0].length < CELLS_AT_ONCE) continue;
      yield csvText(rows);
      rows = [];
    }
  }
  yield csvText(rows);
}
