import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { equilibrist } from '../cli/command.ts';
import { scratch } from '../support/service.ts';

// The runs were saved by the release of format 2: see write.ts.
const fixture = join(import.meta.dirname, 'format-2');
const read = (...path) => JSON.parse(readFileSync(join(fixture, ...path), 'utf8'));
const { game, interrupted } = read('commands.json');
const notes = readdirSync(join(fixture, 'runs'))
  .filter((name) => name.endsWith('.json'))
  .map((name) => ({ ...read('runs', name), name }));

/** Runs the command on a copy of the saved runs, less those in `without`. */
async function run(flags, without = []) {
  const cwd = scratch();
  cpSync(join(fixture, 'runs'), join(cwd, 'state'), { recursive: true });
  for (const { name } of without) rmSync(join(cwd, 'state', name));
  writeFileSync(join(cwd, 'game.json'), JSON.stringify(game));
  const args = ['run', 'game.json', '--json', '--state', 'state', ...flags.split(' ')];
  const { code, stdout, stderr } = await equilibrist(args, { cwd });
  expect(code, stderr).toBe(0);
  return { stderr, ...JSON.parse(stdout) };
}

test.each(interrupted)('the interrupted run "%s" resumes and finishes', async (flags) => {
  const { stderr, job } = await run(flags);
  const { queries } = notes.find(({ jobId }) => jobId === job.id);
  expect(stderr).toContain(`Resuming after ${queries.toLocaleString('en')} quer`);
  expect(job.status).toBe('succeeded');
});

test('a run that ended can be continued, with all its samples', async () => {
  const unfinished = notes.filter(({ printed }) => !printed);
  const { queries } = notes.find(({ printed }) => printed);
  const { stderr, job } = await run('--epsilon 0.045 --continue', unfinished);
  expect(stderr).toContain(`Continuing from the samples of ${queries.toLocaleString('en')} queries`);
  expect([job.status, job.seed]).toEqual(['succeeded', 4]);
  expect(job.queries).toBeLessThan(queries / 2);
});
