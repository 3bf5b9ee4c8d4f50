import { type GameShape, outputCount, seatCount } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import { summarise } from '../collector.ts';
import { Exchange, parseReply, replyLimit } from '../protocol.ts';
import { addSample, batchOf, type LeaseWork, type Run } from './record.ts';

function refuse(path: string, cause: string): Problem {
  return new Problem('invalid', `${path}: ${cause}. Nothing was stored, and the lease still takes its result.`);
}

function sizeOf(value: unknown): string {
  return Array.isArray(value) ? `it has ${value.length}` : 'it is no list';
}

/** One field of a result, checked to hold `width` finite numbers for each seed, or null where that is allowed. */
function rowsOf(reply: unknown, field: string, width: number, exchange: Exchange, partial: boolean): unknown[][] {
  const { entries } = exchange;
  const all = (reply as Record<string, unknown> | null)?.[field];
  if (!Array.isArray(all) || all.length !== entries.length) {
    const example = `as in {"${field}": [[[1.5, 2]]]} for one entry, one seed and two values`;
    throw refuse(
      field,
      `it needs a list for each entry of the batch (${entries.length}), ${example}, and ${sizeOf(all)}`,
    );
  }
  entries.forEach(({ profile, seeds }, e) => {
    const entry = (): string => `entry ${e}, profile ${JSON.stringify(profile)},`;
    const rows = all[e];
    if (!Array.isArray(rows) || rows.length !== seeds.length)
      throw refuse(`${field}[${e}]`, `${entry()} needs a list for each seed (${seeds.length}), and ${sizeOf(rows)}`);
    rows.forEach((row, j) => {
      if (row === null && partial) return;
      const fits = Array.isArray(row) && row.length === width;
      if (fits && row.every(Number.isFinite)) return;
      const fault = fits ? `value ${row.findIndex((value) => !Number.isFinite(value))} is not one` : sizeOf(row);
      throw refuse(
        `${field}[${e}][${j}]`,
        `${entry()} with seed ${seeds[j]} needs ${width} finite numbers, and ${fault}`,
      );
    });
  });
  return all;
}

/** Reads a posted result into the layout of `LeaseRecord.values`. Throws a Problem that names the entry at fault. */
export function readResults(game: GameShape, work: LeaseWork, body: Uint8Array, partial: boolean): Float64Array {
  const batch = batchOf(work);
  const limit = replyLimit(game, batch);
  if (body.length > limit) throw new Problem('too-large', `body: the result of this lease may have ${limit} bytes.`);
  const reply = parseReply(new TextDecoder().decode(body));
  if (reply === undefined) throw refuse('body', 'it is not valid JSON');

  const exchange = new Exchange(game, batch);
  const utilities = rowsOf(reply, 'utilities', seatCount(game.players), exchange, partial);
  const metrics =
    game.metrics.length > 0 ? rowsOf(reply, 'metrics', game.metrics.length, exchange, partial) : undefined;
  utilities.forEach((rows, e) => {
    rows.forEach((row, j) => {
      if (row === null) return;
      if (metrics?.[e][j] === null) throw refuse(`metrics[${e}][${j}]`, 'a seed that has utilities needs metrics too');
      exchange.put(e, j, row, metrics?.[e][j]);
    });
  });
  return exchange.samples();
}

/** Throws a Problem if a lease's values disprove what the game states, such as its range. */
export function checkAssumptions(game: GameShape, work: LeaseWork, values: Float64Array): void {
  if (!values.includes(NaN)) return void summarise(game, batchOf(work), values);
  const width = outputCount(game);
  const answered: Run[] = [];
  let query = 0;
  for (const run of work.runs) {
    for (let j = 0; j < run.count; j++, query++)
      if (!Number.isNaN(values[query * width])) addSample(answered, run, run.from + j);
  }
  const present = values.filter((value) => !Number.isNaN(value));
  summarise(game, batchOf({ ...work, runs: answered }), present);
}
