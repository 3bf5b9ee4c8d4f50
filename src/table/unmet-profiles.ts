import type { SampleTable } from './table.ts';

/** One sample of each of so many profiles is cheap, and so is this share of the samples so far. */
const CHEAP_COUNT = 1000;
const CHEAP_SHARE = 0.1;

/** The profiles that have no sample of either kind, and whose values are not known without one. */
export function unmetProfiles(table: SampleTable): number[] {
  const { space, exact } = table;
  // A constant sum fixes a mirror match's utility, but not its metrics.
  const isKnown = (profile: number): boolean => space.metrics.length === 0 && exact.has(space.firstIndex[profile]);
  return [...table.drawn.data.keys()].filter((profile) => table.pooledCount(profile) === 0 && !isKnown(profile));
}

/** The same if a sample of each is cheap beside those that the table has, and else none. */
export function profilesToFill(table: SampleTable): number[] {
  const unmet = unmetProfiles(table);
  const samples = table.drawn.data.reduce((sum, _, profile) => sum + table.pooledCount(profile), 0);
  return unmet.length <= Math.max(CHEAP_COUNT, CHEAP_SHARE * samples) ? unmet : [];
}
