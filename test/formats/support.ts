import { existsSync } from 'node:fs';
import { Readable } from 'node:stream';
import { sourceOf } from '../../src/core/source.ts';
import { addObservations } from '../../src/formats/append.ts';
import { exportGame } from '../../src/formats/export.ts';
import { importGame } from '../../src/formats/import.ts';
import { packageFile } from '../../src/package-file.ts';

export const DATA = packageFile('../shared/data');
export const hasData = existsSync(DATA);

/** Property tests run thirty times as long with SURVIVE_LONG, and then on new seeds. */
export function runs(count) {
  return process.env.SURVIVE_LONG ? { numRuns: 30 * count } : { numRuns: count, seed: 6 };
}

export const LONG = { timeout: process.env.SURVIVE_LONG ? 1_800_000 : 60_000 };

export function streamOf(file) {
  return () => Readable.from([file].flat().map((piece) => Buffer.from(piece)));
}

function opened({ game, blocks }) {
  return game.designs ? { game, blocks } : { ...sourceOf(game, undefined, blocks), blocks };
}

/** Imports a text, bytes, or a list of chunks, as a Source with its blocks. */
export async function read(file, options) {
  return opened(await importGame(streamOf(file), options));
}

export async function extend(source, file, options) {
  const { game, blocks } = await addObservations(source, streamOf(file), { rows: 'new', ...options });
  return opened({ game, blocks: new Map([...source.blocks, ...blocks]) });
}

export function write(source, format) {
  return [...exportGame(source, format)].join('');
}

/** A profile's values per seat: the estimates, or `lower` or `upper`. */
export function at({ estimate }, names, field = 'estimate') {
  const { space } = estimate;
  const slots = space.slots(space.parse(names));
  return slots.flatMap(({ index, seats }) => new Array(seats).fill(estimate[field][index]));
}

/** Everything that two imports of the same data have in common. */
export function contents({ game, estimate: { estimate, lower, upper } }) {
  const { kind, players, range, metrics, observed } = game;
  return { kind, players, range, metrics, observed, estimate: [...estimate], lower: [...lower], upper: [...upper] };
}

/** The profiles from which no seat gains by a deviation, by brute force. */
export function pureEquilibria({ estimate: { space, estimate } }) {
  return Array.from({ length: space.profiles }, (_, profile) => profile).filter((profile) =>
    space.slots(profile).every(({ index, player, strategy }) =>
      space.players[player].strategies.every((_, to) => {
        return estimate[space.index(space.deviate(profile, player, strategy, to), player, to)] <= estimate[index];
      }),
    ),
  );
}

/** What `strategy` earns `against` another in a league. */
export function matchup({ game, estimate: { space, estimate, lower, upper }, table }, strategy, against) {
  const profile = space.parse([strategy, against]);
  const index = space.index(profile, 0, game.players[0].strategies.indexOf(strategy));
  return { mean: estimate[index], lower: lower[index], upper: upper[index], samples: table?.drawn.data[profile] };
}
