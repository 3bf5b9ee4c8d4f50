import { type Range, seatCount } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import type { Simulator } from '../simulators/simulator.ts';
import { EXIT } from './exit.ts';
import { type GameFlags, loadSubject } from './subject.ts';
import { columns, count, decimal, duration, printable } from './text.ts';
import { Trial } from './trial.ts';

interface Ranges {
  observed: Range;
  declared?: Range;
  fits: boolean;
}

interface Report {
  ok: boolean;
  seats: number;
  queries: number;
  profiles: number;
  profilesTried: number;
  firstReplySeconds: number;
  queriesPerSecond: number;
  utilities: Ranges;
  metrics: Record<string, Ranges>;
  noisy?: boolean;
  honoursSeeds: boolean;
  repeated: number;
  changed: number;
}

function rangesOf(seen: Range[], declared?: Range): Ranges {
  const observed: Range = [Math.min(...seen.map(([low]) => low)), Math.max(...seen.map(([, high]) => high))];
  return { observed, declared, fits: !declared || (observed[0] >= declared[0] && observed[1] <= declared[1]) };
}

async function examine(game: Game, simulator: Simulator, seconds: number): Promise<Report> {
  const trial = new Trial(game, simulator);
  const started = performance.now();
  await trial.drawBatch();
  const answered = performance.now();
  await trial.drawUntil(answered + 750 * seconds);
  const drawn = performance.now();
  const repeats = await trial.repeatUntil(drawn + 250 * seconds);
  const seats = seatCount(game.players);
  const utilities = rangesOf(trial.seen.slice(0, seats), game.range);
  const metrics = Object.fromEntries(
    game.metrics.map(({ name, range }, m) => [name, rangesOf([trial.seen[seats + m]], range)]),
  );
  return {
    ok: [utilities, ...Object.values(metrics)].every(({ fits }) => fits),
    seats,
    queries: trial.queries,
    profiles: tableSize(game.players).profiles,
    profilesTried: trial.first.size,
    firstReplySeconds: (answered - started) / 1000,
    queriesPerSecond: ((trial.queries - 1) * 1000) / (drawn - answered),
    utilities,
    metrics,
    noisy: trial.noisy,
    honoursSeeds: repeats.changed === 0,
    ...repeats,
  };
}

function describeRanges({ observed: [low, high], declared, fits }: Ranges): string {
  const seen = `from ${decimal(low, 6)} to ${decimal(high, 6)}`;
  if (!declared) return `${seen}; no range is declared. Declare what the rules allow, which may be wider than this`;
  const range = `the range [${declared.join(', ')}]`;
  return fits ? `${seen}, within ${range}` : `${seen}, OUTSIDE ${range}. Widen it, or fix the simulator`;
}

function describe(report: Report): string[] {
  const { seats, queries, profiles, profilesTried, queriesPerSecond, noisy, repeated, changed } = report;
  const metrics = Object.entries(report.metrics);
  const speed = queriesPerSecond >= 100 ? count(queriesPerSecond) : decimal(queriesPerSecond, 2);
  const noise = noisy ? 'values vary with the seed' : 'none seen: every seed gave a profile the same values';
  return columns([
    [
      'shape',
      `${count(seats, 'utility', 'utilities')} and ${count(metrics.length, 'metric')} a query, as the game needs`,
    ],
    ['tried', `${count(queries, 'query', 'queries')} at ${count(profilesTried)} of ${count(profiles, 'profile')}`],
    ['speed', `${speed} queries a second; the first took ${duration(report.firstReplySeconds)}`],
    ['utilities', describeRanges(report.utilities)],
    ...metrics.map(([name, ranges]) => [printable(name), describeRanges(ranges)]),
    ['noise', noisy === undefined ? 'unknown: no profile was tried twice. Raise --seconds' : noise],
    [
      'seeds',
      report.honoursSeeds
        ? `honoured: ${repeated} repeated queries gave the same values`
        : `not honoured: ${changed} of ${repeated} repeated queries changed. The bounds still hold, but a job cannot be repeated exactly`,
    ],
  ]);
}

export async function checkSimulator(
  file: string,
  flags: GameFlags & { seconds: number; json?: boolean },
): Promise<void> {
  const { game, openSimulator } = await loadSubject(file, flags);
  if (game.kind !== 'simulated')
    throw new Problem('invalid', `--simulator: ${file} names none. Give a URL, a module or a command.`);
  // A job would wait for a server that is down, where a check should say so.
  if (game.simulator?.type === 'http') game.simulator.retryMs = 0;
  // With no ranges, a value outside them is reported with the rest instead of ending the trial.
  const simulator = await openSimulator({
    ...game,
    range: undefined,
    metrics: game.metrics.map(({ name }) => ({ name })),
  });
  try {
    const report = await examine(game, simulator, flags.seconds);
    console.log(flags.json ? JSON.stringify(report) : describe(report).join('\n'));
    if (!report.ok) process.exitCode = EXIT.failed;
  } finally {
    await simulator.close();
  }
}
