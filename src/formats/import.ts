import { buffer } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { knownGame, type NewGame, stampGame } from '../core/new-game.ts';
import { findPlayer, type GameShape, seatNames } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import type { Game } from '../schemas/game.ts';
import { NEEDS_RANGE, readObservations } from './csv-read.ts';
import { GameanalysisFile } from './gameanalysis-read.ts';
import { type Format, withinLimit } from './limits.ts';
import { readNfg } from './nfg-read.ts';
import { exactPayoffs, type ObservedMemory, observe, openTable } from './observed.ts';
import {
  type Group,
  type ImportOptions,
  type ImportSettings,
  importOptions,
  type ObservationOptions,
  type ObservationSettings,
  observationOptions,
} from './options.ts';
import type { Tally } from './tally.ts';
import { decode } from './text.ts';

type File = AsyncIterable<Uint8Array>;

const CSV_ONLY = ['metrics', 'seats', 'strategies', 'ignore', 'decimal', 'letterCase'] as const;
const SAMPLES_ONLY = ['range', 'bound', 'delta', 'metrics'] as const;

async function textOf(format: Format, file: File): Promise<string> {
  const bytes = await buffer(withinLimit(format, file));
  if (bytes.length === 0) throw new Problem('invalid', 'The file is empty.');
  return decode(bytes);
}

function refuseAny(settings: Partial<ImportSettings>, fields: readonly (keyof ImportSettings)[], cause: string): void {
  const field = fields.find((key) => settings[key] !== undefined);
  if (field) throw new Problem('invalid', `${field}: ${cause}. Leave it out.`);
}

/** Reads a file of any format into a game and its blocks. */
export async function importGame(file: File, options: ImportOptions): Promise<NewGame> {
  return readGame(file, parse(importOptions, options, 'options'));
}

/** Adds a file's samples to an observed game. Returns the game, and those of its blocks that changed. */
export async function addObservations(stored: NewGame, file: File, options: ObservationOptions = {}): Promise<NewGame> {
  return readMore(stored, file, parse(observationOptions, options, 'options'));
}

/** `importGame`, for options that have been checked. */
export async function readGame(file: File, settings: ImportSettings): Promise<NewGame> {
  const { format, name, range, bound } = settings;
  if (format !== 'csv') refuseAny(settings, CSV_ONLY, 'it applies only to a CSV');
  if (settings.exact) refuseAny(settings, SAMPLES_ONLY, 'it applies to samples, and exact=true makes a known game');
  if (format === 'nfg') {
    const read = readNfg(await textOf(format, file));
    return knownGame(name ?? read.name, read.players, read.payoffs);
  }
  if (format === 'csv') {
    const { tally, seatColumns } = await readObservations(withinLimit(format, file), settings);
    return gameOf(tally, settings, { seatColumns });
  }
  const read = new GameanalysisFile(await textOf(format, file));
  const tally = read.tally({ players: read.players, range, metrics: [] });
  const exact = settings.exact ?? (read.exact && !range && !bound);
  // One sample gives no bound without a range, so a file of lone payoffs loses nothing by having none.
  if (tally.repeated && !exact && !range && bound !== 'normal') throw new Problem('invalid', `range: ${NEEDS_RANGE}`);
  return gameOf(tally, { ...settings, name: name ?? read.name, exact }, {});
}

function gameOf(tally: Tally, settings: ImportSettings, remembered: ObservedMemory): NewGame {
  const { name, exact, delta = 0.05, bound = 'betting' } = settings;
  if (exact) return knownGame(name, tally.game.players, exactPayoffs(tally));
  const game: Game = { ...stampGame(name, 'observed', tally.game), observed: { delta, bound, observations: 0 } };
  const { table, memory } = openTable({ game, blocks: new Map() });
  Object.assign(memory, remembered);
  return observe(game, table, tally);
}

/** `addObservations`, for options that have been checked. */
export async function readMore(stored: NewGame, file: File, settings: ObservationSettings): Promise<NewGame> {
  const { game } = stored;
  if (!game.observed) {
    throw new Problem(
      'conflict',
      `Game ${game.id} is ${game.kind}. Only a game imported from samples takes observations.`,
    );
  }
  if (!game.range && game.observed.bound !== 'normal') {
    throw new Problem(
      'conflict',
      'This game has no range, so more samples would give no bounds. Import it again with range=LO,HI or bound=normal.',
    );
  }
  const fixed = { ...game, ...game.observed };
  const changed = SAMPLES_ONLY.filter((field) => !isDeepStrictEqual(settings[field], fixed[field]));
  refuseAny(settings, changed, 'it was fixed when the game was imported');
  const { table, memory } = openTable(stored);
  if (settings.format === 'csv') {
    const seats = seatsOf(game, memory, settings);
    const { tally } = await readObservations(withinLimit('csv', file), { ...settings, seats }, game);
    return observe(game, table, tally);
  }
  refuseAny(settings, CSV_ONLY, 'it applies only to a CSV');
  if (game.metrics.length > 0) throw new Problem('invalid', 'format: this game has metrics, which only a CSV holds.');
  return observe(game, table, new GameanalysisFile(await textOf(settings.format, file)).tally(game));
}

/** The columns of each player's seats: as the settings say, else as in the first file, else by the seats' names. */
function seatsOf({ players }: GameShape, memory: ObservedMemory, settings: ObservationSettings): Group[] {
  const seats = players.map((player, p) => ({
    name: player.name,
    items: memory.seatColumns?.[p] ?? seatNames([player]),
  }));
  for (const { name, items } of settings.seats ?? []) {
    const p = findPlayer(players, name, 'seats');
    if (items.length !== players[p].count) {
      throw new Problem(
        'invalid',
        `seats: player ${JSON.stringify(name)} has ${players[p].count} seats, not ${items.length}.`,
      );
    }
    seats[p].items = items;
  }
  return seats;
}
