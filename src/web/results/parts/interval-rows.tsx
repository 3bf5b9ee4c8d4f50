import type { ComponentChildren, VNode } from 'preact';
import type { Interval } from '../../api/types.ts';
import { digits } from '../../text/numbers.ts';
import { ShowMore } from '../../ui/show-more.tsx';
import { Value } from './value.tsx';

export interface IntervalRow {
  label: ComponentChildren;
  value: Interval;
  tone?: 'accent' | 'quiet';
}

interface Props {
  /** The headings of the labels and of the values. */
  heads: [string, string];
  rows: IntervalRow[];
  /** Whether the axis must hold 0. */
  fromZero?: boolean;
  first?: number;
}

/** Round ends for an axis. */
function axisOver(low: number, high: number): [number, number] {
  if (high === low) return [low, high];
  const step = 10 ** Math.floor(Math.log10((high - low) / 4));
  return [step * Math.floor(low / step + 1e-9), step * Math.ceil(high / step - 1e-9)];
}

/** Estimates as dots and their bounds as bars, on one axis. A missing bound runs to the axis's end. */
export function IntervalRows({ heads, rows, fromZero, first = 8 }: Props): VNode {
  const table = (shown: IntervalRow[]): VNode => {
    const ends = shown.flatMap(({ value }) => [value.lower, value.estimate, value.upper].filter((end) => end !== null));
    if (fromZero || ends.length === 0) ends.push(0);
    const [low, high] = axisOver(Math.min(...ends), Math.max(...ends));
    const at = (value: number): number => (high > low ? (100 * (value - low)) / (high - low) : 0);
    return (
      <div class="intervals">
        <div class="heads" aria-hidden="true">
          <span>{heads[0]}</span>
          <span class="axis">
            <span>{digits(low, 6)}</span>
            <span>{high > low && digits(high, 6)}</span>
          </span>
          <span>{heads[1]}</span>
        </div>
        <ol aria-label={heads.join(' and ')}>
          {shown.map(({ label, value, tone }, k) => (
            <li key={k} class={`row ${tone ?? ''}`}>
              <div>{label}</div>
              <div class="track">
                <i style={{ left: `${at(value.lower ?? low)}%`, right: `${100 - at(value.upper ?? high)}%` }} />
                {value.estimate !== null && <b style={{ left: `${at(value.estimate)}%` }} />}
              </div>
              <Value of={value} />
            </li>
          ))}
        </ol>
      </div>
    );
  };
  return (
    <ShowMore items={rows} first={first}>
      {table}
    </ShowMore>
  );
}
