import { knownGame, type NewGame } from '../core/new-game.ts';
import { ProfileSpace } from '../game/space.ts';
import { parse } from '../schemas/common.ts';
import { tallyKey } from '../table/observed/tally.ts';
import { GameanalysisFile } from './gameanalysis-read.ts';
import { Intake } from './intake.ts';
import { isLogFormat } from './limits.ts';
import { Columns } from './logs/columns.ts';
import { type Layout, layoutOf } from './logs/layout.ts';
import type { FileSource, Log } from './logs/log.ts';
import { emptyGameOf, optionsOf, readRows, sharesStrategies } from './logs/read-log.ts';
import { reshape } from './logs/reshape.ts';
import { type MatrixDialect, readMatrix } from './matrix/read-matrix.ts';
import { readNfg } from './nfg-read.ts';
import { exactGame, observedGame, takesMore } from './observed.ts';
import { checkKind, inEncoding, openLog, textOf } from './open-log.ts';
import { needsRange, refuseAny } from './option-problem.ts';
import { type ImportOptions, type ImportSettings, importOptions, LOGS_ONLY, type LogSettings } from './options.ts';

const SAMPLES_ONLY = ['range', 'bound', 'delta', 'metrics', 'by'] as const;

export interface ImportedGame extends NewGame {
  /** The simulator's parameters, if the file carries them. */
  params?: Record<string, unknown>;
}

/** What an import has found out so far, which a preview shows even if the import then fails. */
export interface Findings {
  shape?: 'log' | 'matrix';
  columns?: Columns;
  layout?: Layout;
  /** The options that give this reading. */
  options?: LogSettings;
}

/** Reads a file of any format into a game and its blocks. */
export async function importGame(file: FileSource, options: ImportOptions): Promise<ImportedGame> {
  return readGame(file, parse(importOptions, options, 'options'));
}

/** `importGame`, for options that have been checked. */
export async function readGame(
  bytes: FileSource,
  settings: ImportSettings,
  found: Findings = {},
): Promise<ImportedGame> {
  const { format } = settings;
  if (!isLogFormat(format)) refuseAny(settings, [...LOGS_ONLY, 'cells'], 'it applies only to a CSV or another log');
  if (settings.exact)
    refuseAny(settings, SAMPLES_ONLY, 'it applies to samples, and the option exact makes a known game');
  await checkKind(bytes);
  const file = inEncoding(bytes, settings.encoding);
  if (format === 'nfg') return importNfg(await textOf(format, file), settings);
  if (format === 'gameanalysis') return importGameanalysis(await textOf(format, file), settings);
  const opened = await openLog(format, file, settings);
  found.shape = 'header' in opened ? 'log' : 'matrix';
  return 'header' in opened ? importLog(opened, settings, found) : importMatrix(file, opened, settings);
}

function importNfg(text: string, settings: ImportSettings): NewGame {
  const { name: title, players, payoffs, estimated } = readNfg(text);
  const { name = title, exact = !estimated, constantSum } = settings;
  if (exact || !estimated) return knownGame(name, players, payoffs, constantSum);
  // Estimates stay estimates. Their bounds were lost, and a mean is no sample, so they have none.
  const space = new ProfileSpace(players);
  const intake = new Intake();
  const seats = new Int32Array(space.seats);
  for (let profile = 0; profile < space.profiles; profile++) {
    space.writeSeats(profile, seats);
    intake.add(tallyKey(0, false, [...seats]), payoffs.subarray(space.firstIndex[profile]), players.length);
  }
  return withNote(observedGame({ players, metrics: [], constantSum }, intake, { name }), ESTIMATES);
}

const ESTIMATES =
  'The file holds estimates without their bounds, so nothing is certain. To take them as the truth, import it as exact payoffs.';

function withNote({ game, blocks }: NewGame, note: string): NewGame {
  return { game: { ...game, observed: game.observed && { ...game.observed, note } }, blocks };
}

function importGameanalysis(text: string, settings: ImportSettings): ImportedGame {
  const read = new GameanalysisFile(text);
  const { range, bound, constantSum, name = read.name, exact = read.exact && !range && !bound } = settings;
  const shape = { players: read.players, range, metrics: [], constantSum };
  const intake = new Intake();
  read.readSamples(shape, intake);
  const params = read.configuration;
  if (exact) return { ...exactGame(shape, intake, name), params };
  // One sample gives no bound without a range, so a file of lone payoffs loses nothing by having none.
  const hasSeveral = [...intake.tally.keys()].some((key) => intake.tally.count(key) > 1);
  if (hasSeveral && !range && bound !== 'normal') throw needsRange();
  return { ...observedGame(shape, intake, { ...settings, name }), params };
}

async function importMatrix(file: FileSource, dialect: MatrixDialect, settings: ImportSettings): Promise<NewGame> {
  const logOptions = LOGS_ONLY.filter((option) => option !== 'decimal');
  refuseAny(settings, logOptions, 'no header names a column of results, so the file is read as a matchup matrix');
  const { game: shape, intake, notes } = await readMatrix(file, dialect, settings);
  const created = settings.exact
    ? exactGame(shape, intake, settings.name, true)
    : observedGame(shape, intake, settings);
  const { game, blocks } = settings.exact || settings.cells === 'wins' ? created : withNote(created, ESTIMATES);
  const lastFile = {
    added: intake.tally.total(),
    repeated: 0,
    unfinished: 0,
    notes: ['Read as a matchup matrix.', ...notes],
  };
  return { game: { ...game, lastFile }, blocks };
}

async function importLog(file: Log, given: ImportSettings, found: Findings): Promise<NewGame> {
  refuseAny(given, ['cells'], 'it applies only to a matchup matrix');
  found.columns = new Columns(file);
  const reshaped = await reshape(file, found.columns, given);
  const settings = { ...given, ...reshaped?.settings };
  const columns = reshaped ? new Columns(reshaped.log) : found.columns;
  const layout = layoutOf(columns, settings);
  const log = { log: reshaped?.log ?? file, columns, layout, settings, reshaped };
  found.options = reshaped?.options ?? optionsOf(columns, layout);
  found.layout = reshaped ? undefined : layout;
  const shape = emptyGameOf(log);
  const { intake, report, areWinsAndLosses, isTwice } = await readRows(log, shape);
  if (layout.mayBeLeague && !settings.strategies && sharesStrategies(shape)) {
    const items = layout.players.map(({ name }) => name);
    return importLog(file, { ...settings, seats: [{ name: 'agent', items }] }, found);
  }
  const isSumInferred =
    shape.constantSum === undefined && areWinsAndLosses && `${shape.range}` === '0,1' && intake.rows.matches() > 0;
  if (isSumInferred) {
    shape.constantSum = 1;
    report.notes.push('Every row is a win, a loss or a draw, so the utilities are taken to add up to 1.');
  }
  const { ignore, codes, blank, seating, listed, group, drift, same, by } = given;
  const options = {
    by,
    ...found.options,
    ignore,
    codes,
    blank,
    seating,
    listed: isTwice ? ('twice' as const) : listed,
    group,
    drift,
    same,
  };
  const created = settings.exact
    ? exactGame(shape, intake, settings.name)
    : observedGame(
        shape,
        intake,
        { ...settings, entrants: reshaped?.entrants },
        { options, closed: shape.closed, isSumInferred },
      );
  const { game, blocks } = created.game.observed && !takesMore(created.game) ? withNote(created, ESTIMATES) : created;
  const added = game.observed?.observations ?? intake.rows.matches();
  return { game: { ...game, lastFile: { added, repeated: 0, ...report } }, blocks };
}
