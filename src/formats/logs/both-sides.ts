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
import { type Answer, OptionProblem, question } from '../option-problem.ts';
import type { Group, LogSettings } from '../options.ts';
import { quote } from '../text.ts';
import { type Columns, OTHER_SIDE } from './columns.ts';
import type { Layout } from './layout.ts';
import { sameOption } from './strategy-names.ts';

/**
 * Many logs list each match twice, once from each side: a team's schedule, a player's history, a matchup table with a row
 * for each cell. Each pairing then has the same results both ways round. A log in which only most do is asked about.
 */

/** Without a column such as `opponent`, sides that agree by at least this chance are separate matches. */
const COINCIDENCE = 1e-4;

/** Win rates that were rounded each by itself differ by at most this. */
const ROUNDING = 0.0101;

/** Names with fewer matches may have the same results by chance. */
const FEWEST_MATCHES = 3;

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
  { listed, wasListedTwice, same }: LogSettings,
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
  if (listed || mayBeTwice || isNamed) checkSpellings(game, tally, Boolean(listed || mayBeTwice), same);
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

/** What a name's own rows have over the rows in which it is the opponent. In a log from both sides, that is nothing. */
interface Surplus {
  matches: number;
  points: number;
  /** The matches, by the other name in them. */
  against: Map<number, number>;
  /** Whether it has rows of its own, and whether it is ever the opponent. */
  sides: boolean[];
}

function surplusesOf(agents: number, tally: Tally): Surplus[] {
  const all = Array.from({ length: agents }, (): Surplus => ({ matches: 0, points: 0, against: new Map(), sides: [] }));
  for (const key of tally.keys()) {
    const seats = [key.charCodeAt(2), key.charCodeAt(3)];
    for (const [side, agent] of seats.entries()) {
      const [own, other] = [all[agent], seats[1 - side]];
      const matches = (side === 0 ? 1 : -1) * tally.count(key);
      own.matches += matches;
      own.points += matches * tally.summary(key, Number(agent > other)).mean;
      own.against.set(other, (own.against.get(other) ?? 0) + matches);
      own.sides[side] = true;
    }
  }
  return all;
}

/**
 * One agent under two names shows as a surplus of one name that the other lacks exactly. Unless the log `seemsTwice`
 * already, such pairs must explain every surplus.
 */
function checkSpellings(
  { players: [{ strategies }] }: GameShape,
  tally: Tally,
  seemsTwice: boolean,
  same?: Group[],
): void {
  const surpluses = surplusesOf(strategies.length, tally);
  const isOneSided = (agent: number): boolean => !(surpluses[agent].sides[0] && surpluses[agent].sides[1]);
  const uneven = [...surpluses.keys()].filter((agent) => surpluses[agent].matches !== 0);
  const signatures = surpluses.map(({ matches, points, against }) => {
    const sign = Math.sign(matches);
    const schedule = [...against].filter(([other, n]) => n !== 0 && surpluses[other].matches === 0);
    return `${sign * matches} ${Math.round(100 * sign * points)} ${schedule.map(([other, n]) => [other, sign * n]).sort()}`;
  });
  const lacking = new Map<string, number[]>();
  for (const agent of uneven.filter((one) => surpluses[one].matches < 0))
    if (!lacking.get(signatures[agent])?.push(agent)) lacking.set(signatures[agent], [agent]);
  const twins = uneven.flatMap((own) => {
    const { matches, against } = surpluses[own];
    const isTwin = (other: number): boolean => !against.has(other) && (isOneSided(own) || isOneSided(other));
    const others = matches >= (seemsTwice ? 1 : FEWEST_MATCHES) ? lacking.get(signatures[own])?.filter(isTwin) : [];
    return others?.length ? [{ name: strategies[own], items: others.map((other) => strategies[other]) }] : [];
  });
  if (twins.length < Math.max(1, seemsTwice ? 0 : uneven.length / 2)) return;
  const clear = twins.filter(({ items }) => items.length === 1);
  const [{ name, items }] = clear.length > 0 ? clear : twins;
  const more = clear.length > 1 ? `, and so on for ${clear.length - 1} more` : '';
  throw question(
    `Matches are listed from both sides, but the rows of ${quote(name)} seem to be mirrored under the name ${items.map(quote).join(' or ')}${more}, so they would count twice.`,
    [
      ...items.map(
        (item): Answer => [
          `${quote(item)} is ${quote(name)}${more}`,
          'same',
          sameOption(same, clear.length > 0 ? clear : [{ name, items: [item] }]),
        ],
      ),
      ['each row is a separate match', 'listed', 'once'],
    ],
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
