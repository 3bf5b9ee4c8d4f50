import { listNames, Problem } from '../../problem.ts';
import { MAX_ENTRANTS } from '../limits.ts';
import type { Columns } from './columns.ts';
import { type Contest, checkEntries, wideLog } from './contests.ts';
import type { Log } from './log.ts';
import type { Reshaped } from './reshape.ts';
import { readCount } from './results.ts';

/** A heuristic payoff table has a row for each profile: how many seats use each strategy, and what each strategy earns. */

const PAYOFF =
  /^(?:u|p|r|payoff|utility|reward)(?:[\s_.([]+(.+?)[)\]]?|(\d+))$|^(.+?)[\s_.]+(?:payoff|utility|reward)$/i;
const COUNT = /^(?:n|num|count|#)(?:[\s_.([]+(.+?)[)\]]?|(\d+))$|^(.+?)[\s_.]+(?:count|n)$/i;

interface StrategyColumns {
  name: string;
  count: number;
  payoff: number;
}

/** Each strategy's columns, if the header is that of such a table. */
export function payoffColumns({ names }: Columns): StrategyColumns[] {
  const strategyIn = (name: string, pattern: RegExp): string | undefined =>
    pattern.exec(name.slice(0, 600))?.slice(1).find(Boolean);
  const counts = new Map(names.map((name, k) => [strategyIn(name, COUNT), k]));
  const bare = new Map(names.map((name, k) => [name, k]));
  const found = names.flatMap((column, payoff) => {
    const name = strategyIn(column, PAYOFF);
    // Beside `row_utility`, a column `row` is a seat.
    const count = name && (counts.get(name) ?? (column.startsWith(name) ? undefined : bare.get(name)));
    return name && typeof count === 'number' ? [{ name, count, payoff }] : [];
  });
  return found.length > 1 ? found : [];
}

export async function payoffTable(log: Log, columns: Columns): Promise<Reshaped | undefined> {
  const strategies = payoffColumns(columns);
  if (strategies.length === 0 || strategies.some(({ count }) => columns.holdsText(count))) return undefined;
  const used = strategies.flatMap(({ count, payoff }) => [count, payoff]);
  const others = [...columns.names.keys()].filter((k) => !used.includes(k));
  const rows: Contest[] = [];
  /** The seats of the first so many strategies in the first row, as long as every row has as many. */
  let subtotals: number[] | undefined;
  await log.read([...columns.names.keys()], (cells, line) => {
    const counts = strategies.map(({ count }) => readCount(cells[count] || '0'));
    const running = [...counts];
    for (let at = 1; at < running.length; at++) running[at] += running[at - 1];
    const seats = running[running.length - 1];
    subtotals = running.map((total, at) => ((subtotals?.[at] ?? total) === total ? total : NaN));
    if (seats !== subtotals.at(-1) || seats < 2 || seats > MAX_ENTRANTS) {
      throw new Problem(
        'invalid',
        `the counts add up to ${seats}. In a heuristic payoff table, every row has the same number of players, from 2 to ${MAX_ENTRANTS}.`,
      );
    }
    const seated = strategies.flatMap((strategy, at) => new Array<StrategyColumns>(counts[at]).fill(strategy));
    rows.push({
      line,
      names: seated.map(({ name }) => name),
      values: seated.map(({ payoff }) => cells[payoff]),
      others: others.map((k) => cells[k] ?? ''),
    });
    checkEntries(rows.length * seats);
  });
  const seats = rows[0]?.names.length ?? 2;
  if (rows.length > 2 && subtotals?.some((total) => total > 0 && total < seats)) {
    throw new Problem(
      'invalid',
      'This heuristic payoff table has several populations. Write it as a log with a column for each seat, or as gameanalysis JSON.',
    );
  }
  const note = `Read as a heuristic payoff table of ${seats} players with the strategies ${listNames(strategies.map(({ name }) => name))}.`;
  return {
    ...wideLog(
      seats,
      others.map((k) => columns.names[k]),
      log.usualMark,
      () => rows,
    ),
    options: {},
    note,
    areMeans: true,
  };
}
