import { type PlotOptions, plot } from '@observablehq/plot';
import type { FileLabel } from './facts.tsx';
import { saveFile } from './save.ts';

/** A chart as a file of its own, which says what the page says around it. */
export interface Picture {
  options: PlotOptions;
  /** Lines above the chart, such as a legend. */
  captions?: { text: string; colour?: string }[];
}

const WIDTH = 760;
const LINE = 18;
const PADDING = 16;

/** About the width of a character of a caption, in pixels. */
const LETTER = 6.2;

/** The colour that a variable of the theme has now. */
export function themeColour(variable: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(variable).trim();
}

function element(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** A file has no style sheet to look the theme's variables up in. */
function resolveColours(svg: Element): void {
  for (const part of [svg, ...svg.querySelectorAll('*')]) {
    for (const name of ['fill', 'stroke', 'color']) {
      const variable = /^var\((.*)\)$/.exec(part.getAttribute(name) ?? '')?.[1];
      if (variable) part.setAttribute(name, themeColour(variable) || 'none');
    }
  }
}

/** A text broken at spaces into lines of at most `room` characters. */
function wrapped(text: string, room: number): string[] {
  return text.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{1,${room}}`, 'g')) ?? [];
}

export function saveSvg({ options, captions: own = [] }: Picture, title: string, { name, facts }: FileLabel): void {
  const chart = plot({ width: WIDTH, ...options });
  chart.querySelector('style')?.remove();
  const inner = Math.max(WIDTH, Number(chart.getAttribute('width')));
  const width = inner + 2 * PADDING;
  const all: typeof own = [...facts.map(([label, text]) => ({ text: `${label}: ${text}` })), ...own];
  const captions = all.flatMap(({ text, colour }) =>
    wrapped(text, Math.floor(inner / LETTER)).map((line) => ({ text: line, colour })),
  );
  const top = PADDING + LINE * (captions.length + 1.5);
  const height = Number(chart.getAttribute('height')) + top + PADDING;
  const svg = element(
    'svg',
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      color: 'var(--text)',
      'font-family': 'sans-serif',
      'font-size': 12,
    },
    element('rect', { width, height, fill: 'var(--card)' }),
    element('text', { x: PADDING, y: PADDING + 12, fill: 'var(--text)', 'font-size': 15, 'font-weight': 600 }, title),
    ...captions.map(({ text, colour = 'var(--muted)' }, k) =>
      element('text', { x: PADDING, y: PADDING + 12 + LINE * (k + 1), fill: colour }, text),
    ),
    element('g', { transform: `translate(${PADDING} ${top})` }, chart),
  );
  resolveColours(svg);
  saveFile(new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' }), `${name}.svg`);
}
