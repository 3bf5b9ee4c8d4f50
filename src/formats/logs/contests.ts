import type { GameShape } from '../../game/game.ts';
import { tableSize } from '../../game/space.ts';
import { Problem } from '../../problem.ts';
import { MAX_ENTRANTS } from '../limits.ts';
import { question } from '../option-problem.ts';
import type { LogSettings } from '../options.ts';
import { located, quote } from '../text.ts';
import { type Log, PREVIEW_ROWS } from './log.ts';
import type { Reshaped } from './reshape.ts';
import { EXAMPLES, placementSentence } from './sentences.ts';
import { looseName } from './strategy-names.ts';

/** One match of any number of entrants. */
export interface Contest {
  line: number;
  names: string[];
  /** A cell for each entrant: its place, its points or its payoff. */
  values: string[];
  /** The cells that describe the whole contest, such as its date. */
  others: string[];
}

export type Measure = 'place' | 'points' | 'payoff';

/** Contests are held in memory, since the form of the game depends on them all. */
const MOST_ENTRIES = 4_000_000;

/** Beyond this many payoffs, nearly all possible tables are unplayed, and pairs say more. */
const MOST_TABLE_INDICES = 1_000_000;

const WORDS = new Map(
  Object.entries({ true: 1, w: 1, win: 1, won: 1, d: 0.5, draw: 0.5, tie: 0.5, false: 0, l: 0, loss: 0, lost: 0 }),
);

export function checkEntries(entries: number): void {
  if (entries <= MOST_ENTRIES) return;
  throw new Problem('too-large', `a log of this form has at most ${MOST_ENTRIES} entrants in all. Send it in parts.`);
}

/** A place such as 2, 2nd or T2, or points. NaN if the cell has neither. */
export function numberOf(cell: string): number {
  const text = looseName(cell);
  return (
    WORDS.get(text) ??
    Number(text.replace(/^[t=#p](?=\d)|(?<=\d)(st|nd|rd|th|=|\.)$/g, '').replace(/,(?=\d\d?$)/, '.') || NaN)
  );
}

/** A log of matches with `size` seats, whose rows are made anew for each reading. */
export function wideLog(
  size: number,
  others: string[],
  usualMark: Log['usualMark'],
  rows: () => Iterable<Contest>,
): Pick<Reshaped, 'log' | 'settings'> {
  const seats = Array.from({ length: size }, (_, seat) => `seat ${seat + 1} of ${size}`);
  const cellsOf = (row: Contest): string[] => [...row.names, ...row.values, ...row.others];
  const preview: string[][] = [];
  for (const row of rows()) if (preview.push(cellsOf(row)) === PREVIEW_ROWS) break;
  const read: Log['read'] = async (_columns, take) => {
    for (const row of rows()) {
      try {
        take(cellsOf(row), row.line);
      } catch (error) {
        throw located(error, `line ${row.line}`);
      }
    }
  };
  const header = [...seats, ...seats.map((seat) => `${seat}_utility`), ...others];
  return {
    log: { header, preview, usualMark, read },
    settings: { seats: [{ name: 'agent', items: seats }], seating: 'ignore', listed: 'once' },
  };
}

/** The contest's entrants with their standings, of which the higher is better. */
function standingsOf(contest: Contest, measure: Measure, { blank }: LogSettings): Contest & { standings: number[] } {
  const standings = contest.values.map((cell) => (measure === 'place' ? -numberOf(cell) : numberOf(cell)));
  const lacking = standings.findIndex(Number.isNaN);
  const isUnplayed = contest.values.every((cell) => cell === '');
  if (lacking >= 0 && !isUnplayed && blank !== 'last' && blank !== 'skip') {
    throw question(
      `line ${contest.line}: ${quote(contest.names[lacking])} has ${quote(contest.values[lacking])} for its ${measure}.`,
      [
        ['such entrants share the last place', 'blank', 'last'],
        ['they did not take part', 'blank', 'skip'],
      ],
    );
  }
  const counts = (_: unknown, seat: number): boolean =>
    !Number.isNaN(standings[seat]) || (blank === 'last' && !isUnplayed);
  return {
    ...contest,
    names: contest.names.filter(counts),
    standings: standings.filter(counts).map((one) => (Number.isNaN(one) ? -Infinity : one)),
  };
}

/** Each entrant's share of the others that it finished ahead of, with a tie as a half. */
function sharesOf(standings: number[]): string[] {
  const beaten = (own: number): number =>
    standings.reduce((sum, other) => sum + (own > other ? 1 : own === other ? 0.5 : 0), -0.5);
  return standings.map((own) => String(beaten(own) / (standings.length - 1)));
}

/**
 * Contests as a log of tables, if all have one size and the game is small enough. Otherwise each pair in a contest is a
 * match of two, which gives an entrant the same expected utility.
 */
export function placements(
  all: Contest[],
  measure: Measure,
  others: string[],
  settings: LogSettings,
  game?: GameShape,
): Omit<Reshaped, 'options'> {
  const contests = all
    .map((contest) => standingsOf(contest, measure, settings))
    .filter(({ names }) => names.length > 1);
  const sizes = contests.map(({ names }) => names.length);
  if (sizes.some((size) => size > MAX_ENTRANTS))
    throw new Problem('too-large', `A contest has at most ${MAX_ENTRANTS} entrants.`);
  const strategies = [...new Set(contests.flatMap(({ names }) => names))];
  const repeating = contests.find(({ names }) => names.length > 2 && new Set(names).size < names.length);
  const player = { name: '', count: sizes[0] ?? 2, strategies, distinct: !repeating };
  const fitsTable = sizes.every((size) => size === sizes[0]) && tableSize([player]).indices <= MOST_TABLE_INDICES;
  const seats = game?.players[0].count ?? (fitsTable ? player.count : 2);
  const odd = contests.find(({ names }) => names.length !== seats);
  if (odd && seats > 2) {
    throw new Problem(
      'invalid',
      `line ${odd.line}: this contest has ${odd.names.length} entrants, and the game's tables have ${seats}. Import all the rows as a new game.`,
    );
  }
  if (odd && repeating)
    throw new Problem(
      'invalid',
      `line ${repeating.line}: a name occurs twice in this contest. Give each entrant its own.`,
    );
  function* rows(): Generator<Contest> {
    for (const { line, names, standings, others } of contests) {
      if (!odd) yield { line, names, values: sharesOf(standings), others };
      for (let b = 1; odd && b < names.length; b++) {
        for (let a = 0; a < b; a++)
          yield { line, names: [names[a], names[b]], values: sharesOf([standings[a], standings[b]]), others };
      }
    }
  }
  const pairs = (weight: (size: number) => number): number =>
    sizes.reduce((sum, size) => sum + (weight(size) * size * (size - 1)) / 2, 0);
  if (odd) checkEntries(pairs(() => 1) / 5);
  const wide = wideLog(seats, others, 'point', rows);
  const worth = odd
    ? `The ${contests.length} contests differ in size or have many entrants, so each pair in one counts as a match.`
    : 'The first earns 1, the last 0, and the others lie evenly between.';
  return {
    log: wide.log,
    settings: { ...wide.settings, range: [0, 1], constantSum: seats / 2, decimal: 'point' },
    note: `${measure === 'place' ? 'The lower' : 'The higher'} ${measure === 'place' ? 'place is' : 'points are'} better. ${worth}`,
    examples: contests.slice(0, EXAMPLES).map(({ line, names, standings }) =>
      placementSentence(
        line,
        names,
        standings.map((own) => 1 + standings.filter((other) => other > own).length),
      ),
    ),
    arePlaces: true,
    entrants: odd && pairs((size) => size) / pairs(() => 1),
  };
}
