import type { Game } from '../api/types.ts';

/** The table that the views of a page ask about. */
export interface Source {
  game: Game;
  /** `jobs/ID` or `games/ID`. */
  path: string;
  /** True when the job sampled only for its own question. */
  rough?: boolean;
}
