import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

// PYTHON names the interpreter. The client's tests skip what needs pandas, NumPy or Dask where those are missing.
const python = process.env.PYTHON ?? 'python3';
const canRun = spawnSync(python, ['-c', 'import sys, pytest; assert sys.version_info >= (3, 10)']).status === 0;

test.skipIf(!canRun)(
  "the Python client's tests pass (they need Python 3.10 and pytest)",
  async () => {
    const pytest = promisify(execFile)(python, ['-m', 'pytest', '-q', '-rs', '--tb=short'], { cwd: 'python' });
    const { stdout } = await pytest.catch((error) => expect.fail(`${error.stdout}\n${error.stderr}`));
    console.log(stdout.trim());
    expect(stdout).toMatch(/\d+ passed/);
  },
  900_000,
);
