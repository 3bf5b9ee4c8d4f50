import type { GameShape } from '../game/game.ts';
import { countCells, MAX_INDICES } from '../game/space.ts';
import { Problem } from '../problem.ts';

export const FORMATS = ['nfg', 'csv', 'gameanalysis'] as const;
export type Format = (typeof FORMATS)[number];

/** The format that a file's name suggests. */
export function formatOfName(path: string): Format | undefined {
  if (/\.nfg$/i.test(path)) return 'nfg';
  if (/\.[ct]sv$/i.test(path)) return 'csv';
  return /\.json$/i.test(path) ? 'gameanalysis' : undefined;
}

/** What may be uploaded: a file, or a game as `POST /v1/games` takes it. */
export type UploadFormat = Format | 'json';

/** A CSV streams. The others are held in memory whole. */
export const MAX_BYTES: Record<UploadFormat, number> = {
  nfg: 2 ** 28,
  csv: 2 ** 33,
  gameanalysis: 2 ** 28,
  json: 2 ** 28,
};

/** The limits of a game's schema, which a reader checks as it goes. */
export const MAX_PLAYERS = 1000;
export const MAX_STRATEGIES = 10_000;
export const MAX_NAME_LENGTH = 500;

/** Squares of utilities are summed, and must not overflow. */
export const MAX_VALUE = 1e100;

export function checkBytes(format: UploadFormat, bytes: number): void {
  if (bytes <= MAX_BYTES[format]) return;
  const fix = format === 'csv' ? 'Send it in parts, as further observations.' : 'A CSV of observations may be larger.';
  throw new Problem(
    'too-large',
    `The file is larger than ${MAX_BYTES[format] / 2 ** 20} MiB, the limit for ${format}. ${fix}`,
  );
}

/** Refuses a game whose table would be too large. A player may have no strategies yet. */
export function checkSize({ players, metrics }: GameShape): void {
  if (countCells({ players: players.filter(({ strategies }) => strategies.length > 0), metrics }) <= MAX_INDICES)
    return;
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
