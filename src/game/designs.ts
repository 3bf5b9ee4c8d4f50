import { listNames, Problem } from '../problem.ts';
import type { GameShape } from './game.ts';

/** The number of the design with this name. `field` is where the user wrote it. */
export function findDesign({ designs }: GameShape, name: string, field: string): number {
  if (!designs) throw new Problem('invalid', `${field}: this game has no designs.`);
  const found = designs.findIndex((design) => design.name === name);
  if (found >= 0) return found;
  const names = listNames(designs.map((design) => design.name));
  throw new Problem('invalid', `${field}: there is no design ${JSON.stringify(name)}. Use one of ${names}.`);
}

export function sayInDesign(name: string, sentence: string): string {
  return `In design ${JSON.stringify(name)}: ${sentence}`;
}

/** An error that says which design it arose in. The profile of an outlier gains the design seat. */
export function inDesign(name: string, error: unknown): unknown {
  if (!(error instanceof Problem)) return error;
  const outlier = error.outlier && { ...error.outlier, profile: [name, ...error.outlier.profile] };
  return Problem.from({ ...error.toJSON(), detail: sayInDesign(name, error.message), outlier });
}

/** The game that each of the designs is: they differ only in what the simulator is told. */
export function withoutDesigns<Game extends GameShape>(game: Game): Game {
  return { ...game, designs: undefined };
}

/**
 * The game as the runner draws from it. The design is the strategy of one more seat, which comes first and whose utility
 * means nothing. So batching, drawing ahead and the checks of a simulator need know next to nothing of designs.
 */
export function withDesignSeat<Game extends GameShape>(game: Game): Game {
  const { designs, players } = game;
  if (!designs) return game;
  const designer = { name: 'design', count: 1, strategies: designs.map(({ name }) => name) };
  return { ...withoutDesigns(game), players: [designer, ...players], constantSum: undefined, designSeat: designs };
}
