import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { packageFile } from '../../src/package-file.ts';
import { scratch } from '../support/service.ts';

/** Runs a program. The promise holds its exit code and its output, and has the process as `child`. */
export function execute(program, args, { cwd = scratch(), env } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return Object.assign(
    ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })),
    { child },
  );
}

export function equilibrist(args, options) {
  return execute(process.execPath, [packageFile('dist/cli/main.js'), ...args], options);
}
