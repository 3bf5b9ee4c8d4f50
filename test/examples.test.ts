import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { trueRegret } from '../bench/boxes/game.ts';
import { bidCurves } from '../bench/boxes/tuned.ts';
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

test('the auction has the bid curve and the revenue of the textbook', async () => {
  const service = await startService();
  onTestFinished(() => service.stop());
  const env = { ...process.env, PYTHONPATH: packageFile('python') };
  const { stdout } = await promisify(execFile)('python3', [example('auction.py'), service.url], { env });
  // A bidder bids v − ∫₀ᵛ F² / F(v)², where F is the distribution of a rival's value.
  const winning = (value) => (3 * value ** 2 - 2 * value ** 3) ** 2;
  const bids = [...stdout.matchAll(/value (\S+): bids (\S+), and in theory (\S+)/g)].map((row) => row.map(Number));
  expect(bids).toHaveLength(3);
  for (const [, value, found, theory] of bids) {
    const below = Array.from({ length: 1000 }, (_, k) => winning(((k + 0.5) * value) / 1000));
    expect(theory).toBeCloseTo(value - (value * below.reduce((a, b) => a + b)) / 1000 / winning(value), 2);
    expect(Math.abs(found - theory)).toBeLessThan(0.05);
  }
  const [, shade, curve] = /shade (\S+), curve (\S+)/.exec(stdout).map(Number);
  expect(trueRegret(bidCurves(), [[{ strategy: { shade, curve }, probability: 1 }]])).toBeLessThan(0.003);
  // The seller earns the bid of the highest value, whose density is 3F²F′. In theory that is 1/2.
  const paid = (value) => (shade * value - curve * value ** 2) * 18 * winning(value) * value * (1 - value);
  const revenue = Array.from({ length: 1000 }, (_, k) => paid((k + 0.5) / 1000) / 1000).reduce((a, b) => a + b);
  expect(Math.abs(revenue - 1 / 2)).toBeLessThan(0.04);
  const [, lower, upper] = /revenue \[(\S+), (\S+)\]/.exec(stdout).map(Number);
  expectToHold({ lower, upper }, revenue);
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
