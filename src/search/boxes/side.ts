import { NO_SAMPLES, type Summary, withSample } from '../../stats/summary.ts';
import { normalized, sum, weighted } from '../numbers.ts';
import { clampShare } from './points.ts';

/**
 * One number that climbs a noisy slope. It is probed a `width` to either side, and steps a share of that width. Slopes
 * count only relative to their usual size, so neither the scale of the payoffs nor the declared range matters.
 *
 * The width follows the noise. It narrows once both probes are clearly worse than the point between them, and widens
 * while they cannot be told from it. So it ends up as narrow as the samples can afford, which is where a bend or a jump
 * in the payoffs misleads least. All the constants are tuning.
 */
export interface Side {
  at: number;
  /** How far steps have pushed it past an end, up to a width. They must be undone first, so noise does not bounce it off. */
  beyond: number;
  width: number;
  /** The usual step, as a share of the width. It grows while slopes keep their sign, and shrinks as they flip. */
  stride: number;
  lastSlope: number;
  /** The running mean of the squared slope. */
  power: number;
  /** The running mean of the slope over its usual size. It is far from 0 while the top is far away. */
  drift: number;
  /** The rounds in a row in which all samples of the slope had one sign. */
  unanimous: number;
  /** Since the width last changed: what the two probes lost against the point, in sum and in difference. */
  bend: Summary;
  tilt: Summary;
  probes: number;
  /** The most that any probe has differed from the point. */
  swing: number;
  trail: Step[];
}

/** Where a step led, and the queries of its round. */
interface Step {
  at: number;
  queries: number;
}

const WIDTH = { least: 1e-6, most: 1 / 7, change: 0.7 };
const STRIDE = { least: 0.12, most: 0.5, change: 0.86 };

/** A loss is clear above this many standard errors. */
const CLEAR = 1.5;

/** A width is judged on at least this many probes, and is not widened before it has had this share of all. */
const LEAST_PROBES = 4;
const PATIENCE = 0.25;

/** The weight of the latest step in `power`, at the least, and in `drift`. */
const POWER_RATE = 0.03;
const DRIFT_RATE = 0.2;

/** A greater drift widens the probes, and with them the steps. */
const FAR_DRIFT = 0.8;

/** After so many unanimous rounds, a slope that flips is not put down to noise. */
const UNANIMOUS_ROUNDS = 4;

/** The settled point averages the longest of these tails in which fewer than `STRAYS` lie so many widths from it. */
const TAILS = [0.9, 0.7, 0.4, 0.2, 0.1];
const STRAYS = 0.05;
const NEAR_WIDTHS = 3;
const MOSTLY = 0.7;

/** A start near an end may be on a hill that is no wider than the gap, so its probes begin narrower. */
export function sideAt(at: number, width: number): Side {
  const halfGap = Math.min(at, 1 - at) / 2 || width;
  const narrowed = Math.min(width, Math.max(width / 3, halfGap));
  const fitting = Math.min(WIDTH.most, Math.max(WIDTH.least, narrowed));
  const unprobed = { unanimous: 0, bend: NO_SAMPLES, tilt: NO_SAMPLES, probes: 0, swing: 0, trail: [] };
  return { at, beyond: 0, width: fitting, stride: STRIDE.most, lastSlope: 0, power: 0, drift: 0, ...unprobed };
}

/** How far the probes go. Near an end they keep level with each other, as far as that leaves them any room. */
export function reachOf({ at, width }: Side): number {
  return Math.min(width, Math.max(width / 3, Math.min(at, 1 - at)));
}

function resize(side: Side, factor: number): void {
  side.width = Math.min(WIDTH.most, Math.max(WIDTH.least, side.width * factor));
  side.bend = NO_SAMPLES;
  side.tilt = NO_SAMPLES;
}

const isAtEnd = ({ at }: Side): boolean => at === 0 || at === 1;

/** Notes what the two probes of one seed lost against the point. */
export function noteLosses(side: Side, above: number, below: number): void {
  side.bend = withSample(side.bend, above + below);
  side.tilt = withSample(side.tilt, isAtEnd(side) ? 0 : above - below);
  side.swing = Math.max(side.swing, Math.abs(above), Math.abs(below));
  side.probes++;
}

/**
 * From an end, a probe may nearly always pay a small cost, for a rare win that a narrower one would see still less often.
 * So there the error allows for one more swing.
 */
export function fitWidth(side: Side): void {
  const { n, mean, m2 } = side.bend;
  if (n < LEAST_PROBES) return;
  const error = Math.sqrt((m2 + side.tilt.m2) / (n * (n - 1))) + (isAtEnd(side) ? side.swing / n : 0);
  const allowanceForFew = 1 + LEAST_PROBES / n;
  const lesserLoss = mean - Math.abs(side.tilt.mean);
  if (lesserLoss > CLEAR * allowanceForFew * error) resize(side, WIDTH.change);
  else if (lesserLoss <= 0 && n >= PATIENCE * side.probes) resize(side, 1 / WIDTH.change);
}

/**
 * Probes that are wider than the hill throw the point from one flank to the other, so it is never seen to beat them both.
 * The sign of that is a slope that flips between rounds, although the samples within each round agree.
 */
export function narrowIfOvershooting(side: Side, slopes: number[]): void {
  if (slopes.length < 2) return;
  side.unanimous = slopes.every((slope) => slope * slopes[0] > 0) ? side.unanimous + 1 : 0;
  if (side.unanimous >= UNANIMOUS_ROUNDS && slopes[0] * side.lastSlope < 0) resize(side, WIDTH.change);
}

/**
 * Steps along the slope that is expected next, if it goes on changing as it just has. Where payoffs are opposed, steps
 * along the present slope spiral outwards, and these spiral inwards (optimistic gradient ascent).
 */
export function step(side: Side, slope: number, queries: number): void {
  side.power += Math.max(POWER_RATE, 3 / (side.trail.length + 3)) * (slope ** 2 - side.power);
  const usual = Math.sqrt(side.power) || 1;
  const isBlocked = (side.at === 0 && slope < 0) || (side.at === 1 && slope > 0);
  if (!isBlocked) {
    const stride = side.stride / STRIDE.change ** Math.sign(slope * side.lastSlope);
    side.stride = Math.min(STRIDE.most, Math.max(STRIDE.least, stride));
  }
  const free = side.at + side.beyond + (side.width * side.stride * (2 * slope - side.lastSlope)) / usual;
  side.at = clampShare(free);
  side.beyond = Math.max(-side.width, Math.min(side.width, free - side.at));
  side.lastSlope = slope;
  side.trail.push({ at: side.at, queries });
  side.drift += DRIFT_RATE * ((isBlocked ? 0 : slope / usual) - side.drift);
  if (Math.abs(side.drift) < FAR_DRIFT) return;
  resize(side, 1 / WIDTH.change);
  side.drift *= WIDTH.change;
}

/** The last steps, which together have this share of all the queries. */
function tailOf(trail: Step[], share: number): Step[] {
  let left = share * sum(trail.map(({ queries }) => queries));
  const before = trail.findLastIndex(({ queries }) => {
    left -= queries;
    return left < 0;
  });
  return trail.slice(Math.max(0, before));
}

function averageOf(steps: Step[]): number {
  return weighted(
    steps.map(({ at }) => at),
    normalized(steps.map(({ queries }) => queries)),
  );
}

/** The share of the steps that lie far from their average. */
function strayShare(steps: Step[], width: number): number {
  const average = averageOf(steps);
  return steps.filter(({ at }) => Math.abs(at - average) > NEAR_WIDTHS * width).length / steps.length;
}

/**
 * The average of a point's steps since it arrived, in which their noise cancels; or an end, if most of them stayed there.
 * All sides average the same steps, since along a ridge a move of one makes up for a move of another.
 */
export function settledAt(sides: Side[]): number[] {
  const hasArrived = (share: number): boolean =>
    sum(sides.map(({ trail, width }) => strayShare(tailOf(trail, share), width))) < STRAYS * sides.length;
  const share = TAILS.find(hasArrived);
  return sides.map(({ at, trail }) => {
    if (share === undefined) return at;
    const tail = tailOf(trail, share);
    const isMostlyAt = (end: number): boolean => tail.filter((step) => step.at === end).length > MOSTLY * tail.length;
    return [0, 1].find(isMostlyAt) ?? averageOf(tail);
  });
}
