import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { NewGame } from '../core/new-game.ts';
import { seatCount } from '../game/game.ts';
import { ProfileSpace } from '../game/space.ts';
import { listNames, Problem } from '../problem.ts';
import { readJsonBlock } from '../sampler/blocks.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { parse } from '../schemas/common.ts';
import type { Game } from '../schemas/game.ts';
import { type Contradiction, findContradictions } from '../table/observed/contradictions.ts';
import { designOf, groupKey, sortedSeats, Tally } from '../table/observed/tally.ts';
import type { UploadPrint } from './fingerprints.ts';
import { furtherReader } from './further-file.ts';
import { refuseAny } from './import.ts';
import { ALL_ROWS } from './intake.ts';
import type { FileSource } from './logs/log.ts';
import { type Observed, sizeOf, takesMore, UPLOADS, type Uploads, withSamples } from './observed.ts';
import { freshSamples } from './old-rows.ts';
import { checkKind } from './open-log.ts';
import { type ObservationOptions, type ObservationSettings, observationOptions } from './options.ts';

const FIXED_AT_IMPORT = ['range', 'bound', 'delta', 'metrics', 'constantSum'] as const;

/** The uploads, and the idempotency keys, that a game remembers. */
const MOST_REMEMBERED = 2000;

/** The latest uploads, whose witnesses are kept too. */
const MOST_WITNESSED = 50;

/** The changed payoffs that a refusal lists. */
const MOST_NAMED = 10;

/** Adds a file's samples to an observed game. Returns the game, and those of its blocks that changed. */
export async function addObservations(
  stored: NewGame,
  file: FileSource,
  options: ObservationOptions = {},
): Promise<NewGame> {
  return readMore(stored, file, parse(observationOptions, options, 'options'));
}

/**
 * `addObservations`, for options that have been checked. It reads the file, leaves out the rows that were counted
 * before, checks the rest against the old samples, and makes the table anew.
 */
export async function readMore(stored: NewGame, file: FileSource, settings: ObservationSettings): Promise<NewGame> {
  const { game, blocks } = stored;
  const observed = checkTakes(game, settings);
  const uploads = readJsonBlock<Uploads>(blocks, UPLOADS) as Uploads;
  if (await isRetry(uploads, file, settings.idempotencyKey)) return { game, blocks: new Map() };
  await checkKind(file);
  const old = Tally.load(blocks, seatCount(game.players));
  const read = await furtherReader(game, uploads, file, settings);
  const whole = await read(ALL_ROWS);
  const fresh =
    settings.rows === 'new'
      ? { tally: whole.tally, replacesOld: false }
      : await freshSamples(whole, read, old, uploads, settings.rows === 'whole');

  const { players, designs, constantSum } = whole.shape;
  const size = sizeOf(whole.shape);
  const hasGrown = !isDeepStrictEqual(size, observed.sizes.at(-1));
  const sizes = hasGrown ? [...observed.sizes, size] : observed.sizes;
  const grown: Game = { ...game, players, designs, constantSum, observed: { ...observed, sizes } };
  checkCompatible(grown, old, fresh.tally);
  const tally = fresh.replacesOld ? new Tally() : old;
  for (const key of fresh.tally.keys()) tally.addGroup(fresh.tally, key);

  const added = tally.total() - observed.observations;
  if (fresh.replacesOld) uploads.unprinted = 0;
  if (added > 0 || fresh.replacesOld) uploads.prints = withPrint(uploads.prints, whole.fingerprints.print());
  grown.lastFile = { added, repeated: whole.tally.total() - added, unfinished: whole.unfinished, notes: whole.notes };
  // A game that has had no file since it was migrated has bounds that left no δ for new strategies.
  const keepsShares =
    !hasGrown && !fresh.replacesOld && constantSum === game.constantSum && game.lastFile !== undefined;
  const updated = withSamples(grown, tally, uploads, keepsShares ? blocks : undefined);
  return { game: updated.game, blocks: changesTo(blocks, updated.blocks) };
}

function withPrint(prints: UploadPrint[], print: UploadPrint): UploadPrint[] {
  const earlier = prints.slice(1 - MOST_REMEMBERED).map((one) => ({ ...one, seams: undefined }));
  return [...earlier.map((one, k) => (k <= earlier.length - MOST_WITNESSED ? { ...one, witnesses: [] } : one)), print];
}

function checkTakes(game: Game, settings: ObservationSettings): Observed {
  if (!game.observed) {
    throw new Problem(
      'conflict',
      `Game ${game.id} is ${game.kind}. Only a game imported from samples takes observations.`,
    );
  }
  if (!takesMore(game)) {
    throw new Problem(
      'conflict',
      'This game has no range, so more samples would give no bounds. Import it again with the option range=LO,HI or bound=normal.',
    );
  }
  const fixed = { ...game, ...game.observed };
  const changed = FIXED_AT_IMPORT.filter((field) => !isDeepStrictEqual(settings[field], fixed[field]));
  refuseAny(settings, changed, 'it was fixed when the game was imported');
  return game.observed;
}

/** Whether this file was already taken under this key. If it was not, `uploads` notes the key. */
async function isRetry(uploads: Uploads, file: FileSource, key: string | undefined): Promise<boolean> {
  if (key === undefined) return false;
  const hash = createHash('sha256');
  for await (const chunk of file()) hash.update(chunk);
  const digest = hash.digest('base64');
  const earlier = uploads.keys.find(([used]) => used === key)?.[1];
  if (earlier === digest) return true;
  if (earlier)
    throw new Problem('impossible', 'This idempotency key was used for another file. Give each file its own.');
  uploads.keys = [...uploads.keys, [key, digest] as [string, string]].slice(-MOST_REMEMBERED);
  return false;
}

/** Refuses two tallies that cannot be samples of one game. */
function checkCompatible(game: Game, tally: Tally, added: Tally): void {
  const space = new ProfileSpace(game.players, game.metrics);
  for (const key of added.keys()) {
    const unseated = groupKey(designOf(key), false, sortedSeats(key, game.players));
    if (!tally.incomplete.has(unseated) && !(added.incomplete.has(key) && tally.has(key))) continue;
    const names = space.names(space.fromSeats(sortedSeats(key, game.players)));
    throw new Problem(
      'conflict',
      `Profile ${JSON.stringify(names)} has payoffs with missing samples in one file, so no other file can add to it. Leave it out of one of the two.`,
    );
  }
  const contradictions = findContradictions(game, space, (game.observed as Observed).bound, tally, added);
  if (contradictions.length > 0) throw contradicted(game, space, contradictions);
}

function contradicted({ designs }: Game, space: ProfileSpace, contradictions: Contradiction[]): Problem {
  const byProfile = new Map<string, Contradiction>();
  for (const found of contradictions) {
    const place = `${found.design} ${space.profileOf(found.cell)}`;
    if (!byProfile.has(place)) byProfile.set(place, found);
  }
  const changes = [...byProfile.values()].slice(0, MOST_NAMED).map(({ design, cell, before, after }) => {
    const profile = space.profileOf(cell);
    const slot = space.slots(profile).find(({ index }) => index === cell);
    const what = slot ? space.players[slot.player].strategies[slot.strategy] : space.metrics[space.metricOf(cell)].name;
    const [from, to] = [before, after].map((mean) => Number(mean.toPrecision(3)));
    const where = designs ? ` of design ${JSON.stringify(designs[design].name)}` : '';
    return `${JSON.stringify(what)} in [${listNames(space.names(profile))}]${where} went from ${from} to ${to}`;
  });
  const more = byProfile.size > MOST_NAMED ? `; and ${byProfile.size - MOST_NAMED} more pairings changed` : '';
  return new Problem(
    'conflict',
    `The new rows contradict the old ones by more than chance allows: ${changes.join('; ')}${more}. Nothing was added. If the game has changed, import the new rows as a new game, or all rows with a column for the version and the option by=COLUMN.`,
  );
}

/** The blocks to write over `old` so that they become `blocks`. An empty page reads as one that was never written. */
function changesTo(old: Blocks, blocks: Blocks): Blocks {
  const changes: Blocks = new Map();
  for (const key of new Set([...blocks.keys(), ...old.keys()])) {
    const block = blocks.get(key) ?? new Uint8Array();
    const before = old.get(key);
    if (!before || Buffer.compare(before, block) !== 0) changes.set(key, block);
  }
  return changes;
}
