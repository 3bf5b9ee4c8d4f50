import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { execute } from '../cli/command.ts';
import { scratch } from '../support/service.ts';

test("the code of the library's page runs as one program", async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(packageFile(''), join(cwd, 'node_modules', 'equilibrist'));
  const blocks = readFileSync(packageFile('docs/library.md'), 'utf8').matchAll(/^```js\n(.*?)^```/gms);
  writeFileSync(join(cwd, 'page.mjs'), [...blocks].map(([, code]) => code).join('\n'));
  const { code, stdout, stderr } = await execute(process.execPath, ['page.mjs'], { cwd });
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/^\[ 'out', 'out', 'in', 'in' \]/);
});
