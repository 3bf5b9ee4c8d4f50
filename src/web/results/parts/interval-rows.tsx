import type { ComponentChildren, VNode } from 'preact';
import type { Interval } from '../../api/types.ts';
import { Downloads } from '../../downloads/buttons.tsx';
import type { Cell } from '../../downloads/save.ts';
import { exact, LIKELY, likelyOf } from '../../text/numbers.ts';
import { asSentence } from '../../ui/loaded.tsx';
import { ShowMore } from '../../ui/show-more.tsx';
import { intervalPicture } from './interval-picture.ts';
import { Value } from './value.tsx';

export interface IntervalRow {
  /** The row in plain text. It is shown too, unless there is a `label`. */
  name: string;
  label?: ComponentChildren;
  value: Interval;
  /** A word of the label that says how sure the row is, such as `certain`. Both kinds of file repeat it. */
  verdict?: string;
  /** What else the label says, as further columns of the CSV. */
  cells?: Cell[];
  tone?: 'accent' | 'quiet';
}

interface Props {
  /** Names the files that it is saved as. */
  title: string;
  /** The headings of the labels and of the values. */
  heads: [string, string];
  rows: IntervalRow[];
  /** Numbers that the axis must hold, such as 0. */
  holds?: number[];
  first?: number;
  /** What a bar spans. */
  bar?: string;
}

/** Round ends for an axis. */
function axisOver(rows: IntervalRow[], holds: number[]): [number, number] {
  const ends = rows.flatMap(({ value }) =>
    [value.lower, value.estimate, value.upper, ...(value.likely ?? [])].filter((end) => end !== null),
  );
  ends.push(...(ends.length + holds.length > 0 ? holds : [0]));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  if (high === low) return [low, high];
  const step = 10 ** Math.floor(Math.log10((high - low) / 4));
  return [step * Math.floor(low / step + 1e-9), step * Math.ceil(high / step - 1e-9)];
}

/** Estimates as dots and their bounds as bars, on one axis. A missing bound runs to the axis's end. */
export function IntervalRows({
  title,
  heads,
  rows,
  holds = [],
  first = 8,
  bar = 'the bounds, which the guarantee covers',
}: Props): VNode {
  const table = (shown: IntervalRow[]): VNode => {
    const [low, high] = axisOver(shown, holds);
    const at = (value: number): number => (high > low ? (100 * (value - low)) / (high - low) : 0);
    const spanOf = ({ lower, upper }: Interval): { left: string; right: string } => ({
      left: `${at(lower ?? low)}%`,
      right: `${100 - at(upper ?? high)}%`,
    });
    const axis = (
      <span class="axis" aria-hidden="true">
        <span>{exact(low)}</span>
        <span>{high > low && exact(high)}</span>
      </span>
    );
    return (
      <div class="intervals">
        <div class="heads" aria-hidden="true">
          <span>{heads[0]}</span>
          {axis}
          <span>{heads[1]}</span>
        </div>
        <ol aria-label={heads.join(' and ')}>
          {shown.map(({ name, label = name, value, tone }, k) => {
            const likely = likelyOf(value);
            return (
              <li key={k} class={`row ${tone ?? ''}`}>
                <div>{label}</div>
                <div class="track">
                  {holds.includes(0) && low < 0 && <span class="zero" style={{ left: `${at(0)}%` }} />}
                  <i style={spanOf(value)} />
                  {likely && <span class="likely" style={spanOf(likely)} />}
                  {value.estimate !== null && <b style={{ left: `${at(value.estimate)}%` }} />}
                  {axis}
                </div>
                <div>
                  <small class="head">{heads[1]}</small>
                  <Value of={value} />
                </div>
              </li>
            );
          })}
        </ol>
      </div>
    );
  };
  return (
    <div class="stack tight">
      <ShowMore name={title} items={rows} first={first}>
        {table}
      </ShowMore>
      {rows.some(({ value }) => likelyOf(value)) && (
        <div class="legend">
          <span>
            <i class="bounds-key" /> {asSentence(bar)}
          </span>
          <span>
            <i class="likely-key" /> {asSentence(LIKELY)}
          </span>
        </div>
      )}
      <Downloads
        title={title}
        rows={() =>
          rows.map(({ name, value, verdict, cells = [] }) => [
            [heads[0], name],
            [heads[1], value],
            ['Verdict', verdict],
            ...cells,
          ])
        }
        picture={() => intervalPicture(rows, axisOver(rows, holds), heads[1], bar)}
      />
    </div>
  );
}
