import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { scratch, startSimulator } from '../support/service.ts';
import { equilibrist, execute } from './command.ts';

const chicken = packageFile('examples/chicken.json');
const chickenModule = packageFile('examples/simulators/chicken.mjs');
const CHICKEN_NFG = 'NFG 1 R "chicken" { "row" "column" } { { "yield" "dare" } { "yield" "dare" } }\n3 3 4 1 1 4 0 0';

/** A folder with these files, and a way to call `run` in it. */
function folderWith(files = {}) {
  const cwd = scratch();
  const state = join(cwd, 'state');
  const write = (name, content) =>
    writeFileSync(join(cwd, name), typeof content === 'string' ? content : JSON.stringify(content));
  for (const [name, content] of Object.entries(files)) write(name, content);
  const run = (...args) => equilibrist(['run', ...args], { cwd, env: { EQUILIBRIST_STATE: state } });
  async function json(...args) {
    const { code, stdout, stderr } = await run(...args, '--json');
    expect(code, stderr).toBe(0);
    return { ...JSON.parse(stdout), stderr };
  }
  const saved = () => (existsSync(state) ? readdirSync(state).filter((name) => name.endsWith('.run')) : []);
  return { cwd, write, run, json, saved };
}

const profilesOf = ({ items }) => items.map(({ profile }) => profile.join()).sort();

describe('simulators', () => {
  const program = `
    import { createInterface } from 'node:readline';
    import simulate from ${JSON.stringify(chickenModule)};
    for await (const line of createInterface({ input: process.stdin })) {
      const utilities = JSON.parse(line).batch.map(({ profile, seeds }) => seeds.map((seed) => simulate(profile, seed)));
      console.log(JSON.stringify({ utilities }));
    }`;

  test("a URL, a module, a command and the file's own give one result for one seed", async () => {
    const { json, saved } = folderWith({ 'program.mjs': program });
    const http = await startSimulator((await import(chickenModule)).default);
    const ways = [
      ['-s', http.url],
      ['-s', chickenModule],
      ['-s', `"${process.execPath}" program.mjs`],
      ['--simulators', packageFile('examples/simulators')],
    ];
    const results = await Promise.all(ways.map((way) => json(chicken, ...way, '--epsilon', '0.1', '--seed', '7')));
    http.stop();
    const { queries, checkQueries, aheadQueries } = results[0].job;
    expect(queries + checkQueries + aheadQueries).toBe(http.seen.queries);
    for (const { job, answer, replies } of results) {
      expect(job).toMatchObject({ status: 'succeeded', queries });
      expect(profilesOf(replies.equilibria)).toEqual(['dare,yield', 'yield,dare']);
      for (const [k, truth] of [3, 3, 1, 4, 4, 1, 0, 0].entries())
        expect(Math.abs(answer.items[k].estimate - truth)).toBeLessThan(0.1);
    }
    expect(saved()).toHaveLength(4);
  });

  test('the players of a file of any format go with a simulator, its parameters and a range', async () => {
    const { json } = folderWith({
      'game.nfg': CHICKEN_NFG,
      'flat.mjs': 'export default (_, __, { pay }) => [pay, -pay];',
    });
    const { answer } = await json('game.nfg', '-s', 'flat.mjs', '--params', '{"pay": 2}', '--range', '-3,3', '-e', '1');
    expect(answer.items.map(({ mean }) => mean)).toEqual([2, -2, 2, -2, 2, -2, 2, -2]);
  });
});

describe('answers', () => {
  test('a goal takes its parameters from flags', async () => {
    const { json } = folderWith();
    const answer = async (...args) =>
      (await json(chicken, '-s', chickenModule, '-e', '0.2', '--seed', '1', ...args)).answer;
    const [maximin, worst, regret] = await Promise.all([
      answer('--goal', 'maximin', '--player', 'column'),
      answer('--goal', '{"type": "welfare", "weights": [0.5, 0.5]}', '--extreme', 'min'),
      answer('--goal', 'regret', '--mix', '[{"dare": 1}, {"dare": 1}]'),
    ]);
    for (const [{ lower, upper }, truth] of [
      [maximin.value, 1],
      [worst.value, 0],
      [regret.regret, 1],
    ]) {
      expect(lower).toBeLessThanOrEqual(truth);
      expect(upper).toBeGreaterThanOrEqual(truth);
      expect(upper - lower).toBeLessThanOrEqual(0.2);
    }
    expect(worst.profile).toEqual(['dare', 'dare']);
  });

  test('a known game in any format is answered with no simulator', async () => {
    const players = ['row', 'column'].map((name) => ({ name, strategies: ['yield', 'dare'] }));
    const { json } = folderWith({
      'game.nfg': CHICKEN_NFG,
      'ours.json': `\uFEFF${JSON.stringify({
        players,
        payoffs: [
          [
            [3, 3],
            [1, 4],
          ],
          [
            [4, 1],
            [0, 0],
          ],
        ],
      })}`,
      'theirs.json': {
        type: 'game.1',
        players: { car: 2 },
        strategies: { car: ['dare', 'yield'] },
        profiles: [
          { car: [['dare', 2, 0]] },
          { car: [['yield', 2, 3]] },
          {
            car: [
              ['dare', 1, 4],
              ['yield', 1, 1],
            ],
          },
        ],
      },
    });
    for (const file of ['game.nfg', 'ours.json', 'theirs.json']) {
      const { job, answer, replies } = await json(
        file,
        '--exact',
        '--goal',
        'correlated',
        '--epsilon',
        '0.1',
        '-q',
        'maximin',
      );
      expect(job).toBeUndefined();
      expect(answer.items[0].welfare.estimate).toBeCloseTo(8 / 3, 6);
      expect(replies.maximin.items[0].value.lower).toBeCloseTo(1, 6);
    }
  });

  test('a game with no pure equilibrium gets a mixed one', async () => {
    const { run } = folderWith({ 'pennies.nfg': 'NFG 1 R "" { "A" "B" } { 2 2 }\n1 -1 -1 1 -1 1 1 -1' });
    expect((await run('pennies.nfg')).stdout).toContain('1: 0.5, 2: 0.5 | 1: 0.5, 2: 0.5');
  });

  test('the table says what is guaranteed, and a name cannot steer the terminal', async () => {
    const players = [{ name: 'solo', strategies: ['\x1b[2Jred', 'blue'] }];
    const { run } = folderWith({
      'game.json': { players, range: [0, 1] },
      'sim.mjs': "export default ([s]) => [s === 'blue' ? 0 : 1];",
    });
    const { stdout, stderr } = await run('game.json', '-s', 'sim.mjs', '-e', '0.1', '--delta', '0.01');
    expect(stdout).toContain('With at least 99% probability, all bounds hold, and every payoff is within 0.1');
    expect(stdout).toMatch(/blue +solo +blue +0\S* \[0, 0\.\d+\] +\d+/);
    expect(stdout).toContain('\\x1b[2Jred');
    expect(stdout + stderr).not.toContain('\x1b');
  });

  test('a terminal gets a progress bar', async () => {
    const line = [process.execPath, packageFile('dist/cli/main.js'), 'run', chicken, '-s', chickenModule, '-e', '0.1'];
    const onTerminal = 'import pty, sys; pty.spawn(sys.argv[1:])';
    const { stdout } = await execute('python3', ['-c', onTerminal, ...line, '--state', scratch()]);
    expect(stdout).toMatch(/█+ 100% +[\d,]+ queries, ε 0\.\d+/);
  });
});

describe('exit codes', () => {
  const { run } = folderWith({
    'broken.json': '{"players": [',
    'log.csv': 'a,b,a_utility,b_utility\nx,y,1,2\n',
    'bare.json': { players: [{ name: 'a', strategies: ['x'] }] },
  });
  const good = [chicken, '-s', chickenModule];
  test.each([
    [['missing.json'], 2, /no file missing.json/],
    [['broken.json'], 2, /Line 1.*the file is not valid JSON/i],
    [['bare.json', '-e', '1'], 2, /--simulator: bare.json has no simulator/],
    [[chicken, '-s', 'typo.mjs', '-e', '1'], 2, /no file typo.mjs/],
    [['log.csv'], 2, /range.*normal.*exact/s],
    [good, 2, /epsilon: is required/],
    [[good[0], '-s', 'localhost:9000/play', '-e', '1'], 2, /write http:\/\/localhost:9000\/play/],
    [[...good, '-e', 'small'], 2, /must be a number/],
    [[...good, '-e', '1', '--goal', 'maximin'], 2, /goal.player/],
    [[...good, '-e', '1', '-q', 'welfare?row=1'], 2, /unknown field "row"/],
    [[...good, '-e', '1', '--resume'], 2, /no run .* is saved/],
    [[...good, '-e', '0.1', '--range', '0,1'], 1, /At profile .* with seed \d+.* outside the range/],
    [[...good, '-e', '0.01', '--max-queries', '400'], 3, /short of the 0.01/],
  ])('%j ends with %i', async (args, code, message) => {
    const result = await run(...args);
    expect(result.stderr + result.stdout).toMatch(message);
    expect(result.code).toBe(code);
  });
});

describe('resuming', () => {
  // It stalls or fails after 300 queries while a file of that name exists, and logs each query.
  const simulator = (shift) => `
    import { appendFileSync, existsSync } from 'node:fs';
    let calls = 0;
    export default async function (_, seed) {
      if (++calls > 300 && existsSync('stall')) await new Promise((resolve) => setTimeout(resolve, 60_000));
      if (calls > 300 && existsSync('fail')) throw new Error('out of licences');
      appendFileSync('calls', '.');
      return [${shift} + (seed % 11) / 20];
    }`;
  const args = ['game.json', '-s', 'sim.mjs', '--concurrency', '1', '-e', '0.01'];
  const game = { players: [{ name: 'solo', strategies: ['a', 'b'] }], range: [0, 1] };

  async function interrupted(signal, code = simulator(0)) {
    const folder = folderWith({ 'game.json': game, 'sim.mjs': code, stall: '' });
    const state = join(folder.cwd, 'state');
    const savedQueries = () => JSON.parse(readFileSync(join(state, folder.saved()[0].replace(/run$/, 'json')))).queries;
    const running = folder.run(...args);
    // By then the job has checked its simulator's seeds.
    await vi.waitFor(() => expect(savedQueries()).toBeGreaterThan(100), 30_000);
    running.child.kill(signal);
    const result = await running;
    rmSync(join(folder.cwd, 'stall'));
    return { ...folder, result };
  }

  test.each(['SIGINT', 'SIGKILL'])('after %s the same command ends as a calm run does', async (signal) => {
    const { json, saved, write, cwd, result } = await interrupted(signal);
    if (signal === 'SIGINT')
      expect(result).toMatchObject({ code: 130, stdout: '', stderr: expect.stringMatching(/same command/) });
    write('calls', '');
    const resumed = await json(...args);
    const kept = Number(/Resuming after (\d+) quer/.exec(resumed.stderr)[1]);
    // Besides what it lacks, it asks only for the stored answers that show the simulator to be unchanged.
    const extra = readFileSync(join(cwd, 'calls')).length - (resumed.job.queries - kept);
    expect(extra).toBeGreaterThan(0);
    expect(extra).toBeLessThanOrEqual(resumed.job.checkQueries);
    expect(saved()).toHaveLength(1);
    const calm = await json(...args, '--seed', String(resumed.job.seed));
    expect(resumed.job.queries).toBe(calm.job.queries);
    expect(resumed.answer.items[0].mean).toBeCloseTo(calm.answer.items[0].mean, 12);
  });

  test('other settings, parameters, strategies or code never take the saved samples', async () => {
    const { json, saved, write } = await interrupted('SIGINT');
    write('other.json', { ...game, players: [{ name: 'solo', strategies: ['b', 'a'] }] });
    const others = [
      [...args, '--delta', '0.1'],
      [...args, '--seed', '3'],
      [...args, '--params', '{"k": 1}'],
      ['other.json', ...args.slice(1)],
    ];
    for (const { stderr } of await Promise.all(others.map((other) => json(...other))))
      expect(stderr).not.toMatch(/Resuming/);
    expect(saved()).toHaveLength(1 + others.length);
    write('sim.mjs', simulator(0.5));
    const { stderr, answer } = await json(...args);
    expect(stderr).toMatch(/Starting afresh/);
    expect(answer.items[0].lower).toBeGreaterThan(0.7);
  });

  test('a simulator that ignores seeds is resumed only when asked, since no change in it could be found', async () => {
    const { json, result } = await interrupted('SIGINT', simulator(0).replace('(seed % 11)', 'Math.random()'));
    expect(result.stderr).toMatch(/with --resume/);
    expect((await json(...args)).stderr).toMatch(/^Starting afresh.*--resume/);
    expect((await json(...args, '--resume')).stderr).toMatch(/^Resuming after/);
  });

  test('a run that is still going is not resumed by a copy of its command', async () => {
    const { run, saved } = folderWith({ 'game.json': game, 'sim.mjs': simulator(0), stall: '' });
    const first = run(...args);
    await vi.waitFor(() => expect(saved()).toHaveLength(1), 30_000);
    const second = run(...args);
    await once(second.child.stderr, 'readable');
    for (const { child } of [first, second]) child.kill('SIGKILL');
    expect((await second).stderr).toMatch(/^Starting afresh/);
  });

  test("a failed run's samples are kept for --resume", async () => {
    const { run, json, cwd } = folderWith({ 'game.json': game, 'sim.mjs': simulator(0), fail: '' });
    const { code, stderr } = await run(...args);
    expect(code).toBe(1);
    const kept = Number(/out of licences.*of (\d+) queries are saved/s.exec(stderr)[1]);
    rmSync(join(cwd, 'fail'));
    const { job, answer } = await json(...args, '--resume');
    expect(answer.items[0].samples + answer.items[1].samples).toBe(job.queries + kept);
  });
});

test('designs are printed with their plays, and a warning once', async () => {
  const players = ['row', 'column'].map((name) => ({ name, strategies: [0, 1] }));
  const designs = Object.entries({ even: [0.5, 0.5], uneven: [0.2, 1] }).map(([name, prizes]) => ({
    name,
    params: { prizes },
  }));
  const { run } = folderWith({
    'game.json': { players, range: [0, 1], designs },
    'meet.mjs': 'export default ([a, b], seed, { prizes }) => (a === b ? [prizes[a], prizes[a]] : [0, 0]);',
  });
  const goal = ['--goal', 'best-design', '--metric', 'welfare', '--epsilon', '0.05', '--seed', '1'];
  const { stdout } = await run('game.json', '-s', 'meet.mjs', ...goal);
  expect(stdout).toMatch(/0 \| 0, with the value 0.2|1 \| 1, with the value 1/);
  expect(stdout.match(/on which equilibrium is played/g)).toHaveLength(1);
});
