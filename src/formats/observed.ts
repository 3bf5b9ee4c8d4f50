import { knownGame, type NewGame, stampGame } from '../core/new-game.ts';
import { mirrorProfiles } from '../game/constant-sum.ts';
import { withoutDesigns } from '../game/designs.ts';
import type { GameShape } from '../game/game.ts';
import { ProfileSpace } from '../game/space.ts';
import { listNames, Problem } from '../problem.ts';
import { jsonBlock } from '../sampler/blocks.ts';
import { addDesignBlocks, designSource } from '../sampler/design-blocks.ts';
import type { Blocks } from '../sampler/sampler.ts';
import type { Game } from '../schemas/game.ts';
import { buildTable, type ObservedTable } from '../table/observed/build.ts';
import { hasTooManySeatings } from '../table/observed/seatings.ts';
import { sortedSeats, type Tally } from '../table/observed/tally.ts';
import { SampleTable } from '../table/table.ts';
import type { UploadPrint } from './fingerprints.ts';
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
  /** True if the first file listed each match from both sides. */
  wasListedTwice?: boolean;
  prints: UploadPrint[];
  /** The samples that were counted before any prints were kept. */
  unprinted: number;
  /** Each recent idempotency key, with the SHA-256 of its file. */
  keys: [key: string, digest: string][];
}

export function sizeOf({ players }: GameShape): number[] {
  return players.map(({ strategies }) => strategies.length);
}

/** A new game of the samples in `intake`. */
export function observedGame(
  shape: GameShape,
  { tally, fingerprints }: Intake,
  { name, delta = 0.05, bound = 'betting' }: Partial<ImportSettings>,
  remembered: Partial<Uploads> = {},
): NewGame {
  const observed: Observed = { delta, bound, observations: 0, sizes: [sizeOf(shape)] };
  const prints = fingerprints.rows > 0 ? [fingerprints.print()] : [];
  const uploads: Uploads = { options: {}, closed: [], prints, unprinted: 0, keys: [], ...remembered };
  return withSamples({ ...stampGame(name, 'observed', shape), observed }, tally, uploads);
}

/** The game with all its blocks. `earlier` are those from before the last file, if its cells' shares of δ still stand. */
export function withSamples(game: Game, tally: Tally, uploads: Uploads, earlier?: Blocks): NewGame {
  const basis = game.observed as Observed;
  const blocks: Blocks = new Map();
  const tables = (game.designs ?? [undefined]).map((design, k) => {
    const saved = earlier && design ? designSource(earlier, design.name) : earlier;
    const built = buildTable(game, basis, tally, k, saved && SampleTable.open(withoutDesigns(game), game.id, saved));
    if (design) addDesignBlocks(blocks, design.name, built.table.save());
    else for (const [key, block] of built.table.save()) blocks.set(key, block);
    return built;
  });
  if (takesMore(game)) for (const [key, block] of tally.save()) blocks.set(key, block);
  blocks.set(UPLOADS, jsonBlock(uploads));
  const observed = { ...basis, observations: tally.total(), note: seatingNote(tables) ?? manySeatsNote(game, uploads) };
  return { game: { ...game, observed }, blocks };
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
function seatingNote(tables: ObservedTable[]): string | undefined {
  const some = (kind: 'reweighed' | 'oneSided'): string | undefined => {
    const total = tables.reduce((sum, built) => sum + built[kind].length, 0);
    const first = tables.find((built) => built[kind].length > 0);
    const example = first && listNames(first.table.space.names(first[kind][0]));
    return example && (total === 1 ? `the pairing ${example}` : `${total} pairings, such as ${example}`);
  };
  const [reweighed, oneSided] = [some('reweighed'), some('oneSided')];
  const sentences = [
    reweighed &&
      `The seatings are too uneven for chance in ${reweighed}, so there each seating weighs equally. If the order of the columns is no seating, import with the option seating=ignore.`,
    oneSided &&
      `Not every seating occurs in ${oneSided}. There the bounds assume that the seat makes no difference, or was dealt at random.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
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
  const { table } = buildTable(game, observed, intake.tally);
  for (const [index, payoff] of payoffs.entries())
    if (!Number.isNaN(payoff)) table.setInterval(index, [payoff, payoff]);
  return { game, blocks: table.save() };
}
