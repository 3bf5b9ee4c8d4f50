import { type Page, type Paging, pageOf } from '../schemas/common.ts';

/** Orders numbers from low to high, with NaN last. */
function rising(a: number, b: number): number {
  return a - b || Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** A page of `entries` by rising `key`, then by `tieBreak`. Those that come after the page are not sorted. */
export function rankedPage<Entry, Item>(
  entries: Entry[],
  paging: Paging,
  { key, tieBreak = () => 0 }: { key(entry: Entry): number; tieBreak?(entry: Entry): number },
  describe: (entry: Entry) => Item,
): Page<Item> {
  const keys = new Float64Array(entries.length);
  for (let k = 0; k < keys.length; k++) keys[k] = key(entries[k]);
  const last = keys.toSorted()[Number(paging.cursor ?? 0) + paging.limit - 1] ?? NaN;
  const front = entries.filter((_, k) => keys[k] <= last || Number.isNaN(last));
  front.sort((a, b) => rising(key(a), key(b)) || rising(tieBreak(a), tieBreak(b)));
  return pageOf(entries.length, paging, (k) => describe(front[k]));
}
