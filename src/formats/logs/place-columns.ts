import type { GameShape } from '../../game/game.ts';
import { listNames } from '../../problem.ts';
import { question } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { quote } from '../text.ts';
import type { Columns } from './columns.ts';
import { type Contest, checkEntries, placements } from './contests.ts';
import { namesResults } from './find-results.ts';
import type { Log } from './log.ts';
import type { Reshaped } from './reshape.ts';
import { isMissing } from './verdicts.ts';

/** Placements with a row for each contest: a column for each place, or for each seat its name and its place or points. */

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
const MEDALS = ['gold', 'silver', 'bronze'];
const PLACE = /(^| )(place|placement|position|pos|rank|ranking|finish|standing)s?( |$)/;
const POINTS = /(^| )(points|pts|scores?)( |$)/;

/** The runs of three or more columns whose names differ only in a number, by the rest of their name. */
function numberedColumns(columns: Columns, free: number[]): [stem: string, columns: number[]][] {
  const runs = new Map<string, number[]>();
  const hasFirst = columns.named(free, /^(first|1 st)( |$)/).length > 0;
  for (const k of free) {
    const words = hasFirst
      ? columns.words[k]
      : columns.words[k]
          .join(' ')
          .replace(/^winner$/, 'first')
          .replace(/^runner up$/, 'second')
          .split(' ');
    const numbers = words.map((word) =>
      /^\d{1,3}$/.test(word) ? Number(word) : Math.max(ORDINALS.indexOf(word), MEDALS.indexOf(word)),
    );
    const at = numbers.findIndex((number) => number >= 0);
    if (at < 0) continue;
    const isOrdinal = !/\d/.test(words[at]) || /\d(st|nd|rd|th)/i.test(columns.names[k]);
    const rest = words.toSpliced(at, 1).filter((word) => !/^(st|nd|rd|th)$/.test(word));
    const stem = (isOrdinal && rest.length === 0 ? ['place'] : rest).join(' ');
    runs.set(stem, Object.assign(runs.get(stem) ?? [], { [numbers[at]]: k }));
  }
  return [...runs]
    .map(([stem, run]): [string, number[]] => [stem, run.filter(() => true)])
    .filter(([, run]) => run.length > 2);
}

/** The columns that are named for places or points, each in the order of its number. */
export function placeColumns(columns: Columns, free: number[]): number[][] {
  return numberedColumns(columns, free).flatMap(([stem, run]) => (PLACE.test(stem) || POINTS.test(stem) ? [run] : []));
}

interface Form {
  names: number[];
  /** Without them, `names` are in the order of their places. */
  values?: number[];
  measure: 'place' | 'points';
}

function findForm(columns: Columns, free: number[], settings: LogSettings): Form | undefined {
  if (settings.places)
    return { names: settings.places.map((name) => columns.find(name, 'places', 'for that place')), measure: 'place' };
  const runs = numberedColumns(columns, free);
  const given = settings.place ?? settings.points;
  const [stem, values] = given
    ? (runs.find(([, run]) => columns.has(given) && run.includes(columns.find(given, 'points', 'to read'))) ?? [])
    : (runs.find(([name]) => PLACE.test(name)) ?? runs.find(([name]) => POINTS.test(name)) ?? []);
  if (
    !stem ||
    !values ||
    (!given && namesResults(free.filter((k) => !values.includes(k)).map((k) => columns.names[k])))
  )
    return undefined;
  const others = runs.map(([, run]) => run).filter((run) => run !== values && run.length === values.length);
  const texts = others.filter((run) => columns.holdsText(run[0]));
  if (others.length === 0 || columns.holdsText(values[0]))
    return PLACE.test(stem) ? { names: values, measure: 'place' } : undefined;
  const candidates = texts.length > 0 ? texts : others;
  if (candidates.length > 1) {
    const lists = candidates.map((run) => columns.namesOf(run));
    throw question(
      'It is not clear which columns name the entrants.',
      lists.map((list) => [`${listNames(list, 4)} do`, 'ignore', `${lists.filter((other) => other !== list)}`]),
    );
  }
  const first = columns.names[values[0]];
  if (!given && /score/.test(stem)) {
    throw question(`It is not clear how ${quote(first)} and its like decide a contest.`, [
      ['the highest wins', 'points', first],
      ['the lowest wins', 'place', first],
    ]);
  }
  return { names: candidates[0], values, measure: settings.place || (!given && PLACE.test(stem)) ? 'place' : 'points' };
}

export async function byPlace(
  log: Log,
  columns: Columns,
  free: number[],
  settings: LogSettings,
  game?: GameShape,
): Promise<Reshaped | undefined> {
  const form = findForm(columns, free, settings);
  if (!form) return undefined;
  const { names, values, measure } = form;
  const others = [...columns.names.keys()].filter((k) => !names.includes(k) && !values?.includes(k));
  const contests: Contest[] = [];
  await log.read([...columns.names.keys()], (cells, line) => {
    const seats = [...names.keys()].filter((seat) => !isMissing(cells[names[seat]]));
    const cellsOf = (among: number[]): string[] => seats.map((seat) => cells[among[seat]]);
    contests.push({
      line,
      names: cellsOf(names),
      values: values ? cellsOf(values) : seats.map(String),
      others: others.map((k) => cells[k] ?? ''),
    });
    checkEntries(contests.length * names.length);
  });
  const read = placements(contests, measure, columns.namesOf(others), settings, game);
  return {
    ...read,
    options: values ? { [measure]: columns.namesOf(values)[0] } : { places: columns.namesOf(names) },
    note: `Read as placements of the names in ${listNames(columns.namesOf(names))}. ${read.note}`,
  };
}
