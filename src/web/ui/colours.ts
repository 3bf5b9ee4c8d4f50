/** The number of `--series-N` colours in the theme. */
export const THEME_COLOURS = 6;

/** The colour of series `k` of `count`. No two share one: past the theme's, hues are spaced evenly. */
export function seriesColour(k: number, count: number): string {
  if (count <= THEME_COLOURS) return `var(--series-${k})`;
  return `hsl(${(205 + (360 * k) / count) % 360}, 62%, ${k % 2 === 0 ? 42 : 62}%)`;
}
