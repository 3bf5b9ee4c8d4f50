import type { VNode } from 'preact';
import type { NamedDistribution } from '../../../game/distribution.ts';
import type { NamedMix } from '../../../game/mix.ts';
import type { Interval, Player } from '../../api/types.ts';
import { Earnings, type Outcome } from './earnings.tsx';
import { IntervalRows } from './interval-rows.tsx';
import { Lottery } from './lottery.tsx';
import { Mix } from './mix.tsx';
import { Profile } from './profile.tsx';

/** A way to play: a profile, a mix or a distribution. */
export interface Played extends Outcome {
  mix?: NamedMix;
  distribution?: NamedDistribution;
  certain?: boolean;
}

export type Equilibrium = Played & { regret: Interval };

export const REGRET = 'Regret is the most that a player could gain by switching: at an equilibrium it is 0.';

export function Play({ players, play }: { players: Player[]; play: Played }): VNode {
  const { profile, mix, distribution, certain } = play;
  return (
    <div class="play">
      {profile && (
        <div class="profile">
          <Profile players={players} profile={profile} />
          {certain !== undefined && (
            <span class={certain ? 'badge succeeded' : 'badge'}>{certain ? 'certain' : 'possible'}</span>
          )}
        </div>
      )}
      {mix && <Mix players={players} mix={mix} />}
      {distribution && <Lottery players={players} distribution={distribution} />}
      <Earnings players={players} outcome={play} />
    </div>
  );
}

/** Ways to play, each beside the bounds on its regret. */
export function Equilibria({
  players,
  items,
  first,
}: {
  players: Player[];
  items: Equilibrium[];
  first?: number;
}): VNode {
  const rows = items.map((item) => ({ label: <Play players={players} play={item} />, value: item.regret }));
  return <IntervalRows heads={['Play', 'Regret']} rows={rows} first={first} fromZero />;
}
