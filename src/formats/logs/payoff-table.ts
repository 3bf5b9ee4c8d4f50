import { listNames, Problem } from '../../problem.ts';
import { MAX_ENTRANTS } from '../limits.ts';
import type { Columns } from './columns.ts';
import { type Contest, checkEntries, wideLog } from './contests.ts';
import type { Log } from './log.ts';
import type { Reshaped } from './reshape.ts';
import { inColumn, readCount } from './results.ts';

/** A heuristic payoff table has a row for each profile: how many seats use each strategy, and what each strategy earns. */

/** A strategy's name with one of these words after it or before it, or behind a capital, as in `Nhawk`. */
function labelled(words: string, capitals: string): RegExp[] {
  return [
    new RegExp(`^(.+?)[\\s_.]+(?:${words})s?$`, 'i'),
    new RegExp(`^(?:${words}|[${capitals}])s?(?:[\\s_.:([]+(.+?)[)\\]]?|(\\d+))$`, 'i'),
    new RegExp(`^[${capitals}]([a-z]+|[A-Z]\\w*)$`),
  ];
}

const COUNT = labelled('n|num|number|count|player|agent', 'N#');
/** pandas reads the second of two columns `hawk` as `hawk.1`. */
const PAYOFF = [...labelled('pay|payoff|util|utility|reward|return|profit|fitness|value|mean|avg', 'UPR'), /^(.+)\.1$/];

interface StrategyColumns {
  name: string;
  count: number;
  payoff: number;
}

/** Each strategy's columns, if the header is that of such a table. */
export function payoffColumns({ names }: Columns): StrategyColumns[] {
  const strategyIn = (name: string, patterns: RegExp[]): string | undefined =>
    patterns.flatMap((pattern) => pattern.exec(name.slice(0, 600))?.slice(1) ?? []).find(Boolean);
  const counts = new Map(names.map((name, k) => [strategyIn(name, COUNT), k]));
  const found = names.flatMap((column, payoff) => {
    const name = strategyIn(column, PAYOFF);
    const count = name ? (counts.get(name) ?? names.indexOf(name)) : -1;
    return name && count >= 0 ? [{ name, count, payoff }] : [];
  });
  return found.length > 1 ? found : [];
}

/** The columns `row` and `agent_1` may also be seats whose strategies are numbers. Those have no constant total. */
function holdCounts(columns: Columns, strategies: StrategyColumns[]): boolean {
  const counts = strategies.map(({ count }) => count);
  if (columns.named(counts, /(^| )(n|num|count)( |$)/).length === counts.length) return true;
  const totals = columns.preview.map((cells) => counts.reduce((sum, k) => sum + Number(cells[k]), 0));
  const hasZero = counts.some((k) => columns.preview.some((cells) => Number(cells[k]) === 0));
  return hasZero && totals.length > 2 && totals.every((total) => total === totals[0] && total >= 2);
}

export async function payoffTable(log: Log, columns: Columns): Promise<Reshaped | undefined> {
  const strategies = payoffColumns(columns);
  if (strategies.length === 0 || !holdCounts(columns, strategies)) return undefined;
  const used = strategies.flatMap(({ count, payoff }) => [count, payoff]);
  const others = [...columns.names.keys()].filter((k) => !used.includes(k));
  const rows: Contest[] = [];
  /** The seats of the first so many strategies in the first row, as long as every row has as many. */
  let subtotals: number[] | undefined;
  await log.read([...columns.names.keys()], (cells, line) => {
    const counts = strategies.map(({ count }) => inColumn(columns, count, () => readCount(cells[count] || '0')));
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
    ...wideLog(seats, columns.namesOf(others), log.usualMark, () => rows),
    options: {},
    note,
    areMeans: true,
  };
}
