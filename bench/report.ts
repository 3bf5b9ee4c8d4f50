import { randomInt } from 'node:crypto';

/** Seeds that nothing was tuned to. BENCH_SEED repeats a run. */
export const firstSeed = Number(process.env.BENCH_SEED ?? randomInt(1e9));

export function seeds(count: number): number[] {
  return Array.from({ length: count }, (_, k) => firstSeed + k);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Three significant digits, with separators. */
export function figure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

/** The milliseconds that `work` takes. */
export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Prints one row of the results, as Markdown. `met` is left out where there is no target. */
export function report(measure: string, measured: string, target = '', met?: boolean): void {
  console.log(`| ${measure} | ${measured} | ${target}${met === false ? ' (missed)' : ''} |`);
}
