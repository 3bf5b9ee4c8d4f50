import { Problem } from '../problem.ts';
import type { Source } from '../queries/source.ts';
import { writeGameanalysis } from './gameanalysis-write.ts';
import { MAX_BYTES } from './limits.ts';
import { writeNfg } from './nfg-write.ts';
import type { ExportFormat } from './options.ts';

const PIECE_LENGTH = 2 ** 16;

/** A source's estimates as a file, in pieces. It ends with a Problem rather than write what cannot be read back. */
export function* exportGame(source: Source, format: ExportFormat): Generator<string> {
  let piece = '';
  let length = 0;
  for (const text of format === 'nfg' ? writeNfg(source) : writeGameanalysis(source)) {
    length += text.length;
    if (length > MAX_BYTES[format]) {
      const limit = `${MAX_BYTES[format] / 2 ** 20} MiB`;
      throw new Problem(
        'impossible',
        `format: as ${format} this game takes over ${limit}. Use the utilities query's CSV.`,
      );
    }
    piece += text;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}
