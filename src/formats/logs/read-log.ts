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
import { type GrowingGame, RowReader } from './rows.ts';
import { looseName } from './strategy-names.ts';

const WIN_OR_LOSS: Range = [0, 1];

/** A log's samples, and what a reply says of them. */
export interface LogReading {
  intake: Intake;
  report: { unfinished: number; notes: string[]; examples?: string[] };
  areWinsAndLosses: boolean;
  listed: LogSettings['listed'];
  entrants?: number;
}

/** The game that a layout describes. A player has no strategies yet, unless the settings list them. */
export function emptyGameOf(layout: Layout, settings: LogSettings): GrowingGame {
  const { range, bound, exact, metrics = [], strategies = [], constantSum } = settings;
  const hasUtilities = layout.result.kind === 'utilities';
  if (hasUtilities && !range && bound !== 'normal' && !exact) throw needsRange();
  const players = layout.players.map(({ name, seats }) => ({ name, count: seats.length, strategies: [] as string[] }));
  for (const { name, items } of strategies) players[findPlayer(players, name, 'strategies')].strategies = [...items];
  const least = players.map((player) => (player.strategies.length > 0 ? player : { ...player, strategies: ['any'] }));
  checkSize({ players: parse(playersSchema, least, 'players', ['players']), metrics });
  return {
    players,
    metrics,
    range: range ?? (hasUtilities ? undefined : WIN_OR_LOSS),
    constantSum: constantSum ?? (hasUtilities ? undefined : 1),
    designs: layout.design === undefined ? undefined : [],
    closed: strategies.map(({ name }) => name),
  };
}

/** Reads every row into `intake`, and the strategies that they bring into `game`. */
export async function readRows(
  log: Log,
  columns: Columns,
  layout: Layout,
  game: GrowingGame,
  settings: LogSettings,
): Promise<LogReading> {
  const intake = new Intake();
  const rows = new RowReader(game, log, columns, layout, settings, intake);
  await log.read(rows.used, (cells, line) => rows.read(cells, line));
  rows.finish();
  const isTwice = isListedTwice(game, columns, layout, settings, intake.tally);
  if (isTwice) intake.rows.single = withEachMatchOnce(game, intake.tally);
  const report = { unfinished: rows.unfinished, notes: describeReading(columns, layout, isTwice) };
  const reading = {
    intake,
    report,
    areWinsAndLosses: rows.areWinsAndLosses,
    listed: isTwice ? ('twice' as const) : settings.listed,
  };
  if (game.players.every(({ strategies }) => strategies.length > 0) && game.designs?.length !== 0) return reading;
  throw new Problem(
    'invalid',
    rows.unfinished > 0
      ? 'No game in the file has a result yet.'
      : 'The file has a header and no rows. Add rows, or list every strategy with the option strategies.',
  );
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
export function describeReading(
  { names }: Columns,
  { players, result, count }: Layout,
  isListedTwice: boolean,
): string[] {
  const list = (columns: number[]): string => listNames(columns.map((k) => names[k]));
  const seats = list(players.flatMap((player) => player.seats));
  const game = isLeague(players.map(({ name, seats }) => ({ name, count: seats.length, strategies: [] })))
    ? `a league of the names in ${seats}`
    : `a game with the seats ${seats}`;
  const results = {
    utilities: `utilities from ${list(result.columns)}`,
    result: `results from ${list(result.columns)}`,
    'winner-loser': 'the winner first',
    scores: `a win for the higher of ${list(result.columns)}`,
    totals: `wins, losses and draws from ${list(result.columns)}`,
    'wins-of': `wins, matches and draws from ${list(result.columns)}`,
  }[result.kind];
  const notes = [`Read as ${game}, with ${results}${count === undefined ? '' : `, weighed by ${list([count])}`}.`];
  const twice =
    'Each match is listed from both sides, and counts once. If they are separate, set the option listed=once.';
  return isListedTwice ? [...notes, twice] : notes;
}
