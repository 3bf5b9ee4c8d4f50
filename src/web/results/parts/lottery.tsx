import type { VNode } from 'preact';
import type { NamedDistribution } from '../../../game/distribution.ts';
import type { Player } from '../../api/types.ts';
import { counted, percent } from '../../text/numbers.ts';
import { ShowMore } from '../../ui/show-more.tsx';
import { Mix } from './mix.tsx';
import { Profile } from './profile.tsx';

const FEW = 8;

interface Props {
  players: Player[];
  distribution: NamedDistribution;
}

/** How often each player's seats are dealt each strategy. */
function marginals({ players, distribution }: Props): Record<string, number>[] {
  let end = 0;
  return players.map(({ count }) => {
    end += count;
    const shares = new Map<string, number>();
    for (const { profile, probability } of distribution) {
      for (const name of profile.slice(end - count, end))
        shares.set(name, (shares.get(name) ?? 0) + probability / count);
    }
    return Object.fromEntries(shares);
  });
}

/** A distribution over profiles. A long one is summed up by player. */
export function Lottery({ players, distribution }: Props): VNode {
  const sorted = distribution.toSorted((a, b) => b.probability - a.probability);
  const list = (
    <ShowMore items={sorted} first={FEW}>
      {(shown) => (
        <ol class="lottery">
          {shown.map(({ profile, probability }, k) => (
            <li key={k}>
              <b>{percent(probability)}</b>
              <span class="share">
                <i style={{ width: `${(100 * probability) / sorted[0].probability}%` }} />
              </span>
              <Profile players={players} profile={profile} />
            </li>
          ))}
        </ol>
      )}
    </ShowMore>
  );
  if (sorted.length <= FEW) return list;
  return (
    <div class="stack">
      <Mix players={players} mix={marginals({ players, distribution })} />
      <details>
        <summary>These are its totals. The lottery itself has {counted(sorted.length, 'profile')}</summary>
        {list}
      </details>
    </div>
  );
}
