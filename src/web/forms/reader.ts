import type { Fault } from '../api/errors.ts';

/** What a number must be, and how to say so. */
interface Rule {
  holds(value: number): boolean;
  expected: string;
}

export const ANY: Rule = { holds: () => true, expected: 'a number, such as -2.5' };
export const POSITIVE: Rule = { holds: (value) => value > 0, expected: 'a number above 0, such as 0.1' };
export const CHANCE: Rule = {
  holds: (value) => value > 0 && value < 1,
  expected: 'a number between 0 and 1, such as 0.05',
};

export function wholeFrom(least: number): Rule {
  return {
    holds: (value) => Number.isSafeInteger(value) && value >= least,
    expected: `a whole number, ${least} or more`,
  };
}

/** Commas between thousands, as the dashboard itself writes them. Any other comma is refused. */
const GROUPED = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/** Turns the texts of a form into values, and notes each field that is wrong. An empty field gives `undefined`. */
export class FormReader {
  readonly faults: Fault[] = [];

  refuse(field: string, message: string): undefined {
    this.faults.push({ field, message });
  }

  /** With `missing`, the field is required, and that is the message if it is empty. */
  text(field: string, typed: string, missing?: string): string | undefined {
    return typed.trim() || (missing === undefined ? undefined : this.refuse(field, missing));
  }

  number(field: string, typed: string, rule: Rule, missing?: string): number | undefined {
    const text = this.text(field, typed, missing)?.replace('−', '-');
    if (text === undefined) return undefined;
    const value = Number(GROUPED.test(text) ? text.replaceAll(',', '') : text);
    return Number.isFinite(value) && rule.holds(value) ? value : this.refuse(field, `Enter ${rule.expected}.`);
  }

  /** Both ends of a range, or neither. */
  range(field: string, low: string, high: string): [number, number] | undefined {
    if ((low + high).trim() === '') return undefined;
    const from = this.number(`${field}[0]`, low, ANY, 'Enter the lowest value too.');
    const to = this.number(`${field}[1]`, high, ANY, 'Enter the highest value too.');
    if (from === undefined || to === undefined) return undefined;
    return from < to ? [from, to] : this.refuse(`${field}[1]`, 'The highest value must be above the lowest.');
  }

  json(field: string, typed: string): unknown {
    try {
      return typed.trim() === '' ? undefined : JSON.parse(typed);
    } catch (error) {
      return this.refuse(field, `This is not JSON. ${(error as Error).message}`);
    }
  }

  object(field: string, typed: string): object | undefined {
    const value = this.json(field, typed);
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    return value === undefined || isObject ? value : this.refuse(field, 'Enter a JSON object, such as {"rounds": 10}.');
  }
}
