import { axisY, dot, gridX, ruleY } from '@observablehq/plot';
import type { Interval } from '../../api/types.ts';
import type { Picture } from '../../downloads/svg.ts';
import { shortNames } from '../../text/labels.ts';
import { boundsOf, estimateOf, isExact, LIKELY, likelyOf } from '../../text/numbers.ts';

const ROW_HEIGHT = 26;
const LETTER = 6.6;
const LONGEST_NAME = 70;

/** Rows of intervals as a chart to save. A missing bound runs to the end of the axis. */
export function intervalPicture(
  rows: { name: string; value: Interval; verdict?: string }[],
  axis: [number, number],
  label: string,
  bar: string,
): Picture {
  const names = shortNames(
    rows.map(({ name }) => name),
    LONGEST_NAME,
  ).map((name, k) => (rows[k].verdict ? `${name} (${rows[k].verdict})` : name));
  const values = rows.map(({ value }) => estimateOf(value) + (isExact(value) ? '' : ` (${boundsOf(value)})`));
  const room = (texts: string[]): number => 24 + LETTER * Math.max(...texts.map(({ length }) => length));
  const [marginLeft, marginRight] = [room(names), room(values)];
  const y = (_: unknown, k: number): number => k;
  const intervals = rows.map(({ value }) => value);
  const likely = intervals.map(likelyOf);
  const inner = likely.some(Boolean) ? ` The thin line is ${LIKELY}.` : '';
  return {
    captions: [{ text: `A dot is an estimate, and a bar spans ${bar}.${inner}` }],
    options: {
      width: marginLeft + 360 + marginRight,
      height: ROW_HEIGHT * rows.length + 50,
      marginLeft,
      marginRight,
      marginTop: 0,
      marginBottom: 40,
      x: { domain: axis, label, labelAnchor: 'center', labelArrow: 'none', ticks: 5 },
      y: { type: 'point', domain: [...rows.keys()], label: null },
      marks: [
        gridX({ ticks: 5 }),
        axisY({ tickSize: 0, tickPadding: 12, tickFormat: (k) => names[k], fontSize: 12 }),
        axisY({ anchor: 'right', tickSize: 0, tickPadding: 12, tickFormat: (k) => values[k], fontSize: 12 }),
        ruleY(intervals, {
          y,
          x1: ({ lower }) => lower ?? axis[0],
          x2: ({ upper }) => upper ?? axis[1],
          stroke: 'var(--accent)',
          strokeOpacity: 0.35,
          strokeWidth: 8,
        }),
        ruleY(likely, { y, x1: (span) => span?.lower, x2: (span) => span?.upper, stroke: 'var(--text)', clip: true }),
        dot(intervals, { y, x: 'estimate', r: 5, fill: 'var(--accent)' }),
      ],
    },
  };
}
