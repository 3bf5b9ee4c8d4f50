import { readdirSync } from 'node:fs';
import { firstSeed } from './report.ts';

// Each file in suites/ runs when it is imported. `npm run bench -- NAME…` runs only those.
const all = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${all.join(', ')}.`);

console.log(`Node ${process.version}, BENCH_SEED=${firstSeed}`);
for (const name of names) {
  console.log(`\n## ${name}\n\n| measure | measured | target |\n| --- | --- | --- |`);
  await import(`./suites/${name}.ts`);
}
