import type { Range } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import { checkValue, isWithin } from '../limits.ts';
import { type Answer, question } from '../option-problem.ts';
import { DECIMAL, quote } from '../text.ts';

const MARKS = ['point', 'comma'] as const;
type Mark = (typeof MARKS)[number];

/** Reads as 1.234 or as 1234. */
const EITHER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const SPACED = /^[-+]?\d{1,3}([\s'’]\d{3})+([.,]\d*)?$/;
const GROUPED: Record<Mark, RegExp> = {
  point: /^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/,
  comma: /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};
const ANSWERS: Answer[] = [
  ['the decimal mark is a point', 'decimal', 'point'],
  ['the decimal mark is a comma', 'decimal', 'comma'],
];

/** Reads the numbers of one file, which all have the same decimal mark. */
export class NumberReader {
  /** The mark that such files usually have. */
  private readonly usual: Mark;
  private mark?: Mark;
  /** The mark, once it is known that the other one separates thousands. */
  private settled?: Mark;
  /** The first number with a mark, unless the mark was declared. */
  private witness?: { text: string; line: number };
  /** True while each mark so far could separate thousands. */
  private doubtful = false;

  constructor(usual: Mark, declared?: Mark) {
    this.settled = declared;
    this.mark = declared;
    this.usual = usual;
  }

  read(cell: string, range: Range | undefined, line: number): number {
    if (this.mark === 'point' && !this.doubtful && DECIMAL.test(cell)) return checkValue(Number(cell), range);
    let text = cell.trim().replace('−', '-');
    if (SPACED.test(text)) text = text.replace(/[\s'’]/g, '');
    const grouping = MARKS.find((mark) => GROUPED[mark].test(text) && (!EITHER.test(text) || this.settled === mark));
    if (grouping) {
      this.noteMark(grouping, text, line);
      this.settled = grouping;
      this.doubtful = false;
      return checkValue(Number(text.replaceAll(grouping === 'point' ? ',' : '.', '').replace(',', '.')), range);
    }
    const plain = text.replace(',', '.');
    if (text === '') throw new Problem('invalid', 'it is empty. Fill it in, or remove the row.');
    if (!DECIMAL.test(plain)) throw new Problem('invalid', `${quote(cell)} is not a number.`);
    if (plain.includes('.')) {
      this.noteMark(text === plain ? 'point' : 'comma', text, line);
      this.doubtful &&= EITHER.test(text) && isWithin(Number(plain.replace('.', '')), range);
    }
    return checkValue(Number(plain), range);
  }

  private noteMark(mark: Mark, text: string, line: number): void {
    if (!this.mark) {
      this.mark = mark;
      this.witness = { text, line };
      this.doubtful = mark !== this.usual;
    }
    if (mark === this.mark) return;
    if (!this.witness) throw new Problem('invalid', `${quote(text)} does not fit decimal=${this.mark}.`);
    const other = `${quote(this.witness.text)} on line ${this.witness.line}`;
    throw question(`${quote(text)} has another decimal mark than ${other}, so one marks thousands.`, ANSWERS);
  }

  /** Refuses a file in which nothing settled what the mark means. */
  finish(): void {
    if (!this.doubtful || !this.witness) return;
    const { text, line } = this.witness;
    const readings = `${text.replace(',', '.')} or ${text.replace(/[.,]/, '')}`;
    throw question(`line ${line}: ${quote(text)} could be ${readings}.`, ANSWERS);
  }
}
