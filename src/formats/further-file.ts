import { isLeague } from '../game/constant-sum.ts';
import { findPlayer, seatNames } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import { GameanalysisFile } from './gameanalysis-read.ts';
import { Intake } from './intake.ts';
import { Columns } from './logs/columns.ts';
import { RESULT_HINT } from './logs/find-results.ts';
import { layoutOf } from './logs/layout.ts';
import type { FileSource, Log } from './logs/log.ts';
import { type LogReading, type MatchLog, readRows } from './logs/read-log.ts';
import { type Reshaped, reshape } from './logs/reshape.ts';
import type { GrowingGame } from './logs/rows.ts';
import type { Uploads } from './observed.ts';
import { openLog, textOf } from './open-log.ts';
import { refuseAny } from './option-problem.ts';
import { type Group, LOGS_ONLY, type LogSettings, type ObservationSettings } from './options.ts';

/** A file of further samples of an observed game, as it was read. */
export interface FurtherFile extends Pick<LogReading, 'report'>, Pick<Reshaped, 'entrants'>, Pick<Intake, 'rows'> {
  /** The game, with what the file adds to it. */
  shape: GrowingGame;
}

const RESULT_OPTIONS = ['result', 'loser', 'scores', 'totals', 'places', 'place', 'points', 'payoff'] as const;
const ENTRANT_OPTIONS = ['match', 'entrant'] as const;

export async function readFurther(
  game: Game,
  uploads: Uploads,
  file: FileSource,
  settings: ObservationSettings,
): Promise<FurtherFile> {
  const shape: GrowingGame = { ...structuredClone(game), closed: uploads.closed };
  if (settings.format === 'gameanalysis') {
    refuseAny(
      settings,
      LOGS_ONLY.filter((option) => option !== 'drift'),
      'it applies only to a CSV or another log',
    );
    if (game.metrics.length > 0) throw new Problem('invalid', 'format: this game has metrics, which only a log holds.');
    const intake = new Intake();
    new GameanalysisFile(await textOf(settings.format, file)).readSamples(game, intake);
    return { shape, rows: intake.rows, report: { unfinished: 0, notes: [] } };
  }
  const opened = await openLog(settings.format, file, { ...uploads.options, ...settings });
  if (!('header' in opened))
    throw new Problem('invalid', `Only a log can be added, and no header names results. ${RESULT_HINT}`);
  const log = await matchLog(game, opened, uploads.options, settings);
  if (uploads.isSumInferred) shape.constantSum = undefined;
  const { intake, report, areWinsAndLosses } = await readRows(log, shape);
  if (areWinsAndLosses) shape.constantSum = game.constantSum;
  return { shape, rows: intake.rows, report, entrants: log.reshaped?.entrants };
}

async function matchLog(game: Game, file: Log, first: LogSettings, given: ObservationSettings): Promise<MatchLog> {
  const columns = new Columns(file);
  const options = optionsFor(game, columns, first, given);
  const hasSeats = first.seats?.every(({ items }) => items.every((name) => columns.has(name)));
  const reshaped =
    game.players.length === 1 && !hasSeats
      ? await reshape(file, columns, { ...options, seats: given.seats }, game)
      : undefined;
  if (!reshaped) {
    const settings = { ...options, seats: seatsOf(game, columns, { ...options, seats: first.seats }, given.seats) };
    return { log: file, columns, layout: layoutOf(columns, settings, true), settings };
  }
  if (reshaped.arePlaces && game.constantSum !== reshaped.settings.constantSum) {
    throw new Problem(
      'invalid',
      'This file holds placements, and the game has other utilities. Import it as a new game.',
    );
  }
  const wide = new Columns(reshaped.log);
  const [{ items }] = reshaped.settings.seats as Group[];
  const settings = {
    ...options,
    ...reshaped.settings,
    seats: seatsOf(game, wide, {}, [{ name: game.players[0].name, items }]),
  };
  return { log: reshaped.log, columns: wide, layout: layoutOf(wide, settings, true), settings, reshaped };
}

/** How to read a further log: as its options say, else as the first file was read, where it has the same columns. */
function optionsFor(game: Game, columns: Columns, first: LogSettings, given: ObservationSettings): LogSettings {
  if (given.by !== undefined && first.by === undefined)
    refuseAny(given, ['by'], 'this game was imported without designs');
  const options: LogSettings =
    first.listed === 'twice' ? { ...first, listed: undefined, wasListedTwice: true } : { ...first };
  const seatColumns = (given.seats ?? first.seats ?? []).flatMap(({ items }) => items);
  const resultColumns = [...RESULT_OPTIONS, ...ENTRANT_OPTIONS].flatMap((option) => first[option] ?? []);
  if (
    RESULT_OPTIONS.some((option) => given[option]) ||
    ![...seatColumns, ...resultColumns].every((name) => columns.has(name))
  ) {
    for (const option of [...RESULT_OPTIONS, ...ENTRANT_OPTIONS, 'codes'] as const) options[option] = undefined;
  }
  if (first.count !== undefined && !columns.has(first.count)) options.count = undefined;
  Object.assign(options, Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)));
  return { ...options, metrics: game.metrics };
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
