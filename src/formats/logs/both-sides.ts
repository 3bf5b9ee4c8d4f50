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
} from '../../table/observed/tally.ts';
import { OptionProblem } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { type Columns, OTHER_SIDE } from './columns.ts';
import type { Layout } from './layout.ts';

/**
 * Many logs list each match twice, once from each side: a team's schedule, a player's history, a matchup table with a row
 * for each cell. That shows in pairings that have the same results both ways round, more exactly than chance allows.
 * Evidence is the log of the odds for it, and all the constants are tuning.
 */

/** The evidence that is needed beside a column such as `opponent`, and without one. */
const NEEDED = { named: 7, unnamed: 14 };

/**
 * The evidence of a pairing whose sides differ in their counts, as when a row is missing, or only in their results; and,
 * beside a column `opponent`, of one whose few matches all ended alike.
 */
const EVIDENCE = { otherCount: -1.6, otherResults: -4, allAlike: 0.35 };

/** Win rates that were rounded each by itself differ by at most this share of their range. */
const ROUNDING = 0.0101;

/** The groups of one pairing's two seatings. A mirror match has only one. */
function seatingsOf(key: TallyKey, { players }: GameShape): TallyKey[] {
  const seats = sortedSeats(key, players);
  return [seats, seats.toReversed()].map((order) => tallyKey(designOf(key), true, order));
}

/** `countsVary` says that pairings were not all played equally often, so that equal counts are a surprise too. */
function evidenceOf([one, other]: Summary[], isNamed: boolean, countsVary: boolean, mayBeRounded: boolean): number {
  if (one.n !== other.n) return EVIDENCE.otherCount;
  const width = Math.max(one.max, other.max) - Math.min(one.min, other.min);
  const isExact = haveSameSamples(one, other);
  if (!isExact && !(mayBeRounded && Math.abs(one.mean - other.mean) <= ROUNDING * width)) return EVIDENCE.otherResults;
  if (one.m2 === 0) return isNamed ? EVIDENCE.allAlike : 0;
  // The two sums of separate matches would differ by a normal amount of variance 2 M2.
  const window = width * (isExact ? 1 : 1 + 2 * ROUNDING * one.n);
  const ofResults = Math.max(0, Math.log(Math.sqrt(4 * Math.PI * one.m2) / window));
  return ofResults + (countsVary ? Math.log(one.n) / 2 : 0);
}

/** Whether a league's log lists its matches from both sides. `wasBefore` says that the first file of its game did. */
export function isListedTwice(
  game: GameShape,
  columns: Columns,
  layout: Layout,
  { listed }: LogSettings,
  tally: Tally,
  wasBefore = false,
): boolean {
  const keys = [...tally.keys()];
  if (!isLeague(game.players) || !keys.every(isSeated)) {
    if (listed !== 'twice') return false;
    const cause = "Only a league's log whose two columns are its sides can list a match from both.";
    throw new OptionProblem('listed', cause, 'Keep one row for each match, or leave out the option seating=ignore.');
  }
  if (listed) return listed === 'twice';
  const pairings = keys.map((key) => seatingsOf(key, game)).filter(([one, other]) => one !== other);
  const twoSided = pairings
    .filter((sides) => sides.every((key) => tally.has(key)))
    .map((sides) => sides.map((key) => tally.summary(key, 0)));
  const isNamed = wasBefore || columns.named(layout.players[0].seats, OTHER_SIDE).length > 0;
  const agreeing = twoSided.filter(([one, other]) => haveSameSamples(one, other));
  if (isNamed && pairings.length > 0 && agreeing.length === pairings.length) return true;
  const countsVary = twoSided.some(([{ n }]) => n !== twoSided[0][0].n);
  const mayBeRounded = layout.count !== undefined;
  // Each pairing is in the list once for each of its seatings.
  const evidence = twoSided.reduce((sum, sides) => sum + evidenceOf(sides, isNamed, countsVary, mayBeRounded), 0) / 2;
  return evidence > (isNamed ? NEEDED.named : NEEDED.unnamed);
}

/** Of a log that lists its matches from both sides: each pairing from the side that lists more of them. */
export function withEachMatchOnce(game: GameShape, tally: Tally): Tally {
  const once = new Tally();
  const countOf = (key: TallyKey): number => (tally.has(key) ? tally.count(key) : 0);
  for (const key of tally.keys()) {
    const [one, other] = seatingsOf(key, game);
    const unseated = tallyKey(designOf(key), false, sortedSeats(key, game.players));
    if (one === other) addHalf(once, unseated, tally, key);
    else if (key === (countOf(one) >= countOf(other) ? one : other)) once.addEntry(tally, key, unseated);
  }
  return once;
}

/** Both rows of a mirror match fall into one group. */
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
