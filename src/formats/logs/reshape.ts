import type { GameShape } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import type { LogSettings } from '../options.ts';
import { Columns } from './columns.ts';
import { byEntrant } from './entrant-rows.ts';
import { ENTRANT_VALUE, TASK } from './find-entrants.ts';
import type { Log } from './log.ts';
import { payoffColumns, payoffTable } from './payoff-table.ts';
import { byPlace, placeColumns } from './place-columns.ts';

/** A log of another form, rewritten so that each row is a match, with a column for each seat and one for its utility. */
export interface Reshaped {
  log: Log;
  /** What that log is read with, beside the user's settings. */
  settings: LogSettings;
  /** The options that choose this form. */
  options: LogSettings;
  note: string;
  examples?: string[];
  /** True if the values are means, which need no range. */
  areMeans?: boolean;
  /** True if the utilities come from places. */
  arePlaces?: boolean;
  /** Set if the rows are the pairs of larger contests: the entrants of a pair's contest, on average. */
  entrants?: number;
}

/** Whether a row could be the header of such a log. */
export function namesOtherForm(header: string[]): boolean {
  const columns = new Columns({ header, preview: [] });
  const all = [...header.keys()];
  const hasEntrants =
    header.length > 2 &&
    columns.named(all, ENTRANT_VALUE).length > 0 &&
    [/(^| )(opp|opponent|match|game|race|contest|round|episode)( |$)/, TASK].some(
      (pattern) => columns.named(all, pattern).length > 0,
    );
  return hasEntrants || placeColumns(columns, all).length > 0 || payoffColumns(columns).length > 0;
}

/** The log as one of matches, if it is of another form. `game` is the one that it will be added to. */
export async function reshape(
  log: Log,
  columns: Columns,
  settings: LogSettings,
  game?: GameShape,
): Promise<Reshaped | undefined> {
  const { seats, result, scores, totals, loser } = settings;
  const isNamed =
    settings.places ?? settings.place ?? settings.points ?? settings.payoff ?? settings.match ?? settings.entrant;
  const free = columns.apartFrom([
    ...(settings.ignore ?? []),
    settings.by,
    settings.group,
    ...(settings.metrics ?? []).map(({ name }) => name),
  ]);
  const mayBe = isNamed || !(seats ?? result ?? scores ?? totals ?? loser);
  const reshaped =
    mayBe &&
    ((await payoffTable(log, columns)) ??
      (await byPlace(log, columns, free, settings, game)) ??
      (await byEntrant(log, columns, free, settings, game)));
  if (reshaped) return reshaped;
  if (settings.blank === 'last') throw new Problem('invalid', 'blank: last applies only to a log of placements.');
  return undefined;
}
