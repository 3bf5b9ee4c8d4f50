import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { interval } from '../../src/cli/text.ts';
import { packageFile } from '../../src/package-file.ts';
import { scratch, startSimulator } from '../support/service.ts';
import { equilibrist } from './command.ts';

const chicken = packageFile('examples/chicken.json');

test('--version is that of the package', async () => {
  const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  expect(await equilibrist(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

test.each([
  [['--port', 'http'], {}, /--port.*whole number from 0 to 65535/],
  [[], { EQUILIBRIST_PORT: '70000' }, /EQUILIBRIST_PORT.*whole number/],
  [['--log-level', 'loud'], {}, /choices are trace, debug/],
  [['--simulators', 'nowhere'], {}, /folder of local simulators cannot be read \(ENOENT\)/],
  [['--db', ':memory:'], {}, /--db: it must be a file/],
  [['--host', 'http://localhost'], {}, /--host: it must be a bare address/],
  [['--token', 'open sesame'], {}, /--token: .* no spaces/],
  [['--redis', 'sesame@localhost'], {}, /--redis: must be a URL such as redis:/],
])('serve refuses %j %j', async (args, env, message) => {
  const { code, stderr } = await equilibrist(['serve', ...args], { env });
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain('sesame');
  expect(code).toBe(2);
});

test('printed bounds are rounded outwards', () => {
  expect(interval({ estimate: 0.5, lower: 0.4869, upper: 0.5131 })).toBe('0.500 [0.486, 0.514]');
  expect(interval({ estimate: -1250, lower: -1519, upper: -981 })).toBe('-1250 [-1520, -980]');
  expect(interval({ estimate: NaN, lower: -Infinity, upper: Infinity })).toBe('? [-∞, ∞]');
  expect(interval({ estimate: 2, lower: 2, upper: 2 })).toBe('2');
});

describe('check-simulator', () => {
  async function check(simulate, { file = chicken, intercept = undefined, json = true } = {}) {
    const { url, stop, seen } = await startSimulator(simulate, intercept);
    const result = await equilibrist([
      'check-simulator',
      file,
      '-s',
      url,
      '--seconds',
      '1',
      ...(json ? ['--json'] : []),
    ]);
    stop();
    return { ...result, seen, report: json && result.stdout && JSON.parse(result.stdout) };
  }

  test('reports the shape, the range seen and that seeds are honoured', async () => {
    const { code, report, seen } = await check((_, seed) => [seed % 2, 4 + (seed % 2)]);
    expect(code).toBe(0);
    expect(report).toMatchObject({
      seats: 2,
      profilesTried: 4,
      noisy: true,
      honoursSeeds: true,
      utilities: { observed: [0, 5], fits: true },
    });
    expect(report.queries + report.repeated + report.checkQueries).toBe(seen.queries);
  });

  test('notices values outside the range, and seeds that are ignored', async () => {
    let calls = 0;
    const { code, stdout } = await check(() => [1 / ++calls, 9], { json: false });
    expect(stdout).toMatch(/to 9, OUTSIDE the range \[-1, 5\]/);
    expect(stdout).toMatch(/seeds +not honoured/);
    expect(code).toBe(1);
  });

  test('refuses a simulator that seeds itself with a constant for each batch', async () => {
    let state;
    const reseed = () => {
      state = 42;
    };
    function simulate() {
      state = (state * 16807) % 2147483647;
      return [state % 2, 1];
    }
    const { code, stdout } = await check(simulate, { intercept: reseed, json: false });
    expect(stdout).toMatch(/seeds +REFUSED.*seed itself with a constant/);
    expect(code).toBe(1);
  });

  test('names a wrong shape, and does not wait out a simulator that is down', async () => {
    expect(await check(() => [1])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/At profile .* gave 1 utilit/),
    });
    const intercept = (_, response) => response.writeHead(503).end();
    expect(await check(() => [1, 1], { intercept })).toMatchObject({ code: 1, stderr: expect.stringMatching(/503/) });
  });

  test('tries every strategy of a game too large for a table', async () => {
    const strategies = Array.from({ length: 10 }, (_, k) => String(k));
    const file = join(scratch(), 'large.json');
    writeFileSync(file, JSON.stringify({ players: strategies.map((name) => ({ name, strategies })) }));
    const { report } = await check((profile) => profile.map(Number), { file });
    expect(report).toMatchObject({ profiles: 1e10, noisy: false, utilities: { observed: [0, 9] } });
  });
});
