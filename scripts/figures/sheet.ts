import { gridY, type PlotOptions, plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom';

/** Mid-tones, which can be read on a white page and on a black one. */
export const COLOURS = {
  grey: '#757d87',
  blue: '#3b82e0',
  orange: '#d2700f',
  green: '#219a58',
  red: '#e0484f',
  purple: '#a062e0',
  teal: '#14969f',
  pink: '#d6559f',
};

export const DASHED = '5 4';

/** How a curve is drawn, in a panel and in the legend. */
export interface Pen {
  stroke: string;
  strokeDasharray?: string;
  strokeWidth?: number;
  strokeOpacity?: number;
}

export interface Sheet {
  title: string;
  /** The pen of each curve, by its name. */
  legend: Record<string, Pen>;
  columns: number;
  panelHeight: number;
  panels: { heading: string; options: PlotOptions }[];
}

const WIDTH = 840;
const LEGEND_COLUMNS = 4;
const LINE = 20;

/** Draws panels in a grid under one legend, as a whole SVG file. */
export function drawSheet({ title, legend, columns, panelHeight, panels }: Sheet): string {
  const { document } = parseHTML('<html></html>');
  const element = (name: string, attributes: object, ...children: (Node | string)[]): Element => {
    const made = document.createElementNS('http://www.w3.org/2000/svg', name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
    made.append(...children);
    return made;
  };
  const keys = Object.entries(legend).flatMap(([name, pen], k) => {
    const x = 10 + ((k % LEGEND_COLUMNS) * WIDTH) / LEGEND_COLUMNS;
    const y = LINE * (0.5 + Math.floor(k / LEGEND_COLUMNS));
    const { stroke, strokeDasharray = 'none', strokeWidth = 2, strokeOpacity = 1 } = pen;
    const style = { 'stroke-dasharray': strokeDasharray, 'stroke-width': strokeWidth, 'stroke-opacity': strokeOpacity };
    return [element('path', { d: `M${x},${y}h23`, stroke, ...style }), element('text', { x: x + 29, y: y + 4 }, name)];
  });
  const top = LINE * (0.5 + Math.ceil(Object.keys(legend).length / LEGEND_COLUMNS));
  const width = WIDTH / columns;
  const drawn = panels.flatMap(({ heading, options }, k) => {
    const [x, y] = [width * (k % columns), top + (panelHeight + LINE) * Math.floor(k / columns)];
    const marks = [gridY({ ticks: options.y?.ticks, strokeOpacity: 0.2 }), options.marks];
    const panel = plot({ document, width, height: panelHeight, marginTop: 26, marginBottom: 40, ...options, marks });
    panel.querySelector('style')?.remove();
    for (const [key, value] of Object.entries({ x, y: y + LINE, 'font-size': 12 })) panel.setAttribute(key, `${value}`);
    const placed = { x: x + width / 2, y: y + 14, 'text-anchor': 'middle', 'font-weight': 'bold', 'font-size': 13 };
    return [element('text', placed, heading), panel];
  });
  const height = top + (panelHeight + LINE) * Math.ceil(panels.length / columns);
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}` };
  const ink = { color: COLOURS.grey, fill: 'currentColor', 'font-family': 'system-ui, sans-serif', 'font-size': 12 };
  const svg = element('svg', { ...frame, ...ink, role: 'img' }, element('title', {}, title), ...keys, ...drawn);
  // A tenth of a pixel is fine enough, and keeps the file small.
  const rounded = svg.outerHTML.replace(/ (?:d|transform|c?[xy][12]?)="[^"]*"/g, (attribute) =>
    attribute.replace(/\d+\.\d{3,}/g, (number) => `${Number(Number(number).toFixed(1))}`),
  );
  return `${rounded}\n`;
}
