import type { Mix } from '../../game/mix.ts';
import { Basis } from './basis.ts';
import type { Budget } from './budget.ts';
import { polytopesOf } from './exact/enumerate.ts';
import { mixAt } from './exact/polytope.ts';
import type { Tableau } from './exact/tableau.ts';
import type { Tables } from './tables.ts';
import { DUST, toProbabilities } from './vectors.ts';

/**
 * Lemke and Howson's path in a game of two seats, from the origin with strategy `label` (numbered through the
 * players) set free. `enter(p, variable)` pivots in the best-reply polytope of player p and returns the variable that
 * leaves, or -1 to give up. One player with two seats has one polytope, in which the path is the symmetric one.
 * Returns true if the path ended within `cap` pivots.
 */
function walk(sizes: number[], label: number, cap: number, enter: (p: number, variable: number) => number): boolean {
  const last = sizes.length - 1;
  const owner = label < sizes[0] ? 0 : 1;
  const strategy = label - owner * sizes[0];
  for (let pivots = 0, p = last - owner, entering = strategy; pivots < cap; pivots++, p = last - p) {
    const leaving = enter(p, entering);
    if (leaving < 0) return false;
    const settings = sizes[last - p];
    const isSlack = leaving >= settings;
    if (isSlack ? p === owner && leaving - settings === strategy : last - p === owner && leaving === strategy)
      return true;
    entering = isSlack ? leaving - settings : sizes[p] + leaving;
  }
  return false;
}

export interface Paths {
  /** The end of the path from `label`, if that takes at most `cap` pivots. */
  follow(label: number, cap: number): Mix | undefined;
}

/** A loss made a positive gain. */
const gainOf = (loss: number): number => 1.1 - loss;

/** Paths in floats. What they find must be checked. */
export class FloatPaths implements Paths {
  private readonly sizes: number[];
  private readonly losses: Float64Array[];
  /** Room for one column of each player's gains. */
  private readonly columns: Float64Array[];
  private readonly bases: Basis[];
  private readonly budget: Budget;

  constructor(game: Tables, budget: Budget) {
    this.budget = budget;
    this.sizes = game.sizes;
    this.losses = game.losses;
    this.columns = game.sizes.map((size) => new Float64Array(size));
    this.bases = game.sizes.map((size, p) => new Basis(size, game.payoffs[p].length / size, p));
  }

  follow(label: number, cap: number): Mix | undefined {
    const { bases, losses, sizes } = this;
    for (const basis of bases) basis.reset();
    if (!walk(sizes, label, cap, this.enter)) return undefined;
    return bases
      .map((basis, p) =>
        toProbabilities(
          basis.solution((s, setting) => gainOf(losses[p][setting * sizes[p] + s])),
          DUST,
        ),
      )
      .reverse();
  }

  private column(p: number, setting: number): Float64Array {
    const column = this.columns[p];
    const losses = this.losses[p];
    for (let s = 0, at = setting * column.length; s < column.length; s++) column[s] = gainOf(losses[at + s]);
    return column;
  }

  private readonly enter = (p: number, variable: number): number => {
    const basis = this.bases[p];
    this.budget.spend(2 * (basis.tight.length + 5) * basis.size);
    if (variable < basis.variables) basis.load(this.column(p, variable));
    else basis.loadSlack(variable - basis.variables);
    const row = basis.leavingRow();
    return row < 0 ? -1 : basis.pivot(row, variable);
  };
}

/** Paths in exact arithmetic, each of which ends in an equilibrium. */
export class ExactPaths implements Paths {
  private readonly origins: Tableau[];
  private readonly tableaux: Tableau[];

  constructor(game: Tables, budget: Budget) {
    this.origins = polytopesOf(game, budget);
    this.tableaux = this.origins.map((origin) => origin.copy());
  }

  follow(label: number, cap: number): Mix | undefined {
    const tableaux = this.origins.map((origin, p) => origin.copy(this.tableaux[p]));
    const sizes = tableaux.map(({ rows }) => rows);
    const ended = walk(sizes, label, cap, (p, variable) => {
      const tableau = tableaux[p];
      const column = tableau.nonbasic.indexOf(variable);
      tableau.pivot(tableau.leavingRow(column), column);
      return tableau.nonbasic[column];
    });
    return ended ? tableaux.map((tableau) => mixAt(tableau, tableau.columns)).reverse() : undefined;
  }
}
