import type { Mix } from '../../../game/mix.ts';
import type { Budget } from '../budget.ts';
import type { Tables } from '../tables.ts';
import { ComplementaryFaces, type Variable } from './complementary.ts';
import { toIntegers } from './integers.ts';
import { bestReplyPolytope, mixAt, optimalFace, visitVertices } from './polytope.ts';
import { Tableau } from './tableau.ts';

type Visit = (mix: Mix) => void;

/** For each player of a game of two seats, the polytope of the mixes that it may face. */
export function polytopesOf(game: Tables, budget: Budget): Tableau[] {
  return game.payoffs.map((table, p) =>
    Tableau.of(bestReplyPolytope(toIntegers(table, budget), game.sizes[p], budget)),
  );
}

/** Visits each extreme equilibrium of two players, or each symmetric one of one player with two seats, once. */
export function enumerateEquilibria(game: Tables, budget: Budget, visit: Visit): void {
  const branches = new ComplementaryFaces(polytopesOf(game, budget), budget);
  branches.search((faces, positive) => visitCorners(faces, positive, visit));
}

/** The same for a constant-sum game, whose equilibria are all the pairs of optimal mixes. */
export function enumerateConstantSum(game: Tables, budget: Budget, visit: Visit): void {
  const [rows, columns = rows] = game.sizes;
  visitCorners(optimalFaces(game.payoffs[0], [rows, columns], budget).slice(0, game.sizes.length), [], visit);
}

/** For each player of a zero-sum game, its opponent's optimal mixes. `payoffs` are the first's, as in `Tables`. */
export function optimalFaces(payoffs: Float64Array, [rows, columns]: number[], budget: Budget): Tableau[] {
  const ofFirst = toIntegers(payoffs, budget);
  const ofSecond = ofFirst.map((_, e) => -ofFirst[(e % columns) * rows + Math.floor(e / columns)]);
  return [bestReplyPolytope(ofFirst, rows, budget), bestReplyPolytope(ofSecond, columns, budget)].map(optimalFace);
}

/** Visits each choice of one vertex from each face, other than 0, at which all of `positive` are. */
function visitCorners(faces: Tableau[], positive: Variable[], visit: Visit): void {
  const visitMixes = (p: number, take: (weights: Float64Array) => void): void => {
    const settings = faces[p].columns;
    visitVertices(faces[p], (vertex, variables) => {
      const belongs = positive.every(({ player, variable }) => player !== p || variables.includes(variable));
      if (belongs && variables[0] < settings) take(mixAt(vertex, settings));
    });
  };
  let partners: Float64Array[] | undefined;
  visitMixes(0, (weights) => {
    if (faces.length === 1) visit([weights]);
    else if (partners) for (const partner of partners) visit([partner, weights]);
    else {
      const found: Float64Array[] = [];
      visitMixes(1, (partner) => {
        found.push(partner);
        visit([partner, weights]);
      });
      partners = found;
    }
  });
}
