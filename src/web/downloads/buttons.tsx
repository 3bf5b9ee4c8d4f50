import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { type Cell, gridOf, saveCsv } from './save.ts';
import { type Picture, saveSvg } from './svg.ts';

/** The name of the game on show, with which each saved file's name starts. */
export const FilePrefix = createContext('Equilibrist');

interface Props {
  /** What the table or chart shows. */
  title: string;
  rows?(): Cell[][];
  picture?(): Picture;
}

/** Saves a table as CSV, and a chart as SVG. */
export function Downloads({ title, rows, picture }: Props): VNode {
  const name = `${useContext(FilePrefix)} - ${title}`;
  return (
    <div class="downloads">
      {rows && (
        <button type="button" aria-label={`Download ${title} as CSV`} onClick={() => saveCsv(gridOf(rows()), name)}>
          CSV
        </button>
      )}
      {picture && (
        <button type="button" aria-label={`Download ${title} as SVG`} onClick={() => saveSvg(picture(), title, name)}>
          SVG
        </button>
      )}
    </div>
  );
}
