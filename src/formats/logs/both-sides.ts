import { isLeague } from '../../game/constant-sum.ts';
import type { GameShape } from '../../game/game.ts';
import { addSummary, FIELDS, type Summary } from '../../stats/summary.ts';
import {
  designOf,
  haveSameSamples,
  isSeated,
  sortedSeats,
  Tally,
  type TallyKey,
  tallyKey,
  unseated,
} from '../../table/observed/tally.ts';
import { OptionProblem, question } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { quote } from '../text.ts';
import { type Columns, OTHER_SIDE } from './columns.ts';
import type { Layout } from './layout.ts';

/**
 * Many logs list each match twice, once from each side: a team's schedule, a player's history, a matchup table with a row
 * for each cell. Each pairing then has the same results both ways round. A log in which only most do is asked about.
 */

/** Without a column such as `opponent`, sides that agree by at least this chance are separate matches. */
const COINCIDENCE = 1e-4;

/** Win rates that were rounded each by itself differ by at most this. */
const ROUNDING = 0.0101;

/** The entries of one pairing's two seatings. A mirror match has only one. */
function seatingsOf(key: TallyKey, { players }: GameShape): TallyKey[] {
  const seats = sortedSeats(key, players);
  return [seats, seats.toReversed()].map((order) => tallyKey(designOf(key), true, order));
}

/** The chance that separate matches have the same total, as the two totals differ by a normal amount of variance 2 M2. */
function chanceOfSameTotal({ m2, min, max }: Summary): number {
  return Math.min(1, (max - min) / Math.sqrt(4 * Math.PI * m2) || 1);
}

/** Whether a league's log lists its matches from both sides. */
export function isListedTwice(
  game: GameShape,
  columns: Columns,
  layout: Layout,
  { listed, wasListedTwice }: LogSettings,
  tally: Tally,
): boolean {
  const keys = [...tally.keys()];
  if (!isLeague(game.players) || !keys.every(isSeated)) {
    if (listed !== 'twice') return false;
    const cause = "Only a league's log whose two columns are its sides can list a match from both.";
    throw new OptionProblem('listed', cause, 'Keep one row for each match, or leave out the option seating=ignore.');
  }
  if (listed === 'once') return false;
  const pairings = keys.filter((key) => key[2] !== key[3]);
  const twoSided = pairings
    .filter((key) => key[2] < key[3] && tally.has(reversed(key)))
    .map((key) => [tally.summary(key, 0), tally.summary(reversed(key), 0)]);
  const slack = layout.count === undefined ? 0 : ROUNDING;
  const alike = twoSided.filter(
    ([one, other]) => haveSameSamples(one, other) || (one.n === other.n && Math.abs(one.mean - other.mean) < slack),
  );
  const isNamed = columns.named(layout.players[0].seats, OTHER_SIDE).length > 0;
  const chance = alike.reduce((product, [one]) => product * chanceOfSameTotal(one), 1);
  const mayBeTwice = wasListedTwice
    ? twoSided.length > 0
    : alike.length > (isNamed ? 1 / 2 : 3 / 4) * twoSided.length && (isNamed || chance < COINCIDENCE);
  if (listed || mayBeTwice) checkSpellings(game, tally);
  if (listed || (mayBeTwice && 2 * alike.length === pairings.length)) return true;
  if (!mayBeTwice) return false;
  throw question(
    'Matches seem to be listed from both sides, but not every pairing has the same results both ways round.',
    [
      ['each match has a row from each side', 'listed', 'twice'],
      ['each row is a separate match', 'listed', 'once'],
    ],
  );
}

function reversed(key: TallyKey): TallyKey {
  return key.slice(0, 2) + key[3] + key[2];
}

/** A name that is only ever first, and one that is only ever second and meets the same others as often, are one agent. */
function checkSpellings({ players: [{ strategies }] }: GameShape, tally: Tally): void {
  const [asFirst, asSecond] = [0, 1].map(() => strategies.map((): [other: number, matches: number][] => []));
  for (const key of tally.keys()) {
    const [first, second] = [key.charCodeAt(2), key.charCodeAt(3)];
    asFirst[first].push([second, tally.count(key)]);
    asSecond[second].push([first, tally.count(key)]);
  }
  const isOnBothSides = (agent: number): boolean => asFirst[agent].length > 0 && asSecond[agent].length > 0;
  const schedules = [asFirst, asSecond].map((side) =>
    side.map((met, agent) => (isOnBothSides(agent) ? '' : `${met.filter(([other]) => isOnBothSides(other)).sort()}`)),
  );
  const own = schedules[0].findIndex((schedule) => schedule !== '' && schedules[1].includes(schedule));
  if (own < 0) return;
  const others = strategies.filter((_, agent) => schedules[1][agent] === schedules[0][own]);
  throw question(
    `Matches are listed from both sides, but ${quote(strategies[own])} is never an opponent and ${others.map(quote).join(' and ')} only ever one, so their matches would count twice.`,
    others.map((other) => [`${quote(other)} is ${quote(strategies[own])}`, 'same', `${strategies[own]}:${other}`]),
  );
}

/** Of a log that lists its matches from both sides: each pairing from the side that lists more of them. */
export function withEachMatchOnce(game: GameShape, tally: Tally): Tally {
  const once = new Tally();
  const countOf = (key: TallyKey): number => (tally.has(key) ? tally.count(key) : 0);
  for (const key of tally.keys()) {
    const [one, other] = seatingsOf(key, game);
    const profile = unseated(key, game.players);
    if (one === other) addHalf(once, profile, tally, key);
    else if (key === (countOf(one) >= countOf(other) ? one : other)) once.addEntry(tally, key, profile);
  }
  return once;
}

/** Both rows of a mirror match fall into one entry. */
function addHalf(once: Tally, into: TallyKey, tally: Tally, key: TallyKey): void {
  const count = Math.ceil(tally.count(key) / 2);
  const columns = tally.columns(key);
  const summaries = new Float64Array(columns * FIELDS);
  for (let column = 0; column < columns; column++) {
    const { n, mean, m2, min, max } = tally.summary(key, column);
    addSummary(summaries, column * FIELDS, 0, count, mean, (m2 * count) / n, min, max);
  }
  once.add(into, count, columns, summaries);
}
