import type { VNode } from 'preact';
import { byPlayer } from '../../text/games.ts';
import { counted } from '../../text/numbers.ts';
import { Earnings } from '../parts/earnings.tsx';
import { sureness } from '../parts/play.tsx';
import { Profile } from '../parts/profile.tsx';
import type { Source } from '../source.ts';
import type { Entry } from './table.ts';

/** The selected profile in words. */
export function Readout({ source, entry, held }: { source: Source; entry: Entry; held: boolean }): VNode {
  const { players } = source.game;
  const { profile, equilibrium } = entry;
  const perSeat = byPlayer(players, profile).flatMap((strategies, p) =>
    strategies.flatMap((name) =>
      entry.utilities.filter(({ player, strategy }) => player === players[p].name && strategy === name),
    ),
  );
  const [first] = perSeat;
  const status = sureness(source, equilibrium?.certain === true);
  return (
    <div class="readout" role="status">
      <div class="profile">
        <Profile players={players} profile={profile} />
        {equilibrium && (
          <span class="badge marked">{status === 'certain' ? 'equilibrium' : `${status} equilibrium`}</span>
        )}
        {first?.samples > 0 && <span class="help">{counted(first.samples, 'sample')}</span>}
        {held && <span class="aside help">Held: click the tile again to let go</span>}
      </div>
      {perSeat.length === profile.length ? (
        <Earnings players={players} outcome={{ profile, utilities: perSeat, metrics: first.metrics }} />
      ) : (
        <p class="earnings">
          {entry.isImpossible ? 'These seats never hold the same strategy.' : 'This profile is not among those loaded.'}
        </p>
      )}
    </div>
  );
}
