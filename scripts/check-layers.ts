import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

// Part of `npm run lint`. Each top folder of src may import, even for types, only from those before it in this list.
// So none lies on an import cycle.
const LAYERS = [
  'problem.ts',
  'package-file.ts',
  'system-errors.ts',
  'threads',
  'game',
  'schemas',
  'stats',
  'analysis',
  'contracts',
  'table',
  'samples',
  'certify',
  'learning',
  'search',
  'ranking',
  'goals',
  'methods',
  'queries',
  'simulators',
  'core',
  'store',
  'formats',
  'service',
  'api',
  'library',
  'cli',
  'web',
  'index.ts',
];

const RELATIVE_IMPORT = /(?:\bfrom |\bimport ?\(?)['"](\.[^'"]*)['"]/g;

const layerOf = (file: string): string => relative('src', file).split(sep)[0];

function faultsOf(file: string): string[] {
  const layer = layerOf(file);
  if (!LAYERS.includes(layer)) return [`${file}: give "${layer}" its place in scripts/check-layers.ts.`];
  const imported = Array.from(readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT), ([, path]) =>
    join(dirname(file), path),
  );
  return imported
    .filter((other) => LAYERS.indexOf(layerOf(other)) > LAYERS.indexOf(layer))
    .map((other) => `${file} imports ${other}, but "${layer}" comes before "${layerOf(other)}".`);
}

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) =>
  /(?<!\.d)\.c?tsx?$/.test(name),
);
const faults = sources.flatMap((name) => faultsOf(join('src', name)));
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
