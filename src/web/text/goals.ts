import type { Concept } from '../../schemas/concept.ts';
import type { Game, Job } from '../api/types.ts';
import { hasEquilibria } from './games.ts';

export function jobTitle({ name, title, epsilon }: Job): string {
  return name || title + (epsilon ? `, ε = ${epsilon}` : '');
}

/** The power means that the dashboard offers as measures of welfare, by their ρ. */
export const WELFARE_MEASURES = [
  ['1', 'The average payoff'],
  ['-inf', 'The payoff of the worst-off'],
  ['0', 'The geometric mean'],
  ['inf', 'The payoff of the best-off'],
] as const;

/** The equilibria at which designs may be judged. */
export const CONCEPTS: Record<Concept, string> = {
  found: 'The equilibrium found',
  pure: 'Pure equilibria',
  correlated: 'All equilibria',
};

/** What designs can be judged by. A metric is likelier to be wanted than welfare. */
export function outcomeNamesOf({ metrics }: Game): string[] {
  return [...new Set([...metrics.map(({ name }) => name), 'welfare'])];
}

/** Whether one design can do better than another at equilibrium. That takes a metric, or a welfare that varies. */
export function hasOutcomes(game: Game): boolean {
  return hasEquilibria(game) && (game.metrics.length > 0 || game.constantSum === undefined);
}

/** True if the job samples profile by profile, so that its rounds count the profiles that are left. */
export function fillsTable({ algorithm }: Job): boolean {
  return algorithm === 'psp' || algorithm === 'global';
}
