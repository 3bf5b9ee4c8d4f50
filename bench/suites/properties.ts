import { findCorrelated } from '../../src/analysis/correlated.ts';
import { dominatedStrategies } from '../../src/analysis/dominance.ts';
import { expectedOutcome } from '../../src/analysis/expected.ts';
import { findNash } from '../../src/analysis/nash/index.ts';
import { pureEquilibria } from '../../src/analysis/pure.ts';
import { welfareOf, welfareValues } from '../../src/analysis/welfare.ts';
import { type Estimate, knownEstimate } from '../../src/game/estimate.ts';
import { randomSource } from '../../src/game/hash.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import { playersOf } from '../../test/analysis/games.ts';
import { hasPython, timePython } from '../peers.ts';
import { figure, median, report, seeds, timed } from '../report.ts';

/** Whole numbers below a million, which reach the peers as short JSON. */
function randomGame(players: number, strategies: number, seed: number): Estimate {
  const space = new ProfileSpace(playersOf(new Array(players).fill([1, strategies])));
  const random = randomSource(seed);
  return knownEstimate(
    space,
    new Float64Array(space.indices).map(() => Math.floor(1e6 * random())),
  );
}

const SCIPY = `
import numpy as np, scipy.sparse as sparse
from scipy.optimize import linprog
def prepare(case):
    k = case["strategies"]
    u = np.array(case["payoffs"]).reshape(k, k, 2) / 1e6
    cells = np.arange(k * k).reshape(k, k)
    rows = [(own[b] - own[a], at[a]) for own, at in ((u[:, :, 0], cells), (u[:, :, 1].T, cells.T))
            for a in range(k) for b in range(k) if a != b]
    values, columns = map(np.concatenate, zip(*rows))
    return case["sign"], u.mean(axis=2).ravel(), sparse.csr_array((values, columns, np.arange(len(rows) + 1) * k))
def solve(case):
    sign, welfare, gains = case
    found = linprog(-sign * welfare, A_ub=gains, b_ub=np.zeros(gains.shape[0]), A_eq=np.ones((1, len(welfare))), b_eq=[1])
    return welfare @ found.x * 1e6
`;

/** `table` is how player p's payoffs are taken from the game's, before the clock starts. */
const numpyScan = (table: string): string => `
import numpy as np
def prepare(case):
    u = np.array(case, dtype=float).reshape([10] * 6 + [6])
    return [${table} for p in range(6)]
def solve(tables):
    stable = np.ones(tables[0].shape, dtype=bool)
    for p, u in enumerate(tables):
        stable &= u == u.max(axis=p, keepdims=True)
    return np.flatnonzero(stable)
`;

interface Run<Result> {
  ms: number;
  result: Result;
}

/** Times each game, after three runs that load and compile. */
async function timeEach<Result>(
  games: Estimate[],
  solve: (game: Estimate) => Result | Promise<Result>,
): Promise<Run<Result>[]> {
  let result = await solve(games[0]);
  for (const game of games.slice(1, 3)) await solve(game);
  const runs: Run<Result>[] = [];
  for (const game of games) {
    const ms = await timed(async () => {
      result = await solve(game);
    });
    runs.push({ ms, result });
  }
  return runs;
}

function compare<Result>(
  measure: string,
  ours: Run<Result>[],
  peer: { name: string; runs?: Run<Result>[]; agree(a: Result, b: Result): boolean },
  target?: [text: string, speedUp: number],
): void {
  const [mine, theirs] = [ours, peer.runs].map((runs) => runs && median(runs.map(({ ms }) => ms))) as [number, number?];
  if (!theirs) {
    report(measure, `${figure(mine)} ms (${peer.name} is not installed)`, target?.[0]);
    return;
  }
  const differing = peer.runs?.filter(({ result }, k) => !peer.agree(result, ours[k].result)).length;
  report(
    measure,
    `${figure(mine)} ms; ${peer.name} ${figure(theirs)} ms (${figure(theirs / mine)}x; ${differing} of ${ours.length} answers differ)`,
    target?.[0],
    target && differing === 0 && theirs / mine >= target[1],
  );
}

async function correlated(measure: string, games: Estimate[], sign: number, target?: [string, number]): Promise<void> {
  const ours = await timeEach(games, async (game) => {
    const objective = welfareValues(game, welfareOf(game.space.players), 'max').estimate.map((value) => sign * value);
    const found = await findCorrelated(game.space, game.estimate, { kind: 'swap', objective });
    return found ? expectedOutcome(game, found).utilities.reduce((sum, { estimate }) => sum + estimate / 2, 0) : NaN;
  });
  const cases = games.map(({ space, estimate }) => ({ strategies: space.lineups[0].size, payoffs: estimate, sign }));
  const runs = hasPython('scipy') ? timePython<number>(SCIPY, cases) : undefined;
  compare(measure, ours, { name: 'scipy', runs, agree: (a, b) => Math.abs(a - b) < 1 }, target);
}

const forty = seeds(60).map((seed) => randomGame(2, 40, seed));
await correlated('best correlated equilibrium, 40 × 40', forty.slice(0, 15), 1, ['within 2x', 0.5]);
const unstable = forty.filter((game) => pureEquilibria(game).length === 0).slice(0, 9);
await correlated('the same, with no pure equilibrium', unstable, 1, ['within 2x', 0.5]);
await correlated(
  'worst correlated equilibrium, 25 × 25',
  seeds(5).map((seed) => randomGame(2, 25, seed)),
  -1,
  ['level', 1],
);

const large = seeds(5).map((seed) => randomGame(6, 10, seed));
const scans = await timeEach(large, (game) => pureEquilibria(game).map(({ profile }) => profile));
for (const [name, table] of [
  ['NumPy on the same array', 'u[..., p]'],
  ['NumPy on an array per player', 'np.ascontiguousarray(u[..., p])'],
]) {
  const runs = hasPython('numpy')
    ? timePython<number[]>(
        numpyScan(table),
        large.map(({ estimate }) => estimate),
      )
    : undefined;
  compare('all pure equilibria, 6 players × 10', scans, { name, runs, agree: (a, b) => String(a) === String(b) }, [
    '2x',
    2,
  ]);
}

const wide = seeds(3).map((seed) => randomGame(2, 400, seed));
const dominance = await timeEach(wide, (game) =>
  dominatedStrategies(game, { strength: 'strict', iterated: true, mixed: true }),
);
const dominanceMs = median(dominance.map(({ ms }) => ms));
report('dominance by mixes, 400 × 400', `${figure(dominanceMs)} ms`, '3 s', dominanceMs <= 3000);

/** A league in which each pair's chance of winning is drawn at random. */
function randomLeague(agents: number, seed: number): Estimate {
  const space = new ProfileSpace(playersOf([[2, agents]]));
  const random = randomSource(seed);
  const chances = new Float64Array(space.indices).fill(0.5);
  for (let profile = 0; profile < space.profiles; profile++) {
    const [first, second] = space.slots(profile);
    if (!second) continue;
    chances[first.index] = random();
    chances[second.index] = 1 - chances[first.index];
  }
  return knownEstimate(space, chances);
}

const leagues = seeds(3).map((seed) => randomLeague(286, seed));
const nash = await timeEach(leagues, ({ space, estimate }) =>
  findNash(space, estimate, { limit: 100, expired: () => false }),
);
const nashMs = median(nash.map(({ ms }) => ms));
const proved = nash.filter(({ result }) => result.complete).length;
report(
  'all Nash equilibria of a zero-sum league of 286',
  `${figure(nashMs)} ms; ${proved} of 3 proved complete`,
  '1 s',
  nashMs <= 1000,
);
