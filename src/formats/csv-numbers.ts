import type { Range } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { checkValue } from './tally.ts';
import { quote } from './text.ts';

type Mark = 'point' | 'comma';

const POINT = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** Reads as 1.234 or as 1234. */
const EITHER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const SPACED = /^[-+]?\d{1,3}([\s'’]\d{3})+([.,]\d*)?$/;
const GROUPED: Record<Mark, RegExp> = {
  point: /^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/,
  comma: /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};
const FIX = 'Add decimal=point or decimal=comma.';

/** Reads the numbers of one CSV, which all have the same decimal mark. */
export class NumberReader {
  private readonly declared?: Mark;
  /** The mark that files with this delimiter usually have. */
  private readonly usual: Mark;
  private mark?: Mark;
  /** The first number with a mark. */
  private witness = { text: '', line: 0 };
  /** True while each mark so far could separate thousands. */
  private doubtful = false;

  constructor(delimiter: string, declared?: Mark) {
    this.declared = declared;
    this.mark = declared;
    this.usual = delimiter === ';' ? 'comma' : 'point';
  }

  read(cell: string, range: Range | undefined, line: number): number {
    if (this.mark === 'point' && !this.doubtful && POINT.test(cell)) return checkValue(Number(cell), range);
    let text = cell.trim().replace('−', '-');
    if (SPACED.test(text)) text = text.replace(/[\s'’]/g, '');
    if (this.declared && GROUPED[this.declared].test(text))
      text = text.replaceAll(this.mark === 'point' ? ',' : '.', '');
    const plain = text.replace(',', '.');
    if (!POINT.test(plain)) {
      if (text === '') throw new Problem(400, 'it is empty. Fill it in, or remove the row.');
      const grouped = !this.declared && (GROUPED.point.test(text) || GROUPED.comma.test(text));
      throw new Problem(400, `${quote(cell)} ${grouped ? `has thousands marks. ${FIX}` : 'is not a number.'}`);
    }
    if (plain.includes('.')) this.noteMark(text, range, line);
    return checkValue(Number(plain), range);
  }

  private noteMark(text: string, range: Range | undefined, line: number): void {
    const mark = text.includes(',') ? 'comma' : 'point';
    if (!this.mark) {
      this.mark = mark;
      this.witness = { text, line };
      this.doubtful = mark !== this.usual;
    }
    if (mark !== this.mark) {
      if (this.declared) throw new Problem(400, `${quote(text)} does not fit decimal=${this.declared}.`);
      const other = `${quote(this.witness.text)} on line ${this.witness.line}`;
      throw new Problem(400, `${quote(text)} has another decimal mark than ${other}. If one marks thousands: ${FIX}`);
    }
    if (!this.doubtful) return;
    const whole = Number(text.replace(/[.,]/, ''));
    this.doubtful = EITHER.test(text) && (!range || (whole >= range[0] && whole <= range[1]));
  }

  /** Refuses a file in which nothing settled what the mark means. */
  finish(): void {
    if (!this.doubtful) return;
    const { text, line } = this.witness;
    const readings = `${text.replace(',', '.')} or ${text.replace(/[.,]/, '')}`;
    throw new Problem(400, `line ${line}: ${quote(text)} could be ${readings}. ${FIX}`);
  }
}
