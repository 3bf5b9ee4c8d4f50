/** The design with the greatest estimate, or the first if none has one. */
export function leaderOf(estimates: number[]): number {
  const greatest = Math.max(...estimates.filter((estimate) => !Number.isNaN(estimate)));
  return Math.max(0, estimates.indexOf(greatest));
}
