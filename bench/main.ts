import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../src/package-file.ts';
import { firstSeed } from './report.ts';

// Each file in suites/ runs in a process of its own, as each peer does. `npm run bench -- NAME…` runs only those.
const folder = packageFile('bench/suites');
const all = readdirSync(folder).map((file) => file.replace(/\.ts$/, ''));
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${all.join(', ')}.`);

console.log(`Node ${process.version}, BENCH_SEED=${firstSeed}`);
for (const name of names) {
  console.log(`\n## ${name}\n\n| measure | measured | target |\n| --- | --- | --- |`);
  execFileSync(process.execPath, [...process.execArgv, join(folder, `${name}.ts`)], {
    stdio: 'inherit',
    env: { ...process.env, BENCH_SEED: String(firstSeed) },
  });
}
