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
  [
    /^((final|finish|finishing) )?(place|placement|placing|position|pos|rank|ranking|standing|finish)( order)?$/,
    'place',
  ],
  [/^((own|total|mean|average) )?(payoff|utility|reward|return|profit)$/, 'payoff'],
  [/^((final|total) )?(points|pts|goals|vp)$/, 'points'],
  [/^((final|total) )?score$/],
  [FLAG, 'points'],
];
export const ENTRANT_VALUE = new RegExp(VALUES.map(([pattern]) => pattern.source).join('|'));
const MATCH =
  /^((match|game|race|contest|round|episode|interaction|table|event|heat|hand|battle|bout|duel|encounter|pairing|fixture|lobby|tournament|session|run|season|year) ?(id|uuid|index|no|number|name)?|id)$/;
export const TASK = /^(task|benchmark|dataset|env|environment|metric|problem|subject|category)( name| id)?$/;

export const TASK_TABLE =
  'This looks like a table of models by tasks, which Equilibrist does not rate: its numbers are no matches, and each task has its own scale.';

/** A pattern in fewer matches than this may be chance. */
const FEWEST_MATCHES = 10;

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

function areShares(columns: Columns, k: number): boolean {
  return [...columns.values(k)].map(numberOf).every((number) => !(Math.abs(number) > 1));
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
      // A `result` of 1 to 4 may be places or points.
      .map((column) => ({ column, measure: pattern === FLAG && !areShares(columns, column) ? undefined : measure })),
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
  private readonly values: Value[];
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
    this.values = values;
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
    if (texts.length === 1 && this.hasTasks()) throw new Problem('invalid', TASK_TABLE);
    if (this.value.measure === 'place' || this.value.measure === 'payoff') return true;
    return match.length > 0 && (names.length === 1 || this.isContestant(names[0]));
  }

  /** Whether the rows differ by a task, and not by a match: there is none, or one holds several tasks. */
  private hasTasks(): boolean {
    return this.columns.named(this.free, TASK).some((k) => this.match.length === 0 || !this.isShared(k));
  }

  /** Beside a column `opponent`, a row may as well be a whole match. This tells whether it is only one side of it. */
  private areSides(entrant: number, opponent: number): boolean {
    const { columns, free, matches } = this;
    const { column, measure } = this.value;
    if (measure === 'payoff') return true;
    if (columns.pairs(free).some((pair) => pair.columns.includes(column))) return false;
    const [result] = columns.named(free, PLAIN_RESULT);
    if (result === undefined && measure !== 'place' && !areShares(columns, column)) return true;
    const mirror = ([one, other, third]: string[][]): boolean =>
      !third && one[entrant] === other?.[opponent] && one[opponent] === other[entrant];
    const totals = matches.map((rows) => rows.reduce((sum, cells) => sum + numberOf(cells[result ?? column]), 0));
    if (!matches.every(mirror) || totals.every((total) => !(Math.abs(total - 1) > 0.02))) return false;
    if (result === undefined && this.match.length > 0) return true;
    // Two rows that both win are two matches.
    if (matches.length < FEWEST_MATCHES || `${[...new Set(totals)].sort()}` !== '0,1') return false;
    const name = columns.names[result ?? column];
    throw question(`Each row has a mirror image, and the two never both have a win in ${quote(name)}.`, [
      ['the two are one match, which is a draw if neither wins', 'points', name],
      ['each row is a whole match', 'result', name],
    ]);
  }

  form(): EntrantForm {
    const { match, opponent, names } = this;
    if (match.length === 0 && opponent === undefined) {
      const candidates = this.rest.filter((k) => (names.length > 1 || !names.includes(k)) && this.repeats(k));
      if (candidates.length === 0 && this.rest.length > names.length + 1) throw new Problem('invalid', TASK_TABLE);
      throw this.askWhich(
        'match',
        candidates,
        'Each row seems to be one entrant, and no column is named like its match.',
      );
    }
    this.checkPlaces();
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

  /** A `rank` beside a `place` may be a standing from before the match. */
  private checkPlaces(): void {
    const { columns, value, settings } = this;
    if (value.measure !== 'place' || settings.place) return;
    const differs = (k: number): boolean =>
      columns.preview.some((cells) => Math.abs(numberOf(cells[k]) - numberOf(cells[value.column])) > 0);
    const rivals = this.values.flatMap(({ column, measure }) => (measure === 'place' && differs(column) ? column : []));
    if (rivals.length > 0)
      throw this.askWhich('place', [value.column, ...rivals], "It is not clear which column has an entrant's place.");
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
    const isOfTwoSides = (rows: string[][]): boolean => {
      const alike = rows.filter((cells) => cells[this.value.column] === rows[0][this.value.column]).length;
      return alike > 1 && alike < rows.length - 1 && different(rows, [this.value.column]) === 2;
    };
    const { length } = this.matches;
    if (length >= FEWEST_MATCHES && 2 * this.matches.filter(isOfTwoSides).length > length) return true;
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
