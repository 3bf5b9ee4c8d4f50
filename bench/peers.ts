import { spawnSync } from 'node:child_process';

/** True when `python3` on the PATH can find all these modules. */
export function hasPython(...modules: string[]): boolean {
  const check = 'import sys, importlib.util as u; sys.exit(not all(map(u.find_spec, sys.argv[1:])))';
  return spawnSync('python3', ['-c', check, ...modules]).status === 0;
}

const DRIVER = `
import json, sys, time
cases = [prepare(case) for case in json.load(sys.stdin)]
solve(cases[0])
runs = []
for case in cases:
    started = time.perf_counter()
    result = solve(case)
    runs.append({"ms": (time.perf_counter() - started) * 1000, "result": result})
print(json.dumps(runs, default=lambda value: value.tolist()))
`;

/**
 * Times a Python peer on each case, on one thread. `source` defines `prepare(case)`, which is not timed, and
 * `solve(prepared)`, which is. The first case is solved once beforehand, so that compiling does not count.
 * Typed arrays arrive as lists, and NumPy results return as JSON.
 */
export function timePython<Result>(source: string, cases: unknown[]): { ms: number; result: Result }[] {
  const { status, stdout, stderr } = spawnSync('python3', ['-c', source + DRIVER], {
    input: JSON.stringify(cases, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value)),
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`The Python peer failed: ${stderr}`);
  return JSON.parse(stdout.trimEnd().split('\n').at(-1) as string);
}
