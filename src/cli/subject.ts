import { existsSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { z } from 'zod';
import { type NewGame, newGame } from '../core/new-game.ts';
import { FORMATS } from '../formats/limits.ts';
import { importOptions, type ObservationOptions, observationOptions } from '../formats/options.ts';
import { located } from '../formats/text.ts';
import { readGameFile, withObservations } from '../library/game-file.ts';
import { hostedSubject, OWN_SIMULATOR, type Subject } from '../library/subject.ts';
import { listNames, Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import { gameRequest } from '../schemas/game.ts';
import { findLocal, PROTOCOLS } from '../simulators/local/folder.ts';
import { programSimulator } from '../simulators/local/index.ts';
import { pairs } from './flags.ts';
import { OPTIONS_HINT } from './hints.ts';
import { count as counted, printable } from './text.ts';

export interface GameFlags {
  simulator?: string;
  simulators?: string;
  protocol?: string;
  failures?: string;
  concurrency?: number;
  params?: unknown;
  range?: string;
  format?: string;
  seats?: string;
  count?: string;
  by?: string;
  exact?: boolean;
  append?: string[];
  rows?: string;
  import?: string[];
  delta?: number;
  bound?: string;
  algorithm?: string;
}

export interface FileSubject extends Subject {
  /** Where the simulator is, as far as the game does not say. */
  place?: unknown;
  /** Changes when the simulator's own files do. */
  code?: unknown;
}

const isUrl = (text: string): boolean => /^[a-z][a-z\d+.-]*:\/\//i.test(text);

/** An import's messages name its options, which the command spells as flags. */
function withOptionsHint(error: unknown): never {
  if (error instanceof Problem && error.message.includes('option')) error.hint = OPTIONS_HINT;
  throw error;
}

/** The file's game, with the simulator, parameters and range that the flags put in place of its own. */
async function readWithFlags(file: string, flags: GameFlags): Promise<NewGame> {
  const { simulator: named, seats, count, by, exact, delta, bound } = flags;
  const format = parse(z.enum(['json', ...FORMATS]).optional(), flags.format, '--format');
  const range = parse(importOptions.shape.range, flags.range, '--range');
  const forSamples = flags.algorithm || named ? {} : { delta, bound: bound as 'betting' | undefined };
  const read = await readGameFile(file, {
    format,
    range,
    seats,
    count,
    by,
    exact,
    ...forSamples,
    ...Object.fromEntries(pairs(flags.import ?? [], '--import')),
  }).catch(withOptionsHint);
  if ('game' in read && named === undefined) return read;
  const { name, players, metrics } = 'game' in read ? read.game : ({} as NewGame['game']);
  const definition: Record<string, unknown> = 'game' in read ? { name, players, metrics } : { ...read.definition };
  const own = definition.simulator as { type?: unknown; params?: unknown; failures?: unknown } | undefined;
  const params = flags.params ?? own?.params ?? ('game' in read ? read.params : undefined);
  const failures = flags.failures ?? own?.failures;
  if (named !== undefined) {
    definition.simulator = {
      ...(isUrl(named) ? { type: 'http', url: named } : OWN_SIMULATOR),
      params,
      failures,
    };
    definition.payoffs = undefined;
  } else if (own && typeof own === 'object')
    definition.simulator = { ...own, params, ...(failures !== undefined && { failures }) };
  else if (!own && !definition.payoffs) {
    throw new Problem(
      'invalid',
      `--simulator: ${file} has no simulator and no payoffs. Give a URL, a file or a command.`,
    );
  }
  if (range) definition.range = range;
  return newGame(parse(gameRequest.omit({ extends: true }), definition, file));
}

function commandSubject(created: NewGame, line: string, flags: GameFlags): FileSubject {
  if (/^[\w.-]+:\d+(\/\S*)?$/.test(line))
    throw new Problem('invalid', `--simulator: for an HTTP endpoint, write http://${line}.`);
  if (/^\S*\/\S*$|^\S+\.(m?js|cjs|py|sh|rb|R)$/.test(line))
    throw new Problem('not-found', `--simulator: there is no file ${line}.`);
  const protocol = parse(z.enum(PROTOCOLS).default('lines'), flags.protocol, '--protocol');
  const options = { protocol, concurrency: flags.concurrency, params: created.game.simulator?.params };
  // EGTAOnline's protocol adds arguments, which the shell must pass on.
  const command = protocol === 'egtaonline' ? ['sh', '-c', `${line} "$@"`, 'sh'] : ['sh', '-c', line];
  const files = line.split(/[\s'"=;<]+/).filter((word) => existsSync(word) && statSync(word).isFile());
  return {
    ...created,
    openSimulator: async (game) => programSimulator(game, command, options),
    place: [process.cwd(), line, protocol],
    code: files.map((file) => statSync(file).ctimeMs),
  };
}

/** An imported log, with the matches of each file that `--append` names. */
async function withAppended(imported: NewGame, flags: GameFlags): Promise<NewGame> {
  const rows = parse(observationOptions.shape.rows, flags.rows, '--rows');
  if (rows && !flags.append) throw new Problem('invalid', '--rows: it applies to the files of --append.');
  // The game remembers how its columns were read, but not these.
  const { decimal, letterCase, encoding } = Object.fromEntries(
    pairs(flags.import ?? [], '--import'),
  ) as ObservationOptions;
  let grown = imported;
  for (const path of flags.append ?? []) {
    grown = await withObservations(grown, path, { rows, decimal, letterCase, encoding }).catch((error) =>
      withOptionsHint(located(error, path)),
    );
    const { added = 0, newNames = [] } = grown.game.lastFile ?? {};
    const change =
      added < 0 ? `${counted(-added, 'match', 'matches')} fewer` : counted(added, 'new match', 'new matches');
    console.error(
      printable(`${path}: ${change}${newNames.length > 0 ? `, with the new names ${listNames(newNames)}` : ''}.`),
    );
  }
  return grown;
}

/** The game of a file, and the simulator that the file or the flags name. */
export async function loadSubject(file: string, flags: GameFlags): Promise<FileSubject> {
  const created = await withAppended(await readWithFlags(file, flags), flags);
  const { simulator: named, concurrency } = flags;
  const spec = created.game.simulator;
  if (named !== undefined && spec?.type === 'local' && !existsSync(named)) return commandSubject(created, named, flags);
  if (flags.protocol)
    throw new Problem('invalid', "--protocol: it applies to a command, such as --simulator 'python3 market.py'.");
  if (spec?.type === 'http') spec.concurrency = concurrency ?? spec.concurrency;
  if (spec?.type !== 'local') return hostedSubject(created, {});
  // A file is run as it would be if its folder were the folder of local simulators.
  if (named !== undefined) spec.name = basename(resolve(named), '.json');
  const simulators = named === undefined ? flags.simulators : dirname(resolve(named));
  return {
    ...hostedSubject(created, { simulators, concurrency }),
    place: resolve(simulators as string),
    code: findLocal(simulators, spec.name).version,
  };
}
