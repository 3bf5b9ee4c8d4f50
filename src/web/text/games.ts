import { isLeague, opensAsLeague } from '../../game/constant-sum.ts';
import { type GameShape, seatCount } from '../../game/game.ts';
import { countCells, MAX_INDICES } from '../../game/space.ts';
import type { Game, Player } from '../api/types.ts';
import { counted, when } from './numbers.ts';

/** A league of two seats, whose table is a map of matchups. */
export function hasMatchups(game: Game): boolean {
  return opensAsLeague(game) && isLeague(game.players);
}

export function fitsTable(game: Game): boolean {
  return countCells(game as GameShape) <= MAX_INDICES;
}

/** False where seats are distinct: one cannot switch to any strategy, so there is no regret and no equilibrium. */
export function hasEquilibria({ players }: Game): boolean {
  return !players.some(({ distinct }) => distinct);
}

/** A game's size in a few words. */
export function sizeOf(game: Game): string {
  const { players, profiles, designs } = game;
  const size = profiles === null ? 'countless profiles' : counted(profiles, 'profile');
  const who = opensAsLeague(game)
    ? `a league of ${counted(players[0].strategies.length, 'strategy', 'strategies')}`
    : `${counted(seatCount(players), 'player')} · ${size}`;
  return designs ? `${who} · ${counted(designs.length, 'design')}` : who;
}

function originOf({ kind, simulator, observed }: Game): string {
  if (observed) return counted(observed.observations, 'observation');
  if (kind === 'known') return 'known payoffs';
  return simulator?.type === 'http' ? 'HTTP simulator' : `${simulator?.type} simulator ${simulator?.name ?? ''}`.trim();
}

/** A game in one line, which tells apart games of one name. */
export function aboutGame(game: Game): string {
  return `${sizeOf(game)} · ${originOf(game)} · ${when(game.createdAt)}`;
}

/** The strategies of some interchangeable seats, as in `2 × in, 1 × out`. */
export function lineupOf(strategies: string[]): string {
  if (new Set(strategies).size === strategies.length) return strategies.join(', ');
  const seats = new Map<string, number>();
  for (const name of strategies) seats.set(name, (seats.get(name) ?? 0) + 1);
  return [...seats].map(([name, n]) => `${n} × ${name}`).join(', ');
}

/** A list with an entry per seat, cut into each player's part. */
export function byPlayer<T>(players: Player[], seats: T[]): T[][] {
  let end = 0;
  return players.map(({ count }) => {
    end += count;
    return seats.slice(end - count, end);
  });
}

/** A profile in one line, as in `row: up; column: left`. */
export function profileText(players: Player[], profile: string[]): string {
  return byPlayer(players, profile)
    .map((strategies, p) => `${players[p].name}: ${lineupOf(strategies)}`)
    .join('; ');
}
