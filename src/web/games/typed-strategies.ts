import type { Player } from '../api/types.ts';
import { type FormReader, POSITIVE } from '../forms/reader.ts';

/** How a player's strategies are typed into one field: as names, JSON, a grid, an interval or parameters. */

const NUMBER = '([-−]?[\\d.]+(?:e[-+]?\\d+)?)';
const SPAN = new RegExp(`^${NUMBER}\\s+to\\s+${NUMBER}(?:,?\\s+step\\s+${NUMBER})?$`, 'i');
const PARAMETER = new RegExp(`^([^:;]+?)\\s*:\\s*${NUMBER}\\s+to\\s+${NUMBER}$`, 'i');
/** A name with this in it was more likely meant as a range. */
const RANGE_LIKE = /\d\s+to\s+[-−.\d]/i;

const RANGE_ADVICE =
  'Write a range as 0.5 to 1, and parameters as x: 0.5 to 1, y: 0 to 2. If these are names, write them as ["1 to 5", "6 to 9"].';

const STEP = { ...POSITIVE, expected: 'a step above 0' };

/** The text that `readStrategies` reads as the player's. Names that would be read otherwise are written as JSON. */
export function strategiesText({ strategies, numeric, interval, parameters }: Player): string {
  if (interval) return interval.join(' to ');
  if (parameters)
    return Object.entries(parameters)
      .map(([name, side]) => `${name}: ${side.join(' to ')}`)
      .join(', ');
  if (numeric) return JSON.stringify(strategies.map(Number));
  const isPlain = (name: string): boolean =>
    name === name.trim() && ![/^\[|,/, RANGE_LIKE].some((other) => other.test(name));
  return strategies.every(isPlain) ? strategies.join(', ') : JSON.stringify(strategies);
}

function namesIn(typed: string): string[] {
  return typed.split(',').flatMap((name) => name.trim() || []);
}

/** Says so where the simulator would get texts that look like numbers. */
export function strategiesHint(typed: string): string | undefined {
  const names = namesIn(typed);
  if (names.length === 0 || names.some((name) => Number.isNaN(Number(name)))) return undefined;
  return 'Your simulator gets these as text. To send numbers, put them in square brackets.';
}

/** The fields of a player that say what it can play. */
export function readStrategies(read: FormReader, field: string, typed: string): object | undefined {
  const text = typed.trim();
  if (text.startsWith('[')) return { strategies: read.json(field, text) };
  const span = SPAN.exec(text);
  if (span) {
    const [from, to] = read.range(field, span[1], span[2]) ?? [];
    return { strategies: { from, to, step: read.number(field, span[3] ?? '', STEP) } };
  }
  const names = namesIn(text);
  if (names.length === 0) return read.refuse(field, 'List the strategies, such as: enter, stay out.');
  if (!RANGE_LIKE.test(text)) return { strategies: names };
  const sides = names.map((name) => PARAMETER.exec(name)).filter((side) => side !== null);
  if (sides.length < names.length) return read.refuse(field, RANGE_ADVICE);
  if (new Set(sides.map(([, name]) => name)).size < sides.length)
    return read.refuse(field, 'Give each parameter its own name.');
  return { parameters: Object.fromEntries(sides.map(([, name, low, high]) => [name, read.range(field, low, high)])) };
}
