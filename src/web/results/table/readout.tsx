import type { VNode } from 'preact';
import type { Player } from '../../api/types.ts';
import { byPlayer } from '../../text/games.ts';
import { counted } from '../../text/numbers.ts';
import { Earnings } from '../parts/earnings.tsx';
import { Profile } from '../parts/profile.tsx';
import type { Entry } from './table.ts';

/** The selected profile in words. */
export function Readout({ players, entry }: { players: Player[]; entry: Entry }): VNode {
  const { profile, equilibrium } = entry;
  const perSeat = byPlayer(players, profile).flatMap((strategies, p) =>
    strategies.flatMap((name) =>
      entry.utilities.filter(({ player, strategy }) => player === players[p].name && strategy === name),
    ),
  );
  const [first] = perSeat;
  return (
    <div class="readout" role="status">
      <div class="profile">
        <Profile players={players} profile={profile} />
        {equilibrium && (
          <span class="badge marked">{equilibrium.certain ? 'equilibrium' : 'possible equilibrium'}</span>
        )}
        {first?.samples > 0 && <span class="help">{counted(first.samples, 'sample')}</span>}
      </div>
      {perSeat.length === profile.length ? (
        <Earnings players={players} outcome={{ profile, utilities: perSeat, metrics: first.metrics }} />
      ) : (
        <p class="earnings">This profile is not among those loaded.</p>
      )}
    </div>
  );
}
