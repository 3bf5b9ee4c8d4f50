import type { Interval } from '../game/estimate.ts';
import type { Range } from '../game/game.ts';

export function count(value: number, one?: string, many = `${one}s`): string {
  const digits = Math.round(value).toLocaleString('en-US');
  return one === undefined ? digits : `${digits} ${value === 1 ? one : many}`;
}

export function duration(seconds: number): string {
  if (seconds < 1) return `${Number((seconds * 1000).toPrecision(2))} ms`;
  if (seconds < 100) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${count(seconds / 3600)} h`;
}

export function decimal(value: number, digits = 4): string {
  if (Number.isNaN(value)) return '?';
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '-∞';
  return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(digits)));
}

function magnitude(value: number): number {
  return Math.floor(Math.log10(Math.abs(value)));
}

/** `value` as a multiple of 10 to the `power`. */
function rounded(value: number, power: number, round: (units: number) => number): string {
  const step = 10 ** power;
  const result = round(Number((value / step).toPrecision(15))) * step;
  return power < 0 && power > -8 ? result.toFixed(-power) : decimal(result, 15);
}

/** An upper bound is rounded up and a lower bound down, so that what is printed still holds. */
export function bound(value: number, side: 'lower' | 'upper', power = magnitude(value) - 2): string {
  if (!Number.isFinite(value) || value === 0) return decimal(value);
  return rounded(value, power, side === 'lower' ? Math.floor : Math.ceil);
}

/** `estimate [lower, upper]`, with as many digits as the width calls for. A known number stands alone. */
export function interval({ estimate, lower, upper }: Interval): string {
  if (lower === upper) return decimal(lower, 6);
  const power = Number.isFinite(upper - lower) ? magnitude((upper - lower) / 2) - 1 : undefined;
  const middle = power === undefined || !estimate ? decimal(estimate) : rounded(estimate, power, Math.round);
  return `${middle} [${bound(lower, 'lower', power)}, ${bound(upper, 'upper', power)}]`;
}

/** The likely part of an interval as `likely [low, high]`, unless it adds nothing to the bounds. */
export function likelyText({ lower, upper, likely }: Interval & { likely?: Range }): string | undefined {
  if (!likely || !(likely[0] > lower || likely[1] < upper)) return undefined;
  const [low, high] = likely;
  const power = high > low && high - low < Infinity ? magnitude((high - low) / 2) - 1 : undefined;
  return `likely [${bound(low, 'lower', power)}, ${bound(high, 'upper', power)}]`;
}

/** Names come from files and simulators, and must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Aligns rows of cells in columns. */
export function columns(rows: string[][]): string[] {
  const widths = rows[0].map((_, k) => rows.reduce((most, row) => Math.max(most, row[k].length), 0));
  return rows.map((row) =>
    row
      .map((cell, k) => cell.padEnd(widths[k]))
      .join('   ')
      .trimEnd(),
  );
}
