import { createInterface } from 'node:readline';
import simulate from './module.mjs';

for await (const line of createInterface({ input: process.stdin })) {
  const utilities = JSON.parse(line).batch.map(({ profile, seeds }) => seeds.map((seed) => simulate(profile, seed)));
  console.log(JSON.stringify({ utilities }));
}
