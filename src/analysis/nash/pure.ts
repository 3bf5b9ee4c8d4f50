import type { Mix } from '../../game/mix.ts';
import type { Budget } from './budget.ts';
import type { Tables } from './tables.ts';
import { scatter } from './vectors.ts';

/** Visits each equilibrium in which all the seats of each player use one strategy. */
export function visitPureMixes(game: Tables, budget: Budget, visit: (mix: Mix) => void): void {
  const { sizes, losses, axes } = game;
  const last = sizes.length - 1;
  // steps[q][p][s] is how far into p's table one moves when q's seats all use s.
  const steps = sizes.map((size) => sizes.map(() => new Int32Array(size)));
  for (let p = 0; p <= last; p++) {
    let stride = losses[p].length;
    for (const { player, lineups } of axes[p]) {
      stride /= lineups.size;
      for (let k = 0; k < lineups.size; k++) {
        if (lineups.width(k) === 1) steps[player][p][lineups.strategy[lineups.start[k]]] = k * stride;
      }
    }
    for (let s = 0; s < sizes[p]; s++) steps[p][p][s] += s;
  }
  const chosen = sizes.map(() => 0);
  const at = sizes.map(() => 0);
  const choose = (q: number): void => {
    const step = steps[q];
    if (q === last) budget.spend(5 * sizes[q]);
    const [own, table, base] = [step[q], losses[q], at[q]];
    for (let s = 0; s < own.length; s++) {
      if (q === last) while (s < own.length && table[base + own[s]] > 0) s++;
      if (s === own.length) break;
      chosen[q] = s;
      for (let p = 0; p <= last; p++) at[p] += step[p][s];
      if (q < last) choose(q + 1);
      else if (at.every((e, p) => losses[p][e] === 0)) visit(sizes.map((size, p) => scatter([1], [chosen[p]], size)));
      for (let p = 0; p <= last; p++) at[p] -= step[p][s];
    }
  };
  choose(0);
}
