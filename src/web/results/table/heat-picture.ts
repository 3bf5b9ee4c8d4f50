import { cell, text } from '@observablehq/plot';
import { type Picture, themeColour } from '../../downloads/svg.ts';
import { shortNames } from '../../text/labels.ts';
import type { Grid } from './heat-map.tsx';

const LETTER = 6.2;
const LONGEST_NAME = 40;

/** Up to this many rows and columns, tiles are large enough for numbers. */
const MOST_WORDED = 20;

/** A heat map as a chart to save. */
export function heatPicture({ palette, scale, rows, columns, tiles }: Grid, legend: string[]): Picture {
  const [down, across] = [rows, columns].map(({ labels }) => shortNames(labels, LONGEST_NAME));
  const room = (names: string[]): number => LETTER * Math.max(...names.map(({ length }) => length));
  const worded = Math.max(down.length, across.length) <= MOST_WORDED;
  const [tileWidth, tileHeight] = worded ? [76, 42] : [12, 12];
  const upright = room(across) > tileWidth;
  const [marginLeft, marginTop] = [room(down) + 36, (upright ? room(across) : 10) + 36];
  const placed = tiles.map((tile, k) => ({ ...tile, x: k % across.length, y: Math.floor(k / across.length) }));
  const marked = (mark: string): typeof placed => placed.filter((tile) => tile.mark === mark);
  const at = { x: 'x', y: 'y' };
  const frame = { ...at, stroke: 'var(--mark)', strokeWidth: 2.5, inset: 1.5 };
  const axis = { tickSize: 0, padding: 0, labelAnchor: 'center' } as const;
  return {
    captions: [`From ${scale[0]} (faint) to ${scale[1]} (strong)`, ...legend].map((line) => ({ text: line })),
    options: {
      width: Math.max(420, marginLeft + tileWidth * across.length),
      height: marginTop + tileHeight * down.length,
      margin: 0,
      marginLeft,
      marginTop,
      x: { ...axis, axis: 'top', label: columns.title, tickFormat: (k) => across[k], tickRotate: upright ? -90 : 0 },
      y: { ...axis, label: rows.title, tickFormat: (k) => down[k] },
      color: {
        type: 'linear',
        domain: [0, 1],
        range: ['low', 'high'].map((end) => themeColour(`--${palette}-${end}`)),
        interpolate: 'lab',
      },
      marks: [
        cell(placed, { ...at, stroke: 'var(--line)', inset: 1 }),
        cell(placed, { ...at, fill: 'shade', inset: 0.5 }),
        cell(
          placed.filter(({ gap }) => gap === 'unloaded'),
          { ...at, fill: 'var(--line)' },
        ),
        cell(marked('certain'), frame),
        cell(marked('possible'), { ...frame, strokeDasharray: '3 3' }),
        worded
          ? [true, false].map((strong) =>
              text(
                placed.filter(({ shade }) => (shade ?? 0) > 0.6 === strong),
                {
                  ...at,
                  text: (tile) => tile.text().join('\n'),
                  fill: strong ? 'var(--card)' : 'var(--text)',
                  fontSize: 12,
                },
              ),
            )
          : [],
      ],
    },
  };
}
