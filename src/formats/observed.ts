import type { Blocks } from '../contracts/blocks.ts';
import { jsonBlock } from '../contracts/blocks.ts';
import { addDesignBlocks } from '../contracts/design-blocks.ts';
import { knownGame, type NewGame, stampGame } from '../core/new-game.ts';
import { mirrorProfiles } from '../game/constant-sum.ts';
import type { GameShape } from '../game/game.ts';
import { ProfileSpace } from '../game/space.ts';
import { listNames, Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import { buildTable } from '../table/observed/build.ts';
import { storesTable, unbuiltTable } from '../table/observed/open.ts';
import type { Counted, LogRows } from '../table/observed/samples.ts';
import { hasTooManySeatings, weighSeatings } from '../table/observed/seatings.ts';
import { namesOf, sortedSeats, type Tally } from '../table/observed/tally.ts';
import type { Intake } from './intake.ts';
import type { ImportSettings, LogSettings } from './options.ts';

export type Observed = NonNullable<Game['observed']>;

/** The block in which an observed game keeps what later files need. */
export const UPLOADS = 'uploads';

export interface Uploads {
  /** How the first file was read. A later one is read alike, if it has those columns. */
  options: LogSettings;
  /** The players whose strategies were listed in full. */
  closed: string[];
  /** True if the game has its constant sum only because all its utilities so far were wins and losses. */
  isSumInferred?: boolean;
  /** Each recent idempotency key, with the SHA-256 of its file. */
  keys: [key: string, digest: string][];
}

export function sizeOf({ players }: GameShape): number[] {
  return players.map(({ strategies }) => strategies.length);
}

/** A new game of the samples in `intake`. */
export function observedGame(
  shape: GameShape,
  { rows }: Intake,
  { name, delta = 0.05, bound = 'betting', entrants }: Partial<ImportSettings & Pick<Observed, 'entrants'>>,
  remembered: Partial<Uploads> = {},
): NewGame {
  const observed: Observed = { delta, bound, observations: 0, sizes: [sizeOf(shape)], entrants };
  const uploads: Uploads = { options: {}, closed: [], keys: [], ...remembered };
  return withSamples({ ...stampGame(name, 'observed', shape), observed }, rows, uploads);
}

/** The game with all its blocks. */
export function withSamples(game: Game, rows: LogRows, uploads: Uploads): NewGame {
  const counted = rows.counted(game.players);
  const blocks = new Map([...tableBlocks(game, counted), ...(takesMore(game) ? rows.save() : [])]);
  blocks.set(UPLOADS, jsonBlock(uploads));
  const sentences = [
    ...seatingNotes(game, counted.tally),
    manySeatsNote(game, uploads),
    counted.hasPartialGroups && PARTIAL,
    counted.linked.size > 0 && LINKED,
    uploads.options.drift && AVERAGED,
  ];
  const note = sentences.filter(Boolean).join(' ') || undefined;
  const observed = { ...(game.observed as Observed), observations: counted.tally.total(), note };
  return { game: { ...game, observed }, blocks };
}

const PARTIAL =
  'Some groups hold several seatings but not all. There the bounds assume that the seat makes no difference, or was dealt at random.';
const LINKED =
  "Some groups span several pairings. The guaranteed bounds allow for that, while Elo's and the likely intervals take those pairings as independent.";
const AVERAGED = 'The means may have changed within the log, so every number is an average over its whole period.';

function tableBlocks(game: Game, counted: Counted): Blocks {
  const basis = game.observed as Observed;
  if (takesMore(game) && !storesTable(game)) return unbuiltTable(game, basis);
  if (!game.designs) return buildTable(game, basis, counted).save();
  const blocks: Blocks = new Map();
  for (const [k, { name }] of game.designs.entries())
    addDesignBlocks(blocks, name, buildTable(game, basis, counted, k).save());
  return blocks;
}

/** Whether more samples would give the game bounds. */
export function takesMore({ range, observed }: Game): boolean {
  return range !== undefined || observed?.bound === 'normal';
}

/** Only a log has columns of seats. */
function manySeatsNote({ players }: Game, { options }: Uploads): string | undefined {
  if (!options.seats || options.seating === 'ignore' || !hasTooManySeatings(players)) return undefined;
  return 'There are too many seatings to tell apart, so the bounds assume that the seat makes no difference, or was dealt at random. If it does make one, import each seat as a player of its own.';
}

/** What the bounds assume of seats that were not dealt evenly. */
function seatingNotes(game: Game, tally: Tally): (string | undefined)[] {
  const found = [0, 1, 2].map(() => ({ count: 0, key: '' }));
  for (const design of (game.designs ?? [undefined]).keys()) {
    for (const { key, reweighed, isOneSided } of weighSeatings(game, tally, design)) {
      const kind = [reweighed && reweighed[0] !== key, reweighed?.[0] === key, isOneSided].indexOf(true);
      if (kind >= 0 && found[kind].count++ === 0) found[kind].key = key;
    }
  }
  const [reweighed, unseatedOnly, oneSided] = found.map(({ count, key }) => {
    const example = key && listNames(namesOf(key, game.players));
    return example && (count === 1 ? `the pairing ${example}` : `${count} pairings, such as ${example}`);
  });
  return [
    reweighed &&
      `The seatings are uneven enough to matter in ${reweighed}, so there each seating weighs equally. If the order of the columns is no seating, import with the option seating=ignore.`,
    unseatedOnly &&
      `The seatings are uneven enough to matter in ${unseatedOnly}, so there only the groups with several seatings count, and the rows that name none. If the order of the columns is no seating, import with the option seating=ignore.`,
    oneSided &&
      `Not every seating occurs in ${oneSided}. There the bounds assume that the seat makes no difference, or was dealt at random.`,
  ];
}

function refuseAsKnown(space: ProfileSpace, profile: number, cause: string): Problem {
  return new Problem(
    'invalid',
    `A known game has one value for each payoff, but profile ${JSON.stringify(space.names(profile))} ${cause}. To import samples, give a range and leave out the option exact.`,
  );
}

/** The utility per index of a tally whose values are the true payoffs. One that it lacks is NaN. */
function truePayoffs(space: ProfileSpace, tally: Tally): Float64Array {
  const payoffs = new Float64Array(space.indices).fill(NaN);
  for (const key of tally.keys()) {
    const profile = space.fromSeats(sortedSeats(key, space.players));
    for (let column = 0; column < tally.columns(key); column++) {
      const { min, max } = tally.summary(key, column);
      const index = space.cell(profile, column);
      if (min < max || Math.abs(payoffs[index] - min) > 0) throw refuseAsKnown(space, profile, 'has several');
      payoffs[index] = min;
    }
  }
  return payoffs;
}

/**
 * The known game of a tally whose values are the true payoffs. If `mayHaveGaps` and it has some, the game is an observed
 * one instead, whose other payoffs are exact.
 */
export function exactGame(shape: GameShape, intake: Intake, name: string | undefined, mayHaveGaps = false): NewGame {
  const { players, constantSum } = shape;
  const space = new ProfileSpace(players);
  const payoffs = truePayoffs(space, intake.tally);
  if (constantSum !== undefined && players.length === 1) {
    for (const profile of mirrorProfiles(space)) payoffs[space.firstIndex[profile]] = constantSum / space.seats;
  }
  const missing = payoffs.findIndex(Number.isNaN);
  if (missing < 0) return knownGame(name, players, payoffs, constantSum);
  if (!mayHaveGaps) throw refuseAsKnown(space, space.profileOf(missing), 'lacks one');

  const note = 'The payoffs that the file gives are exact, and the others are unknown.';
  const observed: Observed = {
    delta: 0,
    bound: 'betting',
    observations: intake.tally.total(),
    sizes: [sizeOf(shape)],
    note,
  };
  const game = { ...stampGame(name, 'observed', { ...shape, range: undefined }), observed };
  const table = buildTable(game, observed, intake.rows.counted(players));
  for (const [index, payoff] of payoffs.entries())
    if (!Number.isNaN(payoff)) table.setInterval(index, [payoff, payoff]);
  return { game, blocks: table.save() };
}
