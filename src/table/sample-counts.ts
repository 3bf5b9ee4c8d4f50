import type { GameShape } from '../game/game.ts';
import { countCells, tableSize } from '../game/space.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { hoeffdingSamples } from '../stats/bounds/hoeffding.ts';
import { bounds } from '../stats/bounds/index.ts';
import { evenShare } from '../stats/ledger.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';
import { pilotSize } from './policies/pilot.ts';
import { precisions } from './policies/policy.ts';
import { pspSchedule } from './policies/psp.ts';

/** The counts of samples per profile that follow from a job's settings alone, before any is drawn. */

/** The pilot's size where neither ε nor a budget suggests one. A budget never cuts a pilot below it. */
const PLAIN_PILOT = 64;

/** Beyond that size, the most of a budget that goes to the pilot. */
const PILOT_SHARE = 0.03;

/** The samples per profile that are enough whatever the noise. */
export function worstCaseSamples(
  game: GameShape,
  settings: JobSettings,
  epsilon: number,
  samplesFor = hoeffdingSamples,
): number {
  const precision = Math.max(...precisions(game, settings, epsilon));
  // A bound is rounded to the size of the values. Far from 0 that would undo a count that is only just enough.
  const sizes = [game, ...game.metrics].map(({ range: [low, high] = [0, 1] }) => Math.max(high, -low) / (high - low));
  const rounding = Math.min(0.5, 2 * Number.EPSILON * Math.max(...sizes) * precision);
  return samplesFor(precision, 1 - rounding, evenShare(settings.delta, countCells(game)));
}

/**
 * The most values of single samples that a job keeps for paired bounds, at 8 bytes each. The goal `utilities` has no use
 * for them itself, so unless a budget says that queries are dear it keeps few enough not to slow a fast simulator.
 */
export function mostKeptValues({ goal, maxQueries = Infinity }: JobSettings): number {
  return goal.type === 'utilities' && maxQueries > 2 ** 21 ? 2 ** 20 : 2 ** 23;
}

export function pilotSizeFor(game: GameShape, { epsilon, delta, maxQueries = Infinity }: JobSettings): number {
  const affordable = Math.max(PLAIN_PILOT, Math.ceil((PILOT_SHARE * maxQueries) / tableSize(game.players).profiles));
  const wanted =
    epsilon && game.range ? pilotSize((game.range[1] - game.range[0]) / epsilon, countCells(game), delta) : affordable;
  return Number.isFinite(wanted) ? Math.min(wanted, affordable) : PLAIN_PILOT;
}

/** The sample counts of a job that fixes them in advance. */
export function scheduleFor(game: GameShape, settings: JobSettings): number[] | undefined {
  const { algorithm, bound, epsilon, samples, maxQueries, continueFrom } = settings;
  const affordable = Math.floor((maxQueries ?? Infinity) / tableSize(game.players).profiles);
  const single = (count: number): number[] => [continueFrom ? count : Math.max(1, Math.min(count, affordable))];
  if (samples !== undefined) return single(samples);
  if (settings.goal.type !== 'utilities') return undefined;
  if (epsilon === undefined)
    return algorithm === 'global' && !continueFrom ? single(SAMPLE_RANGES.table.size) : undefined;
  const { samplesFor, scheduled } = bounds[bound];
  if (samplesFor && algorithm === 'global') return single(worstCaseSamples(game, settings, epsilon, samplesFor));
  if (!scheduled) return undefined;
  return pspSchedule(precisions(game, settings, epsilon), countCells(game), settings.delta, settings.beta);
}

/** The fewest and the most samples that one profile could need. A radius of `enough` times ε meets the goal. */
export function sampleLimits(game: GameShape, settings: JobSettings, enough: number): [fewest: number, most: number] {
  const { bound, delta, epsilon, goal } = settings;
  const schedule = scheduleFor(game, settings);
  if (schedule) return [schedule[0], schedule[schedule.length - 1]];
  if (epsilon === undefined) return [goal.type === 'utilities' ? Infinity : 1, Infinity];
  const radius = epsilon * enough;
  if (bounds[bound].asymptotic || radius === 0) return [1, Infinity];
  // Even samples that never vary must rule out a rare, large loss.
  const precision = Math.max(...precisions(game, settings, epsilon));
  const quiet = Math.log((2 * tableSize(game.players).profiles) / delta) / -Math.log1p(-2 / precision);
  // At worst the bets stand on a sliver of their prior and of δ, and the last step overshoots.
  const loud = 1.5 * worstCaseSamples(game, { ...settings, delta: delta * 1e-4 }, radius) + 64;
  return [goal.type === 'utilities' && quiet >= 1 ? Math.floor(quiet) : 1, loud];
}
