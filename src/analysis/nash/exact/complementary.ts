import type { Budget } from '../budget.ts';
import { holdAtZero } from './polytope.ts';
import type { Tableau } from './tableau.ts';

/** The distance from 0 of a variable that is 0 all over its face. */
const HELD = -1;

/** A variable of the polytope of `player`. */
export interface Variable {
  player: number;
  variable: number;
}

/**
 * Splits the best-reply polytopes of a game of two seats into faces on which every point is an equilibrium.
 *
 * In an equilibrium each strategy has weight 0 or is a best reply, so of each pair of variables one is 0. The search
 * takes a pair and tries both: the first variable is 0, or it is positive and the second is 0. A branch ends as soon
 * as a face is empty, long before all the vertices have been seen. This is the scheme of Audet, Hansen, Jaumard and
 * Savard. Each equilibrium lies in exactly one of the branches.
 */
export class ComplementaryFaces {
  /** The faces at each depth of the search. */
  private readonly levels: Tableau[][];
  private readonly pairs: [Variable, Variable][] = [];
  /** The variables that this branch takes to be positive. */
  private readonly positive: Variable[] = [];
  /** For each player and variable, a guess at how far it is from 0: HELD, or Infinity if it is never 0, are certain. */
  private readonly distances: Float64Array[];
  private readonly budget: Budget;

  constructor(polytopes: Tableau[], budget: Budget) {
    this.levels = [polytopes];
    this.budget = budget;
    this.distances = polytopes.map(({ rows, columns }) => new Float64Array(rows + columns));
    polytopes.forEach(({ rows, columns }, player) => {
      const facing = polytopes.length - 1 - player;
      for (let s = 0; s < rows; s++) {
        const slack = { player, variable: columns + s };
        const weight = { player: facing, variable: s };
        // Only the first choice goes a level deeper, so it is made in the polytope of fewer dimensions.
        const slackFirst = columns === rows ? player === 0 : columns < rows;
        this.pairs.push(slackFirst ? [slack, weight] : [weight, slack]);
      }
    });
  }

  /** Visits each branch's faces. Points at which one of `positive` is 0 belong to another branch. */
  search(visit: (faces: Tableau[], positive: Variable[]) => void, depth = 0): void {
    const { levels, positive } = this;
    const faces = levels[depth];
    const inherited = positive.length;
    for (let pair = this.choose(faces); pair !== 'empty'; pair = this.choose(faces)) {
      if (pair === 'done') {
        visit(faces, positive);
        break;
      }
      const [first, second] = pair;
      if (depth + 1 === levels.length) levels.push(faces.map((face) => face.copy()));
      const deeper = levels[depth + 1];
      faces[first.player].copy(deeper[first.player]);
      if (holdAtZero(deeper[first.player], first.variable)) {
        if (faces.length > 1) faces[1 - first.player].copy(deeper[1 - first.player]);
        this.search(visit, depth + 1);
      }
      positive.push(first);
      if (!holdAtZero(faces[second.player], second.variable)) break;
    }
    positive.length = inherited;
  }

  /** Settles the pairs that leave no choice, and picks the open pair that is furthest from having a 0. */
  private choose(faces: Tableau[]): [Variable, Variable] | 'done' | 'empty' {
    const { distances } = this;
    for (let stale = 3; ; ) {
      for (let p = 0; p < faces.length; p++) if (stale & (1 << p)) this.measure(faces[p], distances[p]);
      stale = 0;
      for (const { player, variable } of this.positive) if (distances[player][variable] === HELD) return 'empty';
      let chosen: [Variable, Variable] | undefined;
      let furthest = -1;
      for (const pair of this.pairs) {
        const first = distances[pair[0].player][pair[0].variable];
        const second = distances[pair[1].player][pair[1].variable];
        if (first === HELD || second === HELD) continue;
        if (first === Infinity || second === Infinity) {
          const { player, variable } = pair[first === Infinity ? 1 : 0];
          if (first === second || !holdAtZero(faces[player], variable)) return 'empty';
          stale |= 1 << player;
        } else if (first + second > furthest) {
          furthest = first + second;
          chosen = pair;
        }
      }
      if (stale === 0) return chosen ?? 'done';
    }
  }

  private measure(face: Tableau, distances: Float64Array): void {
    const { rows, columns, basic, nonbasic, values } = face;
    this.budget.spend(100 + 5 * rows * (columns + 1 - face.held) + 10 * (rows + columns));
    for (let i = 0; i < rows; i++) {
      const at = i * (columns + 1);
      if (face.sign(i, columns) === 0) {
        distances[basic[i]] = pinned(face, i) ? HELD : 0;
        continue;
      }
      let fall = 0;
      for (let j = face.held; j < columns; j++) if (face.sign(i, j) > 0) fall += face.slope(i, j) ** 2 + 1e-300;
      distances[basic[i]] =
        fall === 0 ? Infinity : Math.min(Math.abs(values[at + columns]) / Math.sqrt(fall) || 0, 1e100);
    }
    for (let j = 0; j < columns; j++) distances[nonbasic[j]] = j < face.held ? HELD : 0;
  }
}

/** True if no free variable can raise a row whose value is 0. Those that would lower it are then held too. */
function pinned(face: Tableau, row: number): boolean {
  for (let j = face.held; j < face.columns; j++) if (face.sign(row, j) < 0) return false;
  for (let j = face.held; j < face.columns; j++) if (face.sign(row, j) > 0) face.hold(j);
  return true;
}
