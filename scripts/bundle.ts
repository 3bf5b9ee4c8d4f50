import { readFileSync } from 'node:fs';
import { build, type Plugin } from 'rolldown';

// Every thread loads its modules anew, and Node's time for that goes by their number. So `dist` is bundled.

const ENTRIES = [
  'index',
  'cli/main',
  'service/file-thread',
  'service/engine-thread',
  'service/job-thread',
  'service/solver-thread',
  'service/query-thread',
  'simulators/builtin/thread',
  'simulators/local/module-process',
  // The benchmarks and the tests call these in their built form.
  'analysis/nash/index',
  'analysis/nash/zero-sum',
  'store/thread-reader',
  'threads/task',
];

/** zod alone is a hundred modules. The plugin has to share our copy of it. */
const INLINED = ['zod', 'fastify-type-provider-zod'];

const read = (file: string): string => readFileSync(file, 'utf8');

const external = Object.keys(JSON.parse(read('package.json')).dependencies)
  .filter((name) => !INLINED.includes(name))
  .map((name) => new RegExp(`^${name}(/|$)`));

const licences: Plugin = {
  name: 'licences',
  generateBundle() {
    const source = INLINED.map((name) => `## ${name}\n\n${read(`node_modules/${name}/LICENSE`)}`).join('\n');
    this.emitFile({ type: 'asset', fileName: 'LICENSES.md', source });
  },
};

await build([
  {
    input: Object.fromEntries(ENTRIES.map((name) => [name, `src/${name}.ts`])),
    platform: 'node',
    external,
    plugins: [licences],
    // `packageFile` counts on shared code lying directly in `dist`.
    output: { dir: 'dist', chunkFileNames: '[name].js' },
  },
  { input: 'src/threads/entry.cts', platform: 'node', output: { file: 'dist/threads/entry.cjs', format: 'cjs' } },
]);
