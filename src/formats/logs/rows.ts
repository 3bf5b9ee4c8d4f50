import { keepsSum } from '../../game/constant-sum.ts';
import type { GameShape, Range } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import { MAX_DESIGNS } from '../../schemas/game.ts';
import { tellsSeatingsApart } from '../../table/observed/seatings.ts';
import { tallyKey } from '../../table/observed/tally.ts';
import type { Intake } from '../intake.ts';
import { checkSize, checkValue } from '../limits.ts';
import { OptionProblem } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import type { Columns } from './columns.ts';
import type { Layout } from './layout.ts';
import type { Log } from './log.ts';
import { NumberReader } from './numbers.ts';
import { inColumn, type MatchTaker, type ResultReader, readCount, resultReader } from './results.ts';
import { RowChecks } from './row-checks.ts';
import { EXAMPLES, sentenceOf } from './sentences.ts';
import { looseName, StrategyNames } from './strategy-names.ts';
import { isMissing } from './verdicts.ts';

/** The game that rows are read into. It gains the strategies and the designs that they bring. */
export interface GrowingGame extends GameShape {
  /** The players whose strategies were listed in full. */
  closed: string[];
}

/** Turns each row of a log into samples of its profile. */
export class RowReader {
  /** The games that had no result. */
  unfinished = 0;
  /** Whether every row so far is a match of two seats that pays 1 and 0, or ½ each. */
  areWinsAndLosses = true;
  /** The first matches, as sentences. */
  readonly examples: string[] = [];
  readonly checks: RowChecks;
  private readonly game: GrowingGame;
  private readonly columns: Columns;
  private readonly layout: Layout;
  private readonly intake: Intake;
  private readonly numbers: NumberReader;
  private readonly results: ResultReader;
  private readonly designs: StrategyNames;
  private readonly designNames: string[];
  private readonly isExact: boolean;
  private readonly isSeated: boolean;
  /** Per seat: its column, its player's strategies, and its strategy in the open row. */
  private readonly seats: number[];
  private readonly owners: StrategyNames[];
  private readonly strategies: number[];
  /** The seats, and their strategies, sorted by strategy within each player. */
  private readonly order: number[];
  private readonly sorted: number[];
  /** The open row's value for each column of its profile, and its metrics. */
  private readonly values: Float64Array;
  private readonly metrics: Float64Array;
  private indices = 0;
  private key = '';
  private weight = 1;
  private cells: string[] = [];
  private line = 0;

  constructor(game: GrowingGame, log: Log, columns: Columns, layout: Layout, settings: LogSettings, intake: Intake) {
    this.game = game;
    this.columns = columns;
    this.layout = layout;
    this.intake = intake;
    this.checks = new RowChecks(columns, layout, settings);
    this.isExact = settings.exact === true;
    this.isSeated =
      tellsSeatingsApart(game.players) && layout.result.kind !== 'winner-loser' && settings.seating !== 'ignore';
    this.numbers = new NumberReader(log.usualMark, settings.decimal);
    this.seats = layout.players.flatMap(({ seats }) => seats);
    this.owners = game.players.flatMap((player) => {
      const names = new StrategyNames(game, player, !game.closed.includes(player.name), settings);
      return new Array<StrategyNames>(player.count).fill(names);
    });
    this.designNames = game.designs?.map(({ name }) => name) ?? [];
    const designs = { name: 'design', count: 1, strategies: this.designNames };
    this.designs = new StrategyNames(game, designs, true, { letterCase: settings.letterCase });
    const { numbers, owners } = this;
    this.results = resultReader({ columns, layout, settings, range: game.range, numbers, owners });
    this.strategies = [...this.seats];
    this.order = [...this.seats];
    this.sorted = [...this.seats];
    this.metrics = new Float64Array(game.metrics.length);
    this.values = new Float64Array(this.seats.length + game.metrics.length);
  }

  /** The columns that it reads. */
  get used(): number[] {
    const { result, metrics, count, design, group, played } = this.layout;
    const single = [count, design, group, played].filter((k) => k !== undefined);
    return [this.seats, result.columns, metrics, single, this.checks.used].flat();
  }

  read(cells: string[], line: number): void {
    const { columns, layout, game } = this;
    const { count, design, group } = layout;
    if (this.results.isUnfinished(cells)) {
      this.unfinished++;
      return;
    }
    this.weight = count === undefined ? 1 : inColumn(columns, count, () => readCount(cells[count]));
    this.readStrategies(cells);
    for (let m = 0; m < layout.metrics.length; m++) {
      const k = layout.metrics[m];
      this.metrics[m] = inColumn(columns, k, () => this.numbers.read(cells[k], game.metrics[m].range, line));
    }
    const designNumber = design === undefined ? 0 : inColumn(columns, design, () => this.designOf(cells[design]));
    this.key = tallyKey(designNumber, this.isSeated, this.isSeated ? this.strategies : this.sorted);
    this.cells = cells;
    this.line = line;
    if (group !== undefined) this.intake.openGroup(isMissing(cells[group]) ? '' : looseName(cells[group]));
    this.results.read(cells, this.strategies, line, this.takeMatches);
  }

  finish(): void {
    this.numbers.finish();
    this.results.finish?.();
  }

  /** The number of the design with this name, which is added if it is new. */
  private designOf(cell: string): number {
    if (cell.trim() === '') throw new Problem('invalid', 'it is empty. Fill in the design, or remove the row.');
    const design = this.designs.number(cell);
    const { designs = [] } = this.game;
    if (design < designs.length) return design;
    if (design === MAX_DESIGNS) {
      throw new OptionProblem(
        'by',
        `it has more than ${MAX_DESIGNS} values, and each would be a design. Use a column such as a version.`,
      );
    }
    designs.push({ name: this.designNames[design], params: {} });
    checkSize(this.game);
    return design;
  }

  private readStrategies(cells: string[]): void {
    const { strategies, order, seats, owners } = this;
    for (let seat = 0; seat < seats.length; seat++) {
      const strategy = inColumn(this.columns, seats[seat], () => owners[seat].number(cells[seats[seat]]));
      strategies[seat] = strategy;
      let at = seat;
      for (; at > 0 && owners[at - 1] === owners[seat] && strategies[order[at - 1]] > strategy; at--) {
        order[at] = order[at - 1];
      }
      order[at] = seat;
    }
    for (let at = 0; at < seats.length; at++) this.sorted[at] = strategies[order[at]];
  }

  private readonly takeMatches: MatchTaker = (utilities, matches, isMean) => {
    const count = matches * this.weight;
    if (count === 0) return;
    this.check(utilities);
    this.averageSeats(utilities);
    const { indices, metrics, values } = this;
    for (let m = 0; m < metrics.length; m++) values[indices + m] = metrics[m];
    const spreads = count > 1 && !this.isExact ? (column: number) => this.spreadOf(column, isMean) : undefined;
    this.intake.add(this.key, values, indices + metrics.length, count, spreads);
    this.checks.add(this.cells, this.line, this.key, values, indices, count);
    if (this.examples.length < EXAMPLES) {
      const names = this.strategies.map((strategy, seat) => this.owners[seat].player.strategies[strategy]);
      this.examples.push(sentenceOf(this.line, names, [...utilities], count, this.layout.result.kind === 'utilities'));
    }
  };

  private check(utilities: Float64Array): void {
    const { range, constantSum } = this.game;
    let total = 0;
    let size = 0;
    for (let seat = 0; seat < utilities.length; seat++) {
      total += checkValue(utilities[seat], range);
      size += Math.abs(utilities[seat]);
    }
    this.areWinsAndLosses &&= utilities.length === 2 && size === 1 && total === 1 && Number.isInteger(2 * utilities[0]);
    if (constantSum === undefined || keepsSum(constantSum, total, size)) return;
    throw new Problem('invalid', `the utilities add up to ${total}, and the game's constant sum is ${constantSum}.`);
  }

  /** Seats of one player on one strategy are not independent, so their mean is one sample. They are not `distinct` either. */
  private averageSeats(utilities: Float64Array): void {
    const { order, sorted, values, owners } = this;
    let index = -1;
    let sharing = 0;
    for (let at = 0; at < order.length; at++) {
      if (at === 0 || owners[at] !== owners[at - 1] || sorted[at] !== sorted[at - 1]) {
        values[++index] = 0;
        sharing = 0;
      }
      values[index] += (utilities[order[at]] - values[index]) / ++sharing;
    }
    this.indices = index + 1;
    const [player] = this.game.players;
    if (!player.distinct || this.indices === order.length) return;
    player.distinct = undefined;
    checkSize(this.game);
  }

  /** In a row that stands for many matches, a number may be their mean. They may then lie anywhere in its range. */
  private spreadOf(column: number, isMean: boolean): Range | undefined {
    if (column < this.indices && !isMean) return undefined;
    const { range } = this.game.metrics[column - this.indices] ?? this.game;
    if (range) return range;
    throw new OptionProblem(
      column < this.indices ? 'range' : 'metrics',
      'a row that stands for many matches does not show how much they vary, so its numbers need a range. Give one, or a row for each match.',
    );
  }
}
