import { type PureEquilibrium, pureEquilibria } from '../../analysis/pure.ts';
import { deviationsFrom } from '../../game/deviations.ts';
import type { Estimate } from '../../game/estimate.ts';
import { divide, evenShare, type Shares } from '../../stats/ledger.ts';
import type { TablePairs } from '../../table/pairs.ts';

/**
 * The profiles that may be a design's best or worst pure equilibrium. Only those two decide its bounds, so the test that
 * rules a profile out need not divide its δ among profiles, as the table's own does.
 */

export type RaceShares = Shares<'designInRace'>;

/** Whether some deviation is shown to gain. It is wrong with chance `delta` about one equilibrium fixed beforehand. */
function isRuledOut({ space }: Estimate, pairs: TablePairs, profile: number, delta: number): boolean {
  const deviations = [...deviationsFrom(space, profile)];
  const { even, weighted } = divide('deviations', delta);
  return deviations.some(({ there, here }) => {
    const share = evenShare(even, deviations.length) + weighted * pairs.partOfProfile(there, here);
    return pairs.mean(there, here) > 0 && pairs.lowerWithin(there, here, share) > 0;
  });
}

export function extremeEquilibria(
  game: Estimate,
  pairs: TablePairs | undefined,
  shares: RaceShares,
): PureEquilibrium[] {
  const delta = Math.min(shares.best, shares.worst);
  return pureEquilibria(game).filter(({ profile }) => !pairs || !isRuledOut(game, pairs, profile, delta));
}
