import { expect, test } from 'vitest';
import { execute } from './cli/command.ts';

test('the demo puts both sellers in the middle of the beach, from fewer queries than the published algorithm', async () => {
  const { code, stdout } = await execute('npm', ['run', '--silent', 'demo'], { cwd: process.cwd() });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^ +5, 5 /m);
  const queries = (name) => Number(new RegExp(`${name} +([\\d,]+) queries`).exec(stdout)[1].replaceAll(',', ''));
  const saving = queries('published') / queries('Equilibrist');
  expect(saving).toBeGreaterThan(10);
  expect(stdout).toContain(`${saving.toFixed(1)} times fewer`);
});
