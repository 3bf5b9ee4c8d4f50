import { findPlayer, type GameShape, type Range } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import { players as playersSchema } from '../schemas/game.ts';
import { HEADER_HINT, isHeader, type Layout, type LayoutOptions, layoutOf } from './csv-layout.ts';
import { NumberReader } from './csv-numbers.ts';
import { readCsv } from './csv-rows.ts';
import { StrategyNames } from './csv-strategies.ts';
import { WinnerReader } from './csv-winner.ts';
import { checkSize } from './limits.ts';
import type { ImportSettings } from './options.ts';
import { checkValue, Tally } from './tally.ts';
import { located, quote } from './text.ts';

export type CsvSettings = Omit<ImportSettings, 'format'>;

export interface CsvObservations {
  tally: Tally;
  /** Per player, the columns of its seats. */
  seatColumns: string[][];
}

/** Reads a CSV of observations of a new game, or of `game`, whose players `settings.seats` then lists in order. */
export async function readObservations(
  file: AsyncIterable<Uint8Array>,
  settings: CsvSettings,
  game?: GameShape,
): Promise<CsvObservations> {
  const options: LayoutOptions = { ...settings, complete: !!game, metrics: game?.metrics ?? settings.metrics ?? [] };
  let rows!: RowReader;
  await readCsv(file, {
    isHeader,
    headerHint: HEADER_HINT,
    begin(head) {
      const layout = layoutOf(head, options);
      const numbers = new NumberReader(head.delimiter, settings.decimal);
      rows = new RowReader(game ?? shapeOf(layout, settings), layout, numbers, settings);
      return (cells, line) => rows.read(cells, line);
    },
  });
  rows.numbers.finish();
  const { tally, layout } = rows;
  if (tally.game.players.some(({ strategies }) => strategies.length === 0)) {
    throw new Problem(
      'invalid',
      'The file has a header and no rows. Add rows, or list every strategy with strategies=.',
    );
  }
  return { tally, seatColumns: layout.players.map(({ seats }) => seats.map((k) => layout.names[k])) };
}

/** The game that a header describes. A player has no strategies yet, unless the settings list them. */
function shapeOf(layout: Layout, { range, bound, exact, metrics = [], strategies = [] }: CsvSettings): GameShape {
  if (layout.utilities && !range && bound !== 'normal' && !exact) throw new Problem('invalid', NEEDS_RANGE);
  const players = layout.players.map(({ name, seats }) => ({ name, count: seats.length, strategies: [] as string[] }));
  for (const { name, items } of strategies) players[findPlayer(players, name, 'strategies')].strategies = items;
  const least = players.map((player) => (player.strategies.length > 0 ? player : { ...player, strategies: ['any'] }));
  checkSize({ players: parse(playersSchema, least, 'players', ['players']), metrics });
  return { players, range: range ?? (layout.utilities ? undefined : WIN_OR_LOSS), metrics };
}

const WIN_OR_LOSS: Range = [0, 1];

export const NEEDS_RANGE =
  'samples need range=LO,HI, the least and the greatest utility that is possible, or else bound=normal, whose bounds are asymptotic. If these are true payoffs, add exact=true.';

/** Turns each row into a sample of its profile. */
class RowReader {
  readonly tally: Tally;
  readonly layout: Layout;
  readonly numbers: NumberReader;
  private readonly game: GameShape;
  private readonly names: StrategyNames[];
  private readonly winners: WinnerReader;
  /** Per seat. */
  private readonly strategies: number[];
  private readonly utilities: Float64Array;
  /** The seats, sorted by strategy within each player. */
  private readonly order: number[];
  private readonly sorted: number[];
  private readonly values: Float64Array;
  /** The column being read, for a message. */
  private column = 0;

  constructor(game: GameShape, layout: Layout, numbers: NumberReader, { letterCase }: CsvSettings) {
    this.game = game;
    this.layout = layout;
    this.numbers = numbers;
    this.tally = new Tally(game);
    this.names = game.players.map((player) => new StrategyNames(game, player, letterCase));
    this.winners = new WinnerReader(layout, this.names);
    this.strategies = layout.players.flatMap(({ seats }) => seats);
    this.order = [...this.strategies];
    this.sorted = [...this.strategies];
    this.utilities = new Float64Array(this.strategies.length);
    this.values = new Float64Array(this.strategies.length + game.metrics.length);
  }

  read(cells: string[], line: number): void {
    const { game, layout, values } = this;
    try {
      this.readStrategies(cells);
      this.readUtilities(cells, line);
      let columns = this.averageSeats();
      for (let m = 0; m < layout.metrics.length; m++) {
        this.column = layout.metrics[m];
        values[columns++] = this.numbers.read(cells[this.column], game.metrics[m].range, line);
      }
      this.tally.add(this.sorted, values, columns);
    } catch (error) {
      throw located(error, `column ${quote(layout.names[this.column])}`);
    }
  }

  private readStrategies(cells: string[]): void {
    const { strategies, order } = this;
    const { players } = this.layout;
    for (let p = 0, seat = 0; p < players.length; p++) {
      const first = seat;
      for (const column of players[p].seats) {
        this.column = column;
        const strategy = this.names[p].number(cells[column]);
        strategies[seat] = strategy;
        let at = seat;
        for (; at > first && strategies[order[at - 1]] > strategy; at--) order[at] = order[at - 1];
        order[at] = seat++;
      }
    }
  }

  private readUtilities(cells: string[], line: number): void {
    const { layout, utilities } = this;
    const { range } = this.game;
    if (!layout.utilities) {
      this.column = layout.winner;
      this.winners.read(cells[layout.winner], this.strategies, utilities);
      for (const utility of utilities) checkValue(utility, range);
      return;
    }
    for (let seat = 0; seat < utilities.length; seat++) {
      this.column = layout.utilities[seat];
      utilities[seat] = this.numbers.read(cells[this.column], range, line);
    }
  }

  /** Seats of one player on one strategy are not independent, so their mean is one sample. Returns the indices. */
  private averageSeats(): number {
    const { order, sorted, values } = this;
    let index = -1;
    let at = 0;
    for (const { count } of this.game.players) {
      for (let k = 0, sharing = 0; k < count; k++, at++) {
        sorted[at] = this.strategies[order[at]];
        if (k === 0 || sorted[at] !== sorted[at - 1]) {
          values[++index] = 0;
          sharing = 0;
        }
        values[index] += (this.utilities[order[at]] - values[index]) / ++sharing;
      }
    }
    return index + 1;
  }
}
