import { seatCount } from '../../../game/game.ts';
import type { Call } from '../../api/call.ts';
import { pagesOf } from '../../api/client.ts';
import type { Utility } from '../../api/types.ts';
import { callOf, type Source } from '../source.ts';

const LONGEST_PAGE = 100_000;

/** The most utilities that the maps load, and the most strategy names in them: each repeats its profile. */
const MOST_UTILITIES = 300_000;
const MOST_NAMES = 3_000_000;

function mostLoaded({ game }: Source): number {
  return Math.min(game.indices ?? Infinity, MOST_UTILITIES, Math.floor(MOST_NAMES / seatCount(game.players)));
}

/** The first page of the utilities. */
export function utilitiesCall(source: Source): Call {
  return callOf(source, 'utilities', { limit: Math.min(LONGEST_PAGE, mostLoaded(source)) });
}

/** The utilities for the maps: all, or as many of the first as a page can hold. */
export async function loadUtilities(source: Source, signal: AbortSignal): Promise<Utility[]> {
  let loaded: Utility[] = [];
  for await (const { items } of pagesOf<Utility>(utilitiesCall(source), signal)) {
    loaded = loaded.concat(items);
    if (loaded.length >= mostLoaded(source)) break;
  }
  return loaded;
}

/** The utilities of some profiles, from a table of any size. */
export async function loadProfiles(source: Source, profiles: string[][]): Promise<Utility[]> {
  const wanted = new Set(profiles.map((profile) => JSON.stringify(profile)));
  const found: Utility[][] = [];
  for await (const { items } of pagesOf<Utility>(utilitiesCall(source)))
    found.push(items.filter(({ profile }) => wanted.has(JSON.stringify(profile))));
  return found.flat();
}
