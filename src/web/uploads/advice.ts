import type { Fault } from '../api/errors.ts';
import { COLUMN_OPTIONS } from './columns.ts';

/** For an option of an import, what to do at the field of that name. */
const ADVICE = new Map([
  ['seats', 'Mark the first and the second side, above.'],
  ['result', 'Mark the column that holds the winner, or the two scores, above.'],
  ['range', 'Enter the range, or change what the file holds.'],
  ['codes', 'Correct the file, or enter what the results mean here.'],
  ['rows', 'Check the file. If the others should no longer count, choose “All that should count”.'],
  ['constantSum', 'Correct the file, or this total.'],
]);

/** What the form shows of the controls that not every file has. */
export interface Shown {
  columns: boolean;
  /** False for a further file, which must fit the game's range and constant sum. */
  basis: boolean;
}

/** A refusal of an import's option, at the field that settles it and in the form's own words. */
export function advise({ field, message }: Fault, shown: Shown): Fault {
  const isColumn = COLUMN_OPTIONS.includes(field);
  if (isColumn ? !shown.columns : !shown.basis && ['range', 'constantSum'].includes(field))
    return { field: 'file', message: `${message} Correct the file, and choose it again.` };
  const advice = ADVICE.get(field) ?? (isColumn ? 'Check what each column holds, above.' : '');
  return { field: isColumn ? 'columns' : field, message: `${message} ${advice}`.trim() };
}
