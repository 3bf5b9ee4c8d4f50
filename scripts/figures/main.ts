import { writeFileSync } from 'node:fs';
import { packageFile } from '../../src/package-file.ts';
import { drawComplexity, measureComplexity } from './complexity.ts';
import { drawEquilibria, measureEquilibria } from './equilibria.ts';
import { drawPowerMean, measurePowerMean } from './power-mean.ts';
import { drawPruning, measurePruning } from './pruning.ts';

const figures: Record<string, () => Promise<string> | string> = {
  pruning: async () => drawPruning(await measurePruning()),
  complexity: async () => drawComplexity(await measureComplexity()),
  equilibria: () => drawEquilibria(measureEquilibria()),
  'power-mean': () => drawPowerMean(measurePowerMean()),
};

const all = Object.keys(figures);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name));
if (unknown !== undefined) {
  console.error(`There is no figure "${unknown}". Use any of ${all.join(', ')}.`);
  process.exit(2);
}

for (const name of asked.length > 0 ? asked : all) {
  const path = `docs/figures/${name}.svg`;
  writeFileSync(packageFile(path), await figures[name]());
  console.log(path);
}
