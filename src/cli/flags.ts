import { InvalidArgumentError, Option } from 'commander';
import { Problem } from '../problem.ts';

/** Any number. What takes it checks its limits, and names the field. */
export function number(text: string): number {
  if (text.trim() !== '' && !Number.isNaN(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number, such as 0.05 or 1e6.');
}

export function integer(low: number, high: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() !== '' && Number.isInteger(value) && value >= low && value <= high) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${low} to ${high}.`);
  };
}

export function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`It must be JSON, inside single quotes in a shell (${(error as Error).message}).`);
  }
}

/** For a flag that may be given several times. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** A flag that the variable EQUILIBRIST_ and its name sets too. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`EQUILIBRIST_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

/** Splits each `name=value` of a repeated flag. */
export function pairs(texts: string[], flag: string): [name: string, value: string][] {
  return texts.map((text) => {
    const at = text.indexOf('=');
    if (at < 1) throw new Problem('invalid', `${flag}: write ${JSON.stringify(text)} as NAME=VALUE.`);
    return [text.slice(0, at), text.slice(at + 1)];
  });
}
