import { isLeague } from '../game/constant-sum.ts';
import { findPlayer, seatNames } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import type { Tally } from '../table/observed/tally.ts';
import type { Fingerprints } from './fingerprints.ts';
import { GameanalysisFile } from './gameanalysis-read.ts';
import { LOGS_ONLY, refuseAny } from './import.ts';
import { Intake, type RowSpan } from './intake.ts';
import { isListedTwice, withEachMatchOnce } from './logs/both-sides.ts';
import { Columns } from './logs/columns.ts';
import { RESULT_HINT } from './logs/find-results.ts';
import { layoutOf } from './logs/layout.ts';
import type { FileSource } from './logs/log.ts';
import { describeReading, readRows } from './logs/read-log.ts';
import type { GrowingGame } from './logs/rows.ts';
import type { Uploads } from './observed.ts';
import { openLog, textOf } from './open-log.ts';
import type { Group, LogSettings, ObservationSettings } from './options.ts';

/** A file of further samples of an observed game, as it was read. */
export interface FurtherFile {
  /** The game, with what the file adds to it. */
  shape: GrowingGame;
  /** The samples of the rows that were asked for. */
  tally: Tally;
  fingerprints: Fingerprints;
  unfinished: number;
  notes: string[];
}

export type FurtherReader = (span: RowSpan) => Promise<FurtherFile>;

const RESULT_OPTIONS = ['result', 'loser', 'scores', 'totals'] as const;

export async function furtherReader(
  game: Game,
  uploads: Uploads,
  file: FileSource,
  settings: ObservationSettings,
): Promise<FurtherReader> {
  const growing = (): GrowingGame => ({ ...structuredClone(game), closed: uploads.closed });
  if (settings.format === 'gameanalysis') {
    refuseAny(settings, LOGS_ONLY, 'it applies only to a CSV or another log');
    if (game.metrics.length > 0) throw new Problem('invalid', 'format: this game has metrics, which only a log holds.');
    const document = new GameanalysisFile(await textOf(settings.format, file));
    return async (span) => {
      const intake = new Intake(true, span);
      document.readSamples(game, intake);
      return { shape: growing(), tally: intake.tally, fingerprints: intake.fingerprints, unfinished: 0, notes: [] };
    };
  }
  const log = await openLog(settings.format, file, { ...uploads.options, ...settings });
  if (!('header' in log))
    throw new Problem('invalid', `Only a log can be added, and no header names results. ${RESULT_HINT}`);
  const columns = new Columns(log);
  const options = optionsFor(game, columns, uploads.options, settings);
  const layout = layoutOf(columns, options, true);
  // The first reading is of the whole file, which shows this best.
  let isTwice: boolean | undefined;
  return async (span) => {
    const shape = growing();
    const intake = new Intake(true, span);
    if (uploads.isSumInferred) shape.constantSum = undefined;
    const { unfinished, areWinsAndLosses } = await readRows(log, columns, layout, shape, options, intake);
    if (areWinsAndLosses) shape.constantSum = game.constantSum;
    isTwice ??= isListedTwice(shape, columns, layout, options, intake.tally, uploads.wasListedTwice);
    const tally = isTwice ? withEachMatchOnce(shape, intake.tally) : intake.tally;
    const notes = describeReading(columns, layout, isTwice);
    return { shape, tally, fingerprints: intake.fingerprints, unfinished, notes };
  };
}

/** How to read a further log: as its options say, else as the first file was read, where it has the same columns. */
function optionsFor(game: Game, columns: Columns, first: LogSettings, given: ObservationSettings): LogSettings {
  if (given.by !== undefined && first.by === undefined)
    refuseAny(given, ['by'], 'this game was imported without designs');
  const options: LogSettings = { ...first };
  const seatColumns = (given.seats ?? first.seats ?? []).flatMap(({ items }) => items);
  const resultColumns = RESULT_OPTIONS.flatMap((option) => first[option] ?? []);
  if (
    RESULT_OPTIONS.some((option) => given[option]) ||
    ![...seatColumns, ...resultColumns].every((name) => columns.has(name))
  ) {
    for (const option of [...RESULT_OPTIONS, 'codes'] as const) options[option] = undefined;
  }
  if (first.count !== undefined && !columns.has(first.count)) options.count = undefined;
  Object.assign(options, Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)));
  return {
    ...options,
    metrics: game.metrics,
    seats: seatsOf(game, columns, { ...options, seats: first.seats }, given.seats),
  };
}

/** The columns of each player's seats: as given, else as in the first file, else by the seats' or a league's names. */
function seatsOf({ players }: Game, columns: Columns, options: LogSettings, given: Group[] = []): Group[] {
  const seats = players.map((player, p) => ({
    name: player.name,
    items: options.seats?.[p].items ?? seatNames([player]),
  }));
  for (const { name, items } of given) {
    const p = isLeague(players) ? 0 : findPlayer(players, name, 'seats');
    if (items.length !== players[p].count) {
      throw new Problem(
        'invalid',
        `seats: player ${JSON.stringify(name)} has ${players[p].count} seats, not ${items.length}.`,
      );
    }
    seats[p].items = items;
  }
  if (!isLeague(players) || given.length > 0 || seats[0].items.every((name) => columns.has(name))) return seats;
  const found = layoutOf(columns, { ...options, seats: undefined }).players.flatMap((player) => player.seats);
  return found.length === 2 ? [{ name: players[0].name, items: found.map((k) => columns.names[k]) }] : seats;
}
