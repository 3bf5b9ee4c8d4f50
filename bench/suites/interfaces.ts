import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { EXIT } from '../../src/cli/exit.ts';
import { randomSource } from '../../src/game/hash.ts';
import { packageFile } from '../../src/package-file.ts';
import { equilibrist } from '../../test/cli/command.ts';
import { builtin } from '../../test/support/games.ts';
import { scratch, startService } from '../../test/support/service.ts';
import { figure, firstSeed, report, timed } from '../report.ts';

// The built library, as users import it.
const { defineGame, readGame } = await import(packageFile('dist/index.js'));
const simulators = packageFile('bench/simulators');
const api = await startService({ args: ['--simulators', simulators] });
const folder = scratch();
const random = randomSource(firstSeed);

/** Strategies a side: a toy, a usual game, and one with ten times its profiles. */
const SIZES = [3, 30, 95];

/** The queries that a job with a budget may spend. */
const BUDGET = 20_000;

type Ways = Record<'library' | 'HTTP' | 'command' | 'Python', () => unknown>;

/** Times a feature from the game's definition or file to the reply, at each size and in each way. */
async function compare(feature: string, sizes: number[], prepare: (size: number) => Ways): Promise<void> {
  if (!new RegExp(process.env.BENCH_ONLY ?? '').test(feature)) return;
  const times: Record<string, string[]> = { library: [], HTTP: [], command: [], Python: [] };
  for (const size of sizes) {
    for (const [way, run] of Object.entries(prepare(size))) times[way].push(figure(Math.round(await timed(run))));
  }
  const measured = Object.entries(times).map(([way, ms]) => `${way} ${ms.join(' / ')}`);
  report(`${feature} (${sizes.join(' / ')})`, `${measured.join('; ')} ms`);
}

function fileOf(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function command(...args: string[]): Promise<void> {
  const { code, stderr } = await equilibrist(['run', ...args, '--json'], { env: { EQUILIBRIST_STATE: folder } });
  if (code !== 0 && code !== EXIT.exhausted) throw new Error(stderr);
}

async function python(task: 'job' | 'solve' | 'query', ...args: unknown[]): Promise<void> {
  const env = { ...process.env, PYTHONPATH: packageFile('python'), EQUILIBRIST_URL: api.url };
  const script = [packageFile('bench/python/ways.py'), task, JSON.stringify(args)];
  await promisify(execFile)(process.env.PYTHON ?? 'python3', script, { env });
}

function job(game: object, settings: { epsilon: number; goal: object; algorithm?: string; maxQueries?: number }): Ways {
  const file = fileOf('game.json', JSON.stringify(game));
  const { epsilon, goal, algorithm, maxQueries } = settings;
  const flags = ['-e', `${epsilon}`, '--goal', JSON.stringify(goal), '--seed', `${firstSeed}`];
  if (algorithm) flags.push('--algorithm', algorithm);
  if (maxQueries) flags.push('--max-queries', `${maxQueries}`);
  return {
    library: async () => (await defineGame(game).estimate({ ...settings, seed: firstSeed })).answer(),
    async HTTP() {
      const { id } = await api.run({ ...settings, seed: firstSeed, gameId: (await api.post('/v1/games', game)).id });
      await api.get(`/v1/jobs/${id}/answer`);
    },
    command: () => command(file, ...flags),
    Python: () => python('job', file, { ...settings, seed: firstSeed }),
  };
}

/** A job on a budget with one of bench/simulators, which take next to no time. Python calls a function of its own. */
function simulated(name: string, game: object, goal: object, maxQueries = BUDGET): Ways {
  const module = join(simulators, `${name}.mjs`);
  const settings = { goal, maxQueries, seed: firstSeed };
  const file = fileOf('simulated.json', JSON.stringify(game));
  const flags = ['--goal', JSON.stringify(goal), '--max-queries', `${maxQueries}`, '--seed', `${firstSeed}`];
  return {
    async library() {
      const { default: simulator } = await import(module);
      await (await defineGame({ ...game, simulator }).estimate(settings)).answer();
    },
    async HTTP() {
      const { id: gameId } = await api.post('/v1/games', { ...game, simulator: { type: 'local', name } });
      await api.get(`/v1/jobs/${(await api.run({ ...settings, gameId })).id}/answer`);
    },
    command: () => command(file, '--simulator', module, ...flags),
    Python: () => python('solve', name, game, settings),
  };
}

/** A search of the box of firms that make several goods. */
function box({ goods = 2, firms = 3, maxQueries = BUDGET }): Ways {
  const parameters = Object.fromEntries(names(goods).map((good) => [good, [0, 9 / firms]]));
  const game = { players: [{ name: 'firm', count: firms, parameters }], range: [-3 * goods, 21 * goods] };
  return simulated('goods', game, { type: 'equilibrium' }, maxQueries);
}

function tables(agents: number, seats: number): object {
  return { players: [{ name: 'agent', count: seats, distinct: true, strategies: names(agents) }], range: [0, 1] };
}

function names(size: number): string[] {
  return Array.from({ length: size }, (_, s) => `s${s}`);
}

function query(size: number, name: string, input: Record<string, string>): Ways {
  const strategies = names(size);
  const payoffs = strategies.map(() => strategies.map(() => [random(), random()]));
  const game = { players: ['a', 'b'].map((player) => ({ name: player, strategies })), payoffs };
  const file = fileOf('known.json', JSON.stringify(game));
  const path = `${name}?${new URLSearchParams(input)}`;
  return {
    library: () => defineGame(game)[name](input),
    HTTP: async () => api.get(`/v1/games/${(await api.post('/v1/games', game)).id}/${path}`),
    command: () => command(file, '--query', path),
    Python: () => python('query', file, {}, name, input),
  };
}

/** How each format writes the head of a log, and one match. */
const LOGS = {
  csv: { head: 'a,b,winner\n', row: (a: string, b: string, won: boolean) => `${a},${b},${won ? 'a' : 'b'}\n` },
  jsonl: {
    head: '',
    row: (a: string, b: string, won: boolean) => `${JSON.stringify({ a, b, winner: won ? a : b })}\n`,
  },
  pgn: {
    head: '',
    row(a: string, b: string, won: boolean) {
      const result = won ? '1-0' : '0-1';
      return `[White "${a}"]\n[Black "${b}"]\n[Result "${result}"]\n\n1. e4 e5 2. Nf3 Nc6 ${result}\n\n`;
    },
  },
};

function log(format: keyof typeof LOGS, rows: number, name: string): Ways {
  const pick = (): string => `s${Math.floor(30 * random())}`;
  const { head, row } = LOGS[format];
  const text = head + Array.from({ length: rows }, () => row(pick(), pick(), random() < 0.5)).join('');
  return imported(format, text, name);
}

/** A log with a row for each entrant of races of four, among 30 agents. */
function placements(rows: number): Ways {
  const race = (id: number): string[] => {
    const order = names(30).map((name, skill) => ({ name, drawn: random(), form: skill + 60 * random() }));
    const entrants = order.sort((a, b) => a.drawn - b.drawn).slice(0, 4);
    return entrants.sort((a, b) => b.form - a.form).map(({ name }, place) => `${id},${name},${place + 1}\n`);
  };
  const races = Array.from({ length: rows / 4 }, (_, id) => race(id).join(''));
  return imported('csv', `race,driver,place\n${races.join('')}`, 'ratings');
}

function imported(format: string, text: string, name: string): Ways {
  const file = fileOf(`matches.${format}`, text);
  return {
    library: async () => (await readGame(file))[name](),
    HTTP: async () => api.get(`/v1/games/${(await api.post(`/v1/games/import?format=${format}`, text)).id}/${name}`),
    command: () => command(file, '--query', name),
    Python: () => python('query', file, {}, name, {}),
  };
}

/** A log of two patches of a league, with 20 matches for each ordered pair, and what changed between them. */
function patches(agents: number): Ways {
  const pairs = names(agents).flatMap((a) => names(agents).map((b) => `${a},${b}`));
  const matches = (patch: string, pair: string): string[] =>
    Array.from({ length: 20 }, () => `${patch},${pair},${random() < 0.5 ? 'a' : 'b'}\n`);
  const rows = ['old', 'new'].flatMap((patch) => pairs.flatMap((pair) => matches(patch, pair)));
  const text = `patch,a,b,winner\n${rows.join('')}`;
  const file = fileOf('patches.csv', text);
  return {
    library: async () => (await readGame(file, { by: 'patch' })).compare(),
    HTTP: async () => api.get(`/v1/games/${(await api.post('/v1/games/import?format=csv&by=patch', text)).id}/compare`),
    command: () => command(file, '--by', 'patch', '--query', 'compare'),
    Python: () => python('query', file, { by: 'patch' }, 'compare', {}),
  };
}

try {
  for (const goal of [
    { type: 'utilities' },
    { type: 'pure-equilibria' },
    { type: 'equilibrium' },
    { type: 'maximin', player: 'row' },
  ]) {
    const game = (strategies: number): object =>
      builtin('zero-sum', { strategies, seed: firstSeed, noise: { width: 2 } });
    await compare(`a job for \`${goal.type}\`, ε = 0.1, by strategies a side`, SIZES, (size) =>
      job(game(size), { epsilon: 0.1, algorithm: 'psp', goal }),
    );
  }
  await compare('a no-regret job, ε = 0.05, by players', [2, 10, 30], (players) =>
    job(builtin('polymatrix', { players, strategies: 10, seed: firstSeed }), {
      epsilon: 0.05,
      algorithm: 'no-regret',
      goal: { type: 'coarse-correlated' },
    }),
  );
  const onBudget = (game: object, goal: object): Ways => job(game, { epsilon: 0.02, maxQueries: BUDGET, goal });
  await compare('a search for `equilibrium` on a budget, by strategies a side', SIZES, (strategies) =>
    onBudget(builtin('zero-sum', { strategies, seed: firstSeed }), { type: 'equilibrium' }),
  );
  await compare('a search for `equilibrium` in `crowding` on a budget, by seats', [10, 100, 1000], (seats) =>
    onBudget(builtin('crowding', { seats, seed: firstSeed }), { type: 'equilibrium' }),
  );
  await compare('a search of a box, by queries', [2000, BUDGET, 200_000], (maxQueries) => box({ maxQueries }));
  await compare('a search of a box on a budget, by parameters', [1, 10], (goods) => box({ goods }));
  await compare('a search of a box on a budget, by seats', [30, 300], (firms) => box({ firms }));
  await compare('a job for `ranking` on a budget, by agents', [10, 100, 1000], (agents) =>
    onBudget(builtin('win-loss', { agents, seed: firstSeed }), { type: 'ranking', player: 'first' }),
  );
  await compare('a job for `ranking` at tables of four, by agents', [8, 20, 200], (agents) =>
    simulated('places', tables(agents, 4), { type: 'ranking', top: 1 }),
  );
  await compare('a job for `challenge` between equals, by queries', [2000, BUDGET, 200_000], (maxQueries) =>
    simulated('places', tables(21, 2), { type: 'challenge', challenger: 's20', champion: 's0' }, maxQueries),
  );
  await compare('a job for `best-design` on a budget, by designs', [2, 10, 100], (count) => {
    const designs = names(count).map((name, k) => ({ name, params: { seed: firstSeed + k } }));
    const game = { ...builtin('crowding', { seats: 4, strategies: 3 }), designs };
    return onBudget(game, { type: 'best-design', metric: 'welfare' });
  });
  const queries: [string, Record<string, string>, number[]?][] = [
    ['equilibria', { concept: 'nash', limit: '1' }],
    ['equilibria', { concept: 'correlated' }],
    ['anarchy', {}],
    ['maximin', {}],
    ['dominance', {}],
    ['rankings', {}, [3, 10, 30]],
    ['outcomes', {}],
  ];
  for (const [name, input, sizes = SIZES] of queries) {
    await compare(`\`${input.concept ?? name}\` of a known game, by strategies a side`, sizes, (size) =>
      query(size, name, input),
    );
  }
  await compare('a CSV and its welfare, by rows', [1000, 100_000, 1_000_000], (rows) => log('csv', rows, 'welfare'));
  for (const format of ['jsonl', 'pgn'] as const) {
    await compare(`a log in \`${format}\` and its \`ratings\`, by rows`, [1000, 100_000, 1_000_000], (rows) =>
      log(format, rows, 'ratings'),
    );
  }
  await compare('a log of placements and its `ratings`, by rows', [1000, 100_000, 1_000_000], placements);
  await compare('a CSV of two designs and `compare`, by agents', SIZES, patches);
} finally {
  await api.stop();
}
