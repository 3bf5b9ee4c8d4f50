import type { VNode } from 'preact';
import { hasBox } from '../../../game/box.ts';
import type { NamedMix } from '../../../game/mix.ts';
import type { Player } from '../../api/types.ts';
import { count, percent } from '../../text/numbers.ts';
import { strategyText } from '../../text/strategies.ts';
import { seriesColour, THEME_COLOURS } from '../../ui/colours.ts';

const NAMED = THEME_COLOURS;

function MixBar({ player, mix }: { player: Player; mix: Record<string, number> }): VNode {
  // With few strategies, each keeps its place and its colour from one mix to the next.
  const few = !hasBox(player) && player.strategies.length <= NAMED;
  const shares = Object.entries(mix)
    .filter(([, share]) => share > 0)
    .sort((a, b) => (few ? player.strategies.indexOf(a[0]) - player.strategies.indexOf(b[0]) : b[1] - a[1]));
  if (shares.length === 1) {
    return (
      <div class="profile">
        <span class="chip">
          <span>{player.name}</span> {strategyText(player, shares[0][0])}
        </span>
      </div>
    );
  }
  const colour = (name: string, k: number): string => {
    const series = few ? player.strategies.indexOf(name) : k;
    return series < NAMED ? seriesColour(series, NAMED) : 'var(--faint)';
  };
  const entries = shares.map(([name, share], k) => (
    <span key={name}>
      <i style={{ background: colour(name, k) }} />
      {strategyText(player, name)} <b>{percent(share)}</b>
    </span>
  ));
  const listed = entries.length <= NAMED + 2 ? entries.length : NAMED;
  return (
    <div class="mix">
      <span class="who">{player.name}</span>
      <div class="shares">
        {shares.map(([name, share], k) => (
          <i
            key={name}
            title={strategyText(player, name)}
            style={{ flexGrow: 1000 * share, background: colour(name, k) }}
          />
        ))}
      </div>
      <div class="legend">{entries.slice(0, listed)}</div>
      {entries.length > listed && (
        <details>
          <summary>{count(entries.length - listed)} more</summary>
          <div class="legend">{entries.slice(listed)}</div>
        </details>
      )}
    </div>
  );
}

/** How often each player picks each strategy. */
export function Mix({ players, mix }: { players: Player[]; mix: NamedMix }): VNode {
  return (
    <div class="mixes">
      {players.map((player, p) => (
        <MixBar key={p} player={player} mix={mix[p]} />
      ))}
    </div>
  );
}
