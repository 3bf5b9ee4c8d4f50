import type { Player } from '../api/types.ts';
import { ANY, type FormReader } from '../forms/reader.ts';

/** How a player's strategies are typed into one field: as names, JSON, a grid, an interval or parameters. */

const NUMBER = '([-−]?[\\d.]+(?:e[-+]?\\d+)?)';
const SPAN = new RegExp(`^${NUMBER}\\s+to\\s+${NUMBER}(?:,?\\s+step\\s+${NUMBER})?$`, 'i');
const PARAMETER = new RegExp(`^(.+?)\\s*:\\s*${NUMBER}\\s+to\\s+${NUMBER}$`, 'i');

/** The text that `readStrategies` reads as the player's. Names that would be read otherwise are written as JSON. */
export function strategiesText({ strategies, numeric, interval, parameters }: Player): string {
  if (interval) return interval.join(' to ');
  if (parameters)
    return Object.entries(parameters)
      .map(([name, side]) => `${name}: ${side.join(' to ')}`)
      .join(', ');
  if (numeric) return JSON.stringify(strategies.map(Number));
  const isPlain = (name: string): boolean =>
    name === name.trim() && ![/^\[|,/, SPAN, PARAMETER].some((other) => other.test(name));
  return strategies.every(isPlain) ? strategies.join(', ') : JSON.stringify(strategies);
}

/** The fields of a player that say what it can play. */
export function readStrategies(read: FormReader, field: string, typed: string): object | undefined {
  const text = typed.trim();
  const numbers = (texts: string[]): (number | undefined)[] => texts.map((each = '') => read.number(field, each, ANY));
  if (text.startsWith('[')) return { strategies: read.json(field, text) };
  const span = SPAN.exec(text);
  if (span) {
    const [from, to, step] = numbers(span.slice(1));
    return { strategies: { from, to, step } };
  }
  const names = text.split(',').flatMap((name) => name.trim() || []);
  if (names.length === 0) return read.refuse(field, 'List the strategies, such as: enter, stay out.');
  const sides = names.map((name) => PARAMETER.exec(name)).filter((side) => side !== null);
  if (sides.length === 0) return { strategies: names };
  if (sides.length < names.length) return read.refuse(field, 'Give every parameter a range, as in shade: 0.5 to 1.');
  if (new Set(sides.map(([, name]) => name)).size < sides.length)
    return read.refuse(field, 'Give each parameter its own name.');
  return { parameters: Object.fromEntries(sides.map(([, name, ...ends]) => [name, numbers(ends)])) };
}
