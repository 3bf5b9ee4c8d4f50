import { z } from 'zod';
import type { Outcome } from '../analysis/expected.ts';
import { extremum } from '../analysis/extrema.ts';
import { anchoredWelfare, leadOver } from '../analysis/paired-welfare.ts';
import { checkSigns, type ProfileValues, welfareFunction, welfareOf } from '../analysis/welfare.ts';
import { pointMass } from '../game/distribution.ts';
import { type Interval, type LinearForm, outcomeAt } from '../game/estimate.ts';
import { likelyInterval, profile as namedProfile } from '../schemas/common.ts';
import { welfareParams } from '../schemas/welfare.ts';
import { variance } from '../stats/summary.ts';
import { type Goal, type GoalInput, goalSchema } from './goal.ts';
import { outcomeReply } from './replies.ts';
import { type SampleNeeds, shrinkFactor } from './sample-needs.ts';

const schema = goalSchema('welfare', { ...welfareParams, extreme: z.enum(['max', 'min']).default('max') });

type Spec = z.output<typeof schema>;

const MEANS: Record<string, string> = {
  1: 'mean payoff',
  0: 'geometric mean',
  '-1': 'harmonic mean',
  inf: 'best-off seat',
  '-inf': 'worst-off seat',
};

function nameWelfare({ kind, rho, weights }: Spec): string {
  if (kind === 'gini') return 'Gini welfare';
  return `${weights ? 'weighted ' : ''}${MEANS[rho] ?? `power mean with ρ = ${rho}`}`;
}

/** How a profile's welfare moves with each of its utilities, near their estimates. */
function slopeAt({ game, spec }: GoalInput<Spec>, profile: number): LinearForm {
  const { space, estimate } = game;
  const welfareAt = welfareFunction(space, welfareOf(space.players, spec, 'goal.'), spec.extreme);
  const cells = space.slots(profile).map(({ index }) => index);
  const moved = estimate.slice();
  const coefficients = cells.map((cell) => {
    const step = Math.max(1e-7 * Math.abs(estimate[cell]), 1e-12);
    moved[cell] += step;
    const rise = welfareAt(moved, profile) - welfareAt(estimate, profile);
    moved[cell] = estimate[cell];
    return rise / step;
  });
  return { cells, coefficients };
}

interface Race extends ProfileValues {
  leader: number;
  /** The profile through which paired bounds narrow the others, if there are any. */
  anchor?: number;
}

/**
 * Each profile's welfare, with the sign that makes the goal a maximum. The leader has the best lower bound, which must
 * hold whichever profile that is. The upper bounds need only hold at the profile that is truly best.
 */
function race({ game, oneSided, spec }: GoalInput<Spec>): Race {
  const welfare = welfareOf(game.space.players, spec, 'goal.');
  checkSigns(game, welfare, 'goal.rho');
  const highest = spec.extreme === 'max';
  const start = highest ? { ...game, upper: oneSided.upper } : { ...game, lower: oneSided.lower };
  const { values, anchor, trailing } = anchoredWelfare(game, welfare, spec.extreme, start);
  const negated = (array: Float64Array): Float64Array => array.map((value) => -value);
  const signed = highest
    ? values
    : { estimate: negated(values.estimate), lower: negated(values.upper), upper: negated(values.lower) };
  const leader = signed.lower.reduce((best, bound, profile) => (bound > signed.lower[best] ? profile : best), 0);
  // These cannot be the best, so nothing need hold of them.
  for (const profile of trailing) if (profile !== leader) signed.upper[profile] = -Infinity;
  return { ...signed, leader, anchor };
}

/**
 * Where noise is shared, a rival that leads the anchor by at most this share of the aim is closed by narrowing the
 * anchor to the rest of it. That pays if it closes at least so many rivals. Both are tuning.
 */
const RIVAL_ROOM = 0.2;
const MANY_RIVALS = 2;

/** Raising the bar is preferred if it costs less than this share of narrowing all the rivals. Tuning. */
const BAR_FIRST = 0.6;

/** Asks for the samples that would bring every upper bound within `aim` of the leader's lower bound. */
function pressRivals(input: GoalInput<Spec>, standing: Race, needs: SampleNeeds, aim: number): void {
  const { estimate, lower, upper, leader, anchor } = standing;
  const bar = lower[leader];
  /** About the samples that it costs to narrow a profile's welfare by one unit. */
  const price = (profile: number): number => input.table.drawn.data[profile] / (upper[profile] - lower[profile]);
  const open = [...upper.keys()].filter((profile) => upper[profile] - bar > aim);
  const waiting = new Set(anchor === undefined ? [] : closeThroughAnchor(input, open, anchor, needs, aim));
  let [rivals, hardest] = [0, 1];
  for (const profile of open) {
    if (waiting.has(profile)) continue;
    // The leader's lower bound will narrow along with the rival's upper one.
    const factor = shrinkFactor(estimate[profile] - estimate[leader], upper[profile] - bar, aim);
    needs.grow(profile, factor);
    hardest = Math.max(hardest, factor);
    rivals += price(profile);
  }
  // Raising the bar helps against every rival at once, so it may be the cheaper way.
  if (price(leader) < BAR_FIRST * rivals) needs.grow(leader, hardest);
}

/** Asks for samples of the anchor in place of the rivals that are known to lead it by little, and returns those. */
function closeThroughAnchor(
  { game, spec }: GoalInput<Spec>,
  rivals: number[],
  anchor: number,
  needs: SampleNeeds,
  aim: number,
): number[] {
  const { space, lower, upper } = game;
  const widths = space.slots(anchor).reduce((sum, { index, seats }) => sum + seats * (upper[index] - lower[index]), 0);
  const width = widths / space.seats;
  const excess = width / ((1 - RIVAL_ROOM) * aim);
  const isClose = (rival: number): boolean =>
    leadOver(game, rival, anchor, spec.extreme, () => 1 / space.seats) <= RIVAL_ROOM * aim;
  const close = excess > 1 ? rivals.filter((rival) => rival !== anchor && isClose(rival)) : [];
  if (close.length < MANY_RIVALS) return [];
  needs.grow(anchor, excess);
  return close;
}

/** No profile is given more than this many times the samples that Hoeffding's bound needs for a radius of ε. Tuning. */
const MOST_OVER_HOEFFDING = 120;

/** Whether the profile's utilities are known well enough for any welfare that moves no further than they do. */
function isNearlyKnown({ game }: GoalInput<Spec>, profile: number, aim: number): boolean {
  return game.space.slots(profile).every(({ index }) => game.upper[index] - game.lower[index] <= aim);
}

/**
 * With 0 ≤ ρ < 1 the mean rises infinitely fast from a utility of 0. With k seats, the geometric mean needs that one
 * utility to within about εᵏ. So this asks what the bounds of the profile's welfare would be at the most samples allowed.
 */
function outOfReach(
  { game, table, spec }: GoalInput<Spec>,
  profile: number,
  bar: number,
  aim: number,
): string | undefined {
  const measure = welfareOf(game.space.players, spec, 'goal.');
  if (!(measure.rho >= 0 && measure.rho < 1)) return undefined;
  const [low, high] = table.range(0);
  // The samples are L times this, for the log L of the confidence, which then cancels in Bernstein's radius.
  const samples = (MOST_OVER_HOEFFDING * (high - low) ** 2) / (2 * aim ** 2);
  const [lower, upper] = [game.lower.slice(), game.upper.slice()];
  for (const { index } of game.space.slots(profile)) {
    const noise = variance(table.summary(index, table.drawn.data[profile]));
    const radius = Math.sqrt((2 * noise) / samples) + (high - low) / samples;
    lower[index] = Math.max(lower[index], game.estimate[index] - radius);
    upper[index] = Math.min(upper[index], game.estimate[index] + radius);
  }
  const welfareAt = welfareFunction(game.space, measure, spec.extreme);
  const bound = spec.extreme === 'max' ? welfareAt(upper, profile) : -welfareAt(lower, profile);
  const hoped = (spec.extreme === 'max' ? 1 : -1) * welfareAt(game.estimate, profile);
  if (!(bound - Math.max(bar, hoped) > aim)) return undefined;
  return (
    `A seat earns about 0 at ${JSON.stringify(game.space.names(profile))}, where a power mean with rho = ${measure.rho} ` +
    'moves so much further than the utilities that no affordable number of samples reaches this epsilon. ' +
    'Raise epsilon, or use rho = 1 or -inf.'
  );
}

export const welfare: Goal<typeof schema, Outcome & { profile: string[]; value: Interval }> = {
  schema,
  reply: { profile: namedProfile, value: likelyInterval, ...outcomeReply },
  wording: {
    title: 'Best welfare',
    titleOf: (spec) => `${spec.extreme === 'max' ? 'Best' : 'Worst'} welfare (${nameWelfare(spec)})`,
    hint: 'The strategies that serve the players best on average.',
    promise: (epsilon, { extreme }) =>
      `no other choice of strategies has a welfare more than ${epsilon} ${extreme === 'max' ? 'above' : 'below'} that of this one`,
  },
  // The route gives both extremes.
  route: ({ kind, rho, weights }) => ({ name: 'welfare', input: { kind, rho, weights } }),

  check: ({ players }, spec) => void welfareOf(players, spec, 'goal.'),

  // A power mean with ρ below 1 can move much further than its utilities do.
  enough: ({ rho }) => (typeof rho === 'number' && rho < 1 ? 0 : 1 / 2),

  seeksExtreme: true,

  assess(input) {
    const standing = race(input);
    const { lower, upper, leader } = standing;
    const bar = lower[leader];
    return {
      epsilon: upper.reduce((most, bound) => Math.max(most, bound), bar) - bar,
      request: (needs, aim) => pressRivals(input, standing, needs, aim),
      obstacle(aim) {
        const furthest = upper.reduce((best, bound, profile) => (bound > upper[best] ? profile : best), 0);
        return isNearlyKnown(input, furthest, aim) ? outOfReach(input, furthest, bar, aim) : undefined;
      },
      outcomes: () => [pointMass(leader)],
    };
  },

  answer(input) {
    const { game, spec, likely } = input;
    const values = race(input);
    const { leader } = values;
    const { estimate, lower, upper } = extremum(values, 'max').value;
    const within = Math.min(estimate, upper);
    const value =
      spec.extreme === 'max' ? { estimate: within, lower, upper } : { estimate: -within, lower: -upper, upper: -lower };
    const rivals = values.upper.filter((bound) => bound >= lower).length;
    return {
      profile: game.space.names(leader),
      value: likely.best(value, slopeAt(input, leader), rivals, spec.extreme === 'max'),
      ...likely.outcomeAt(outcomeAt(game, leader), leader),
    };
  },
};
