import type { Player } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import { Problem } from '../problem.ts';

/** A known game's nested `payoffs` as a utility per index. */
export function flattenPayoffs(players: readonly Player[], payoffs: unknown): Float64Array {
  const flat = new Float64Array(tableSize(players).indices);
  const path: number[] = [];
  const refuse = (depth: number, cause: string): Problem =>
    new Problem(
      'invalid',
      `payoffs${path
        .slice(0, depth)
        .map((k) => `[${k}]`)
        .join('')}: ${cause}.`,
    );
  let at = 0;
  const visit = (node: unknown, depth: number): void => {
    const player = players[depth] as Player | undefined;
    const length = player ? player.strategies.length : players.length;
    if (!Array.isArray(node) || node.length !== length) {
      const each = player ? `strategy of ${JSON.stringify(player.name)}` : "player's utility";
      const mayBeByPlayer = players.length > 1 && Array.isArray(payoffs) && payoffs.length === players.length;
      const shape = mayBeByPlayer
        ? '. The utilities are the innermost list, so [A, B] of two matrices is not read'
        : '';
      throw refuse(depth, `must be a list of ${length}, one for each ${each}${shape}`);
    }
    for (let k = 0; k < length; k++) {
      path[depth] = k;
      if (player) visit(node[k], depth + 1);
      else if (typeof node[k] === 'number' && Math.abs(node[k]) <= 1e100) flat[at++] = node[k];
      else throw refuse(depth + 1, 'must be a number between -1e100 and 1e100');
    }
  };
  visit(payoffs, 0);
  return flat;
}

export function nestPayoffs(players: readonly Player[], flat: Float64Array): unknown[] {
  let at = 0;
  const nest = (depth: number): unknown[] =>
    depth === players.length ? players.map(() => flat[at++]) : players[depth].strategies.map(() => nest(depth + 1));
  return nest(0);
}
