import type { Player } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { designOf, groupKey, haveSameSamples, sortedSeats, Tally } from '../table/observed/tally.ts';
import { FEWEST_IN_LAST, FEWEST_MATCHES } from './fingerprints.ts';
import type { FurtherFile, FurtherReader } from './further-file.ts';
import type { Uploads } from './observed.ts';

/** Tells which rows of a further file were counted before. */

const ADVICE =
  'Nothing was added. Send only the new rows. If the file holds every match so far, set the option rows=whole, and if every row is a new match, rows=new.';

export interface FreshSamples {
  tally: Tally;
  /** True if they include the old samples, and so take their place. */
  replacesOld: boolean;
}

/** The samples of a file that are not yet in `old`. With `isWhole`, the user has said that it holds the old ones too. */
export async function freshSamples(
  file: FurtherFile,
  read: FurtherReader,
  old: Tally,
  uploads: Uploads,
  isWhole: boolean,
): Promise<FreshSamples> {
  const { fingerprints, shape } = file;
  if (!isWhole) await printUnprinted(file, read, old, uploads);
  const overlap = fingerprints.findOverlap(uploads.prints, isWhole);
  const { atStart, atEnd } = overlap;
  const rest = atStart + atEnd === 0 ? file : await read({ first: atStart, end: fingerprints.rows - atEnd });
  if (isWhole) {
    if (file.tally.total() - rest.tally.total() === old.total()) return { tally: rest.tally, replacesOld: false };
    if (covers(file.tally, old, shape.players)) return { tally: file.tally, replacesOld: true };
    const cause = 'The file lacks matches that were counted before, so it is not the whole log.';
    throw new Problem('conflict', `${cause} Nothing was added. If rows were taken back, import it as a new game.`);
  }
  const repeated = fingerprints.findPartialOverlap(uploads.prints, overlap);
  if (repeated !== undefined) {
    throw overlapping(
      `From its row ${repeated + 1} on, the file repeats part of an earlier upload, but not all of it.`,
    );
  }
  if (fingerprints.holdsScattered(uploads.prints, overlap)) {
    throw overlapping('The file repeats the rows of an earlier upload, but in another order or with changes.');
  }
  if (rest === file && hasGrownTotals(file, old)) {
    throw overlapping('Some totals in the file are just those that the game has, and none is smaller.');
  }
  return { tally: rest.tally, replacesOld: false };
}

function overlapping(cause: string): Problem {
  return new Problem('conflict', `${cause} ${ADVICE}`, { fields: [{ field: 'rows', message: cause }] });
}

function withoutSeatings(tally: Tally, players: Player[]): Tally {
  const pooled = new Tally();
  for (const key of tally.keys())
    pooled.addGroup(tally, key, groupKey(designOf(key), false, sortedSeats(key, players)));
  return pooled;
}

/** Whether `tally` has at least as many samples of every profile as `old`. */
function covers(tally: Tally, old: Tally, players: Player[]): boolean {
  const [now, before] = [withoutSeatings(tally, players), withoutSeatings(old, players)];
  return [...before.keys()].every((key) => now.has(key) && now.count(key) >= before.count(key));
}

/** Whether a table of totals seems to be the old one, in which only some pairings have been played further. */
function hasGrownTotals({ tally, fingerprints, shape }: FurtherFile, old: Tally): boolean {
  if (tally.total() === fingerprints.rows || !covers(tally, old, shape.players)) return false;
  const keys = [...old.keys()].filter((key) => tally.has(key));
  const isUnchanged = (key: string): boolean =>
    old.count(key) >= FEWEST_MATCHES &&
    old.summary(key, 0).m2 > 0 &&
    haveSameSamples(old.summary(key, 0), tally.summary(key, 0));
  // Batches of one fixed size have equal totals by chance, but then no pairing has more matches than before.
  return keys.some(isUnchanged) && tally.total() > old.total();
}

/**
 * Samples that have no print can be recognised only by their totals. If the file's first rows have just those totals,
 * they give the missing print.
 */
async function printUnprinted(file: FurtherFile, read: FurtherReader, old: Tally, uploads: Uploads): Promise<void> {
  const rows = uploads.unprinted;
  if (rows < FEWEST_IN_LAST || file.fingerprints.rows < rows) return;
  const first = withoutSeatings((await read({ first: 0, end: rows })).tally, file.shape.players);
  const keys = [...first.keys()];
  if (!keys.every((key) => old.has(key) && haveSameSamples(old.summary(key, 0), first.summary(key, 0)))) return;
  // The totals of one or two pairings may well be equal by chance.
  if (keys.length >= 3) {
    uploads.prints.unshift(file.fingerprints.printOfStart(rows));
    uploads.unprinted = 0;
  } else if (rows >= FEWEST_MATCHES) {
    throw overlapping(`The file's first ${rows} rows have just the totals that the game has.`);
  }
}
