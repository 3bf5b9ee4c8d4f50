import type { VNode } from 'preact';
import { type Option, Select } from '../../forms/fields.tsx';
import { type Axis, type Slice, WINDOW, windowAround } from './slice.ts';

function windows({ size, label }: Axis): Option<number>[] {
  return Array.from({ length: Math.ceil(size / WINDOW) }, (_, k) => {
    const [first, last] = [k * WINDOW, Math.min(size, (k + 1) * WINDOW) - 1];
    return [first, `${first + 1} to ${last + 1}: ${label(first)} … ${label(last)}`];
  });
}

/** Chooses the rows and the columns, what the other players hold fixed, and which part of a long axis is drawn. */
export function SliceControls({
  axes,
  slice,
  onChange,
}: {
  axes: Axis[];
  slice: Slice;
  onChange(slice: Slice): void;
}): VNode {
  const { down, across, cursor } = slice;
  const titles = axes.map(({ title }, a): Option<number> => [a, title]);
  const move = (a: number) => (position: number) => onChange({ ...slice, cursor: cursor.with(a, position) });
  return (
    <>
      {axes.length > 2 && across !== undefined && (
        <>
          <Select
            label="Rows"
            value={down}
            options={titles}
            onChange={(a) => onChange({ cursor, down: a, across: a === across ? down : across })}
          />
          <Select
            label="Columns"
            value={across}
            options={titles}
            onChange={(a) => onChange({ cursor, across: a, down: a === down ? across : down })}
          />
        </>
      )}
      {axes.flatMap((axis, a) => {
        const near = windowAround(axis.size, cursor[a]);
        return [
          axis.size > WINDOW && (
            <Select
              key={`part ${a}`}
              label={`Part of ${axis.title}`}
              value={near[0]}
              options={windows(axis)}
              onChange={move(a)}
            />
          ),
          a !== down && a !== across && (
            <Select
              key={a}
              label={`${axis.title} plays`}
              value={cursor[a]}
              options={near.map((k) => [k, axis.label(k)])}
              onChange={move(a)}
            />
          ),
        ];
      })}
    </>
  );
}
