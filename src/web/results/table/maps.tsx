import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Select } from '../../ui/fields.tsx';
import { HeatMap } from './heat-map.tsx';
import { mostlyOpen, payoffLayer, samplesLayer, uncertaintyLayer } from './layers.ts';
import { Readout } from './readout.tsx';
import { type Cursor, windowAround } from './slice.ts';
import { type Slice, SliceControls } from './slice-controls.tsx';
import type { Table } from './table.ts';

const BESIDE = [
  { title: 'Where the samples went', draw: samplesLayer },
  { title: 'Uncertainty', draw: uncertaintyLayer },
];

const MARKS = [
  ['certain', 'Equilibrium'],
  ['possible', 'Possible equilibrium'],
];

/** Lineups have long labels, which read better beside rows than above columns. */
function firstAxes({ axes, game }: Table): Omit<Slice, 'cursor'> {
  if (axes.length === 1) return { down: 0 };
  return game.players[0].count > 2 ? { down: 1, across: 0 } : { down: 0, across: 1 };
}

/** Two maps of one slice of the table, which share a selection: the payoffs, and the sampling behind them. */
export function Maps({ table, start }: { table: Table; start: Cursor }): VNode {
  const { axes, measures, game } = table;
  const [slice, setSlice] = useState<Slice>({ ...firstAxes(table), cursor: start });
  const [measure, setMeasure] = useState(measures[0]);
  const [beside, setBeside] = useState(BESIDE[0]);
  const { down, across, cursor } = slice;
  const rows = windowAround(axes[down].size, cursor[down]);
  const columns = across === undefined ? [0] : windowAround(axes[across].size, cursor[across]);
  const placed = (row: number, column: number): Cursor =>
    cursor.map((at, a) => (a === down ? row : a === across ? column : at));

  // Moving the selection within the slice draws nothing anew.
  const corner = `${down} ${across} ${placed(rows[0], columns[0])}`;
  const [payoffs, effort, vague] = useMemo(() => {
    const cells = rows.flatMap((row) =>
      columns.map((column) => {
        const at = placed(row, column);
        const entry = table.at(at);
        return { entry, value: measure.of(entry, at) };
      }),
    );
    return [payoffLayer(cells), beside.draw(cells), mostlyOpen(cells)] as const;
  }, [table, corner, measure, beside]);

  const side = (a: number | undefined, positions: number[]) =>
    a === undefined
      ? { title: '', labels: [''] }
      : { title: axes[a].title, labels: positions.map((k) => axes[a].label(k)) };
  const shared = {
    rows: side(down, rows),
    columns: side(across, columns),
    selected: [cursor[down] - rows[0], across === undefined ? 0 : cursor[across] - columns[0]] as [number, number],
    onSelect(row: number, column: number): void {
      const next = placed(rows[0] + row, columns[0] + column);
      if (next.every((at, a) => at >= 0 && at < axes[a].size)) setSlice({ ...slice, cursor: next });
    },
  };
  const sampled = game.kind !== 'known';
  return (
    <div class="stack maps">
      <div class="controls">
        {measures.length > 1 && (
          <Select label="Colour by" value={measure} onChange={setMeasure} options={measures.map((m) => [m, m.title])} />
        )}
        {sampled && (
          <Select label="Beside it" value={beside} onChange={setBeside} options={BESIDE.map((b) => [b, b.title])} />
        )}
        <SliceControls axes={axes} slice={slice} onChange={setSlice} />
      </div>
      <div class="pair">
        <HeatMap title={measure.title} palette="payoffs" {...payoffs} {...shared} />
        {sampled && <HeatMap title={beside.title} palette="effort" {...effort} {...shared} />}
      </div>
      <div class="legend">
        {MARKS.filter(([kind]) => payoffs.tiles.some(({ mark }) => mark === kind)).map(([kind, text]) => (
          <span key={kind}>
            <i class={`key ${kind}`} /> {text}
          </span>
        ))}
        {vague && (
          <span>The bounds rule out few of these profiles as equilibria, so possible ones are not marked.</span>
        )}
      </div>
      <Readout players={game.players} entry={table.at(cursor)} />
    </div>
  );
}
