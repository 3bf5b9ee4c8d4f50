import { dot, line, type PlotOptions, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { Downloads } from '../../downloads/buttons.tsx';
import type { Picture } from '../../downloads/svg.ts';
import { Chart } from '../../ui/chart.tsx';
import type { Shares, Streamline } from './dynamics.ts';

const HEIGHT = Math.sqrt(3) / 2;

const CORNERS = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The first strategy is at the top, the second on the left. */
function place([top, , right]: Shares): [number, number] {
  return [top / 2 + right, top * HEIGHT];
}

interface Props {
  strategies: string[];
  lines: Streamline[];
  equilibria: Shares[];
}

export function Simplex({ strategies, lines, equilibria }: Props): VNode {
  const fastest = Math.max(...lines.map(({ speed }) => speed));
  const options = (width: number): PlotOptions => ({
    height: (width - 32) * HEIGHT + 32,
    margin: 16,
    x: { axis: null, domain: [0, 1] },
    y: { axis: null, domain: [0, HEIGHT] },
    marks: [
      line(CORNERS.map(place), { curve: 'linear-closed', fill: 'var(--sunk)', stroke: 'var(--faint)' }),
      lines.map(({ path, speed }) =>
        line(path.map(place), {
          stroke: 'var(--accent)',
          opacity: 0.3 + 0.7 * Math.sqrt(speed / fastest),
          strokeWidth: 1.4,
          markerEnd: 'arrow',
        }),
      ),
      dot(equilibria.map(place), { r: 10, fill: 'var(--mark)', stroke: 'var(--card)', strokeWidth: 2 }),
      text(equilibria.map(place), { text: (_, k) => k + 1, fill: 'var(--card)', fontWeight: 700 }),
    ],
  });
  const picture = (): Picture => ({
    options: { width: 480, ...options(480) },
    captions: ['Top', 'Left', 'Right'].map((corner, s) => ({ text: `${corner} corner: all ${strategies[s]}` })),
  });
  return (
    <figure class="simplex">
      <b>all {strategies[0]}</b>
      <Chart label={`How the shares of ${strategies.join(', ')} change over time`} options={options} />
      <b>all {strategies[1]}</b>
      <b>all {strategies[2]}</b>
      <Downloads title="Dynamics" picture={picture} />
    </figure>
  );
}
