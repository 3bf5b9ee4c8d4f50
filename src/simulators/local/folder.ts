import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { z } from 'zod';
import { listNames, messageOf, Problem } from '../../problem.ts';
import { parse } from '../../schemas/common.ts';
import { limits, localName } from '../../schemas/simulator.ts';
import { BATCH_SCRIPT } from './private-folder.ts';

export const PROTOCOLS = ['lines', 'quiesce', 'egtaonline'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

const word = z.string().regex(/^[^\0]*$/);

const manifest = z.strictObject({
  description: z.string().optional(),
  command: z
    .tuple([word.min(1)], word, { error: 'must be a list of the program and its arguments, such as ["java", "Main"]' })
    .optional(),
  cwd: word.optional(),
  protocol: z.enum(PROTOCOLS).optional(),
  memoryMb: z.int().min(16).optional(),
  ...limits,
});

type Settings = Omit<z.output<typeof manifest>, 'command' | 'protocol'>;
type Way = { protocol: 'module'; file: string } | { protocol: Protocol; command: string[]; cwd?: string };

/** How to run a local simulator. `version` changes when its files do. */
export type Declaration = Settings & Way & { name: string; version?: string };

const MODULES = ['.mjs', '.js', '.cjs'];
const INTERPRETERS: Record<string, string> = { '.py': 'python3', '.sh': 'sh', '.rb': 'ruby', '.R': 'Rscript' };
const MOST_MANIFEST_BYTES = 65_536;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function stem(file: string): string {
  return file.slice(0, file.length - extname(file).length);
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Problem('impossible', `The folder of local simulators cannot be read (${code}).`, {
      remedy: 'name-simulators-folder',
    });
  }
}

/** How the file or folder at `path` runs with no manifest, if it does. */
function wayOf(path: string, folder: string): Way | undefined {
  const entry = statOf(path);
  const extension = extname(path);
  if (entry?.isDirectory() && statOf(join(path, BATCH_SCRIPT)))
    return { protocol: 'egtaonline', command: [join(path, BATCH_SCRIPT)], cwd: path };
  if (!entry?.isFile() || extension === '.json') return undefined;
  const interpreter = INTERPRETERS[extension];
  const isModule = MODULES.includes(extension);
  const isScript = interpreter !== undefined || isModule;
  const runsItself = (entry.mode & 0o111) !== 0 && (!isScript || readFileSync(path, 'latin1').startsWith('#!'));
  if (extension === '.mjs' || (isModule && !runsItself)) return { protocol: 'module', file: path };
  if (!runsItself && !isScript) return undefined;
  return { protocol: 'lines', command: runsItself ? [path] : [interpreter, path], cwd: folder };
}

function readManifest(folder: string, name: string): z.output<typeof manifest> {
  const file = `${name}.json`;
  const entry = statOf(join(folder, file));
  if (!entry?.isFile()) return {};
  try {
    if (entry.size > MOST_MANIFEST_BYTES) throw new Error(`it has over ${MOST_MANIFEST_BYTES} bytes`);
    return parse(manifest, JSON.parse(new TextDecoder().decode(readFileSync(join(folder, file)))), 'the file');
  } catch (error) {
    // The parser's own message quotes the file, which need not be meant for the API's users.
    const cause = error instanceof SyntaxError ? 'it is not JSON' : messageOf(error);
    throw new Problem('impossible', `simulator.name: the manifest ${file} cannot be used: ${cause}`);
  }
}

function declare(folder: string, files: string[], name: string): Declaration | undefined {
  const own = files.filter((file) => file === name || stem(file) === name);
  if (own.length === 0) return undefined;
  const { command, protocol, cwd, ...settings } = readManifest(folder, name);
  const version = own.map((file) => statOf(join(folder, file))?.ctimeMs).join();
  const common = { ...settings, name, version };
  const chosenCwd = resolve(folder, cwd ?? '');
  if (command) return { ...common, protocol: protocol ?? 'lines', command, cwd: chosenCwd };

  // With no command, the files say how it runs. Of several with one name, a module is preferred.
  const ways = own.flatMap((file) => wayOf(join(folder, file), folder) ?? []);
  const way = ways.find((way) => way.protocol === 'module') ?? ways.at(0);
  if (!way) return undefined;
  if (way.protocol !== 'module')
    return { ...common, ...way, protocol: protocol ?? way.protocol, cwd: cwd ? chosenCwd : way.cwd };
  // A JavaScript file whose manifest names a protocol is a program.
  if (protocol) return { ...common, protocol, command: [process.execPath, way.file], cwd: chosenCwd };
  return { ...common, ...way };
}

/** The simulators in the operator's folder that can run, by name. */
export function listLocal(folder: string | undefined): Declaration[] {
  if (folder === undefined) return [];
  const files = filesIn(folder);
  const names = new Set(files.map((file) => (statOf(join(folder, file))?.isDirectory() ? file : stem(file))));
  return [...names].flatMap((name) => {
    try {
      return (localName.safeParse(name).success && declare(resolve(folder), files, name)) || [];
    } catch {
      // A JSON file of another kind, or a broken manifest, whose cause a game that names it is told.
      return [];
    }
  });
}

/** The simulator with this name. The name is only compared with what the folder lists, so it cannot lead outside. */
export function findLocal(folder: string | undefined, name: string): Declaration {
  if (folder === undefined) {
    throw new Problem(
      'impossible',
      'simulator.name: there is no folder of local simulators. Name one, and put the simulator there.',
      { remedy: 'name-simulators-folder' },
    );
  }
  const found = declare(resolve(folder), filesIn(folder), name);
  if (found) return found;
  const names = listNames(listLocal(folder).map((declaration) => declaration.name));
  throw new Problem(
    'impossible',
    `simulator.name: there is no local simulator ${JSON.stringify(name)}. ` +
      (names ? `Use one of ${names}, or add it` : 'Add it') +
      ` to the folder of local simulators as ${name}.mjs, ${name}.py, an executable or a manifest ${name}.json.`,
  );
}
