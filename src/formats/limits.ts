import type { GameShape, Range } from '../game/game.ts';
import { countCells, MAX_INDICES } from '../game/space.ts';
import { Problem } from '../problem.ts';

export const FORMATS = ['nfg', 'csv', 'jsonl', 'pgn', 'gameanalysis'] as const;
export type Format = (typeof FORMATS)[number];

/** The format that a file's name suggests. */
export function formatOfName(path: string): Format | undefined {
  if (/\.nfg$/i.test(path)) return 'nfg';
  if (/\.(csv|tsv|txt)$/i.test(path)) return 'csv';
  if (/\.(jsonl|ndjson)$/i.test(path)) return 'jsonl';
  if (/\.pgn$/i.test(path)) return 'pgn';
  return /\.json$/i.test(path) ? 'gameanalysis' : undefined;
}

/** The formats that hold a row for each match or simulation. */
export const LOG_FORMATS = ['csv', 'jsonl', 'pgn'] as const;
export type LogFormat = (typeof LOG_FORMATS)[number];

export function isLogFormat(format: string): format is LogFormat {
  return LOG_FORMATS.includes(format as LogFormat);
}

/** What may be uploaded: a file, or a game as `POST /v1/games` takes it. */
export type UploadFormat = Format | 'json';

/** A log streams. The others are held in memory whole. */
export const MAX_BYTES: Record<UploadFormat, number> = {
  nfg: 2 ** 28,
  csv: 2 ** 33,
  jsonl: 2 ** 33,
  pgn: 2 ** 33,
  gameanalysis: 2 ** 28,
  json: 2 ** 28,
};

/** The limits of a game's schema, which a reader checks as it goes. */
export const MAX_PLAYERS = 1000;
export const MAX_STRATEGIES = 10_000;
export const MAX_NAME_LENGTH = 500;

/** The entrants of one contest in a log of placements. */
export const MAX_ENTRANTS = 1000;

/** Squares of utilities are summed, and must not overflow. */
export const MAX_VALUE = 1e100;

/** A row of a log, which may hold whole conversations. */
export const MAX_ROW_BYTES = 2 ** 23;

/** The matches that one row may stand for. */
export const MAX_COUNT = 1e9;

export function isWithin(value: number, range: Range | undefined): boolean {
  return range ? value >= range[0] && value <= range[1] : Math.abs(value) <= MAX_VALUE;
}

/** Refuses a utility or a metric that lies outside its range. */
export function checkValue(value: number, range: Range | undefined): number {
  if (isWithin(value, range)) return value;
  if (!range) throw new Problem('invalid', `${value} is not between -1e100 and 1e100.`);
  throw new Problem(
    'invalid',
    `${value} is outside the range [${range.join(', ')}]. Correct it, or import with a range that holds every possible value.`,
  );
}

export function checkBytes(format: UploadFormat, bytes: number): void {
  if (bytes <= MAX_BYTES[format]) return;
  const fix = isLogFormat(format)
    ? 'Send it in parts, as further observations.'
    : 'A CSV of observations may be larger.';
  throw new Problem(
    'too-large',
    `The file is larger than ${MAX_BYTES[format] / 2 ** 20} MiB, the limit for ${format}. ${fix}`,
  );
}

/** Refuses a game whose table would be too large. A player may have no strategies yet. */
export function checkSize({ players, metrics, designs }: GameShape): void {
  const cells = countCells({ players: players.filter(({ strategies }) => strategies.length > 0), metrics, designs });
  if (cells <= MAX_INDICES) return;
  throw new Problem(
    'impossible',
    `these players and strategies make more than ${MAX_INDICES} payoffs, the most that a table holds. Make interchangeable seats one player, or use fewer strategies.`,
  );
}

/** Passes a file on, until it is too large. */
export async function* withinLimit(format: UploadFormat, file: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of file) {
    bytes += chunk.length;
    checkBytes(format, bytes);
    yield chunk;
  }
}
