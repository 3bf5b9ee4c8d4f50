import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratch, startSimulator } from '../support/service.ts';
import { equilibrist } from './command.ts';

const players = [{ name: 'solo', strategies: ['a', 'b'] }];
const ordinary = (_profile, seed) => [(seed % 11) / 10];

async function folderFor(game) {
  const cwd = scratch();
  const state = join(cwd, 'state');
  const write = (content) => writeFileSync(join(cwd, 'game.json'), JSON.stringify(content));
  write(game);
  async function run(flags) {
    const args = ['run', 'game.json', '--json', '--state', state, ...flags.split(' ')];
    const { code, stdout, stderr } = await equilibrist(args, { cwd });
    return { code, stderr, ...(stdout && JSON.parse(stdout)) };
  }
  return { run, write, state, saved: () => readdirSync(state).filter((name) => name.endsWith('.run')) };
}

async function serving(simulate, intercept) {
  const simulator = await startSimulator(simulate, intercept);
  onTestFinished(simulator.stop);
  return { type: 'http', url: simulator.url, retryMs: 0 };
}

const samplesOf = ({ answer }) => answer.items.reduce((sum, { samples }) => sum + samples, 0);

test('an exhausted run keeps its samples, a shorter one does not replace them, and --continue builds on them', async () => {
  const { run, saved } = await folderFor({ players, range: [0, 1], simulator: await serving(ordinary) });
  expect(await run('-e 0.1 --continue')).toMatchObject({ code: 2, stderr: expect.stringMatching(/is not saved/) });
  const long = await run('-e 0.001 --max-queries 2000');
  expect(long).toMatchObject({ code: 3, stderr: expect.stringMatching(/Add --continue/) });
  expect((await run('-e 0.001 --max-queries 100')).code).toBe(3);
  const next = await run('-e 0.01 --continue');
  expect([next.code, next.job.seed]).toEqual([0, long.job.seed]);
  expect(samplesOf(next)).toBe(long.job.queries + next.job.queries);
  // The long run is now part of the last, and the short one stays.
  expect(saved()).toHaveLength(2);
});

test('a failed retry leaves the long run, which continues with a new token that is never saved', async () => {
  let allowed = 4;
  const intercept = ({ headers }, response) =>
    headers.token !== 'new-secret' && allowed-- <= 0 && response.writeHead(401).end();
  const simulator = await serving(ordinary, intercept);
  const game = (token) => ({ players, range: [0, 1], simulator: { ...simulator, concurrency: 1, headers: { token } } });
  const { run, write, state } = await folderFor(game('old-secret'));
  const flags = '--algorithm global --samples 5000';
  const savedQueries = ({ stderr }) => Number(/samples of ([\d,]+) quer/.exec(stderr)[1].replace(',', ''));
  const long = await run(flags);
  expect(long).toMatchObject({ code: 1, stderr: expect.stringMatching(/hint: .* add --continue/) });
  allowed = 1;
  expect(savedQueries(await run(flags))).toBe(1);
  write(game('new-secret'));
  const next = await run(`${flags} --continue`);
  expect([next.code, samplesOf(next), next.job.queries]).toEqual([0, 10_000, 10_000 - savedQueries(long)]);
  for (const name of readdirSync(state)) expect(readFileSync(join(state, name), 'latin1')).not.toContain('-secret');
});

test('a value outside the range refutes the run and later ones, until the range is wider', async () => {
  const simulator = await serving((profile, seed) => (seed % 400 === 0 ? [-9] : ordinary(profile, seed)));
  const { run } = await folderFor({ players, range: [0, 1], simulator });
  const flags = '--algorithm global --seed 1 --samples';
  const failed = await run(`${flags} 3000`);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/hint: Add --continue and a wider --range/) });
  expect(failed.answer).toMatchObject({ refuted: failed.job.refuted, items: [{ lower: null }, { upper: null }] });
  expect((await run(`${flags} 5`)).job).toMatchObject({ status: 'failed', queries: 0 });
  const next = await run(`${flags} 3000 --continue --range -9,1`);
  expect([next.code, next.job.queries, samplesOf(next)]).toEqual([0, 6000 - failed.job.queries, 6000]);
});

test('a run whose simulator gives other answers goes on with --assume-unchanged', async () => {
  let shift = 0;
  const simulator = await serving((profile, seed) => ordinary(profile, seed + shift));
  const { run } = await folderFor({ players, range: [0, 1], simulator });
  const flags = '--algorithm global --samples';
  await run(`${flags} 100`);
  shift = 1;
  const refused = await run(`${flags} 150 --continue`);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/has changed.*add --assume-unchanged/s) });
  const next = await run(`${flags} 150 --continue --assume-unchanged`);
  expect([next.code, next.job.queries, samplesOf(next)]).toEqual([0, 100, 300]);
});
