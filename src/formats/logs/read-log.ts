import { isLeague } from '../../game/constant-sum.ts';
import { findPlayer, type Range } from '../../game/game.ts';
import { listNames, Problem } from '../../problem.ts';
import { parse } from '../../schemas/common.ts';
import { players as playersSchema } from '../../schemas/game.ts';
import { Intake } from '../intake.ts';
import { checkSize } from '../limits.ts';
import { needsRange } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { isListedTwice, withEachMatchOnce } from './both-sides.ts';
import type { Columns } from './columns.ts';
import type { Layout } from './layout.ts';
import type { Log } from './log.ts';
import type { Reshaped } from './reshape.ts';
import { type GrowingGame, RowReader } from './rows.ts';
import { looseName } from './strategy-names.ts';

const WIN_OR_LOSS: Range = [0, 1];

/** A log whose rows are matches, and how to read it. */
export interface MatchLog {
  log: Log;
  columns: Columns;
  layout: Layout;
  settings: LogSettings;
  /** Set if the file had another form. */
  reshaped?: Reshaped;
}

/** A log's samples, and what a reply says of them. */
export interface LogReading {
  intake: Intake;
  report: { unfinished: number; notes: string[]; examples?: string[] };
  areWinsAndLosses: boolean;
  isTwice: boolean;
}

/** The game that a layout describes. A player has no strategies yet, unless the settings list them. */
export function emptyGameOf({ columns, layout, settings, reshaped }: MatchLog): GrowingGame {
  const { range, bound, exact, metrics = [], strategies = [], constantSum } = settings;
  const hasUtilities = layout.result.kind === 'utilities';
  if (hasUtilities && !range && bound !== 'normal' && !exact && !reshaped?.areMeans) {
    throw needsRange(
      layout.result.columns.every((k) => [...columns.values(k)].every((value) => /^(0|0[.,]5|1)$/.test(value))),
    );
  }
  const players: GrowingGame['players'] = layout.players.map(({ name, seats }) => ({
    name,
    count: seats.length,
    strategies: [],
  }));
  for (const { name, items } of strategies) players[findPlayer(players, name, 'strategies')].strategies = [...items];
  const least = players.map((player) => (player.strategies.length > 0 ? player : { ...player, strategies: ['any'] }));
  checkSize({ players: parse(playersSchema, least, 'players', ['players']), metrics });
  // The entrants of a free-for-all are distinct, until a row seats one twice.
  const isFreeForAll = players.length === 1 && players[0].count > 2 && (!hasUtilities || reshaped?.arePlaces);
  if (isFreeForAll && strategies.every(({ items }) => items.length >= players[0].count)) players[0].distinct = true;
  return {
    players,
    metrics,
    range: range ?? (hasUtilities ? undefined : WIN_OR_LOSS),
    constantSum: constantSum ?? (hasUtilities ? undefined : 1),
    designs: layout.design === undefined ? undefined : [],
    closed: strategies.map(({ name }) => name),
  };
}

/** Reads every row, and adds the strategies that they bring to `game`. */
export async function readRows(
  { log, columns, layout, settings, reshaped }: MatchLog,
  game: GrowingGame,
): Promise<LogReading> {
  const intake = new Intake();
  const rows = new RowReader(game, log, columns, layout, settings, intake);
  await log.read(rows.used, (cells, line) => rows.read(cells, line));
  rows.finish();
  if (game.players.some(({ strategies }) => strategies.length === 0) || game.designs?.length === 0) {
    throw new Problem(
      'invalid',
      rows.unfinished > 0
        ? 'No game in the file has a result yet.'
        : 'The file has a header and no rows. Add rows, or list every strategy with the option strategies.',
    );
  }
  const isTwice = isListedTwice(game, columns, layout, settings, intake.tally);
  if (isTwice) intake.rows.single = withEachMatchOnce(game, intake.tally);
  if (!settings.exact) rows.checks.check(game, (key) => !isTwice || key[2] < key[3], reshaped?.entrants !== undefined);
  const notes = [reshaped?.note ?? describeReading(columns, layout)];
  if (isTwice)
    notes.push(
      'Each match is listed from both sides, and counts once. If they are separate, set the option listed=once.',
    );
  if (layout.group !== undefined)
    notes.push(`Rows with the same ${listNames([columns.names[layout.group]])} and pairing are one sample.`);
  const report = { unfinished: rows.unfinished, notes, examples: reshaped?.examples ?? rows.examples };
  return { intake, report, areWinsAndLosses: rows.areWinsAndLosses, isTwice };
}

/** Whether a game's two players have turned out to share a name, so that they are one. */
export function sharesStrategies({ players: [first, second] }: GrowingGame): boolean {
  const names = new Set(first.strategies.map(looseName));
  return second.strategies.some((name) => names.has(looseName(name)));
}

/** The options that give this layout. */
export function optionsOf({ names }: Columns, { players, result, count, design }: Layout): LogSettings {
  const list = (columns: number[]): string[] => columns.map((k) => names[k]);
  const seats = players.map((player) => ({ name: player.name, items: list(player.seats) }));
  const options: LogSettings = { seats };
  if (result.kind === 'result') [options.result] = list(result.columns);
  if (result.kind === 'winner-loser') [options.result, options.loser] = seats[0].items;
  if (result.kind === 'scores') options.scores = list(result.columns);
  if (result.kind === 'totals' && result.columns.length <= 3) options.totals = list(result.columns);
  if (count !== undefined) options.count = names[count];
  if (design !== undefined) options.by = names[design];
  return options;
}

/** How the columns were read, for a reply. */
function describeReading({ names }: Columns, { players, result, count }: Layout): string {
  const list = (columns: number[]): string => listNames(columns.map((k) => names[k]));
  const seats = list(players.flatMap((player) => player.seats));
  const game = isLeague(players.map(({ name, seats }) => ({ name, count: seats.length, strategies: [] })))
    ? `${result.kind === 'utilities' ? 'one player with' : 'a league of'} the names in ${seats}`
    : `a game with the seats ${seats}`;
  const results = {
    utilities: `utilities from ${list(result.columns)}`,
    result: `results from ${list(result.columns)}`,
    'winner-loser': 'the winner first',
    scores: `a win for the higher of ${list(result.columns)}`,
    totals: `wins, losses and draws from ${list(result.columns)}`,
    'wins-of': `wins, matches and draws from ${list(result.columns)}`,
    pairs: `pairs of games from ${list(result.columns)}, each of which is one sample`,
  }[result.kind];
  return `Read as ${game}, with ${results}${count === undefined ? '' : `, weighed by ${list([count])}`}.`;
}
