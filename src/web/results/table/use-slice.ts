import { useState } from 'preact/hooks';
import { setParams, useParams } from '../../route.ts';
import type { Cursor, Slice } from './slice.ts';
import type { Table } from './table.ts';

/** The numbers of a link's `2-0-1`, if each lies below its limit. */
function positionsIn(text: string | undefined, limits: number[]): number[] | undefined {
  const positions = text?.split('-').map(Number) ?? [];
  const fit = positions.length === limits.length && positions.every((at, k) => Number.isInteger(at) && at < limits[k]);
  return fit ? positions : undefined;
}

/** The axes of the rows and of the columns. Lineups have long labels, which read better beside rows. */
function drawnAxes({ axes, game }: Table, linked?: string): number[] {
  if (axes.length === 1) return [0];
  const chosen = positionsIn(linked, [axes.length, axes.length]);
  if (chosen && chosen[0] !== chosen[1]) return chosen;
  return game.players[0].count > 2 ? [1, 0] : [0, 1];
}

interface SliceState {
  slice: Slice;
  setSlice(slice: Slice): void;
  /** Whether a click or a key has chosen the cursor's tile, so that the pointer no longer moves it. */
  held: boolean;
  /** Moves the cursor for the moment, without a change of the link. */
  point(cursor?: Cursor): void;
  hold(cursor: Cursor, held: boolean): void;
}

/** The slice on show and its chosen tile, both kept in the link. `start` is in the game's own order. */
export function useSlice(table: Table, start: Cursor): SliceState {
  const params = useParams();
  const [pointed, point] = useState<Cursor>();
  const [down, across] = drawnAxes(table, params.axes);
  const linked = positionsIn(
    params.tile,
    table.axes.map(({ size }) => size),
  );
  const save = (cursor: Cursor, more: Record<string, string | undefined>): void => {
    point(undefined);
    setParams({ tile: table.fromDrawn(cursor).join('-'), ...more });
  };
  return {
    slice: { down, across, cursor: pointed ?? table.toDrawn(linked ?? start) },
    setSlice: (slice) => save(slice.cursor, { axes: `${slice.down}-${slice.across ?? 0}` }),
    held: params.held !== undefined,
    point,
    hold: (cursor, held) => save(cursor, { held: held ? 'yes' : undefined }),
  };
}
