import type { Fault } from '../api/errors.ts';

const COLUMNS = 'Check what each column holds, above.';

/** For each option of an import, the field of the form that sets it, and what to do there. */
const ADVICE = new Map<string, [field: string, advice: string]>([
  ['seats', ['columns', 'Mark the first and the second side, above.']],
  ['result', ['columns', 'Mark the column that holds the winner, or the two scores, above.']],
  ...['loser', 'scores', 'totals', 'count', 'by', 'ignore', 'metrics'].map((option): [string, [string, string]] => [
    option,
    ['columns', COLUMNS],
  ]),
  ['range', ['range', 'Enter the range, or change what the file holds.']],
  ['codes', ['codes', 'Correct the file, or enter what the results mean here.']],
  ['constantSum', ['constantSum', 'Correct the file, or this total.']],
]);

/** A refusal of an import's option, at the field that settles it and in the form's own words. */
export function advise({ field, message }: Fault): Fault {
  const [own, advice] = ADVICE.get(field) ?? [field, ''];
  return { field: own, message: `${message} ${advice}`.trim() };
}
