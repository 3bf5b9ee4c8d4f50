import { stringify } from 'csv-stringify/sync';

/** What makes a spreadsheet run a cell as a formula, after any apostrophes, so that escaping can be undone. */
const FORMULA = /^'*[-=+@\t\r－＝＋＠]/;

/** A signed number, which a spreadsheet does not run. */
const NUMBER = /^-\d+(\.\d+)?(e[-+]?\d+)?$/;

/** Rows as CSV. A name that a spreadsheet would run as a formula gets a leading apostrophe; a missing number is empty. */
export function csvText(rows: (string | number)[][]): string {
  return stringify(rows, {
    quoted_match: [/^\s|\s$/, /[;\t\r]/],
    cast: {
      string: (value) => (FORMULA.test(value) && !NUMBER.test(value) ? `'${value}` : value),
      number: (value) => (Number.isFinite(value) ? String(value) : ''),
    },
  });
}

/** A name as it was before `csvText` wrote it. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
