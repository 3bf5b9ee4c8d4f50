import type { Coverage } from '../../schemas/play.ts';
import { oneSidedThreshold } from '../../stats/ledger.ts';
import { onePerSlice, type Points } from './points.ts';
import type { Support } from './support.ts';

/**
 * The deviations that a certificate tries in a box. No finite test covers every point without an assumption, so it
 * covers those most likely to gain, and enough random ones to speak for all but a share of the rest.
 *
 * Take the player whose best share u of its box gains most, and call the least gain in that share g. The play is frozen
 * before the N random points are drawn, so they all miss that share with chance at most e^(−uN). If one is in it and the
 * certificate's bound holds, the bound is at least g. Then less than the share u of any player's box gains more than the
 * bound. Only that one player matters, so the chance is not divided among players.
 */

/** How far from the play's likeliest point its tested neighbours lie, as a share of a side. The last finds a jump. */
const NEAR = [1 / 16, 1 / 128, 1 / 4096];

/** A mix is also tested just beside this many of its likeliest points. */
const MOST_ATOMS = 8;

/** Where a curve is drawn along each side, in the order in which a small budget keeps them. */
const CURVE = [0, 1, 1 / 2, 1 / 4, 3 / 4];

/** The latest best replies, and points that were played. */
const MOST_MET = 2;

/** The random points that miss a given share of a box with chance at most `missed`. */
export function randomPointsFor(untested: number, missed: number): number {
  return Math.ceil(oneSidedThreshold(missed) / untested);
}

/** The share for which so many are enough. */
export function shareLeftBy(randomPoints: number, missed: number): number {
  return oneSidedThreshold(missed) / randomPoints;
}

/** The most points worth choosing in a box with this many sides, if the play is one point or a mix. */
export function chosenPointsFor(sides: number): { pure: number; mixed: number } {
  const pure = MOST_MET + (sides > 1 ? sides * (CURVE.length + 2 * NEAR.length) : 2 * NEAR.length);
  return { pure, mixed: pure + 2 * MOST_ATOMS };
}

/** The points that are most likely to gain, and those of the curves, the most useful first. */
function chosenPoints(points: Points, player: number, own: Support[number], met: number[]): number[] {
  const [likeliest, ...others] = own.slice(0, MOST_ATOMS).map(({ strategy }) => strategy);
  const sides = [...points.sharesOf(player, likeliest).keys()];
  const [near, ...nearer] = NEAR.map((reach) => points.around(player, likeliest, reach));
  const curves = CURVE.flatMap((share) => sides.map((side) => points.along(player, likeliest, side, share, 1e-3)));
  const beside = others.flatMap((strategy) => points.around(player, strategy, NEAR[NEAR.length - 1]));
  const mixed = others.length > 0 ? [likeliest, ...beside] : [];
  // The random points of an interval draw its curve, and some are near. They only miss its ends.
  const spaced = sides.length > 1 ? [...near, ...curves] : curves.slice(0, 2);
  const all = [...met.slice(0, MOST_MET), ...spaced, ...nearer.flat(), ...mixed];
  return [...new Set(all)].filter((strategy) => others.length > 0 || strategy !== likeliest);
}

/** `met` has, per player, points that have done well, the latest best reply first. */
export function chooseDeviations(
  points: Points,
  play: Support,
  met: number[][],
  { untested, mostChosen, missed }: Coverage & { missed: number },
  random: () => number,
): number[][] {
  const count = randomPointsFor(untested, missed);
  return points.players.map((player, p) => {
    if (points.sides(p) === 0) return [...player.strategies.keys()];
    const chosen = chosenPoints(points, p, play[p], met[p]).slice(0, mostChosen);
    const drawn = onePerSlice(points.sides(p), count, random).map((at) => points.exactlyAt(p, at));
    return [...new Set([...chosen, ...drawn])];
  });
}
