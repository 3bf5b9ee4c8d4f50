import { type GameShape, seatOwners } from '../game/game.ts';
import { sortedSeats } from '../game/seats.ts';
import { countCells } from '../game/space.ts';
import { divide } from '../stats/ledger.ts';
import { addSummary, FIELDS } from '../stats/summary.ts';
import { boundConsecutive } from '../table/any-count-bounds.ts';
import { boundTerms, isPairable, pairCells } from '../table/policies/policy.ts';
import type { SampleTable } from '../table/table.ts';
import { profilesToFill, unmetProfiles } from '../table/unmet-profiles.ts';
import type { Draw } from './draws.ts';
import type { OpenJob } from './method.ts';

/** A job whose answer rests on draws also sums them up in a table, so that they serve other queries and later jobs. */

/** A table with more cells than this, in all designs, would stay all but empty. */
const MOST_CELLS = 2_000_000;

/** At most this share of a budget is held back for the profiles that no draw has met. */
const MOST_HELD_BACK = 0.05;

export function keepsTable(game: GameShape): boolean {
  return countCells(game) <= MOST_CELLS;
}

/** Adds draws to the table's scattered samples. The seats and runs of one draw that share a cell make one sample. */
export function scatterDraws(table: SampleTable, draws: Draw[]): void {
  const { space } = table;
  const scattered = draws.length > 0 && table.openScattered();
  if (!scattered) return;
  const owners = seatOwners(space.players);
  for (const draw of draws) {
    const totals = new Map<number, { sums: number[]; terms: number[] }>();
    for (let k = 0; k < draw.size; k++) {
      const profile = space.fromSeats(space.plain ? draw.profile(k) : sortedSeats(space.players, draw.profile(k)));
      const columns = space.columns(profile);
      const total = totals.get(profile) ?? { sums: new Array(columns).fill(0), terms: new Array(columns).fill(0) };
      totals.set(profile, total);
      for (let output = 0; output < space.seats + space.metrics.length; output++) {
        const column =
          output < space.seats
            ? space.index(profile, owners[output], draw.strategy(k, output)) - space.firstIndex[profile]
            : columns - space.metrics.length + output - space.seats;
        total.sums[column] += draw.utility(k, output);
        total.terms[column]++;
      }
    }
    for (const [profile, { sums, terms }] of totals) {
      const values = sums.map((sum, column) => sum / terms[column]);
      const isOneRun = terms.reduce((sum, count) => sum + count) === space.seats + space.metrics.length;
      if (table.header.drawsAreConsecutive && isOneRun) addAsNext(table, profile, values);
      else scattered.add(profile, values);
    }
  }
}

/** Lets one run stand for a profile's next consecutive sample, to which it is alike but for its seed. */
function addAsNext(table: SampleTable, profile: number, values: number[]): void {
  const summaries = new Float64Array(values.length * FIELDS);
  for (const [column, value] of values.entries()) addSummary(summaries, column * FIELDS, 0, 1, value, 0, value, value);
  table.add(profile, table.firstSample(profile) + table.drawn.data[profile], 1, summaries, 0);
}

/**
 * Pays `delta` for the bounds that queries give on this job: from its draws and those of earlier jobs, and from the
 * consecutive samples of earlier jobs. An algorithm that `hasTable` by `keepsTable` calls it when it starts.
 *
 * With `asConsecutive` its runs join the consecutive samples, so that a later job that fills the table bets on them with
 * its own. That job then has no paired bounds at their profiles, which suits a league, where they gain little.
 */
export function boundTable({ game, settings, samples }: OpenJob, delta: number, asConsecutive = false): void {
  if (!samples.keepsTable) return;
  const table = samples.openTable();
  if (!table.isNew) return;
  const shares = divide(table.total() > 0 || asConsecutive ? 'tableOfDrawsAndSamples' : 'tableOfDraws', delta);
  table.header.countsScattered = true;
  table.header.scatteredTerms = boundTerms(table, settings, shares.scattered);
  const isPaired = isPairable(game, settings);
  if (isPaired) table.header.deviationTerms = boundTerms(table, settings, shares.deviations);
  if (shares.cells === 0) return;
  if (isPaired) pairCells(table, settings, shares.pairs);
  const terms = boundTerms(table, settings, shares.cells);
  if (asConsecutive && !table.header.wasSampled) table.header.consecutiveTerms = terms;
  else boundConsecutive(table, terms);
}

/** The queries to hold back from a budget for `orderUnmet`. */
export function heldForUnmet({ settings: { maxQueries }, samples }: OpenJob): number {
  if (maxQueries === undefined || !samples.keepsTable) return 0;
  const table = samples.openTable();
  const most = MOST_HELD_BACK * maxQueries;
  const mayBeFew = table.space.profiles <= maxQueries + table.total();
  const unmet = mayBeFew ? unmetProfiles(table).length : Infinity;
  return unmet <= most ? unmet : 0;
}

/**
 * As a job's last round, orders one sample of each profile that it never met, so that every query can answer. It does so
 * only if that is cheap and within `budget`, and returns whether it has ordered any.
 */
export function orderUnmet({ samples }: OpenJob, budget: number): boolean {
  if (!samples.keepsTable) return false;
  const table = samples.openTable();
  const profiles = profilesToFill(table);
  if (profiles.length > budget) return false;
  for (const profile of profiles) table.target.set(profile, 1);
  return profiles.length > 0;
}
