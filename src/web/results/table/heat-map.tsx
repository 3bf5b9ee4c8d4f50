import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { useWidth } from '../../ui/use-width.ts';

export interface Tile {
  /** From 0 to 1, or null where there is nothing to show. */
  shade: number | null;
  /** A number and a line below it. Only large tiles have room for them. */
  text(): [string, string?];
  mark?: 'certain' | 'possible';
}

export interface Side {
  title: string;
  labels: string[];
}

interface Props {
  title: string;
  palette: 'payoffs' | 'effort';
  /** The values of the shades 0 and 1. */
  scale: [string, string];
  rows: Side;
  columns: Side;
  /** Row by row. */
  tiles: Tile[];
  selected: [row: number, column: number];
  /** The place may lie just outside the map. */
  onSelect(row: number, column: number): void;
}

/** About the width of a character, in pixels. */
const LETTER = 7;

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The labels of a side, thinned where the tiles are too small for one each. */
function Labels({ kind, labels, size }: { kind: string; labels: string[]; size: number }): VNode {
  const every = size >= 15 ? 1 : Math.ceil(24 / Math.max(size, 1));
  return (
    <div class={`labels ${kind}`} style={{ '--slot': `${every * size}px`, '--size': `${size}px` }} aria-hidden="true">
      {labels.flatMap((label, k) =>
        k % every === 0 ? (
          <span key={k} title={label}>
            <span class="label">{label}</span>
          </span>
        ) : (
          []
        ),
      )}
    </div>
  );
}

function TileView({ tile: { shade, text, mark }, worded }: { tile: Tile; worded: boolean }): VNode {
  const [value, below] = worded ? text() : [];
  const kind = shade === null ? 'blank' : shade > 0.56 ? 'strong' : '';
  return (
    <div class={`tile ${kind} ${mark ?? ''}`} style={{ '--shade': `${Math.round(100 * (shade ?? 0))}%` }}>
      {value && <b>{value}</b>}
      {below && <small>{below}</small>}
    </div>
  );
}

/** A matrix of shaded tiles, with a selection that the pointer and the arrow keys move. */
export function HeatMap({ title, palette, scale, rows, columns, tiles, selected, onSelect }: Props): VNode {
  const [ref, width] = useWidth();
  const [down, across] = [rows.labels.length, columns.labels.length];
  const tileWidth = width / across;
  // A few rows are tall enough for numbers, and many make square tiles.
  const tileHeight = down <= 15 ? Math.min(84, Math.max(42, 300 / down)) : Math.max(4, Math.min(width, 540) / down);
  const worded =
    tileHeight >= 32 && tiles.every(({ text }) => text().every((line = '') => LETTER * line.length + 6 <= tileWidth));
  const cells = useMemo(
    () => tiles.map((tile, k) => <TileView key={k} tile={tile} worded={worded} />),
    [tiles, worded],
  );
  const upright = Math.max(...columns.labels.map((label) => label.length)) * LETTER > tileWidth && tileWidth < 72;

  const point = ({ clientX, clientY, currentTarget }: MouseEvent): void => {
    const box = (currentTarget as Element).getBoundingClientRect();
    const place = (share: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
    onSelect(place((clientY - box.top) / box.height, down), place((clientX - box.left) / box.width, across));
  };
  const step = (event: KeyboardEvent): void => {
    if (!Object.hasOwn(STEPS, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    onSelect(selected[0] + STEPS[event.key][0], selected[1] + STEPS[event.key][1]);
  };

  return (
    <figure class={`heat ${palette}`}>
      <figcaption>
        <h3>{title}</h3>
        <span class="ramp">
          {scale[0]} <i /> {scale[1]}
        </span>
      </figcaption>
      <div class="map">
        <span class="side across">{columns.title}</span>
        <Labels kind={upright ? 'across upright' : 'across'} labels={columns.labels} size={tileWidth} />
        <span class="side down">{rows.title}</span>
        <Labels kind="down" labels={rows.labels} size={tileHeight} />
        <div
          ref={ref}
          class={Math.min(tileWidth, tileHeight) < 14 ? 'tiles dense' : 'tiles'}
          style={{ '--across': across, '--down': down, height: `${down * tileHeight}px` }}
          role="application"
          aria-label={`${title}. The arrow keys choose a profile.`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys work inside it
          tabIndex={0}
          onClick={point}
          onMouseMove={point}
          onKeyDown={step}
        >
          <div class="cells">{cells}</div>
          <i class="selection" style={{ '--row': selected[0], '--column': selected[1] }} />
        </div>
      </div>
    </figure>
  );
}
