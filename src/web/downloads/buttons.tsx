import type { VNode } from 'preact';
import { useFileLabel } from './facts.tsx';
import { type Cell, gridOf, saveCsv } from './save.ts';
import { type Picture, saveSvg } from './svg.ts';

interface Props {
  /** What the table or chart shows. */
  title: string;
  rows?(): Cell[][];
  picture?(): Picture;
}

/** Saves a table as CSV, and a chart as SVG. The facts around them become last columns, or captions. */
export function Downloads({ title, rows, picture }: Props): VNode {
  const label = useFileLabel(title);
  const saveRows = (all: Cell[][]): void => saveCsv(gridOf(all.map((cells) => [...cells, ...label.facts])), label.name);
  return (
    <div class="downloads">
      {rows && (
        <button type="button" aria-label={`Download ${title} as CSV`} onClick={() => saveRows(rows())}>
          CSV
        </button>
      )}
      {picture && (
        <button type="button" aria-label={`Download ${title} as SVG`} onClick={() => saveSvg(picture(), title, label)}>
          SVG
        </button>
      )}
    </div>
  );
}
