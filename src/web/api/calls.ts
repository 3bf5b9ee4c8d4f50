import type { Call } from './call.ts';

/** The longest page that the service gives. */
const ALL = 100_000;

export const GAMES_CALL: Call = { path: 'games', query: { limit: ALL } };

/** Lists the jobs of one game, or of all. */
export function jobsCall(gameId?: string): Call {
  return { path: 'jobs', query: { gameId, limit: ALL } };
}
