import type { GameShape } from '../../game/game.ts';
import { listNames, Problem } from '../../problem.ts';
import { OptionProblem } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { quote } from '../text.ts';
import type { Columns } from './columns.ts';
import { type Contest, checkEntries, placements, wideLog } from './contests.ts';
import { type EntrantForm, findEntrants, matchLabel } from './find-entrants.ts';
import { UTILITY } from './find-results.ts';
import type { Log } from './log.ts';
import type { Reshaped } from './reshape.ts';

/** A log with a row for each entrant of a match: its name, and its place, its points or its own payoff. */

async function readContests(
  log: Log,
  { match, entrant, opponent, value }: EntrantForm,
  others: number[],
): Promise<Contest[]> {
  const contests: Contest[] = [];
  /** The contests that take further rows: by their label, and with an `opponent`, by the two names in that row. */
  const open = new Map<string, { waiting: Contest[]; next: number }>();
  let last: Contest | undefined;
  let entries = 0;
  await log.read([match, entrant, opponent ?? [], value, others].flat(), (cells, line) => {
    checkEntries(++entries);
    const [name, label] = [cells[entrant], matchLabel(cells, match)];
    if (match.length > 0 && label.trim() === '')
      throw new Problem('invalid', 'the row names no match. Fill that in, or remove the row.');
    const queue = open.get(opponent === undefined ? label : `${label}\n${name}\n${cells[opponent]}`);
    let contest = queue?.waiting[queue.next];
    if (contest && opponent !== undefined && queue) queue.next++;
    if (contest && opponent === undefined && contest !== last && contest.names.includes(name)) {
      throw new OptionProblem(
        'match',
        `${quote(name)} is already in the match of line ${contest.line}.`,
        'Name all the columns that tell matches apart, as in the option match=season,round',
      );
    }
    if (!contest) {
      contest = { line, names: [], values: [], others: others.map((k) => cells[k] ?? '') };
      contests.push(contest);
      const awaited = opponent === undefined ? label : `${label}\n${cells[opponent]}\n${name}`;
      if (!open.get(awaited)?.waiting.push(contest)) open.set(awaited, { waiting: [contest], next: 0 });
    }
    contest.names.push(name);
    contest.values.push(cells[value]);
    last = contest;
  });
  for (const [awaited, { waiting, next }] of open) {
    const lone = waiting.slice(next).find(({ names }) => names.length === 1);
    if (!lone) continue;
    // One row says all of a mirror match.
    if (opponent !== undefined && awaited.endsWith(`\n${lone.names[0]}\n${lone.names[0]}`)) {
      lone.names.push(lone.names[0]);
      lone.values.push(lone.values[0]);
    } else
      throw new Problem(
        'invalid',
        `line ${lone.line}: each entrant has its own row, and this match has only that of ${quote(lone.names[0])}. Add the others, or remove it. If each row is a whole match, name its result with the option result.`,
      );
  }
  return contests;
}

export async function byEntrant(
  log: Log,
  columns: Columns,
  free: number[],
  settings: LogSettings,
  game?: GameShape,
): Promise<Reshaped | undefined> {
  const form = findEntrants(columns, free, settings);
  if (!form) return undefined;
  const { match, entrant, opponent, value, measure, shared } = form;
  const others = [...columns.names.keys()].filter(
    (k) =>
      ![entrant, opponent, value].includes(k) &&
      !columns.keys[k].endsWith(UTILITY) &&
      (!free.includes(k) || shared.includes(k)),
  );
  const contests = await readContests(log, form, others);
  const [name, measured] = columns.namesOf([entrant, value]);
  const options = { match: match.length > 0 ? columns.namesOf(match) : undefined, entrant: name, [measure]: measured };
  const reading = `Read with a row for each entrant, named in ${quote(name)}${match.length > 0 ? `, of the matches in ${listNames(columns.namesOf(match))}` : ''}, and its ${measure} in ${quote(measured)}.`;
  if (measure !== 'payoff') {
    const read = placements(contests, measure, columns.namesOf(others), settings, game);
    return { ...read, options, note: `${reading} ${read.note}` };
  }
  const seats = contests[0]?.names.length ?? 2;
  const odd = contests.find(({ names }) => names.length !== seats);
  if (odd)
    throw new Problem(
      'invalid',
      `line ${odd.line}: this match has ${odd.names.length} entrants, and the first has ${seats}. Payoffs need matches of one size.`,
    );
  return { ...wideLog(seats, columns.namesOf(others), log.usualMark, () => contests), options, note: reading };
}
