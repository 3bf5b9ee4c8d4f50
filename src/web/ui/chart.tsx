import { type PlotOptions, plot } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useWidth } from './use-width.ts';

interface Props {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  /** The chart is drawn again when this function changes. */
  options(width: number): PlotOptions;
}

/** An Observable Plot that fills the width it is given. */
export function Chart({ label, options }: Props): VNode {
  const [ref, width] = useWidth();
  useLayoutEffect(() => {
    if (width === 0) return;
    const drawn = plot({ width, ...options(width) });
    // The Content-Security-Policy admits no inline sheet. styles/charts.css stands in for it.
    drawn.querySelector('style')?.remove();
    ref.current?.replaceChildren(drawn);
  }, [options, width]);
  return <div ref={ref} class="chart" role="img" aria-label={label} />;
}
