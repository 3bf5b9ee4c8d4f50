import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { About, useFileLabel } from '../../downloads/facts.tsx';
import { saveCsv } from '../../downloads/save.ts';
import { Select } from '../../forms/fields.tsx';
import { useChoice } from '../../route.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { isApproximate, isSampled, type Source } from '../source.ts';
import { HeatMap, type Key, type Move, type Side } from './heat-map.tsx';
import { type Layer, mostlyOpen, payoffLayer, samplesLayer, uncertaintyLayer } from './layers.ts';
import { matrixOf } from './matrix.ts';
import { Readout } from './readout.tsx';
import { type Cursor, placed, type Slice, windowAround } from './slice.ts';
import { SliceControls } from './slice-controls.tsx';
import type { Table } from './table.ts';
import { useSlice } from './use-slice.ts';

const BESIDE = [
  { title: 'Where the samples went', draw: samplesLayer },
  { title: 'Uncertainty', draw: uncertaintyLayer },
];

const byTitle = ({ title }: { title: string }): string => title;

/** What the frames and the hatching of the tiles on show mean. */
function keysOf(source: Source, { tiles }: Layer): Key[] {
  const keys: Key[] = [
    { kind: 'certain', meaning: isApproximate(source) ? 'Probable equilibrium' : 'Equilibrium' },
    { kind: 'possible', meaning: 'Possible equilibrium' },
    { kind: 'blank', meaning: source.game.kind === 'observed' ? 'Not played' : 'Not sampled' },
    { kind: 'unloaded', meaning: 'Not loaded' },
  ];
  return keys.filter(({ kind }) => tiles.some(({ mark, gap }) => mark === kind || gap === kind));
}

/** What the axes that are not drawn are held at, as in `c plays left`. */
function sliceText({ axes }: Table, { down, across, cursor }: Slice): string {
  return axes
    .flatMap(({ title, label }, a) => (a === down || a === across ? [] : `${title} plays ${label(cursor[a])}`))
    .join('; ');
}

interface Props {
  source: Source;
  table: Table;
  start: Cursor;
  /** Further buttons that save something. */
  children: ComponentChildren;
}

/** Two maps of one slice of the table, which share a selection: the payoffs, and the sampling behind them. */
export function Maps({ source, table, start, children }: Props): VNode {
  const { axes, measures } = table;
  const { slice, setSlice, held, point, hold } = useSlice(table, start);
  const measure = useChoice('colour', measures, byTitle);
  const beside = useChoice('beside', BESIDE, byTitle);
  const { down, across, cursor } = slice;
  const rows = windowAround(axes[down].size, cursor[down]);
  const columns = across === undefined ? [0] : windowAround(axes[across].size, cursor[across]);

  // Moving the selection within the slice draws nothing anew.
  const corner = `${down} ${across} ${placed(slice, rows[0], columns[0])}`;
  const { payoffs, effort, vague, keys } = useMemo(() => {
    const cells = rows.flatMap((row) =>
      columns.map((column) => {
        const at = placed(slice, row, column);
        const entry = table.at(at);
        return { entry, value: measure.value.of(entry, at) };
      }),
    );
    const payoffs = payoffLayer(cells);
    return { payoffs, effort: beside.value.draw(cells), vague: mostlyOpen(cells), keys: keysOf(source, payoffs) };
  }, [table, corner, measure.value, beside.value]);

  const side = (a: number | undefined, positions: number[]): Side =>
    a === undefined
      ? { title: '', labels: [''] }
      : { title: axes[a].title, labels: positions.map((k) => axes[a].label(k)) };
  const move = (row: number, column: number, how: Move): void => {
    const next = placed(slice, rows[0] + row, columns[0] + column);
    if (next.some((at, a) => at < 0 || at >= axes[a].size)) return;
    if (how === 'click') hold(next, !held || String(next) !== String(cursor));
    else if (how === 'key') hold(next, true);
    else if (!held || how === 'repeat') point(next);
  };
  const shared = {
    rows: side(down, rows),
    columns: side(across, columns),
    keys,
    held,
    selected: [cursor[down] - rows[0], across === undefined ? 0 : cursor[across] - columns[0]] as [number, number],
    onMove: move,
    onLeave: () => point(undefined),
  };
  const sampled = isSampled(source);
  const facts = { Slice: sliceText(table, slice) };
  const { name, facts: stated } = useFileLabel(measure.value.title, {
    ...facts,
    Rows: shared.rows.title,
    Columns: shared.columns.title,
    Guarantee: undefined,
  });
  async function saveMatrix(): Promise<void> {
    const title = measure.value.title + (sampled ? ', estimated' : '');
    const about = [title, ...stated.map(([label, text]) => `${label}: ${text}`)].join('. ');
    saveCsv(await matrixOf(source, table, slice, measure.value, about), name);
  }
  return (
    <div class="stack maps">
      <div class="controls">
        {measures.length > 1 && <Select label="Colour by" {...measure} options={measures.map((m) => [m, m.title])} />}
        {sampled && <Select label="Beside it" {...beside} options={BESIDE.map((b) => [b, b.title])} />}
        <SliceControls axes={axes} slice={slice} onChange={setSlice} />
      </div>
      <div class="pair">
        <About facts={facts}>
          <HeatMap title={measure.value.title} palette="payoffs" {...payoffs} {...shared} />
          {sampled && <HeatMap title={beside.value.title} palette="effort" {...effort} {...shared} />}
        </About>
      </div>
      <div class="legend">
        {keys.map(({ kind, meaning }) => (
          <span key={kind}>
            <i class={`key ${kind}`} /> {meaning}
          </span>
        ))}
        {vague && (
          <span>The bounds rule out few of these profiles as equilibria, so possible ones are not marked.</span>
        )}
      </div>
      <Readout source={source} entry={table.at(cursor)} held={held} />
      <div class="actions">
        {children}
        <ActionButton class="small" work={saveMatrix}>
          Download this map as a matrix
        </ActionButton>
      </div>
    </div>
  );
}
