import type { Game, Job } from '../api/types.ts';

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

/** The equilibria over which an outcome may be bounded. */
export const CONCEPTS = [
  ['pure', 'Pure equilibria'],
  ['correlated', 'All equilibria, mixed ones too'],
] as const;

/** What designs can be judged by. A metric is likelier to be wanted than welfare. */
export function outcomeNamesOf({ metrics }: Game): string[] {
  return [...new Set([...metrics.map(({ name }) => name), 'welfare'])];
}

/** False where welfare is constant and there is no metric, so that no design does better than another. */
export function hasOutcomes({ metrics, constantSum }: Game): boolean {
  return metrics.length > 0 || constantSum === undefined;
}

/** True if the job samples profile by profile, so that its rounds count the profiles that are left. */
export function fillsTable({ algorithm }: Job): boolean {
  return algorithm === 'psp' || algorithm === 'global';
}
