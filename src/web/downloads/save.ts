import { csvText } from '../../formats/csv-write.ts';
import type { Call } from '../api/call.ts';
import { send } from '../api/client.ts';
import type { Interval } from '../api/types.ts';

export function saveFile(content: Blob, name: string): void {
  const url = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}

/** Saves a reply of the service. A plain link could not carry the token. */
export async function saveReply(call: Call, name: string): Promise<void> {
  saveFile(await (await send(call)).blob(), name);
}

/** Without this mark, Excel does not read a CSV file as UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

function saveCsvContent(content: Blob | string, name: string): void {
  saveFile(new Blob([BYTE_ORDER_MARK, content], { type: 'text/csv' }), `${name}.csv`);
}

export async function saveCsvReply(call: Call, name: string): Promise<void> {
  saveCsvContent(await (await send(call)).blob(), name);
}

/** A column's heading, and one row's entry in it. */
export type Cell = [heading: string, value: string | number | boolean | Interval | null | undefined];

/** An interval takes three columns, so that no estimate leaves without its bounds. */
function plainCells([heading, value]: Cell): [string, string | number][] {
  if (value === undefined || value === null) return [];
  if (typeof value !== 'object') return [[heading, typeof value === 'number' ? value : String(value)]];
  const likely = (value.likely ?? []).map((end, k): [string, string | number] => [
    `${heading} likely ${k === 0 ? 'low' : 'high'} (no guarantee)`,
    end ?? '',
  ]);
  return [
    [heading, value.estimate ?? ''],
    [`${heading} lower`, value.lower ?? ''],
    [`${heading} upper`, value.upper ?? ''],
    ...likely,
  ];
}

/** Rows under a header of all the headings that occur in them. */
export function gridOf(rows: Cell[][]): (string | number)[][] {
  const records = rows.map((cells) => new Map(cells.flatMap(plainCells)));
  const headings = [...new Set(records.flatMap((record) => [...record.keys()]))];
  return [headings, ...records.map((record) => headings.map((heading) => record.get(heading) ?? ''))];
}

export function saveCsv(grid: (string | number)[][], name: string): void {
  saveCsvContent(csvText(grid), name);
}
