import { stringify } from 'csv-stringify/sync';

/** Rows as CSV. A name that a spreadsheet would run as a formula gets a leading apostrophe; a missing number is empty. */
export function csvText(rows: (string | number)[][]): string {
  return stringify(rows, {
    escape_formulas: true,
    cast: { number: (value) => ({ value: Number.isFinite(value) ? String(value) : '', escape_formulas: false }) },
  });
}
