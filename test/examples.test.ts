import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { defineGame } from '../src/index.ts';
import { packageFile } from '../src/package-file.ts';
import { equilibrist, execute } from './cli/command.ts';
import { startService } from './support/service.ts';

const example = (name) => packageFile(`examples/${name}`);

function expectToHold({ lower, upper }, truth) {
  expect(lower).toBeLessThanOrEqual(truth);
  expect(upper).toBeGreaterThanOrEqual(truth);
}

test.each([
  [process.execPath, 'simulator.mjs'],
  ['python3', 'simulator.py'],
])('%s %s plays chicken over HTTP', async (program, file) => {
  const child = spawn(program, [example(file), '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill());
  const url = String((await once(child.stdout, 'data'))[0]).trim();
  const definition = JSON.parse(readFileSync(example('chicken.json'), 'utf8'));
  const estimate = await defineGame({ ...definition, simulator: { type: 'http', url } }).estimate({
    epsilon: 0.1,
    seed: 1,
  });
  const { items } = await estimate.utilities();
  for (const [k, truth] of [3, 3, 1, 4, 4, 1, 0, 0].entries()) expectToHold(items[k], truth);
});

test('the auctions have the equilibria and the revenue of the textbook', async () => {
  const service = await startService();
  onTestFinished(() => service.stop());
  const env = { ...process.env, PYTHONPATH: packageFile('python') };
  const { stdout } = await promisify(execFile)('python3', [example('auction.py'), service.url], { env });
  const intervals = [...stdout.matchAll(/\[(\S+), (\S+)\]/g)].map(([, lower, upper]) => ({
    lower: +lower,
    upper: +upper,
  }));
  // The highest of three uniform values averages 3/4, and the second 1/2. Against two truthful rivals in a first-price
  // auction, bidding the share k earns (1 − k) k² / 4, which is 1/27 at k = 2/3, while the truth earns nothing.
  const truths = [0, (2 / 3) * (3 / 4), 1 / 27, 3 / 4, 0, 1 / 2];
  expect(intervals).toHaveLength(truths.length);
  for (const [k, truth] of truths.entries()) {
    expectToHold(intervals[k], truth);
    expect(intervals[k].upper - intervals[k].lower).toBeLessThan(0.021);
  }
});

test('the best reserve price is the one of the textbook', async () => {
  const service = await startService();
  onTestFinished(() => service.stop());
  const env = { ...process.env, PYTHONPATH: packageFile('python') };
  const { stdout } = await promisify(execFile)('python3', [example('reserve_price.py'), service.url], { env });
  const revenues = [...stdout.matchAll(/\[(\S+), (\S+)\]/g)];
  expect(revenues).toHaveLength(4);
  for (const [k, [, lower, upper]] of revenues.entries())
    expectToHold({ lower: +lower, upper: +upper }, [1 / 3, 3 / 8, 5 / 12, 1 / 3][k]);
  expect(stdout).toContain('Best: reserve 0.5,');
});

test("the league's newcomer costs under half of a fresh start, and changes no equilibrium", async () => {
  const { stdout } = await execute(process.execPath, [example('league.mjs')]);
  const [, continued, fresh] = [...stdout.matchAll(/(\d+) queries/g)].map(([, queries]) => Number(queries));
  expect(continued).toBeLessThan(fresh / 2);
  expect(stdout.match(/defector against defector/g)).toHaveLength(3);
  expect(stdout).not.toMatch(/cooperator|pavlov/);
});

test("the match log is its generator's, and its equilibrium leaves out the weak deck", async () => {
  const generated = await execute(process.execPath, [example('make-matches.mjs')]);
  expect(generated.stdout).toBe(readFileSync(example('matches.csv'), 'utf8'));
  const flags = ['--range', '0,1', '--seats', 'deck:first,second', '--goal', 'equilibrium', '-q', 'rankings', '--json'];
  const { answer, replies } = JSON.parse((await equilibrist(['run', example('matches.csv'), ...flags])).stdout);
  const [{ mill = 0, ...cycle }] = answer.items[0].mix;
  expect(mill).toBe(0);
  for (const share of Object.values(cycle)) expect(Math.abs(share - 1 / 3)).toBeLessThan(0.1);
  expect(replies.rankings.items.at(-1).strategy).toBe('mill');
});

test("the patch log is its generator's, and just the two patched matchups have certainly changed", async () => {
  const generated = await execute(process.execPath, [example('make-patch-log.mjs')]);
  expect(generated.stdout).toBe(readFileSync(example('patch-log.csv'), 'utf8'));
  const query = 'compare?designs=before,after';
  const { stdout } = await equilibrist(['run', example('patch-log.csv'), '--by', 'patch', '-q', query, '--json']);
  const changed = JSON.parse(stdout).replies[query].items.filter((item) => item.certain && item.strategy === 'aggro');
  expect(changed.map(({ profile }) => profile[1])).toEqual(['mill', 'combo']);
  for (const [k, truth] of [-0.2, -0.15].entries()) {
    expect(truth).toSatisfy((value) => changed[k].change.lower <= value && value <= changed[k].change.upper);
  }
});
