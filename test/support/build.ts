import { execSync } from 'node:child_process';

/** Worker threads and the command run from `dist`, so it is brought up to date before the tests. */
export function setup() {
  execSync('npx tsc', { stdio: 'inherit' });
}
