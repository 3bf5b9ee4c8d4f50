import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Blocks } from '../contracts/blocks.ts';
import { readJsonBlock } from '../contracts/blocks.ts';
import type { NewGame } from '../core/new-game.ts';
import { listNames, Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import type { Game } from '../schemas/game.ts';
import { type Contradiction, findContradictions } from '../table/observed/contradictions.ts';
import { LogRows } from '../table/observed/samples.ts';
import { designOf, namesOf, sortedSeats, type Tally, unseated } from '../table/observed/tally.ts';
import { readFurther } from './further-file.ts';
import type { FileSource } from './logs/log.ts';
import type { GrowingGame } from './logs/rows.ts';
import { type Observed, takesMore, UPLOADS, type Uploads, withSamples } from './observed.ts';
import { checkKind, inEncoding } from './open-log.ts';
import { question, refuseAny } from './option-problem.ts';
import { type ObservationOptions, type ObservationSettings, observationOptions } from './options.ts';

const FIXED_AT_IMPORT = ['range', 'bound', 'delta', 'metrics', 'constantSum'] as const;

/** The idempotency keys that a game remembers. */
const MOST_REMEMBERED = 2000;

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

/** `addObservations`, for options that have been checked. */
export async function readMore(stored: NewGame, file: FileSource, settings: ObservationSettings): Promise<NewGame> {
  const { game, blocks } = stored;
  const observed = checkTakes(game, settings);
  const uploads = readJsonBlock<Uploads>(blocks, UPLOADS) as Uploads;
  if (await isRetry(uploads, file, settings.idempotencyKey)) return { game, blocks: new Map() };
  await checkKind(file);
  uploads.options.drift ??= settings.drift;
  const old = LogRows.load(blocks, game.players);
  const read = (from: Game) => readFurther(from, uploads, inEncoding(file, settings.encoding), settings);
  let further = await read(game);
  let before = game;
  let { rows } = further;
  if (settings.rows === 'new') {
    checkCompatible({ ...game, ...further.shape }, old, rows, uploads.options.drift !== undefined);
    old.add(rows);
    rows = old;
  } else {
    if (settings.rows === 'whole') checkWhole(old, rows);
    before = withoutAbsent(game, further.shape, rows);
    // Keys hold the strategies' numbers, which change when one leaves.
    if (before !== game) further = await read(before);
    rows = further.rows;
  }

  const { players, designs, constantSum } = further.shape;
  const { sizes } = before.observed as Observed;
  const size = players.map(({ strategies }) => strategies.length);
  const grownSizes = isDeepStrictEqual(size, sizes.at(-1)) ? sizes : [...sizes, size];
  const entrants = settings.rows === 'new' ? largest(observed.entrants, further.entrants) : further.entrants;
  const grown = { ...game, players, designs, constantSum, observed: { ...observed, sizes: grownSizes, entrants } };
  const updated = withSamples(grown, rows, uploads);
  const { observations } = updated.game.observed as Observed;
  updated.game.lastFile = {
    added: observations - observed.observations,
    repeated: settings.rows === 'new' ? 0 : Math.min(observations, observed.observations),
    ...further.report,
    newNames: players.flatMap(({ strategies }, p) => strategies.slice(before.players[p].strategies.length)),
  };
  return { game: updated.game, blocks: changesTo(blocks, updated.blocks) };
}

function largest(one?: number, other?: number): number | undefined {
  return one && other ? Math.max(one, other) : (one ?? other);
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
  if (settings.rows) return game.observed;
  throw question('Rows do not show whether they were counted before.', [
    ['the file holds only new matches', 'rows', 'new'],
    ['the file holds every match so far', 'rows', 'whole'],
  ]);
}

function checkWhole(old: LogRows, whole: LogRows): void {
  if (whole.matches() >= old.matches()) return;
  throw question(`The game has ${old.matches()} matches and the file ${whole.matches()}, so it is not the whole log.`, [
    ['the file holds only new matches', 'rows', 'new'],
    ["the game should have only this file's matches", 'rows', 'replace'],
  ]);
}

/** The game without the strategies and designs that `rows` lack, such as a misspelt name that has been corrected. */
function withoutAbsent(game: Game, { closed }: GrowingGame, rows: LogRows): Game {
  const owners = game.players.flatMap(({ count }, p) => new Array<number>(count).fill(p));
  const seen = game.players.map(({ name, strategies }) => strategies.map(() => closed.includes(name)));
  const seenDesigns = new Set<number>();
  for (const key of [...rows.single.keys(), ...rows.grouped.keys()]) {
    seenDesigns.add(designOf(key));
    for (const [seat, strategy] of sortedSeats(key, game.players).entries()) seen[owners[seat]][strategy] = true;
  }
  const designs = game.designs?.filter((_, design) => seenDesigns.has(design));
  if (!seen.flat().includes(false) && designs?.length === game.designs?.length) return game;
  const observed = game.observed as Observed;
  const players = game.players.map((player, p) => ({
    ...player,
    strategies: player.strategies.filter((_, strategy) => seen[p][strategy]),
  }));
  const sizes = observed.sizes.map((size) => size.map((count, p) => seen[p].slice(0, count).filter(Boolean).length));
  return { ...game, players, designs, observed: { ...observed, sizes: sizes.filter((size) => size.every(Boolean)) } };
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

/** Refuses rows that cannot be samples of the same game as the old ones. */
function checkCompatible(game: Game, oldRows: LogRows, newRows: LogRows, mayDrift: boolean): void {
  const [old, added] = [oldRows, newRows].map((rows): Tally => rows.counted(game.players).tally);
  for (const key of added.keys()) {
    if (!old.incomplete.has(unseated(key, game.players)) && !(added.incomplete.has(key) && old.has(key))) continue;
    throw new Problem(
      'conflict',
      `Profile ${JSON.stringify(namesOf(key, game.players))} has payoffs with missing samples in one file, so no other file can add to it. Leave it out of one of the two.`,
    );
  }
  const contradictions = mayDrift ? [] : findContradictions(game, (game.observed as Observed).bound, old, added);
  if (contradictions.length > 0) throw contradicted(game, contradictions);
}

function contradicted({ players, designs }: Game, contradictions: Contradiction[]): Problem {
  const byProfile = new Map<string, Contradiction>();
  for (const found of contradictions) if (!byProfile.has(found.key)) byProfile.set(found.key, found);
  const changes = [...byProfile.values()].slice(0, MOST_NAMED).map(({ key, subject, before, after }) => {
    const [from, to] = [before, after].map((mean) => Number(mean.toPrecision(3)));
    const where = designs ? ` of design ${JSON.stringify(designs[designOf(key)].name)}` : '';
    return `${JSON.stringify(subject)} in [${listNames(namesOf(key, players))}]${where} went from ${from} to ${to}`;
  });
  const more = byProfile.size > MOST_NAMED ? `; and ${byProfile.size - MOST_NAMED} more pairings changed` : '';
  const cause = `The new rows contradict the old ones by more than chance allows: ${changes.join('; ')}${more}. Nothing was added.`;
  return new Problem(
    'conflict',
    `${cause} If the game has changed, import the new rows as a new game, or all rows with a column for the version and the option by=COLUMN. For the average over the whole period, set drift=average`,
    {
      fields: [{ field: 'drift', message: cause }],
      choices: [{ label: 'The average over the whole period is wanted', options: { drift: 'average' } }],
    },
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
