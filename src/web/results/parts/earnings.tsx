import type { VNode } from 'preact';
import type { Interval, Player } from '../../api/types.ts';
import { byPlayer } from '../../text/games.ts';
import { Value } from './value.tsx';

export interface Outcome {
  /** With it, `utilities` has an entry per seat; without, per player. */
  profile?: string[];
  utilities?: Interval[];
  metrics?: Record<string, Interval>;
}

function labelled(players: Player[], { profile, utilities = [] }: Outcome): [string, Interval][] {
  if (!profile || utilities.length === 0) return utilities.map((value, p) => [`${players[p].name} gets`, value]);
  const values = byPlayer(players, utilities);
  return byPlayer(players, profile).flatMap((strategies, p) => {
    const { name, count } = players[p];
    return [...new Map(strategies.map((s, k) => [count > 1 ? `${name} on ${s} gets` : `${name} gets`, values[p][k]]))];
  });
}

/** What each player gets from an outcome, and the game's metrics there. */
export function earningsOf(players: Player[], outcome: Outcome): [label: string, value: Interval][] {
  return [...labelled(players, outcome), ...Object.entries(outcome.metrics ?? {})];
}

export function Earnings({ players, outcome }: { players: Player[]; outcome: Outcome }): VNode {
  return (
    <p class="earnings">
      {earningsOf(players, outcome).map(([label, value], k) => (
        <span key={k}>
          {label} <Value of={value} />
        </span>
      ))}
    </p>
  );
}
