import type { VNode } from 'preact';
import type { NamedDistribution } from '../../../game/distribution.ts';
import type { NamedMix } from '../../../game/mix.ts';
import type { Interval, Player } from '../../api/types.ts';
import { profileText } from '../../text/games.ts';
import { digits } from '../../text/numbers.ts';
import { hasTable, isApproximate, type Source, tidy } from '../source.ts';
import { tileLink } from '../table/tile-link.ts';
import { Earnings, earningsOf, type Outcome } from './earnings.tsx';
import { type IntervalRow, IntervalRows } from './interval-rows.tsx';
import { Lottery } from './lottery.tsx';
import { Mix } from './mix.tsx';
import { Profile } from './profile.tsx';

/** A way to play: a profile, a mix or a distribution. */
interface Played extends Outcome {
  mix?: NamedMix;
  distribution?: NamedDistribution;
  certain?: boolean;
}

export type Equilibrium = Played & { regret: Interval };

export const REGRET = 'Regret is the most that a player could gain by switching: at an equilibrium it is 0.';

/** The axis of regrets spans at least this share of the payoffs' scale, so that a tiny regret looks tiny. */
const LEAST_AXIS = 1e-3;

/** How sure the bounds are of an equilibrium. Approximate bounds prove nothing. */
export function sureness(source: Source, certain: boolean): string {
  if (!certain) return 'possible';
  return isApproximate(source) ? 'probable' : 'certain';
}

export function playText(players: Player[], { profile, mix = [], distribution }: Played): string {
  const share = (name: string, probability: number): string => `${name} ${digits(probability, 6)}`;
  if (profile) return profileText(players, profile);
  if (distribution)
    return distribution.map((item) => share(`(${profileText(players, item.profile)})`, item.probability)).join(', ');
  return mix
    .map((shares, p) => {
      const used = Object.entries(shares).filter(([, probability]) => probability > 0);
      return `${players[p].name}: ${used.map((entry) => share(...entry)).join(', ')}`;
    })
    .join('; ');
}

/** A way to play as the label of a row. `players` are those whom it concerns. */
export function playRow(source: Source, play: Played, players = source.game.players): Omit<IntervalRow, 'value'> {
  const { profile, mix, distribution, certain } = play;
  const outcome = { ...play, utilities: play.utilities?.map((utility) => tidy(source, utility)) };
  const status = certain === undefined ? undefined : sureness(source, certain);
  const label = (
    <div class="play">
      {profile && (
        <div class="profile">
          <Profile players={players} profile={profile} />
          {status && <span class={status === 'certain' ? 'badge succeeded' : 'badge'}>{status}</span>}
          {hasTable(source) && (
            <a class="aside" href={tileLink(source, profile)}>
              Show on the map
            </a>
          )}
        </div>
      )}
      {mix && <Mix players={players} mix={mix} />}
      {distribution && <Lottery players={players} distribution={distribution} />}
      <Earnings players={players} outcome={outcome} />
    </div>
  );
  return { name: playText(players, play), label, verdict: status, cells: earningsOf(players, outcome) };
}

/** Ways to play, each beside the bounds on its regret. */
export function Equilibria({
  source,
  items,
  first,
}: {
  source: Source;
  items: Equilibrium[];
  first?: number;
}): VNode | null {
  if (items.length === 0) return null;
  const rows = items.map((item) => ({ ...playRow(source, item), value: tidy(source, item.regret) }));
  const sampled = rows.some(({ value }) => value.lower !== value.upper);
  const holds = [0, sampled ? 0 : LEAST_AXIS * source.scale];
  return <IntervalRows title="Equilibria" heads={['Play', 'Regret']} rows={rows} first={first} holds={holds} />;
}
