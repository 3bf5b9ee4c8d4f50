import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packageFile } from '../src/package-file.ts';
import { scratch, startService } from './support/service.ts';

const pages = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []))];

/** The blocks marked `sh` can run as they stand. Those marked `bash` start servers or install things. */
const scriptOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```sh\n(.*?)^```/gms)].map(([, code]) => code).join('');

const hasTools = ['curl', 'jq', 'python3'].every((tool) => spawnSync(tool, ['--version']).status === 0);

describe.skipIf(!hasTools)("the manual's commands (they need curl, jq and python3)", () => {
  let api;
  let simulator;
  let simulatorUrl;
  beforeAll(async () => {
    simulator = spawn(process.execPath, ['examples/simulator.mjs', '0']);
    simulatorUrl = String((await once(simulator.stdout, 'data'))[0]).trim();
    api = await startService({ args: ['--simulators', packageFile('examples/simulators')] });
  });
  afterAll(() => Promise.all([api.stop(), simulator.kill()]));

  test.each(pages.filter(scriptOf))('%s', async (page) => {
    const cwd = scratch();
    const bin = scratch();
    cpSync('examples', join(cwd, 'examples'), { recursive: true });
    writeFileSync(
      join(bin, 'equilibrist'),
      `#!/bin/sh\nexec '${process.execPath}' '${packageFile('dist/cli/main.js')}' "$@"\n`,
      { mode: 0o755 },
    );
    const script = scriptOf(page)
      .replaceAll('localhost:8080', new URL(api.url).host)
      .replaceAll('127.0.0.1:9000', new URL(simulatorUrl).host);
    const env = {
      ...process.env,
      PATH: bin + delimiter + process.env.PATH,
      EQUILIBRIST_STATE: bin,
      EQUILIBRIST_DB: api.db,
    };
    const { stdout } = await promisify(execFile)('bash', ['-e', '-o', 'pipefail', '-c', script], { cwd, env });
    expect(stdout).not.toMatch(/^null$|"failed"/m);
    if (page === 'README.md')
      for (const profile of ['["yield","dare"]', '["dare","yield"]']) expect(stdout).toContain(`{"profile":${profile}`);
  });
});

test.each(pages)('the links of %s lead somewhere', (page) => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-');
  const broken = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(
    ([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(target)) return true;
      return (
        anchor &&
        ![...readFileSync(target, 'utf8').matchAll(/^#+ (.*)$/gm)].some(([, heading]) => slug(heading) === anchor)
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
