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
  const needed = Number(paging.cursor ?? 0) + paging.limit;
  /** The entries up to the `needed`-th least key of some of them, among which the page must lie. */
  const cut = (all: Entry[], some: Entry[]): Entry[] => {
    const last = new Float64Array(some.map(key)).sort()[needed - 1] ?? NaN;
    return Number.isNaN(last) ? all : all.filter((entry) => key(entry) <= last);
  };
  // A first cut by an eighth of the entries spares sorting the keys of the rest.
  const rough = cut(entries, entries.slice(0, entries.length / 8));
  const front = cut(rough, rough).toSorted((a, b) => rising(key(a), key(b)) || rising(tieBreak(a), tieBreak(b)));
  return pageOf(entries.length, paging, (k) => describe(front[k]));
}
