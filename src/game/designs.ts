import { listNames, Problem } from '../problem.ts';
import type { Design, GameShape } from './game.ts';
import { deriveKey } from './hash.ts';

const DESIGN_SALT = 0xde51;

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

/** An error that says which design it arose in. */
export function inDesign(name: string, error: unknown): unknown {
  return error instanceof Problem
    ? Problem.from({ ...error.toJSON(), detail: sayInDesign(name, error.message) })
    : error;
}

/** The game that each of the designs is: they differ only in what the simulator is told. */
export function withoutDesigns<Game extends GameShape>(game: Game): Game {
  return { ...game, designs: undefined };
}

/**
 * The game as the runner draws from it. The design is the strategy of one more seat, which comes first and whose utility
 * means nothing. So batching, drawing ahead and the checks of a simulator need know nothing of designs.
 */
export function withDesignSeat(game: GameShape): GameShape {
  const { designs, players, range, metrics } = game;
  if (!designs) return game;
  const designer = { name: 'design', count: 1, strategies: designs.map(({ name }) => name) };
  return { players: [designer, ...players], range, metrics };
}

/**
 * Designs share the job's seed, so that they meet the same luck. One that was added later may have been made to suit the
 * samples seen by then, so it gets a seed of its own.
 */
export function seedOfDesign(jobSeed: number, { generation }: Design): number {
  return generation ? deriveKey(jobSeed, DESIGN_SALT + generation) >>> 0 : jobSeed;
}
