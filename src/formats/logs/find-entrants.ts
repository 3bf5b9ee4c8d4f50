import { Problem } from '../../problem.ts';
import { type Answer, OptionProblem, question } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { quote } from '../text.ts';
import { type Columns, OTHER_SIDE } from './columns.ts';
import { type Measure, numberOf } from './contests.ts';
import { PLAIN_RESULT, UTILITY } from './find-results.ts';
import { CONTESTANT, TEAMS } from './find-seats.ts';
import { isMissing } from './verdicts.ts';

/** Tells whether a log has a row for each entrant of a match, and what its columns then mean. */

const FLAG = /^(is )?(win|won|winner|result|outcome)$/;

/** The columns that may hold an entrant's result, the most telling first. A `score` does not say what it is. */
const VALUES: [RegExp, Measure?][] = [
  [/^((final|finish|finishing) )?(place|placement|placing|position|pos|rank|finish)( order)?$/, 'place'],
  [/^((own|total|mean|average) )?(payoff|utility|reward|return|profit)$/, 'payoff'],
  [/^((final|total) )?(points|pts)$/, 'points'],
  [/^((final|total) )?score$/],
  [FLAG, 'points'],
];
export const ENTRANT_VALUE = new RegExp(VALUES.map(([pattern]) => pattern.source).join('|'));
const MATCH =
  /^((match|game|race|contest|round|episode|interaction|table|event|heat|hand|battle|tournament|session|run|season|year) ?(id|uuid|index|no|number|name)?|id)$/;
const TASK = /^(task|benchmark|dataset|env|environment|metric|problem|subject|category)( name| id)?$/;

export const TASK_TABLE =
  'This looks like a table of models by tasks, which Equilibrist does not rate: its numbers are no matches, and each task has its own scale.';

/** Without a column of matches, so many pairs of rows must mirror each other to be the two sides of one. */
const FEWEST_MIRRORED = 10;

export interface EntrantForm {
  /** Without them, each row is paired with the next one of its `opponent`. */
  match: number[];
  entrant: number;
  opponent?: number;
  value: number;
  measure: Measure;
  /** The columns that are the same in all the rows of a match, such as its date. */
  shared: number[];
}

interface Value {
  column: number;
  measure?: Measure;
}

export function matchLabel(cells: string[], match: number[]): string {
  return match.map((k) => cells[k]).join('\n');
}

/** The columns that may hold an entrant's result, the likeliest first. */
function findValues(columns: Columns, free: number[], settings: LogSettings): Value[] {
  const holdsNumbers = (k: number): boolean => {
    const numbers = [...columns.values(k)].map((cell) => !Number.isNaN(numberOf(cell)) || isMissing(cell));
    return columns.named([k], FLAG).length > 0 ? numbers.every(Boolean) : numbers.some(Boolean);
  };
  const given = (['place', 'points', 'payoff'] as const).flatMap((measure) =>
    settings[measure] ? { column: columns.find(settings[measure], measure, `for the option ${measure}`), measure } : [],
  );
  const named = VALUES.flatMap(([pattern, measure]) =>
    columns
      .named(free, pattern)
      .filter(holdsNumbers)
      .map((column) => ({ column, measure })),
  );
  return [...given, ...named];
}

/** The form of the log, unless each of its rows is a whole match. */
export function findEntrants(columns: Columns, free: number[], settings: LogSettings): EntrantForm | undefined {
  const isDeclared = Boolean(
    settings.place ?? settings.points ?? settings.payoff ?? settings.match ?? settings.entrant,
  );
  const values = findValues(columns, free, settings);
  if (values.length > 0) {
    const rows = new EntrantRows(columns, free, settings, values);
    return isDeclared || rows.areEntrants() ? rows.form() : undefined;
  }
  if (!isDeclared) return undefined;
  throw new OptionProblem(
    'place',
    "No column is named like an entrant's result.",
    `${columns.listed()} Name it with the option place, points or payoff.`,
  );
}

/** A log's first rows, as they would read with an entrant in each. */
class EntrantRows {
  private readonly columns: Columns;
  private readonly free: number[];
  private readonly settings: LogSettings;
  private readonly value: Value;
  private readonly match: number[];
  /** The rows by match, or else two by two. The last match is left out, as it may be cut short. */
  private readonly matches: string[][][];
  /** The columns of neither the match nor a result, and those of them that hold text. */
  private readonly rest: number[];
  private readonly texts: number[];
  private readonly opponent?: number;
  /** The columns that may name the entrant. */
  private readonly names: number[];

  constructor(columns: Columns, free: number[], settings: LogSettings, values: Value[]) {
    this.columns = columns;
    this.free = free;
    this.settings = settings;
    this.value = values[0];
    this.match =
      settings.match?.map((name) => columns.find(name, 'match', 'for the option match')) ??
      columns.named(free, MATCH).filter((k) => this.repeats(k));
    const matches = new Map<string, string[][]>();
    for (const [row, cells] of columns.preview.entries()) {
      const label = this.match.length > 0 ? matchLabel(cells, this.match) : String(row >> 1);
      if (!matches.get(label)?.push(cells)) matches.set(label, [cells]);
    }
    this.matches = [...matches.values()].slice(0, Math.max(1, matches.size - 1));
    this.rest = free.filter((k) => !this.match.includes(k) && !values.some(({ column }) => column === k));
    this.texts = this.rest.filter((k) => columns.holdsText(k) && columns.named([k], TASK).length === 0);
    this.opponent = columns.named(this.texts, OTHER_SIDE)[0] ?? columns.named(this.rest, OTHER_SIDE)[0];
    this.names = settings.entrant
      ? [columns.find(settings.entrant, 'entrant', 'for the option entrant')]
      : this.findNames();
  }

  private repeats(k: number): boolean {
    return this.columns.values(k).size < this.columns.preview.length;
  }

  private isShared(k: number): boolean {
    return this.matches.every((rows) => rows.every((cells) => cells[k] === rows[0][k]));
  }

  private isContestant(k: number): boolean {
    return this.columns.words[k].every((word) => CONTESTANT.test(word) && !/^(side|seat)$/.test(word));
  }

  private findNames(): number[] {
    const { columns, opponent } = this;
    const own = this.rest.filter(
      (k) => columns.named([k], OTHER_SIDE).length === 0 && (this.match.length === 0 || !this.isShared(k)),
    );
    const texts = own.filter((k) => this.texts.includes(k));
    const byLikelihood = [
      texts.filter((k) => opponent !== undefined && columns.shareNames([k, opponent])),
      texts.filter((k) => this.isContestant(k)),
      texts,
      own.filter((k) => this.isContestant(k)),
    ];
    return byLikelihood.find((found) => found.length > 0) ?? [];
  }

  areEntrants(): boolean {
    const { columns, free, names, texts, match } = this;
    if (names.length === 0 || free.some((k) => columns.keys[k].endsWith(UTILITY))) return false;
    if (this.opponent !== undefined) return this.areSides(names[0], this.opponent);
    const hasSeats =
      columns.pairs(this.rest).some((pair) => pair.columns.every((k) => this.isContestant(k) || texts.includes(k))) ||
      texts.some((a) => texts.some((b) => a < b && columns.shareNames([a, b])));
    if (hasSeats) return false;
    if (columns.named(free, TASK).length > 0 && match.length === 0 && texts.length === 1)
      throw new Problem('invalid', TASK_TABLE);
    if (this.value.measure === 'place' || this.value.measure === 'payoff') return true;
    return match.length > 0 && (names.length === 1 || this.isContestant(names[0]));
  }

  /** Beside a column `opponent`, a row may as well be a whole match. This tells whether it is only one side of it. */
  private areSides(entrant: number, opponent: number): boolean {
    const { columns, free, matches } = this;
    const { column, measure } = this.value;
    if (measure === 'payoff') return true;
    const tellsBoth =
      columns.named(free, PLAIN_RESULT).length > 0 || columns.pairs(free).some((pair) => pair.columns.includes(column));
    if (tellsBoth) return false;
    const areShares = [...columns.values(column)].map(numberOf).every((number) => !(number > 1 || number < 0));
    if (!areShares && measure !== 'place') return true;
    const mirror = ([one, other, third]: string[][]): boolean =>
      !third && one[entrant] === other?.[opponent] && one[opponent] === other[entrant];
    const totals = matches.map((rows) => rows.reduce((sum, cells) => sum + numberOf(cells[column]), 0));
    if (!matches.every(mirror) || totals.every((total) => Math.abs(total - 1) < 0.02)) return false;
    // Two rows that both win are two matches.
    return this.match.length > 0 || (matches.length >= FEWEST_MIRRORED && !totals.includes(2));
  }

  form(): EntrantForm {
    const { match, opponent, names } = this;
    if (match.length === 0 && opponent === undefined) {
      const candidates = this.rest.filter((k) => !names.includes(k) && this.repeats(k));
      throw this.askWhich(
        'match',
        candidates,
        'Each row seems to be one entrant, and no column is named like its match.',
      );
    }
    if (!this.settings.entrant && this.hasTeams()) throw new Problem('invalid', TEAMS);
    if (names.length !== 1)
      throw this.askWhich(
        'entrant',
        names.length > 0 ? names : this.rest,
        'It is not clear which column names the entrant.',
      );
    const shared = this.free.filter((k) => this.isShared(k));
    return { match, entrant: names[0], opponent, value: this.value.column, measure: this.measure(), shared };
  }

  private askWhich(option: string, candidates: number[], cause: string): Problem {
    const names = candidates.map((k) => this.columns.names[k]);
    if (names.length === 0)
      return new OptionProblem(option, cause, `${this.columns.listed()} Name it with the option ${option}.`);
    return question(
      cause,
      names.map((name) => [`${quote(name)} names the ${option}`, option, name]),
    );
  }

  /** Whether each match has teams of several entrants, who share their result. */
  private hasTeams(): boolean {
    const different = (rows: string[][], among: number[]): number =>
      new Set(rows.map((cells) => matchLabel(cells, among))).size;
    const teams = this.columns.named(this.rest, /^(team|side|alliance)( id| name)?$/);
    return teams.some(
      (k) =>
        this.names.some((name) => name !== k) &&
        this.matches.every(
          (rows) =>
            different(rows, [k]) < rows.length && different(rows, [k]) === different(rows, [k, this.value.column]),
        ),
    );
  }

  /** A score, or the points of two sides, may decide the match or be each side's utility. A range says the latter. */
  private measure(): Measure {
    const { settings, columns } = this;
    const { column, measure } = this.value;
    const isDuel = this.opponent !== undefined || this.matches.every((rows) => rows.length === 2);
    const mayBePayoff =
      measure === 'points' && isDuel && !settings.points && columns.named([column], FLAG).length === 0;
    if (measure && !mayBePayoff) return measure;
    if (settings.range || settings.exact || settings.bound === 'normal') return 'payoff';
    const name = columns.names[column];
    const payoff: Answer = ["it is the entrant's own utility", 'payoff', name];
    const ranks: Answer[] = [
      ['the highest wins', 'points', name],
      ['the lowest wins', 'place', name],
    ];
    throw question(
      `Each row is one entrant of a match, and it is not clear what its ${quote(name)} is.`,
      isDuel ? [payoff, ...ranks] : [...ranks, payoff],
    );
  }
}
