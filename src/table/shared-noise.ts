import { countDeviations, deviationsFrom } from '../game/deviations.ts';
import { randomSource } from '../game/hash.ts';
import type { SampleTable } from './table.ts';

/**
 * With independent noise, paired bounds save a tenth of the queries or so, and on a large table they take far longer
 * than a fast simulator does. So a large table tries some deviations, and gives pairs up if they share no noise.
 * Leaving bounds out is always sound, and every constant here is tuning.
 */

/** A table with fewer deviations keeps its pairs in any case. */
const MANY_DEVIATIONS = 20_000;

/** The deviations to try, the fewest that decide, and the samples that each must have. */
const TRIES = 300;
const FEWEST_TRIED = 30;
const FEWEST_SAMPLES = 8;

/** Two cells share their noise if their difference has less than this share of the variance that independence gives. */
export const SHARED_NOISE = 0.5;

/** Pairs are kept if this share of the deviations look so. Chance alone gives about a tenth. */
const ENOUGH_SHARED = 0.25;

/** Whether a table's paired bounds repay their time, or undefined if it has too few samples to say. */
export function arePairsWorthwhile(table: SampleTable): boolean | undefined {
  const { space, pairs, kept } = table;
  if (!pairs || countDeviations(space.players) < MANY_DEVIATIONS) return true;
  const sampled = [...table.drawn.data.keys()].filter((profile) => kept.count(profile) >= FEWEST_SAMPLES);
  const random = randomSource(0);
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
  let [tried, shared] = [0, 0];
  for (let k = 0; k < TRIES && sampled.length > 0; k++) {
    const { there, here } = pick(deviationsFrom(space, pick(sampled)));
    if (kept.count(space.profileOf(there)) < FEWEST_SAMPLES) continue;
    const ratio = pairs.varianceRatio(there, here);
    if (Number.isNaN(ratio)) continue;
    tried++;
    if (ratio < SHARED_NOISE) shared++;
  }
  return tried < FEWEST_TRIED ? undefined : shared >= ENOUGH_SHARED * tried;
}
