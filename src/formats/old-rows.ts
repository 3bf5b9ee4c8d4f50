import { Problem } from '../problem.ts';
import { haveSameSamples, type Tally } from '../table/observed/tally.ts';
import type { Overlap, UploadPrint } from './fingerprints.ts';
import type { FurtherFile, FurtherReader } from './further-file.ts';
import type { Uploads } from './observed.ts';
import { covers, evidenceOfRepeat, totalsIfGrown, withoutSeatings } from './old-totals.ts';

/**
 * Tells which rows of a further file were counted before. To count one twice makes bounds too narrow. To drop a new one
 * because it equals an old one favours the unusual results. So where the rows do not tell, the file is refused, and
 * the user says. The constants are tuning.
 */

/** A file with fewer matches may equal an earlier one by chance, and counts again. */
const FEWEST_MATCHES = 50;
/** A longer file that begins or ends with all that the game has is a growing log, from this many old matches on. */
const FEWEST_IN_GROWING = 10;
/** Totals are suspect if a repeat explains them this many times better than new matches do. */
const SUSPECT_ODDS = 20;

const ADVICE =
  'Nothing was added. If the file holds every match so far, set the option rows=whole, and if every row is a new match, rows=new. Otherwise send only the new rows.';

const NO_OVERLAP: Overlap = { atStart: 0, atEnd: 0, matches: 0, isVaried: false, endsWithLast: false };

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
  const found = fingerprints.findOverlap(uploads.prints);
  const overlap = isWhole || isRepeat(found, file, old) ? found : NO_OVERLAP;
  const { atStart, atEnd } = overlap;
  const rest = atStart + atEnd === 0 ? file : await read({ first: atStart, end: fingerprints.rows - atEnd });
  if (isWhole) {
    if (file.tally.total() - rest.tally.total() === old.total()) return { tally: rest.tally, replacesOld: false };
    if (covers(file.tally, old, shape.players)) return { tally: file.tally, replacesOld: true };
    const cause = 'The file lacks matches that were counted before, so it is not the whole log.';
    throw new Problem('conflict', `${cause} Nothing was added. If rows were taken back, import it as a new game.`);
  }
  refuseRepeatedParts(file, uploads.prints, overlap);
  if (rest === file) refuseGrownTotals(file, old, uploads.prints.at(-1));
  return { tally: rest.tally, replacesOld: false };
}

function overlapping(cause: string): Problem {
  return new Problem('conflict', `${cause} ${ADVICE}`, { fields: [{ field: 'rows', message: cause }] });
}

/** Whether rows that equal earlier uploads are those uploads, or new matches. It refuses where both are plausible. */
function isRepeat(overlap: Overlap, { fingerprints }: FurtherFile, old: Tally): boolean {
  const { matches, isVaried, endsWithLast } = overlap;
  const rows = overlap.atStart + overlap.atEnd;
  if (rows === 0) return false;
  const hasGrown = endsWithLast && rows < fingerprints.rows;
  const isAll = endsWithLast && matches >= old.total();
  const isLong = matches >= (hasGrown ? FEWEST_IN_GROWING : FEWEST_MATCHES);
  if (!isLong && !(hasGrown && isAll)) return false;
  // Where a few pairings always end alike, new matches look just like old ones.
  const keys = [...old.keys()];
  const resultsVary = keys.length >= FEWEST_IN_GROWING || keys.some((key) => old.summary(key, 0).m2 > 0);
  if (isLong && (isVaried || (isAll && resultsVary))) return true;
  const where = rows === fingerprints.rows ? 'equals' : overlap.atStart > 0 ? 'begins with' : 'ends with';
  throw overlapping(`The file ${where} what was uploaded before, but new matches could be as alike by chance.`);
}

function refuseRepeatedParts({ fingerprints }: FurtherFile, prints: UploadPrint[], overlap: Overlap): void {
  const repeated = fingerprints.findPartialOverlap(prints, overlap);
  if (repeated !== undefined) {
    throw overlapping(
      `From its row ${repeated + 1} on, the file repeats part of an earlier upload, but not all of it.`,
    );
  }
  if (fingerprints.holdsScattered(prints, overlap)) {
    throw overlapping('The file repeats the rows of an earlier upload, but in another order or with changes.');
  }
  const last = prints.at(-1);
  const shared = last && overlap === NO_OVERLAP ? fingerprints.rowsSharedAtSeam(last) : 0;
  if (shared > 0) throw overlapping(`Where the file and the last upload meet, ${shared} of their rows are the same.`);
}

/** Refuses a file that may be the whole log in a form which hides the old rows: as totals, or in another order. */
function refuseGrownTotals({ tally, fingerprints, shape }: FurtherFile, old: Tally, last?: UploadPrint): void {
  const isShortAndEqual = tally.total() === old.total() && old.total() < FEWEST_MATCHES;
  const totals = old.total() > 0 && !isShortAndEqual && totalsIfGrown(tally, old, shape.players);
  if (!totals) return;
  const isOfTotals = fingerprints.matches > fingerprints.rows;
  const wasOfTotals = last !== undefined && last.matches > last.rows;
  if (isOfTotals && wasOfTotals) {
    throw overlapping('No total in the file is smaller than the one that the game has, so it may include that.');
  }
  // Rows with new ids, dates or values are new.
  const mayHoldRows = !last || fingerprints.holdsWitnesses(last);
  if (old.total() < FEWEST_IN_GROWING || !(mayHoldRows || isOfTotals || wasOfTotals)) return;
  const { order } = fingerprints;
  const wasSortedAnew = mayHoldRows && (order === 'sorted' || (order === 'grouped' && last?.order === 'none'));
  if (wasSortedAnew || evidenceOfRepeat(totals) > Math.log(SUSPECT_ODDS)) {
    throw overlapping('The file has every match that the game has, in another order, and no ids tell them apart.');
  }
}

/**
 * Samples that have no print can be recognised only by their totals. If the file's first rows have just those totals,
 * they give the missing print.
 */
async function printUnprinted(file: FurtherFile, read: FurtherReader, old: Tally, uploads: Uploads): Promise<void> {
  const rows = uploads.unprinted;
  if (rows < FEWEST_IN_GROWING || file.fingerprints.rows < rows) return;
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
