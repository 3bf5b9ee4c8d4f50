import { isLeague } from '../../game/constant-sum.ts';
import type { Estimate, Interval, LinearForm, MeasuredScores } from '../../game/estimate.ts';
import { type Range, UNBOUNDED } from '../../game/game.ts';
import { countLineups } from '../../game/lineups.ts';
import type { ProfileSpace } from '../../game/space.ts';
import { type LikelyInterval, likelyAround, standardErrorOf, withLikely } from '../../stats/likely.ts';
import { combine, type Summary, variance } from '../../stats/summary.ts';
import { add, boundForm, exactly, narrowed } from '../linear.ts';

export interface Score {
  /** The runs in which the strategy met the opponents that count. */
  samples: number;
  /** Its expected utility when every other seat draws its strategy uniformly; in a league, from the other strategies. */
  score: LikelyInterval;
  /** Its expected utility against the opponents that it met, as often as it met them. */
  observedScore: LikelyInterval;
}

/** The chance of each of a player's lineups when its seats are dealt strategies at random. */
function lineupChances(space: ProfileSpace, player: number): (lineup: number) => number {
  const lineups = space.lineups[player];
  const { count, strategies, start, seats } = lineups;
  const { distinct } = space.players[player];
  const size = countLineups(count, strategies, distinct);
  if (count === 1 || strategies === 1 || distinct) return () => 1 / size;
  if (isLeague(space.players)) return (lineup) => (lineups.width(lineup) === 2 ? 1 / (size - strategies) : 0);
  const logFactorials = [0];
  for (let n = 1; n <= count; n++) logFactorials.push(logFactorials[n - 1] + Math.log(n));
  const logAll = logFactorials[count] - count * Math.log(strategies);
  return (lineup) =>
    Math.exp(seats.subarray(start[lineup], start[lineup + 1]).reduce((log, n) => log - logFactorials[n], logAll));
}

/** The cells whose weighted sum is each strategy's score. Only the profiles that `counts` accepts are listed. */
export function scoreForms({ space }: Estimate, player: number, counts?: (profile: number) => boolean): LinearForm[] {
  const { count, strategies } = space.players[player];
  const chances = space.players.map((_, p) => lineupChances(space, p));
  const forms = strategies.map((): LinearForm => ({ cells: [], coefficients: [] }));
  for (let profile = 0; profile < space.profiles; profile++) {
    if (counts && !counts(profile)) continue;
    const chance = chances.reduce((product, chanceOf, p) => product * chanceOf(space.lineup(profile, p)), 1);
    if (chance === 0) continue;
    for (const slot of space.slots(profile)) {
      if (slot.player !== player) continue;
      forms[slot.strategy].cells.push(slot.index);
      forms[slot.strategy].coefficients.push((chance * slot.seats * strategies.length) / count);
    }
  }
  return forms;
}

/** Bounds a weighted average of cells. Rounding does not take it beyond them, and so not out of the range. */
function boundAverage(game: Estimate, { cells, coefficients }: LinearForm): Interval {
  const total = coefficients.reduce((sum, weight) => sum + weight, 0);
  const least = cells.reduce((low, cell) => Math.min(low, game.lower[cell]), Infinity);
  const most = cells.reduce((high, cell) => Math.max(high, game.upper[cell]), -Infinity);
  const clamp = (value: number): number => Math.min(most, Math.max(least, value));
  const { estimate, lower, upper } = boundForm(game, { cells, coefficients: coefficients.map((c) => c / total) });
  return { estimate: clamp(estimate), lower: clamp(lower), upper: clamp(upper) };
}

/** Weights that fall short of 1 by less than this have only been rounded. */
const ROUNDING = 1e-9;

/** A score from the form of its sampled cells. What their weights leave goes to the interval of an `unsampled` one. */
function boundScore(game: Estimate, sampled: LinearForm, unsampled: Interval): Interval {
  const weight = sampled.coefficients.reduce((sum, coefficient) => sum + coefficient, 0);
  if (weight === 0) return unsampled;
  const average = boundAverage(game, sampled);
  if (weight > 1 - ROUNDING) return average;
  const score = exactly(0);
  add(score, average, weight);
  add(score, unsampled, 1 - weight);
  return narrowed(score, [unsampled.lower, unsampled.upper]);
}

/**
 * The standard error of a weighted sum of means. A mean of one sample is given the variance of all the samples. Unless
 * the means are `independent` their errors are added, since shared seeds may move them all one way.
 */
export function errorOfSum(summaries: Summary[], weights: ArrayLike<number>, independent: boolean): number {
  if (summaries.length === 0) return NaN;
  const pooled = variance(summaries.reduce(combine));
  const errors = summaries.map((one, k) => weights[k] * (one.n > 1 ? standardErrorOf(one) : Math.sqrt(pooled)));
  if (!independent) return errors.reduce((sum, error) => sum + error);
  return Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0));
}

/** The scores of a player's strategies. `samplesOf` gives the samples behind an index, and a known game has none. */
export function scoresOf(
  game: Estimate,
  player: number,
  delta: number,
  samplesOf?: (index: number) => Summary,
): Score[] {
  const { space, estimate } = game;
  const gap = estimate.findIndex(Number.isNaN);
  const unsampled = { estimate: NaN, lower: game.lower[gap] ?? -Infinity, upper: game.upper[gap] ?? Infinity };
  const isSampled = (profile: number): boolean => {
    let index = space.firstIndex[profile];
    while (index < space.firstIndex[profile + 1] && !Number.isNaN(estimate[index])) index++;
    return index === space.firstIndex[profile + 1];
  };
  const measured = game.scores?.player === player ? game.scores.intervals : undefined;

  return scoreForms(game, player, isSampled).map((form, strategy) => {
    const summaries = samplesOf ? form.cells.map(samplesOf) : [];
    // A cell that a constant sum fixes has no samples.
    const played = [...form.cells.keys()].filter((k) => !samplesOf || summaries[k].n > 0);
    const counts = played.map((k) => summaries[k]?.n ?? 1);
    const samples = counts.reduce((sum, count) => sum + count, 0);
    const addLikely = (interval: Interval, weights: number[]): LikelyInterval => {
      if (!samplesOf) return withLikely(interval, UNBOUNDED);
      const error = errorOfSum(
        played.map((k) => summaries[k]),
        weights,
        game.boundSum !== undefined,
      );
      return withLikely(interval, likelyAround(interval.estimate, error, delta));
    };

    const byCells = boundScore(game, form, unsampled);
    const score = measured
      ? narrowMeasured(measured[strategy], byCells)
      : addLikely(
          byCells,
          played.map((k) => form.coefficients[k]),
        );
    if (samples === 0) return { samples, score, observedScore: score };
    const observed = boundAverage(game, { cells: played.map((k) => form.cells[k]), coefficients: counts });
    const observedScore = addLikely(
      observed,
      counts.map((count) => count / samples),
    );
    return { samples: samplesOf ? samples : 0, score, observedScore };
  });
}

/** A score that a ranking measured keeps its estimate, so that the order is that of the job's answer. */
function narrowMeasured(measured: MeasuredScores<Interval>['intervals'][number], byCells: Interval): LikelyInterval {
  const { estimate } = measured;
  const likely: Range = [measured.likely?.[0] ?? -Infinity, measured.likely?.[1] ?? Infinity];
  const { lower, upper } = narrowed(measured, [byCells.lower, byCells.upper]);
  if (Number.isNaN(estimate)) return withLikely({ estimate, lower, upper }, UNBOUNDED);
  return withLikely({ estimate, lower: Math.min(lower, estimate), upper: Math.max(upper, estimate) }, likely);
}
