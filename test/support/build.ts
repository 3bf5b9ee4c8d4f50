import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Builds `dist`, from which worker threads and the command run, and gives the tests a temporary folder of their own. */
export function setup() {
  execSync('npm run --silent bundle', { stdio: 'inherit' });
  const folder = mkdtempSync(join(tmpdir(), 'eq-'));
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
