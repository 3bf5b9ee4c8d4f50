import type { GameShape } from '../../game/game.ts';
import { randomSource } from '../../game/hash.ts';
import { listNames } from '../../problem.ts';
import {
  agreement,
  areSortedByResult,
  comeInRuns,
  countCopies,
  type Drift,
  findDrift,
  type LoggedRow,
  type Order,
  type Series,
  seriesOf,
} from '../../table/observed/row-tests.ts';
import { namesOf, type TallyKey } from '../../table/observed/tally.ts';
import { type Answer, choicesOf, OptionProblem, question } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { DECIMAL, quote } from '../text.ts';
import type { Columns } from './columns.ts';
import type { Layout } from './layout.ts';

/** A longer log is tested on this many rows, drawn at random. */
const MOST_KEPT = 30_000;
const MOST_COLUMNS = 12;

const TIME = /(^| )(date|time|timestamp|tstamp|ts|datetime|day|week|month|year|at)$/;
const MATCH_ID = /^((match|game|battle|episode)( (id|uuid|no|number|index))?|id|uuid|moves)$/;
const GROUP =
  /(^| )(game|match|battle|episode|series|prompt|question|opening|fen|seed|task|problem|item|deal|instance|example|query|scenario)( |$)|id$/;
/** Columns that follow from the result, and so agree with it in any log. */
const OF_RESULT =
  /(^| )(termination|reason|status|method|comments?|notes?|results?|outcome|scores?|goals|points|margin|winner|loser|length|duration)( |$)/;
const VERSION = /(^| )(version|patch|season|build|release|period|era)$/;

/** Tuning: a column with fewer values is a condition of play, such as a map, and the log is an average over those. */
const FEWEST_GROUPS = { named: 3, other: 10 };

/** Tuning: the rows that such values have on average, and the variance of that number over its mean, which by chance is 1. */
const BALANCE = { rows: 5, dispersion: 2 };

/** Tuning: so many exact copies under one match's id are no accident. */
const MANY_COPIES = 20;

const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d\d(?:\d\d)?)\b/;
const NAMED_MONTH = /^(\w+,? )?(\d\d?[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ .-].*\d{4}/i;
/** As Unix time this is in 1973. A smaller `time` may be how long the match took. */
const LEAST_TIME = 1e8;

/** A number or a date, as a number that orders them. Reading a day for a month only weakens the test for drift. */
function timeOf(cell: string, isDayFirst = false): number {
  if (DECIMAL.test(cell)) return Number(cell);
  const [, first, second, year] = YEAR_LAST.exec(cell)?.map(Number) ?? [];
  if (year !== undefined) return isDayFirst ? Date.UTC(year, second, first) : Date.UTC(year, first, second);
  if (NAMED_MONTH.test(cell)) return Date.parse(cell);
  return /^\d{4}[-/.]\d\d?\b/.test(cell) ? Date.parse(cell.replace(/^(\d+)\.(\d+)\./, '$1-$2-')) : NaN;
}

/** FNV-1a, which stands in for a cell that may be a whole prompt. An empty one is 0. */
function labelOf(cell: string): number {
  let hash = cell === '' ? 0 : 0x811c9dc5;
  for (let at = 0; at < cell.length; at++) hash = Math.imul(hash ^ cell.charCodeAt(at), 0x01000193);
  return hash;
}

/** Whether a column's values recur about equally often, as ids do and measurements do not. */
function isBalanced({ preview }: Columns, k: number): boolean {
  const counts = new Map<string, number>();
  for (const cells of preview) counts.set(cells[k], (counts.get(cells[k]) ?? 0) + 1);
  const mean = preview.length / counts.size;
  const squares = [...counts.values()].reduce((sum, count) => sum + (count - mean) ** 2, 0);
  return mean >= BALANCE.rows && squares <= BALANCE.dispersion * preview.length;
}

/** Whether a column could name groups of rows: by its name, as text, or as numbers that are balanced or come in runs. */
function mayGroup(columns: Columns, k: number): boolean {
  if (columns.named([k], OF_RESULT).length > 0) return false;
  if (columns.named([k], GROUP).length > 0 || columns.holdsText(k) || isBalanced(columns, k)) return true;
  const runs = columns.preview.filter((cells, row) => cells[k] !== columns.preview[row - 1]?.[k]).length;
  return runs === columns.values(k).size && runs < columns.preview.length;
}

/** Watches a log's rows, and asks about those that are not independent or whose means drift. */
export class RowChecks {
  private readonly columns: Columns;
  private readonly layout: Layout;
  private readonly settings: LogSettings;
  private readonly time?: number;
  private readonly isDayFirst: boolean;
  /** Without dates, versions are periods, in the order in which they first occur. */
  private readonly version?: number;
  private readonly periods = new Map<number, number>();
  /** The columns that are tested for groups, or the one that the settings name. */
  private readonly labels: number[];
  /** Whether it is known how the rows are grouped. */
  private readonly isSettled: boolean;
  private readonly rows: LoggedRow[] = [];
  private readonly random = randomSource(1);
  private seen = 0;

  constructor(columns: Columns, layout: Layout, settings: LogSettings) {
    this.columns = columns;
    this.layout = layout;
    this.settings = settings;
    const ofOneSide = columns.pairs(layout.unused).flatMap((pair) => pair.columns);
    const others = layout.unused.filter((k) => !ofOneSide.includes(k));
    const times = columns.named(others, TIME);
    const mayBeDuration = (k: number): boolean =>
      columns.words[k].includes('time') && Number([...columns.values(k)][0]) < LEAST_TIME;
    const dates = others.filter((k) => columns.holdsText(k) || (times.includes(k) && !mayBeDuration(k)));
    this.time = dates.find((k) => columns.values(k).size > 0 && !Number.isNaN(timeOf([...columns.values(k)][0])));
    this.isDayFirst =
      this.time !== undefined && [...columns.values(this.time)].some((date) => Number(YEAR_LAST.exec(date)?.[1]) > 12);
    [this.version] = this.time === undefined ? columns.named(others, VERSION) : [];
    const candidates = others.filter(
      (k) => mayGroup(columns, k) && !(settings.drift && (times.includes(k) || k === this.time)),
    );
    const likeliest = new Set([...columns.named(candidates, GROUP), ...candidates]);
    this.isSettled = settings.group !== undefined || layout.group !== undefined;
    this.labels = this.isSettled ? [layout.group ?? []].flat() : [...likeliest].slice(0, MOST_COLUMNS);
  }

  get used(): number[] {
    return [this.labels, this.time ?? this.version ?? []].flat();
  }

  add(cells: string[], line: number, key: TallyKey, utilities: Float64Array, columns: number, weight: number): void {
    const at = this.seen++ < MOST_KEPT ? this.rows.length : Math.floor(this.random() * this.seen);
    if (at >= MOST_KEPT) return;
    const time = this.time === undefined ? this.periodOf(cells) : timeOf(cells[this.time], this.isDayFirst);
    const labels = this.labels.map((k) => labelOf(cells[k]));
    this.rows[at] = { key, utilities: Array.from(utilities.subarray(0, columns)), weight, line, time, labels };
  }

  private periodOf(cells: string[]): number {
    if (this.version === undefined) return NaN;
    const label = labelOf(cells[this.version]);
    if (!this.periods.has(label)) this.periods.set(label, this.periods.size);
    return this.periods.get(label) as number;
  }

  /**
   * Tests the rows whose keys `counts` accepts. With `arePairs` they are the pairs of larger contests, whose results are
   * known to depend on each other, so only each pairing by itself is tested.
   */
  check(game: GameShape, counts: (key: TallyKey) => boolean, arePairs: boolean): void {
    const rows = this.rows.filter(({ key }) => counts(key)).sort((a, b) => a.line - b.line);
    const { byProfile, byStrategy } = seriesOf(game, rows);
    // Rows of totals have no order, and no single matches to compare.
    const areMatches = rows.every(({ weight }) => weight === 1);
    const suspects = areMatches && !this.isSettled ? this.agreeingLabels(rows, arePairs ? byProfile : byStrategy) : [];
    const orders: Order[] = [];
    if ((this.time ?? this.version) !== undefined) orders.push('time');
    if (areMatches && !areSortedByResult(rows)) orders.push('line');
    if (orders.includes('line') && !this.isSettled && suspects.length === 0 && comeInRuns(byProfile)) {
      throw question(
        'Neighbouring rows agree more than chance allows. If a match has several rows, name its column with the option group.',
        [['every row is an independent match', 'group', 'none']],
      );
    }
    // Rows that agree in groups could pass for drift, unless the test allows for those groups.
    const group = this.layout.group === undefined ? suspects.find((label) => !this.isPeriod(this.labels[label])) : 0;
    for (const order of this.settings.drift ? [] : orders) {
      const drift = findDrift(game, arePairs ? byProfile : [...byStrategy, ...byProfile], order, group);
      if (drift) throw this.drifted(game, drift);
    }
    if (suspects.length > 0)
      throw askForGroup(suspects.slice(0, 3).map((label) => this.columns.names[this.labels[label]]));
  }

  private isPeriod(k: number): boolean {
    return k === this.time || [TIME, VERSION].some((pattern) => this.columns.named([k], pattern).length > 0);
  }

  /** The labels whose rows agree more than chance allows, the clearest first. */
  private agreeingLabels(rows: LoggedRow[], series: Series[]): number[] {
    const { columns, labels } = this;
    const strengths = labels.map((k, label) => {
      const fewest = columns.named([k], GROUP).length > 0 ? FEWEST_GROUPS.named : FEWEST_GROUPS.other;
      const groups = new Set(rows.map((row) => row.labels[label])).size;
      const hasCopies =
        groups > 1 && columns.named([k], MATCH_ID).length > 0 && countCopies(rows, label) >= MANY_COPIES;
      return Math.max(Number(hasCopies), groups < fewest ? 0 : agreement(series, label, labels.length));
    });
    return [...labels.keys()].filter((label) => strengths[label] >= 1).sort((a, b) => strengths[b] - strengths[a]);
  }

  private drifted({ players }: GameShape, { series, from, before, after }: Drift): OptionProblem {
    const name = quote(players[series.player].strategies[series.strategy]);
    const where = series.profile ? ` in [${listNames(namesOf(series.profile, players))}]` : '';
    const [first, second] = [before, after].map((mean) => Number(mean.toPrecision(2)));
    const versions = this.columns.named(this.layout.unused, VERSION).map((k) => this.columns.names[k]);
    const answers = versions.map((column): Answer => [`each value of ${quote(column)} is another game`, 'by', column]);
    return new OptionProblem(
      'drift',
      `The results change along the log by more than chance allows: ${name} earns ${first}${where} before the match on line ${from.line}, and ${second} from then on.`,
      `To keep the periods apart, name a column of versions with the option by=${versions[0] ?? 'COLUMN'} or import only the latest rows. For the average over the whole period, set drift=average`,
      choicesOf([...answers, ['the average over the whole period is wanted', 'drift', 'average']]),
    );
  }
}

function askForGroup(names: string[]): OptionProblem {
  return question(
    `Rows with the same ${quote(names[0])} agree more than chance allows, so as separate matches they would prove too much.`,
    [
      ...names.map((name): Answer => [`rows with the same ${quote(name)} are one sample`, 'group', name]),
      ['every row is an independent match', 'group', 'none'],
    ],
  );
}
