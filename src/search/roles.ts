import type { Player } from '../game/game.ts';

/** What the search needs to know of a player. Its strategies are numbered from 0, and more may be added at any time. */
export interface Role {
  /** Its seats. */
  count: number;
  /** Its strategies. */
  size: number;
  /** The number that each strategy stands for, if they are numbers. They need not be sorted. */
  values?: number[];
}

export function rolesOf(players: readonly Player[]): Role[] {
  return players.map(({ count, strategies }) => {
    const values = strategies.map(Number);
    return { count, size: strategies.length, ...(values.every(Number.isFinite) && { values }) };
  });
}

/** The role of each seat. */
export function seatRoles(roles: Role[]): number[] {
  return roles.flatMap(({ count }, role) => new Array<number>(count).fill(role));
}

/** How many seats of the role `other` one seat of `role` plays against. */
export function opponentCount(roles: Role[], role: number, other: number): number {
  return roles[other].count - (other === role ? 1 : 0);
}
