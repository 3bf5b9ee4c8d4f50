import { examineSimulator } from '../core/simulator-report.ts';
import { Problem } from '../problem.ts';
import type { Ranges, SimulatorReport } from '../schemas/simulator-report.ts';
import { EXIT } from './exit.ts';
import { type GameFlags, loadSubject } from './subject.ts';
import { columns, count, decimal, duration, printable } from './text.ts';

function describeRanges({ observed: [low, high], declared, fits }: Ranges): string {
  const seen = `from ${decimal(low, 6)} to ${decimal(high, 6)}`;
  if (!declared) return `${seen}; no range is declared. Declare what the rules allow, which may be wider than this`;
  const range = `the range [${declared.join(', ')}]`;
  return fits ? `${seen}, within ${range}` : `${seen}, OUTSIDE ${range}. Widen it, or fix the simulator`;
}

function describeSeeds({ refuted, honoursSeeds, repeated, changed }: SimulatorReport): string {
  if (refuted) return `REFUSED. ${printable(refuted)}`;
  if (honoursSeeds) return `honoured: ${repeated} repeated queries gave the same values`;
  const seen =
    changed > 0
      ? `${changed} of ${repeated} repeated queries changed`
      : 'it takes none, or a rare outcome did not come again';
  return `not honoured: ${seen}. The bounds hold if its queries are independent, but a job cannot be repeated, and fails if a query is lost`;
}

function describe(report: SimulatorReport): string[] {
  const { seats, queries, profiles, profilesTried, queriesPerSecond, noisy } = report;
  const tried = Number.isFinite(profiles)
    ? `${count(profilesTried)} of ${count(profiles, 'profile')}`
    : count(profilesTried, 'profile');
  const metrics = Object.entries(report.metrics);
  const speed = queriesPerSecond >= 100 ? count(queriesPerSecond) : decimal(queriesPerSecond, 2);
  const noise = noisy ? 'values vary with the seed' : 'none seen: every seed gave a profile the same values';
  return columns([
    [
      'shape',
      `${count(seats, 'utility', 'utilities')} and ${count(metrics.length, 'metric')} a query, as the game needs`,
    ],
    ['tried', `${count(queries, 'query', 'queries')} at ${tried}`],
    ['speed', `${speed} queries a second; the first took ${duration(report.firstReplySeconds)}`],
    ['utilities', describeRanges(report.utilities)],
    ...metrics.map(([name, ranges]) => [printable(name), describeRanges(ranges)]),
    ['noise', noisy === undefined ? 'unknown: no profile was tried twice. Raise --seconds' : noise],
    ['seeds', describeSeeds(report)],
  ]);
}

export async function checkSimulator(
  file: string,
  flags: GameFlags & { seconds: number; json?: boolean },
): Promise<void> {
  const { game, openSimulator } = await loadSubject(file, flags);
  if (game.kind !== 'simulated')
    throw new Problem('invalid', `--simulator: ${file} names none. Give a URL, a module or a command.`);
  let said: string | undefined;
  const notify = (notice?: string): void => {
    if (notice && notice !== said) console.error(printable(notice));
    said = notice;
  };
  const report = await examineSimulator(game, openSimulator, flags.seconds, { notify });
  console.log(flags.json ? JSON.stringify(report) : describe(report).join('\n'));
  if (!report.ok) process.exitCode = EXIT.failed;
}
