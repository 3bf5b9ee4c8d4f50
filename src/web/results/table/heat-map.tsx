import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Downloads } from '../../downloads/buttons.tsx';
import { shortNames } from '../../text/labels.ts';
import { useWidth } from '../../ui/use-width.ts';
import { heatPicture } from './heat-picture.ts';

export interface Tile {
  /** From 0 to 1, or null where there is nothing to show. */
  shade: number | null;
  /** A number and a line below it. Only large tiles have room for them. */
  text(): [string, string?];
  mark?: 'certain' | 'possible';
  /** Why it has no shade: it has no samples, the page has not loaded them, or the game has no such profile. */
  gap?: 'blank' | 'unloaded' | 'impossible';
}

export interface Side {
  title: string;
  labels: string[];
}

export interface Grid {
  palette: 'payoffs' | 'effort';
  /** The values of the shades 0 and 1. */
  scale: [string, string];
  rows: Side;
  columns: Side;
  /** Row by row. */
  tiles: Tile[];
}

/** An entry of the legend. */
export interface Key {
  kind: keyof typeof LOOKS;
  meaning: string;
}

const LOOKS = { certain: 'Solid frame', possible: 'Dotted frame', blank: 'No colour', unloaded: 'Grey' };

/** What moves the selection. `repeat` is a key that is being held down. */
export type Move = 'pointer' | 'click' | 'key' | 'repeat';

interface Props extends Grid {
  title: string;
  keys: Key[];
  selected: [row: number, column: number];
  held: boolean;
  /** The place may lie just outside the map. */
  onMove(row: number, column: number, how: Move): void;
  onLeave(): void;
}

/** The share of the figure's width that the rows' labels may take, and the characters of an upright label. */
const LABELS_SHARE = 0.42;
const UPRIGHT_ROOM = 18;

/** About the width of a character, in pixels. */
const LETTER = 7;

/** The same for the bold numbers on a tile. */
const DIGIT = 8.5;

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The labels of a side, thinned where the tiles are too small for one each. */
function Labels({ kind, labels, size, room }: { kind: string; labels: string[]; size: number; room: number }): VNode {
  const short = useMemo(() => shortNames(labels, Math.max(4, Math.floor(room))), [labels.join('\n'), room]);
  const every = size >= 15 ? 1 : Math.ceil(24 / Math.max(size, 1));
  return (
    <div class={`labels ${kind}`} style={{ '--slot': `${every * size}px`, '--size': `${size}px` }} aria-hidden="true">
      {labels.flatMap((label, k) =>
        k % every === 0 ? (
          <span key={k} title={label}>
            <span class="label">{short[k]}</span>
          </span>
        ) : (
          []
        ),
      )}
    </div>
  );
}

function TileView({ tile: { shade, text, mark, gap }, worded }: { tile: Tile; worded: boolean }): VNode {
  const [value, below] = worded ? text() : [];
  return (
    <div class={`tile ${gap ?? ''} ${mark ?? ''}`} style={{ '--shade': `${Math.round(100 * (shade ?? 0))}%` }}>
      {value && <b>{value}</b>}
      {below && <small>{below}</small>}
    </div>
  );
}

/** A matrix of shaded tiles, with a selection that the pointer and the arrow keys move. */
export function HeatMap({ title, keys, selected, held, onMove, onLeave, ...grid }: Props): VNode {
  const { palette, scale, rows, columns, tiles } = grid;
  const [figure, figureWidth] = useWidth();
  const [ref, width] = useWidth();
  const [down, across] = [rows.labels.length, columns.labels.length];
  const tileWidth = width / across;
  // A few rows are tall enough for numbers, and many make square tiles.
  const tileHeight = down <= 15 ? Math.min(84, Math.max(42, 300 / down)) : Math.max(4, Math.min(width, 540) / down);
  const worded =
    tileHeight >= 32 && tiles.every(({ text }) => text().every((line = '') => DIGIT * line.length + 6 <= tileWidth));
  const cells = useMemo(
    () => tiles.map((tile, k) => <TileView key={k} tile={tile} worded={worded} />),
    [tiles, worded],
  );
  const upright = Math.max(...columns.labels.map((label) => label.length)) * LETTER > tileWidth && tileWidth < 72;

  // A link to a tile, or an arrow key, may choose one that is out of sight.
  const selection = useRef<HTMLElement>(null);
  useEffect(() => {
    const leads = palette === 'payoffs' && !document.activeElement?.matches('.effort *, select');
    if (held && leads && width > 0) selection.current?.scrollIntoView({ block: 'nearest' });
  }, [held, String(selected), width > 0]);

  const point =
    (how: Move) =>
    ({ clientX, clientY, currentTarget }: MouseEvent): void => {
      const box = (currentTarget as Element).getBoundingClientRect();
      const place = (share: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
      onMove(place((clientY - box.top) / box.height, down), place((clientX - box.left) / box.width, across), how);
    };
  const step = (event: KeyboardEvent): void => {
    if (!Object.hasOwn(STEPS, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    onMove(selected[0] + STEPS[event.key][0], selected[1] + STEPS[event.key][1], event.repeat ? 'repeat' : 'key');
  };
  const legend = keys.map(({ kind, meaning }) => `${LOOKS[kind]}: ${meaning.toLowerCase()}`);

  return (
    <figure class={`heat ${palette}`}>
      <figcaption>
        <h3>{title}</h3>
        <span class="ramp">
          {scale[0]} <i /> {scale[1]}
        </span>
      </figcaption>
      <div ref={figure} class="map">
        <span class="side across">{columns.title}</span>
        <Labels
          kind={upright ? 'across upright' : 'across'}
          labels={columns.labels}
          size={tileWidth}
          room={upright ? UPRIGHT_ROOM : tileWidth / LETTER}
        />
        <span class="side down">{rows.title}</span>
        <Labels kind="down" labels={rows.labels} size={tileHeight} room={(LABELS_SHARE * figureWidth) / LETTER} />
        <div
          ref={ref}
          class={Math.min(tileWidth, tileHeight) < 14 ? 'tiles dense' : 'tiles'}
          style={{ '--across': across, '--down': down, height: `${down * tileHeight}px` }}
          role="application"
          aria-label={`${title}. The arrow keys choose a profile.`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys work inside it
          tabIndex={0}
          onClick={point('click')}
          onMouseMove={point('pointer')}
          onMouseLeave={onLeave}
          onKeyDown={step}
          onKeyUp={({ key }) => Object.hasOwn(STEPS, key) && onMove(...selected, 'key')}
        >
          <div class="cells">{cells}</div>
          <i
            ref={selection}
            class={held ? 'selection held' : 'selection'}
            style={{ '--row': selected[0], '--column': selected[1] }}
          />
        </div>
      </div>
      <Downloads title={title} picture={() => heatPicture(grid, legend)} />
    </figure>
  );
}
