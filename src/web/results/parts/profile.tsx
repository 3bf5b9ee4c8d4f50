import type { VNode } from 'preact';
import type { Player } from '../../api/types.ts';
import { byPlayer, lineupOf } from '../../text/games.ts';

/** Who plays what. */
export function Profile({ players, profile }: { players: Player[]; profile: string[] }): VNode {
  return (
    <span class="profile">
      {byPlayer(players, profile).map((strategies, p) => (
        <span key={p} class="chip">
          <span>{players[p].name}</span> {lineupOf(strategies)}
        </span>
      ))}
    </span>
  );
}
