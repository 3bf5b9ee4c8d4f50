import type { VNode } from 'preact';
import type { NamedDistribution } from '../../../game/distribution.ts';
import type { Player } from '../../api/types.ts';
import { Downloads } from '../../downloads/buttons.tsx';
import type { Cell } from '../../downloads/save.ts';
import { byPlayer, profileText } from '../../text/games.ts';
import { counted } from '../../text/numbers.ts';
import { Bars } from './bars.tsx';
import { Mix } from './mix.tsx';
import { Profile } from './profile.tsx';

const FEW = 8;

interface Props {
  players: Player[];
  distribution: NamedDistribution;
}

/** How often each player's seats are dealt each strategy. */
function marginals({ players, distribution }: Props): Record<string, number>[] {
  const shares = players.map(() => new Map<string, number>());
  for (const { profile, probability } of distribution)
    for (const [p, names] of byPlayer(players, profile).entries())
      for (const name of names) shares[p].set(name, (shares[p].get(name) ?? 0) + probability / names.length);
  return shares.map((own) => Object.fromEntries(own));
}

/** A distribution over profiles. A long one is summed up by player. */
export function Lottery({ players, distribution }: Props): VNode {
  const sorted = distribution.toSorted((a, b) => b.probability - a.probability);
  const rows = sorted.map(({ profile, probability }) => ({
    share: probability,
    label: <Profile players={players} profile={profile} />,
  }));
  const cells = (): Cell[][] =>
    sorted.map(({ profile, probability }) => [
      ['Profile', profileText(players, profile)],
      ['Probability', probability],
    ]);
  const list = (
    <>
      <Bars rows={rows} first={FEW} />
      <Downloads title="Lottery" rows={cells} />
    </>
  );
  if (sorted.length <= FEW) return list;
  return (
    <div class="stack">
      <Mix players={players} mix={marginals({ players, distribution })} />
      <details>
        <summary>The {counted(sorted.length, 'profile')} that add up to these totals</summary>
        {list}
      </details>
    </div>
  );
}
