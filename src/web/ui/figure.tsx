import type { PlotOptions } from '@observablehq/plot';
import type { VNode } from 'preact';
import { Downloads } from '../downloads/buttons.tsx';
import type { Cell } from '../downloads/save.ts';
import { Chart } from './chart.tsx';

const FRAME: PlotOptions = { height: 240, marginLeft: 48, marginBottom: 40, marginTop: 12, marginRight: 22 };

interface FigureProps {
  title: string;
  help: string;
  options: PlotOptions;
  legend?: { text: string; colour: string }[];
  /** The numbers behind the chart. */
  rows(): Cell[][];
}

/** A chart with its caption, its legend and its downloads. */
export function Figure({ title, help, options, legend = [], rows }: FigureProps): VNode {
  const framed = { ...FRAME, ...options };
  const captions = [{ text: help }, ...legend];
  return (
    <figure class="stack tight">
      <figcaption>
        <h3>{title}</h3>
        <p class="help">{help}</p>
      </figcaption>
      <Chart label={title} options={() => framed} />
      <div class="legend">
        {legend.map(({ text, colour }, k) => (
          <span key={k}>
            <i style={{ background: colour }} />
            {text}
          </span>
        ))}
      </div>
      <Downloads title={title} rows={rows} picture={() => ({ options: framed, captions })} />
    </figure>
  );
}
