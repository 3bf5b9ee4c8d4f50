import type { GameShape } from '../../game/game.ts';
import { listNames, Problem } from '../../problem.ts';
import { type Answer, OptionProblem, question } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { quote } from '../text.ts';
import { type Columns, OTHER_SIDE } from './columns.ts';
import { type Contest, checkEntries, type Measure, numberOf, placements, wideLog } from './contests.ts';
import { PLAIN_RESULT, UTILITY } from './find-results.ts';
import { CONTESTANT, TEAMS } from './find-seats.ts';
import type { Log } from './log.ts';
import type { Reshaped } from './reshape.ts';
import { isMissing } from './verdicts.ts';

/** A log with a row for each entrant of a match: its name, and its place, its points or its own payoff. */

const FLAG = /^(is )?(win|won|winner|result|outcome)$/;

/** The columns that may hold those, the most telling first. A `score` does not say what it is. */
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
export const TASK = /^(task|benchmark|dataset|env|environment|metric|problem|subject|category)( name| id)?$/;

export const TASK_TABLE =
  'This looks like a table of models by tasks, which Equilibrist does not rate: its numbers are no matches, and each task has its own scale.';

interface Form {
  /** Without them, each row is paired with the next one of its `opponent`. */
  match: number[];
  entrant: number;
  opponent?: number;
  value: number;
  measure: Measure;
}

function labelOf(cells: string[], match: number[]): string {
  return match.map((k) => cells[k]).join('\n');
}

/** The first rows by match, without the last match, which may be cut short. */
function firstMatches({ preview }: Columns, match: number[]): string[][][] {
  const matches = new Map<string, string[][]>();
  for (const [row, cells] of preview.entries()) {
    const label = match.length > 0 ? labelOf(cells, match) : String(row >> 1);
    if (!matches.get(label)?.push(cells)) matches.set(label, [cells]);
  }
  return [...matches.values()].slice(0, Math.max(1, matches.size - 1));
}

/** Beside a column `opponent`, a row may as well be a whole match. This tells whether it is only one side of it. */
function isOneSide(
  columns: Columns,
  free: number[],
  { match, entrant, opponent = 0, value, measure }: Omit<Form, 'measure'> & { measure?: Measure },
): boolean {
  if (measure === 'payoff') return true;
  if (columns.named(free, PLAIN_RESULT).length > 0 || columns.pairs(free).some((pair) => pair.columns.includes(value)))
    return false;
  if (measure !== 'place' && [...columns.values(value)].map(numberOf).some((number) => number > 1 || number < 0))
    return true;
  const matches = firstMatches(columns, match);
  const arePaired = matches.every(
    (rows) => rows.length === 2 && rows[0][entrant] === rows[1][opponent] && rows[0][opponent] === rows[1][entrant],
  );
  const totals = matches.map((rows) => rows.reduce((sum, cells) => sum + numberOf(cells[value]), 0));
  // Two rows that both win are two matches.
  return (
    arePaired &&
    totals.some((total) => Math.abs(total - 1) > 0.02) &&
    (match.length > 0 || (matches.length >= 10 && !totals.includes(2)))
  );
}

function findForm(columns: Columns, free: number[], settings: LogSettings): Form | undefined {
  const given = (['place', 'points', 'payoff'] as const).find((option) => settings[option]);
  const isNamed = Boolean(given ?? settings.match ?? settings.entrant);
  const holdsNumbers = (k: number): boolean => {
    const numbers = [...columns.values(k)].map((cell) => !Number.isNaN(numberOf(cell)) || isMissing(cell));
    return columns.named([k], FLAG).length > 0 ? numbers.every(Boolean) : numbers.some(Boolean);
  };
  const likeliest = VALUES.flatMap(([pattern, measure]) =>
    columns
      .named(free, pattern)
      .filter(holdsNumbers)
      .map((value) => ({ value, measure })),
  );
  const { value, measure } = given
    ? { value: columns.find(settings[given] as string, given, `for the option ${given}`), measure: given }
    : (likeliest[0] ?? {});
  if (value === undefined) {
    if (isNamed)
      throw new OptionProblem(
        'place',
        "No column is named like an entrant's result.",
        `${columns.listed()} Name it with the option place, points or payoff.`,
      );
    return undefined;
  }
  const match =
    settings.match?.map((name) => columns.find(name, 'match', 'for the option match')) ??
    columns.named(free, MATCH).filter((k) => columns.values(k).size < columns.preview.length);
  const matches = firstMatches(columns, match);
  const varies = (k: number): boolean =>
    match.length === 0 || matches.some((rows) => rows.some((cells) => cells[k] !== rows[0][k]));
  const rest = free.filter((k) => k !== value && !match.includes(k) && !likeliest.some((one) => one.value === k));
  const isContestant = (k: number): boolean =>
    columns.words[k].every((word) => CONTESTANT.test(word) && !/^(side|seat)$/.test(word));
  const texts = rest.filter((k) => columns.holdsText(k) && columns.named([k], TASK).length === 0);
  const opponents = columns
    .named(rest, OTHER_SIDE)
    .sort((a, b) => Number(columns.holdsText(b)) - Number(columns.holdsText(a)));
  const own = texts.filter((k) => !opponents.includes(k) && varies(k));
  const [opponent] = opponents;
  const names = settings.entrant
    ? [columns.find(settings.entrant, 'entrant', 'for the option entrant')]
    : ([
        own.filter((k) => opponent !== undefined && columns.shareNames([k, opponent])),
        own.filter((k) => isContestant(k) || columns.words[k].includes('deck')),
        own,
        rest.filter((k) => isContestant(k) && varies(k)),
      ].find((found) => found.length > 0) ?? []);
  if (!isNamed) {
    if (names.length === 0 || free.some((k) => columns.keys[k].endsWith(UTILITY))) return undefined;
    if (opponent !== undefined && !isOneSide(columns, free, { match, entrant: names[0], opponent, value, measure }))
      return undefined;
    if (opponent === undefined) {
      const isPlace = measure === 'place' || measure === 'payoff';
      const hasSeats =
        columns.pairs(rest).some((pair) => pair.columns.every((k) => isContestant(k) || texts.includes(k))) ||
        texts.some((a) => texts.some((b) => a < b && columns.shareNames([a, b])));
      if (!hasSeats && columns.named(free, TASK).length > 0 && match.length === 0 && own.length === 1)
        throw new Problem('invalid', TASK_TABLE);
      if (hasSeats || (!isPlace && (match.length === 0 || (own.length > 1 && !own.some(isContestant)))))
        return undefined;
    }
  }
  if (match.length === 0 && opponent === undefined) {
    const answers = rest.filter((k) => !names.includes(k) && columns.values(k).size < columns.preview.length);
    const cause = 'Each row seems to be one entrant, and no column is named like its match.';
    if (answers.length === 0)
      throw new OptionProblem('match', cause, `${columns.listed()} Name it with the option match=COLUMN.`);
    throw question(
      cause,
      answers.map((k) => [`rows with the same ${quote(columns.names[k])} are one match`, 'match', columns.names[k]]),
    );
  }
  const sides = rest.filter(
    (k) => /^(team|side|alliance)( id| name)?$/.test(columns.words[k].join(' ')) && k !== names[0],
  );
  const actsAsOne = (k: number): boolean =>
    matches.every(
      (rows) =>
        new Set(rows.map((cells) => cells[k])).size < rows.length &&
        new Set(rows.map((cells) => `${cells[k]} ${cells[value]}`)).size ===
          new Set(rows.map((cells) => cells[k])).size,
    );
  if (
    !settings.entrant &&
    [...sides, ...names].some(
      (k) => names.length + sides.length > 1 && columns.named([k], /team|side|alliance/).length > 0 && actsAsOne(k),
    )
  )
    throw new Problem('invalid', TEAMS);
  if (names.length !== 1) {
    const answers = (names.length > 0 ? names : rest).map(
      (k): Answer => [`${quote(columns.names[k])} does`, 'entrant', columns.names[k]],
    );
    const cause = 'It is not clear which column names the entrant.';
    throw answers.length > 0 ? question(cause, answers) : new OptionProblem('entrant', cause, columns.listed());
  }
  const isDuel = opponent !== undefined || matches.every((rows) => rows.length === 2);
  const isFlag = columns.named([value], FLAG).length > 0;
  const known = measure === 'points' && isDuel && !given && !isFlag ? undefined : measure;
  const hasScale = settings.range ?? settings.exact ?? (settings.bound === 'normal' || undefined);
  if (known || hasScale) return { match, entrant: names[0], opponent, value, measure: known ?? 'payoff' };
  const name = columns.names[value];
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

async function readContests(log: Log, { match, entrant, opponent, value }: Form, others: number[]): Promise<Contest[]> {
  const contests: Contest[] = [];
  /** By label, or by the row that they wait for. */
  const open = new Map<string, { waiting: Contest[]; next: number }>();
  let last: Contest | undefined;
  let entries = 0;
  await log.read([match, entrant, opponent ?? [], value, others].flat(), (cells, line) => {
    checkEntries(++entries);
    const [name, label] = [cells[entrant], labelOf(cells, match)];
    if (match.length > 0 && label.trim() === '')
      throw new Problem('invalid', 'the row names no match. Fill that in, or remove the row.');
    const queue = open.get(opponent === undefined ? label : `${label}\n${name}\n${cells[opponent]}`);
    let contest = queue?.waiting[queue.next];
    if (contest && opponent !== undefined && queue) queue.next++;
    if (contest && opponent === undefined && contest !== last && contest.names.includes(name)) {
      throw new OptionProblem(
        'match',
        `${quote(name)} is already in the match of line ${contest.line}.`,
        'Name all the columns that tell matches apart, as in the option match=season,round',
      );
    }
    if (!contest) {
      contest = { line, names: [], values: [], others: others.map((k) => cells[k] ?? '') };
      contests.push(contest);
      const awaited = opponent === undefined ? label : `${label}\n${cells[opponent]}\n${name}`;
      if (!open.get(awaited)?.waiting.push(contest)) open.set(awaited, { waiting: [contest], next: 0 });
    }
    contest.names.push(name);
    contest.values.push(cells[value]);
    last = contest;
  });
  for (const [awaited, { waiting, next }] of open) {
    const lone = waiting.slice(next).find(({ names }) => names.length === 1);
    if (!lone) continue;
    // One row says all of a mirror match.
    if (opponent !== undefined && awaited.endsWith(`\n${lone.names[0]}\n${lone.names[0]}`)) {
      lone.names.push(lone.names[0]);
      lone.values.push(lone.values[0]);
    } else
      throw new Problem(
        'invalid',
        `line ${lone.line}: each entrant has its own row, and this match has only that of ${quote(lone.names[0])}. Add the others, or remove it. If each row is a whole match, name its result with the option result.`,
      );
  }
  return contests;
}

export async function byEntrant(
  log: Log,
  columns: Columns,
  free: number[],
  settings: LogSettings,
  game?: GameShape,
): Promise<Reshaped | undefined> {
  const form = findForm(columns, free, settings);
  if (!form) return undefined;
  const { match, entrant, opponent, value, measure } = form;
  const matches = firstMatches(columns, match);
  const others = [...columns.names.keys()].filter(
    (k) =>
      ![entrant, opponent, value].includes(k) &&
      !columns.keys[k].endsWith(UTILITY) &&
      (!free.includes(k) || matches.every((rows) => rows.every((cells) => cells[k] === rows[0][k]))),
  );
  const contests = await readContests(log, form, others);
  const list = (among: number[]): string[] => among.map((k) => columns.names[k]);
  const [name, measured] = list([entrant, value]);
  const options = { match: match.length > 0 ? list(match) : undefined, entrant: name, [measure]: measured };
  const reading = `Read with a row for each entrant, named in ${quote(name)}${match.length > 0 ? `, of the matches in ${listNames(list(match))}` : ''}, and its ${measure} in ${quote(measured)}.`;
  if (measure !== 'payoff') {
    const read = placements(contests, measure, list(others), settings, game);
    return { ...read, options, note: `${reading} ${read.note}` };
  }
  const seats = contests[0]?.names.length ?? 2;
  const odd = contests.find(({ names }) => names.length !== seats);
  if (odd)
    throw new Problem(
      'invalid',
      `line ${odd.line}: this match has ${odd.names.length} entrants, and the first has ${seats}. Payoffs need matches of one size.`,
    );
  return { ...wideLog(seats, list(others), log.usualMark, () => contests), options, note: reading };
}
