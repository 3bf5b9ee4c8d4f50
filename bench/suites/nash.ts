import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
// The built code is timed, because tsx adds a call to each closure that is made.
import { findNash } from '../../dist/analysis/nash/index.js';
import { solveMatrixGame } from '../../dist/analysis/nash/zero-sum.js';
import { randomSource } from '../../src/game/hash.ts';
import { hasPureEquilibrium, regretOf, spaceOf } from '../../test/nash/support.ts';
import { hasPython, timePython } from '../peers.ts';
import { figure, firstSeed, median, report } from '../report.ts';

interface Game {
  sizes: number[];
  payoffs: Float64Array;
}

interface Run<Result> {
  ms: number;
  result: Result;
}

const random = randomSource(firstSeed);
const hasQuantEcon = hasPython('quantecon');
const hasLrs = !spawnSync('lrsnash', ['--help']).error;

function draw(count: number, sizes: number[], payoff = random, withoutPure = false): Game[] {
  const space = spaceOf(sizes);
  const games: Game[] = [];
  while (games.length < count) {
    const payoffs = new Float64Array(space.indices).map(payoff);
    if (!(withoutPure && hasPureEquilibrium(space, payoffs))) games.push({ sizes, payoffs });
  }
  return games;
}

/** Like the peers, each solver runs before it is timed, so that compiling does not count. */
function time<Case, Result>(cases: Case[], solve: (one: Case) => Result): Run<Result>[] {
  for (let k = 0, until = performance.now() + 500; performance.now() < until; k++) solve(cases[k % cases.length]);
  return cases.map((one) => {
    const started = performance.now();
    const result = solve(one);
    return { ms: performance.now() - started, result };
  });
}

function timeNash(games: Game[], limit: number) {
  const space = spaceOf(games[0].sizes);
  const runs = time(games, ({ payoffs }) => findNash(space, payoffs, { limit, expired: () => false }));
  const failures = runs.filter(
    ({ result: { mixes } }, k) =>
      mixes.length === 0 || mixes.some((mix) => !(regretOf(space, games[k].payoffs, mix) < 1e-8)),
  ).length;
  return { runs, failures };
}

function quantEcon<Result>(games: Game[], solve: string): Run<Result>[] | undefined {
  if (!hasQuantEcon) return undefined;
  const source = `
import numpy as np, quantecon as qe, quantecon.game_theory as gt
def prepare(game):
    return gt.NormalFormGame(np.array(game["payoffs"]).reshape(*game["sizes"], -1))
def solve(game):
    return ${solve}`;
  return timePython(source, games);
}

/** lrsnash reads whole numbers. Its time includes starting the program. */
function lrsnash(games: Game[]): Run<number>[] | undefined {
  if (!hasLrs) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'lrsnash-'));
  const runs = games.map(({ sizes, payoffs }) => {
    const matrices = [0, 1].map((p) => payoffs.filter((_, e) => e % 2 === p).join(' '));
    writeFileSync(join(folder, 'game'), [sizes.join(' '), ...matrices, ''].join('\n'));
    const started = performance.now();
    const { stdout } = spawnSync('lrsnash', ['game'], { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });
    return { ms: performance.now() - started, result: Number(/equilibria found: (\d+)/.exec(stdout)?.[1]) };
  });
  rmSync(folder, { recursive: true });
  return runs;
}

const typical = (runs: Run<unknown>[]) => median(runs.map(({ ms }) => ms));

/** Reports median times. The peer may have run on the first games only, and is compared on those. */
function compare(
  task: string,
  ours: Run<unknown>[],
  peer: string,
  theirs?: Run<unknown>[],
  note = '',
  target = 0,
  right = true,
) {
  const own = `${figure(typical(ours))} ms (slowest of ${figure(ours.length)}: ${figure(Math.max(...ours.map(({ ms }) => ms)))})`;
  const ratio = theirs && typical(theirs) / typical(ours.slice(0, theirs.length));
  const other = ratio
    ? `${peer} ${figure(typical(theirs))} ms: ${figure(ratio)}x`
    : `${peer} is absent and was skipped`;
  report(
    task,
    [own, other, note].filter(Boolean).join('; '),
    target ? `${target}x` : '',
    right && !(ratio && ratio < target),
  );
}

function compareAll(task: string, games: Game[], peer: string, theirs: Run<number>[] | undefined, target = 0): void {
  const { runs, failures } = timeNash(games, 100_000);
  const wrong = failures + runs.filter(({ result }) => !result.complete).length;
  const differ = theirs?.filter(({ result }, k) => result !== runs[k].result.mixes.length).length;
  const note = `${wrong} failures${theirs ? `, ${differ} counts differ` : ''}`;
  compare(task, runs, peer, theirs, note, target, wrong === 0 && !differ);
}

for (const [size, count] of [
  [12, 30],
  [16, 3],
]) {
  const games = draw(count, [size, size]);
  const theirs = quantEcon<number>(games, 'len(gt.vertex_enumeration(game))');
  compareAll(`all Nash, ${size} × ${size}`, games, 'QuantEcon `vertex_enumeration`', theirs, 2);
}
const degenerate = draw(10, [12, 12], () => Math.floor(3 * random()));
compareAll('all Nash, 12 × 12, payoffs 0, 1 or 2', degenerate, 'lrsnash', lrsnash(degenerate));

for (const [size, count] of [
  [100, 300],
  [300, 31],
]) {
  for (const withoutPure of [false, true]) {
    const games = draw(count, [size, size], random, withoutPure);
    const { runs, failures } = timeNash(games, 1);
    const task = `one Nash, ${size} × ${size}${withoutPure ? ', none pure' : ''}`;
    const theirs = quantEcon(games, 'gt.lemke_howson(game, capping=10)');
    compare(task, runs, 'QuantEcon `lemke_howson`', theirs, `${failures} failures`, 2, failures === 0);
  }
}

const matrices = Array.from({ length: 9 }, () => new Float64Array(300 * 300).map(random));
const values = time(matrices, (matrix) => solveMatrixGame(matrix, 300, 300).value);
const MINMAX = `
import numpy as np, quantecon as qe
def prepare(matrix): return np.array(matrix).reshape(300, 300)
def solve(matrix): return qe.optimize.minmax(matrix)[0]`;
const peerValues = hasQuantEcon ? timePython<number>(MINMAX, matrices) : undefined;
const differ = peerValues?.filter(({ result }, k) => !(Math.abs(result - values[k].result) < 1e-7)).length;
compare(
  'zero-sum, 300 × 300',
  values,
  'QuantEcon `minmax`',
  peerValues,
  peerValues && `${differ} values differ`,
  1,
  !differ,
);

for (const [players, size, gambit] of [
  [4, 5, 2.7],
  [5, 4, 5.7],
]) {
  const games = draw(1000, new Array(players).fill(size), random, true);
  const { runs, failures } = timeNash(games, 1);
  const task = `one Nash, ${players} players × ${size}, none pure`;
  const met = typical(runs) <= gambit && failures === 0;
  report(
    task,
    `${figure(typical(runs))} ms; ${failures} failures in 1,000`,
    `${gambit} ms (Gambit \`ipa\`, not run), no failure`,
    met,
  );
  const theirs = quantEcon<boolean>(
    games.slice(0, 10),
    'gt.mclennan_tourky(game, max_iter=200, full_output=True)[1].converged',
  );
  const note =
    theirs && `it reached regret 0.001 within 200 steps in ${theirs.filter(({ result }) => result).length} of 10`;
  compare(task, runs, 'QuantEcon `mclennan_tourky`', theirs, note);
}
