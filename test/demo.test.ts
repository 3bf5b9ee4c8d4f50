import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the demo prints the two pure equilibria of chicken', () => {
  const output = execFileSync('npm', ['run', '--silent', 'demo'], { encoding: 'utf8' });
  expect(output).toMatch(/yield, dare/);
  expect(output).toMatch(/dare, yield/);
  expect(output).not.toMatch(/dare, dare|yield, yield/);
});
