import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomSource } from '../../src/game/hash.ts';
import { packageFile } from '../../src/package-file.ts';
import { equilibrist } from '../../test/cli/command.ts';
import { builtin } from '../../test/support/games.ts';
import { scratch, startService } from '../../test/support/service.ts';
import { figure, firstSeed, report, timed } from '../report.ts';

// The built library, as users import it.
const { defineGame, readGame } = await import(packageFile('dist/index.js'));
const api = await startService();
const folder = scratch();
const random = randomSource(firstSeed);

/** Strategies a side: a toy, a usual game, and one with ten times its profiles. */
const SIZES = [3, 30, 95];

type Ways = Record<'library' | 'HTTP' | 'command', () => unknown>;

/** Times a feature from the game's definition or file to the reply, at each size and in each way. */
async function compare(feature: string, sizes: number[], prepare: (size: number) => Ways): Promise<void> {
  const times: Record<string, string[]> = { library: [], HTTP: [], command: [] };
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
  if (code !== 0) throw new Error(stderr);
}

function job(game: object, settings: { epsilon: number; goal: object; algorithm?: string }): Ways {
  const file = fileOf('game.json', JSON.stringify(game));
  const { epsilon, goal, algorithm = 'psp' } = settings;
  return {
    library: async () => (await defineGame(game).estimate({ ...settings, seed: firstSeed })).answer(),
    async HTTP() {
      const { id } = await api.run({ ...settings, seed: firstSeed, gameId: (await api.post('/v1/games', game)).id });
      await api.get(`/v1/jobs/${id}/answer`);
    },
    command: () =>
      command(
        file,
        '-e',
        `${epsilon}`,
        '--goal',
        JSON.stringify(goal),
        '--algorithm',
        algorithm,
        '--seed',
        `${firstSeed}`,
      ),
  };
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
  };
}

function csv(rows: number): Ways {
  const pick = (): string => `s${Math.floor(30 * random())}`;
  const text = `a,b,winner\n${Array.from({ length: rows }, () => `${pick()},${pick()},${random() < 0.5 ? 'a' : 'b'}\n`).join('')}`;
  const file = fileOf('matches.csv', text);
  return {
    library: async () => (await readGame(file)).welfare(),
    HTTP: async () => api.get(`/v1/games/${(await api.post('/v1/games/import?format=csv', text)).id}/welfare`),
    command: () => command(file, '--query', 'welfare'),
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
      job(game(size), { epsilon: 0.1, goal }),
    );
  }
  await compare('a no-regret job, ε = 0.05, by players', [2, 10, 30], (players) =>
    job(builtin('polymatrix', { players, strategies: 10, seed: firstSeed }), {
      epsilon: 0.05,
      algorithm: 'no-regret',
      goal: { type: 'coarse-correlated' },
    }),
  );
  const queries: [string, Record<string, string>, number[]?][] = [
    ['equilibria', { concept: 'nash', limit: '1' }],
    ['equilibria', { concept: 'correlated' }],
    ['anarchy', {}],
    ['maximin', {}],
    ['dominance', {}],
    ['rankings', {}, [3, 10, 30]],
  ];
  for (const [name, input, sizes = SIZES] of queries) {
    await compare(`\`${input.concept ?? name}\` of a known game, by strategies a side`, sizes, (size) =>
      query(size, name, input),
    );
  }
  await compare('a CSV and its welfare, by rows', [1000, 100_000, 1_000_000], csv);
} finally {
  await api.stop();
}
