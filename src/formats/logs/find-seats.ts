import { listNames, Problem } from '../../problem.ts';
import { type Answer, OptionProblem, question } from '../option-problem.ts';
import type { ColumnPair, Columns } from './columns.ts';
import type { ResultColumns, ResultReading } from './find-results.ts';
import { looseName } from './strategy-names.ts';
import { isDraw, Verdicts } from './verdicts.ts';

/** Tells which two columns of a log name those who met, from the columns' names and their first rows. */

export const CONTESTANT =
  /^(model|team|agent|engine|deck|player|bot|policy|strategy|system|club|fighter|character|hero|archetype|competitor|contestant|algorithm|method|generator|user|driver|entrant|participant|name|p|id|side|seat)s?$/;
/** Stems that may as well number the players of a game whose players have different strategies. */
const ROLE = /^(player|p|side|seat|strategy|agent|policy|team|name|id)s?$/;
const OPPONENT = /^(opponent|opp|rival|enemy)( name)?$/;
const DATE = /^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|^\d{1,2}:\d{2}/;
const NO_SEAT =
  /(^| )(date|time|timestamp|tstamp|day|week|year|season|round|index|seed|moves|notes?|comments?)$|^(\w+ )?id$/;
const THIRD_SIDE = new Map([
  ['b', 'c'],
  ['2', '3'],
  ['1', '2'],
  ['two', 'three'],
  ['second', 'third'],
  ['y', 'z'],
]);
const LONGEST_NAME = 200;
const MOST_PAIRS = 100;
/** Columns that are compared with each other by their values, beyond which only their names pair them. */
const MOST_COMPARED = 40;
/** The share of the first rows whose results a pair of seats must explain. The others get an error with their line. */
const EXPLAINED = 0.8;
const ROWS_EXPLAINED = 100;
/** In fewer rows, some of four seats may never have won by chance. */
const FEWEST_ROWS = 20;

/** How likely two columns are to be the seats. */
const LIKELIHOOD = { bare: 6, named: 5, numbered: 4, pairedAndShared: 3, shared: 2, paired: 1 };

export interface SeatPair {
  seats: number[];
  likelihood: number;
}

function holdsNames(columns: Columns, k: number): boolean {
  const values = [...columns.values(k)];
  const isOther = (value: string): boolean => DATE.test(value) || /^(true|false)$/.test(value);
  return !values.some((value) => value.length > LONGEST_NAME) && !(values.length > 0 && values.every(isOther));
}

/** The pairs among `free` that could be the seats, the likeliest first. */
export function seatPairs(columns: Columns, free: number[]): SeatPair[] {
  if (free.length === 2) {
    const [pair] = columns.pairs(free);
    const areAlike = pair || columns.shareNames(free) || columns.holdsText(free[0]) === columns.holdsText(free[1]);
    return areAlike ? [{ seats: pair?.columns ?? free, likelihood: LIKELIHOOD.named }] : [];
  }
  const names = free.filter((k) => holdsNames(columns, k));
  const texts = names.filter((k) => columns.holdsText(k));
  const found: SeatPair[] = [];
  for (const { columns: seats, stem, sides } of columns.pairs(names)) {
    const isText = seats.every((k) => texts.includes(k));
    if (stem.length === 0 && isText && /^(white|home)$/.test(sides[0]))
      found.push({ seats, likelihood: LIKELIHOOD.bare });
    else if (stem.every((word) => CONTESTANT.test(word))) {
      found.push({ seats, likelihood: isText && !stem.includes('id') ? LIKELIHOOD.named : LIKELIHOOD.numbered });
    } else if (isText) {
      found.push({ seats, likelihood: columns.shareNames(seats) ? LIKELIHOOD.pairedAndShared : LIKELIHOOD.paired });
    }
  }
  const opponents = columns.named(texts, OPPONENT).filter((k) => !found.some(({ seats }) => seats.includes(k)));
  for (const k of texts.filter((other) => columns.words[other].every((word) => CONTESTANT.test(word)))) {
    for (const opponent of opponents.slice(0, 1)) found.push({ seats: [k, opponent], likelihood: LIKELIHOOD.named });
  }
  const paired = new Set(found.map(({ seats }) => seats.join(' ')));
  const compared = texts.slice(0, MOST_COMPARED);
  const plausible = compared.filter((k) => columns.named([k], NO_SEAT).length === 0);
  for (const [at, a] of compared.entries()) {
    for (const b of compared.slice(at + 1)) {
      if (paired.has(`${a} ${b}`) || paired.has(`${b} ${a}`)) continue;
      if (columns.shareNames([a, b])) found.push({ seats: [a, b], likelihood: LIKELIHOOD.shared });
      else if (plausible.length === 2 && plausible.includes(a) && plausible.includes(b)) {
        found.push({ seats: [a, b], likelihood: LIKELIHOOD.paired });
      }
    }
  }
  return found.sort((a, b) => b.likelihood - a.likelihood).slice(0, MOST_PAIRS);
}

/** Whether the results of the first rows make sense with these seats. */
export function explains(columns: Columns, { result }: ResultReading, seats: number[], codes?: string[]): boolean {
  if (result.kind !== 'result') return seats.length === 2;
  const [k] = result.columns;
  const verdicts = new Verdicts(columns, k, seats, codes);
  const rows = columns.preview
    .slice(0, ROWS_EXPLAINED)
    .filter((cells) => !['blank', 'unfinished'].includes(verdicts.of(cells[k]) as string));
  const explained = rows.filter(
    (cells) =>
      (verdicts.coded(cells[k]) ?? verdicts.of(cells[k])) !== undefined ||
      seats.some((seat) => looseName(cells[seat]) === looseName(cells[k])),
  );
  return explained.length >= EXPLAINED * rows.length && (rows.length > 0 || columns.preview.length === 0);
}

/** The one likeliest pair. It refuses to choose among equals, or to leave out a third seat or another pair of seats. */
export function choosePair(columns: Columns, free: number[], pairs: SeatPair[]): number[] {
  const [{ seats: likeliest, likelihood }] = pairs;
  const rivals = pairs
    .filter(
      (pair) =>
        pair.likelihood === likelihood ||
        (pair.likelihood >= LIKELIHOOD.pairedAndShared && variesApart(columns, pair.seats, likeliest)),
    )
    .map(({ seats }) => seats);
  // A further column of the same names, which in no row repeats the two, is a further seat.
  const strangers = free.filter(
    (k) =>
      columns.holdsText(k) &&
      columns.shareNames([k, likeliest[0]]) &&
      columns.preview.length > 5 &&
      columns.preview.every((cells) => likeliest.every((seat) => cells[seat] !== cells[k])),
  );
  const all = [...new Set([...rivals.flat(), ...strangers, ...furtherSeats(columns, free, likeliest)])].sort(
    (a, b) => a - b,
  );
  if (all.length === 2) return likeliest;
  const areAlike = all.slice(1).every((k) => columns.shareNames([all[0], k]));
  const names = (seats: number[]): string[] => columns.namesOf(seats);
  const answers = (areAlike || rivals.length === 1 ? [all] : rivals).map(
    (seats): Answer => [
      `${listNames(names(seats))} name those who met`,
      'seats',
      `${playerName(columns, seats === all ? likeliest : seats)}:${names(seats)}`,
    ],
  );
  throw question(`It is not clear which of ${listNames(names(all))} are the seats.`, answers);
}

/** Whether two columns could be seats beside `seats`, as decks can beside players, and do not just describe those. */
function variesApart(columns: Columns, others: number[], seats: number[]): boolean {
  const described = new Set(
    columns.preview.flatMap((cells) => [0, 1].map((side) => `${cells[seats[side]]}\n${cells[others[side]]}`)),
  );
  const names = new Set(columns.preview.flatMap((cells) => seats.map((k) => cells[k])));
  return (
    columns.holdsText(others[0]) &&
    columns.shareNames(others) &&
    columns.values(others[0]).size > 2 &&
    described.size > 1.5 * names.size
  );
}

export const TEAMS =
  'This looks like a log of teams whose members change from match to match, which Equilibrist does not rate. To rate whole line-ups, give each side one name.';

/** Whether the results tell only two sides apart, and perhaps a draw. */
function hasTwoSides(columns: Columns, result?: ResultColumns): boolean {
  if (result?.kind !== 'result') return result?.kind === 'scores';
  const winners = [...columns.values(result.columns[0])].filter((value) => !isDraw(value));
  return winners.length <= 2 && columns.preview.length >= FEWEST_ROWS;
}

/** Refuses a log in which each side has several columns with the same names in them. */
export function refuseTeams(columns: Columns, free: number[], result?: ResultColumns): void {
  const names = free.filter((k) => holdsNames(columns, k) && columns.values(k).size > 2);
  const pairs = columns
    .pairs(names)
    .filter(
      ({ columns: [k], stem }) => columns.holdsText(k) || /(^| )(player|member|id)s?( |$)|^\d$/.test(stem.join(' ')),
    );
  // The members of a side are never the same in one row, while a name and its short form often are.
  const areMates = (a: number, b: number): boolean =>
    columns.shareNames([a, b]) && columns.preview.every((cells) => cells[a] !== cells[b] || cells[a] === '');
  const isTeam = ({ columns: one, sides }: ColumnPair): boolean =>
    pairs.some(
      ({ columns: other, sides: same }) =>
        same === sides &&
        !other.some((k) => one.includes(k)) &&
        areMates(one[0], other[0]) &&
        areMates(one[1], other[1]),
    );
  const hasPartners = columns
    .named(names, /(^| )(partner|teammate|mate)( |$)/)
    .some((k) => names.some((other) => other !== k && areMates(k, other)));
  const isOfTeams = columns.named(free, /^winn(er|ing) (team|side|pair)$/).length > 0;
  const hasTeamWin =
    (isOfTeams || hasTwoSides(columns, result)) &&
    names
      .slice(0, MOST_COMPARED)
      .some((k) => columns.holdsText(k) && names.filter((other) => areMates(k, other)).length >= 3);
  if (hasPartners || hasTeamWin || pairs.slice(0, MOST_PAIRS).some(isTeam)) throw new Problem('invalid', TEAMS);
}

/** Refuses seats whose names, such as "Ann & Bob", list members who also play with others. */
export function refuseLineups(columns: Columns, seats: number[]): void {
  const lineups = seats.flatMap((k) => [...columns.values(k)]).map((name) => name.split(/ ?[&+/,;|] ?| and /));
  const leaders = new Set(lineups.map(([first]) => first));
  if (lineups.some(({ length }) => length < 2) || !lineups.some(([, second]) => leaders.has(second))) return;
  throw new OptionProblem('seats', TEAMS, 'Each has one here, so name those columns with the option seats.');
}

/** The columns that continue a pair's names, as `p3` and `p4` continue `p1` and `p2`. */
function furtherSeats(columns: Columns, free: number[], seats: number[]): number[] {
  const [pair] = columns.pairs(seats);
  const third = pair && THIRD_SIDE.get(pair.sides[1]);
  if (!third) return [];
  const words = columns.words[pair.columns[1]];
  const at = words.lastIndexOf(pair.sides[1]);
  return free.filter((k) => {
    const other = columns.words[k];
    const isMarked = other[at] === third || (/^\d+$/.test(third) && Number(other[at]) > Number(third));
    return isMarked && `${other.toSpliced(at, 1)}` === `${pair.stem}`;
  });
}

/** A name for the player that fills these seats: `model` for `model_a` and `model_b`. */
export function playerName(columns: Columns, seats: number[]): string {
  const stem = columns.pairs(seats)[0]?.stem.filter((word) => !/^(name|id|p)$/.test(word)) ?? [];
  return stem.join('_') || 'agent';
}

/**
 * Whether two seats are those of one player. They are if a name occurs in both, or if their columns say so, as in a log
 * where one model, always seated first, met all the others. In a file that `isBare`, with nothing but two seats
 * and a `winner`, names such as `home` or `player_1` do not say so: they may as well be two players.
 */
export function isOnePlayer(columns: Columns, seats: number[], isBare: boolean): boolean {
  if (columns.shareNames(seats) || columns.named(seats, OPPONENT).length > 0) return true;
  const [pair] = columns.pairs(seats);
  if (!pair) return false;
  const isOfTeams = pair.sides[0] === 'home' && pair.stem.length > 0;
  return !isBare || isOfTeams || pair.stem.some((word) => !ROLE.test(word)) || pair.sides[1].startsWith('opp');
}
