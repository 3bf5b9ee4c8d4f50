import type { Interval } from '../game/estimate.ts';
import type { ListedPlay } from '../game/play.ts';
import { columns, count, decimal, interval, likelyText, printable } from './text.ts';

type Fields = Record<string, unknown>;

/** What the heading says already, or only a program wants. */
const UNSHOWN = new Set(
  'gameId jobId jobStatus goal achievedEpsilon delta asymptotic next total totalCertain mean variance'.split(' '),
);

/** The items of a table that would be wider than this are written one below the other. */
const MOST_WIDTH = 160;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isInterval(value: unknown): value is Interval {
  return isFields(value) && ['estimate', 'lower', 'upper'].every((key) => typeof value[key] === 'number');
}

function isTable(value: unknown, key: string): value is Fields[] {
  return (
    key !== 'mix' &&
    Array.isArray(value) &&
    value.length > 0 &&
    isFields(value[0]) &&
    (key === 'items' || !isInterval(value[0]))
  );
}

function inline(value: unknown): string {
  if (typeof value === 'number') return decimal(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (isInterval(value)) return [interval(value), likelyText(value)].filter(Boolean).join(' ');
  if (Array.isArray(value)) return value.map(inline).join(isFields(value[0]) ? ' | ' : ', ') || 'none';
  if (!isFields(value)) return printable(String(value ?? ''));
  return Object.entries(value)
    .map(([name, part]) => `${printable(name)}: ${inline(part)}`)
    .join(', ');
}

function playText(play: ListedPlay): string {
  const named = (strategy: unknown): string =>
    isFields(strategy)
      ? `(${Object.entries(strategy)
          .map((entry) => entry.join(': '))
          .join(', ')})`
      : String(strategy);
  const share = (probability: number): string => (probability === 1 ? '' : ` (${decimal(100 * probability, 3)}%)`);
  return play
    .map((own) => own.map(({ strategy, probability }) => named(strategy) + share(probability)).join(', '))
    .join(' | ');
}

/** The fields worth showing, under readable names. An item that is itself an interval has it as one field. */
function labelled(fields: Fields): [label: string, value: unknown][] {
  return Object.entries(fields).flatMap(([key, value]): [string, unknown][] => {
    if (value === undefined || UNSHOWN.has(key) || ['lower', 'upper', 'likely'].includes(key)) return [];
    // A play repeats its mix, and reads better where there are boxes.
    if (key === ('curves' in fields ? 'mix' : 'play') && 'mix' in fields) return [];
    if (key === 'play') return [[key, playText(value as ListedPlay)]];
    if (key === 'otherPlay') {
      const other = value as { play: ListedPlay; value: number };
      return [['other play', `${playText(other.play)}, with the value ${decimal(other.value)}`]];
    }
    if (key === 'curves') return [[key, `${(value as unknown[]).length}, which --json shows`]];
    // A ranking compares pairs directly, and proves more than the bounds on its ranks show.
    if (key === 'rank' && isInterval(value)) return [[key, value.estimate]];
    if (key === 'estimate') return [['utility', fields]];
    return [[key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`), value]];
  });
}

function indent(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

function table(items: Fields[], limit: number): string[] {
  const shown = items.slice(0, limit);
  const rows = shown.map((item) => new Map(labelled(item)));
  const labels = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const nested = rows.some((row) => [...row].some(([label, value]) => isTable(value, label)));
  const lines = columns([labels, ...rows.map((row) => labels.map((label) => inline(row.get(label))))]);
  if (!nested && lines.every((line) => line.length <= MOST_WIDTH)) return lines;
  return shown.flatMap((item, k) => [...(k > 0 ? [''] : []), ...render(item, limit)]);
}

/** Any reply of the API as lines of text, with at most `limit` items of each list. */
export function render(reply: object, limit: number): string[] {
  const { next, total } = reply as Fields;
  return labelled(reply as Fields).flatMap(([label, value]) => {
    if (label === 'note' || label === 'summary') return [inline(value)];
    if (label === 'items' && !isTable(value, label)) return ['None.'];
    if (isTable(value, label)) {
      const lines = table(value, limit);
      const hasMorePages = label === 'items' && next;
      const all = hasMorePages ? total : value.length;
      if (hasMorePages || value.length > limit)
        lines.push(`… and more${typeof all === 'number' ? `, ${count(all)} in all` : ''}. Raise --limit to see them.`);
      return label === 'items' ? lines : [`${label}:`, ...indent(lines)];
    }
    const isSection = isFields(value) && !isInterval(value) && Object.values(value).some(Array.isArray);
    return isSection ? [`${label}:`, ...indent(render(value, limit))] : [`${label}: ${inline(value)}`];
  });
}
