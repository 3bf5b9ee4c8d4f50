import { listNames, Problem } from '../../problem.ts';
import { choicesOf, OptionProblem, question } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { quote } from '../text.ts';
import { type Columns, columnKey } from './columns.ts';
import { TASK, TASK_TABLE } from './find-entrants.ts';
import {
  findResults,
  isByOutcome,
  MATCHES,
  namedResults,
  PLAIN_RESULT,
  RESULT_HINT,
  type ResultColumns,
  type ResultReading,
  UTILITY,
  winnerAndLoser,
} from './find-results.ts';
import {
  CONTESTANT,
  choosePair,
  explains,
  isOnePlayer,
  playerName,
  refuseLineups,
  refuseTeams,
  seatPairs,
} from './find-seats.ts';
import { checkPentanomial, checkResults, findCount } from './rivals.ts';
import { isScore } from './verdicts.ts';

/** The meaning of a log's columns, by their positions. It is found in the same way for every syntax. */
export interface Layout {
  players: { name: string; seats: number[] }[];
  result: ResultColumns;
  metrics: number[];
  count?: number;
  design?: number;
  group?: number;
  /** Beside totals: the count of all matches, some of which may be neither wins nor losses. */
  played?: number;
  /** The columns that have no meaning, and that the options do not ignore. */
  unused: number[];
  /** True if two seats were taken for two players only because no name has yet occurred in both. */
  mayBeLeague: boolean;
}

type Seating = Pick<Layout, 'players' | 'result' | 'mayBeLeague'>;

/** `isComplete` says that `settings.seats` lists every player of the game, in order. */
export function layoutOf(columns: Columns, settings: LogSettings, isComplete = false): Layout {
  const find = (option: 'count' | 'by' | 'group'): number | undefined =>
    settings[option] === undefined ? undefined : columns.find(settings[option], option, `for the option ${option}`);
  const metrics = (settings.metrics ?? []).map(({ name }) => columns.find(name, 'metrics', 'for that metric'));
  const [count, design] = [find('count'), find('by')];
  // A job's kept samples share their luck across the profiles of one seed.
  const seed = columns.has('_seed') ? columns.find('_seed', 'group', 'of seeds') : undefined;
  const group = settings.group === 'none' ? undefined : (find('group') ?? seed);
  const named = (settings.seats ?? []).map(({ name, items }) => ({
    name,
    seats: items.map((item) => columns.find(item, 'seats', `for a seat of ${quote(name)}`)),
  }));
  const taken = distinct(
    columns,
    [...named.flatMap(({ seats }) => seats), ...metrics, count ?? [], design ?? []].flat(),
  );
  const ignored = new Set(settings.ignore?.map(columnKey)).add('');
  const free = [...columns.keys.keys()].filter((k) => !taken.has(k) && !ignored.has(columns.keys[k]));

  const reading = namedResults(columns, settings);
  const hasUtilities = !reading && free.some((k) => columns.keys[k].endsWith(UTILITY));
  const seating = hasUtilities
    ? withUtilities(columns, free, named, ignored, isComplete)
    : withResults(columns, free, named, reading, settings.codes);
  if (!isComplete) seating.players.sort((a, b) => Math.min(...a.seats) - Math.min(...b.seats));
  const used = [...seating.players.flatMap(({ seats }) => seats), ...seating.result.columns];
  distinct(columns, used);
  for (const k of used) columns.find(columns.names[k], 'seats', 'to read');
  const unused = free.filter((k) => !used.includes(k) && k !== group);
  if (seating.result.kind === 'totals') checkPentanomial(columns, unused);
  const seats = seating.players.flatMap((player) => player.seats);
  const unnamed = [...columns.keys.keys()].filter((k) => columns.keys[k] === '' && columns.values(k).size > 0);
  const weights =
    count ?? findCount(columns, [...unused, ...unnamed], seats, [used, design ?? []].flat(), seating.result);
  const hasTotals = seating.result.kind === 'totals' && weights === undefined;
  const [played] = hasTotals ? columns.named(unused, MATCHES).filter((k) => !columns.holdsText(k)) : [];
  return { ...seating, metrics, design, group, count: weights, played, unused: unused.filter((k) => k !== weights) };
}

function distinct(columns: Columns, used: number[]): Set<number> {
  const seen = new Set<number>();
  const twice = used.find((k) => seen.size === seen.add(k).size);
  if (twice === undefined) return seen;
  throw new OptionProblem('seats', `Column ${quote(columns.names[twice])} is used twice.`);
}

/** Each column `<seat>_utility` makes a seat, which is a player of its own unless the options say otherwise. */
function withUtilities(
  columns: Columns,
  free: number[],
  named: Layout['players'],
  ignored: Set<string>,
  isComplete: boolean,
): Seating {
  const { names, keys } = columns;
  const players = [...named];
  for (const k of free.filter((column) => keys[column].endsWith(UTILITY))) {
    const key = keys[k].slice(0, -UTILITY.length);
    if (ignored.has(key)) continue;
    // A stray utility is refused, as its seat may be misspelt.
    if (!columns.has(key)) {
      const cause = `Column ${quote(names[k])} has no column ${quote(key)} of strategies.`;
      throw question(cause, [['no such column is missing', 'ignore', names[k]]]);
    }
    const seat = columns.find(key, 'seats', 'for a seat');
    if (!free.includes(seat) || players.some(({ seats }) => seats.includes(seat))) continue;
    if (isComplete) {
      const cause = `Column ${quote(names[seat])} is no seat of this game.`;
      throw question(cause, [['it means nothing here', 'ignore', names[seat]]]);
    }
    players.push({ name: names[seat], seats: [seat] });
  }
  if (named.length === 0 && players.length < 2) {
    const only = players[0]?.name;
    const fix = only ? ` For a game of one player, set the option seats=${only}:${only}` : '';
    throw new OptionProblem('seats', `There are fewer than two seats with a utility.`, `${columns.listed()}${fix}`);
  }
  if (!isComplete) players.sort((a, b) => Math.min(...a.seats) - Math.min(...b.seats));
  const utilities = players.flatMap(({ seats }) =>
    seats.map((k) => columns.find(names[k] + UTILITY, 'seats', 'for that seat')),
  );
  return { players, result: { kind: 'utilities', columns: utilities }, mayBeLeague: false };
}

function withResults(
  columns: Columns,
  free: number[],
  named: Layout['players'],
  given: ResultReading | undefined,
  codes?: string[],
): Seating {
  const readings = given ? [given] : findResults(columns, free);
  if (named.length > 0) {
    const seats = named.flatMap((player) => player.seats);
    const [pair] = seats.length === 2 ? columns.pairs(seats) : [];
    if (!given && pair && isByOutcome(pair)) readings.unshift(winnerAndLoser(columns, free, pair.columns));
    const fitting = readings.filter((reading) => !reading.seats || reading.seats.every((k) => seats.includes(k)));
    const reading = fitting.find((one) => explains(columns, one, seats, codes)) ?? fitting[0];
    if (!reading) throw noResults(columns);
    return {
      players: inOrderOf(named, reading),
      result: onlyResult(columns, given ? [] : free, readings, reading, seats, codes),
      mayBeLeague: false,
    };
  }
  refuseTeams(columns, free, readings[0]?.result);
  if (readings.length === 0) throw noResults(columns);
  const { reading, seats: found } = findSeats(columns, free, readings, codes);
  refuseLineups(columns, found);
  const isOwnSecond = !reading.seats && found.length === 2 && columns.firstSide(found) === found[1];
  const seats = isOwnSecond ? found.toReversed() : found;
  checkOrderOfScores(columns, reading, seats);
  if (!given) checkNotPlaces(columns, reading, seats);
  const result = onlyResult(columns, given ? [] : free, readings, reading, seats, codes);
  if (columns.holdOwnNames([...seats, ...result.columns])) throw missingHeader();
  if (result.kind === 'utilities' && columns.shareNames(seats)) throw askForPlayers(columns, seats);
  const isBare = free.length === 3 && result.kind === 'result' && columns.keys[result.columns[0]] === 'winner';
  const isLeague = reading.seats || result.kind === 'pairs' || isOnePlayer(columns, seats, isBare);
  if (seats.length === 2 && result.kind !== 'utilities' && isLeague) {
    return { players: [{ name: playerName(columns, seats), seats }], result, mayBeLeague: false };
  }
  // The `score` of a `model` on something that is no contestant is no share of a win.
  const isScored = columns.named(result.columns, /^score$/).some((k) => columns.values(k).size > 3);
  if (isScored && columns.named(seats, CONTESTANT).length === 1) throw new Problem('invalid', TASK_TABLE);
  const inFileOrder = seats.toSorted((a, b) => a - b);
  const players = inFileOrder.map((k) => ({ name: columns.names[k], seats: [k] }));
  return {
    players,
    result: orient(columns, reading, inFileOrder),
    mayBeLeague: seats.length === 2 && result.kind !== 'utilities',
  };
}

/** Two seats with the same strategies may still have other payoffs, as in the battle of the sexes. */
function askForPlayers(columns: Columns, seats: number[]): Problem {
  const names = columns.namesOf(seats);
  return question(`It is not clear whether ${listNames(names)} are seats of one player.`, [
    ['the seats are interchangeable, as in a league', 'seats', `${playerName(columns, seats)}:${names}`],
    ['each is a player of its own', 'seats', names.map((name) => `${name}:${name}`).join(';')],
  ]);
}

function checkOrderOfScores(columns: Columns, { result }: ResultReading, seats: number[]): void {
  if (result.kind !== 'result' || !columns.listsAwayFirst(seats)) return;
  if (![...columns.values(result.columns[0])].some(isScore)) return;
  const [home, away] = columns.namesOf(seats);
  throw new OptionProblem(
    'seats',
    `It is not clear whether the scores in ${quote(columns.names[result.columns[0]])} begin with ${quote(away)} or with ${quote(home)}.`,
    `Name the seats in the order of the scores, with the option seats=team:${away},${home} or seats=team:${home},${away}`,
    choicesOf([
      [`the first score is that of ${quote(away)}`, 'seats', `team:${away},${home}`],
      [`the first score is that of ${quote(home)}`, 'seats', `team:${home},${away}`],
    ]),
  );
}

/** Two results that are only ever 1 and 2 may be places. */
function checkNotPlaces(columns: Columns, reading: ResultReading, seats: number[]): void {
  if (reading.result.kind !== 'scores' || columns.named(reading.result.columns, /result|outcome/).length === 0) return;
  const scores: number[] = orient(columns, reading, seats).columns;
  if (!scores.every((k) => [...columns.values(k)].every((value) => value === '1' || value === '2'))) return;
  const names = columns.namesOf(scores);
  throw question(`It is not clear whether ${listNames(names)} are scores or places.`, [
    ['the higher wins', 'scores', `${names}`],
    ['the lower wins', 'scores', `${names.toReversed()}`],
  ]);
}

/** The first reading of the results that some seats explain, with the likeliest of those seats. */
function findSeats(
  columns: Columns,
  free: number[],
  readings: ResultReading[],
  codes?: string[],
): { reading: ResultReading; seats: number[] } {
  const byOutcome = readings.flatMap(({ seats }) => seats ?? []);
  const othersOf = ({ result }: ResultReading): number[] =>
    free.filter((k) => !(result.columns as number[]).includes(k) && !byOutcome.includes(k));
  for (const reading of readings) {
    if (reading.seats) {
      const likeliest = seatPairs(columns, byOutcome)[0]?.seats ?? reading.seats;
      return { reading: { ...reading, seats: likeliest }, seats: likeliest };
    }
    const others = othersOf(reading);
    if (others.length > 2 && eachWins(columns, reading, others)) return { reading, seats: others };
    const pairs = seatPairs(columns, others).filter(({ seats }) => explains(columns, reading, seats, codes));
    if (pairs.length > 0) return { reading, seats: choosePair(columns, others, pairs) };
  }
  // No seats explain the results. The likeliest ones lead to a message that names the line and the value.
  const [reading] = readings;
  const others = othersOf(reading);
  const pairs = seatPairs(columns, others);
  if (pairs.length > 0) return { reading, seats: choosePair(columns, others, pairs) };
  const texts = others.filter((k) => columns.holdsText(k));
  if (texts.length === 1 && columns.values(texts[0]).size === columns.preview.length)
    throw new Problem('invalid', TASK_TABLE);
  const example = others.length > 1 ? others.slice(0, 2).map((k) => columns.names[k]) : ['first', 'second'];
  const fix = others.length > 1 ? `Name them with the option seats, as in seats=agent:${example}` : RESULT_HINT;
  throw new OptionProblem('seats', `No two columns look like those who met.`, `${columns.listed()} ${fix}`);
}

/** Whether the winner names each of these columns in some row, which makes them all seats. */
function eachWins(columns: Columns, { result }: ResultReading, others: number[]): boolean {
  const winners = new Set(result.kind === 'result' ? [...columns.values(result.columns[0])].map(columnKey) : []);
  return others.every((k) => winners.has(columns.keys[k]));
}

/** The named players, with the winner's seat first if the seats are a winner and a loser. */
function inOrderOf(named: Layout['players'], { seats }: ResultReading): Layout['players'] {
  if (!seats) return named;
  if (named.length === 1) return [{ name: named[0].name, seats }];
  throw new OptionProblem('seats', 'A winner and a loser are the seats of one player.', 'Leave out the option seats.');
}

/** The columns of a reading, unless another of the `readings` is its rival. */
function onlyResult(
  columns: Columns,
  free: number[],
  readings: ResultReading[],
  reading: ResultReading,
  seats: number[],
  codes?: string[],
): ResultColumns {
  const chosen = orient(columns, reading, seats);
  // Beside `toss_winner`, any column that names one of the two may be the result.
  const isVague =
    chosen.kind === 'result' &&
    columns.named(chosen.columns, /^\w+ (winner|victor|win|won|result|outcome)/).length > 0 &&
    columns.named(chosen.columns, PLAIN_RESULT).length === 0;
  const unread = free.filter(
    (k) => isVague && columns.holdsText(k) && !readings.some(({ result }) => result.columns[0] === k),
  );
  const all = [...readings, ...unread.map((k): ResultReading => ({ result: { kind: 'result', columns: [k] } }))];
  const others = seats.length === 2 ? all.filter((other) => other !== reading) : [];
  checkResults(
    columns,
    chosen,
    others.map((other) => orient(columns, other, seats)),
    seats,
    codes,
  );
  return chosen;
}

/** A reading's columns in the order of the seats. */
function orient(columns: Columns, { result, sides }: ResultReading, seats: number[]): ResultColumns {
  if (result.kind !== 'result' && seats.length !== 2) {
    throw new OptionProblem(
      'seats',
      `Scores and totals are for two seats, not ${seats.length}. Name a winner instead.`,
    );
  }
  if (!sides) return result;
  // Both words must fit: in `score.0` and `score.1` beside `model_1` and `model_2`, the 1 is not the same seat.
  const hasSide = (k: number, side: string): boolean => side === '' || columns.words[k].includes(side);
  const marked = seats.find((k, seat) => hasSide(k, sides[0]) && hasSide(seats[1 - seat], sides[1]));
  const firstSeat = marked ?? columns.firstSide(seats);
  const [a, b, ...draws] = result.columns as number[];
  if (marked === undefined && sides[0] === '0' && result.kind === 'scores' && columns.listsAwayFirst(seats)) {
    const [one, other] = [a, b].map((k) => columns.names[k]);
    throw question(`It is not clear whose score ${quote(one)} is.`, [
      [`it is that of ${quote(columns.names[seats[0]])}`, 'scores', `${one},${other}`],
      [`it is that of ${quote(columns.names[seats[1]])}`, 'scores', `${other},${one}`],
    ]);
  }
  return { kind: result.kind, columns: firstSeat === seats[0] ? [a, b, ...draws] : [b, a, ...draws] } as ResultColumns;
}

function missingHeader(): Problem {
  return new Problem(
    'invalid',
    `The header seems to be missing, as the first row is like the others. Add a row that names the columns. ${RESULT_HINT}`,
  );
}

function noResults(columns: Columns): Problem {
  const all = [...columns.names.keys()];
  const isData = (k: number): boolean => /^[\d\s.,:/-]+$/.test(columns.names[k]) || columns.holdOwnNames([k]);
  if (all.filter(isData).length >= 2) return missingHeader();
  if (columns.named(all, TASK).length > 0 && all.filter((k) => columns.holdsText(k)).length === 2)
    return new Problem('invalid', TASK_TABLE);
  return new OptionProblem(
    'result',
    `No column is named like a result.`,
    `${columns.listed()} ${RESULT_HINT} Columns with other names are chosen by the option result=COLUMN, scores=FIRST,SECOND or totals=WINS,LOSSES,DRAWS, placements by places=FIRST,SECOND,THIRD, and a row for each entrant by place=COLUMN, points=COLUMN or payoff=COLUMN.`,
  );
}
