import jStat from 'jstat';
import type { Interval } from '../../game/estimate.ts';
import { dot, solveLinear } from '../nash/vectors.ts';

/**
 * Elo ratings as the Bradley-Terry model (1952): agent a takes the share 1 / (1 + e^(θb − θa)) of a match with b.
 * The strengths θ maximise the likelihood under a weak normal prior, by Newton's method. Their errors are the sandwich
 * estimate (Huber, 1967), which allows for draws and for a league that the model does not fit. Every constant is tuning.
 */

/** The matches of one pair. */
export interface Meeting {
  a: number;
  b: number;
  matches: number;
  /** The average share that went to `a`, from 0 to 1, and the sum of the shares' squared deviations from it. */
  share: number;
  m2: number;
}

/** 400 points are a factor of 10 in the odds. */
const POINTS_PER_LOGIT = 400 / Math.LN10;

/** The prior has a standard deviation of 1,000 points. It keeps the unbeaten finite, and centres each group on 0. */
const PRIOR_PRECISION = (POINTS_PER_LOGIT / 1000) ** 2;

/** Errors take time in the cube of the number of agents. */
export const MOST_AGENTS_WITH_ERRORS = 1000;

const CONVERGED = 1e-9;
const MOST_STEPS = 100;

export function expectedShare(lead: number): number {
  return 1 / (1 + Math.exp(-lead));
}

function logPosterior(meetings: Meeting[], strengths: Float64Array): number {
  let sum = (-PRIOR_PRECISION * dot(strengths, strengths)) / 2;
  for (const { a, b, matches, share } of meetings) {
    const lead = strengths[a] - strengths[b];
    sum += matches * (share * lead - Math.max(lead, 0) - Math.log1p(Math.exp(-Math.abs(lead))));
  }
  return sum;
}

/** The gradient of the log posterior, and each meeting's part in its curvature. */
function derivatives(meetings: Meeting[], strengths: Float64Array): [gradient: Float64Array, curvatures: Float64Array] {
  const gradient = strengths.map((strength) => -PRIOR_PRECISION * strength);
  const curvatures = new Float64Array(meetings.length);
  meetings.forEach(({ a, b, matches, share }, k) => {
    const expected = expectedShare(strengths[a] - strengths[b]);
    gradient[a] += matches * (share - expected);
    gradient[b] -= matches * (share - expected);
    curvatures[k] = matches * expected * (1 - expected);
  });
  return [gradient, curvatures];
}

/** Solves for Newton's step by conjugate gradients, scaled by the diagonal. It reads only the pairs that met. */
function newtonStep(meetings: Meeting[], gradient: Float64Array, curvatures: Float64Array): Float64Array {
  const diagonal = gradient.map(() => PRIOR_PRECISION);
  meetings.forEach(({ a, b }, k) => {
    diagonal[a] += curvatures[k];
    diagonal[b] += curvatures[k];
  });
  let step = gradient.map(() => 0);
  let residual = gradient;
  let direction = residual.map((value, agent) => value / diagonal[agent]);
  let error = dot(residual, direction);
  const enough = 1e-8 * error;
  for (let pass = 0; pass < 2 * gradient.length && error > enough; pass++) {
    const curved = direction.map((value) => PRIOR_PRECISION * value);
    meetings.forEach(({ a, b }, k) => {
      const pull = curvatures[k] * (direction[a] - direction[b]);
      curved[a] += pull;
      curved[b] -= pull;
    });
    const length = error / dot(direction, curved);
    step = step.map((value, agent) => value + length * direction[agent]);
    residual = residual.map((value, agent) => value - length * curved[agent]);
    const scaled = residual.map((value, agent) => value / diagonal[agent]);
    const kept = dot(residual, scaled) / error;
    direction = scaled.map((value, agent) => value + kept * direction[agent]);
    error *= kept;
  }
  return step;
}

/** The strength of each agent in logits, with the mean 0 in each of `groups`. */
export function fitStrengths(meetings: Meeting[], groups: number[][]): Float64Array {
  let strengths = new Float64Array(groups.flat().length);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const step = newtonStep(meetings, ...derivatives(meetings, strengths));
    const longest = step.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const moved = (length: number) => strengths.map((strength, agent) => strength + length * step[agent]);
    // A long step may overshoot. A short one is taken unchecked, since rounding would hide its gain.
    let length = 1;
    const before = longest > 0.1 ? logPosterior(meetings, strengths) : -Infinity;
    while (length * longest > 0.1 && logPosterior(meetings, moved(length)) < before) length /= 2;
    strengths = moved(length);
    if (longest < CONVERGED) break;
  }
  for (const group of groups) {
    const mean = group.reduce((sum, agent) => sum + strengths[agent], 0) / group.length;
    for (const agent of group) strengths[agent] -= mean;
  }
  return strengths;
}

/** The standard error of each strength in `group`, measured from the group's mean. */
function standardErrors(meetings: Meeting[], strengths: Float64Array, group: number[]): number[] {
  const size = group.length;
  const places = new Map(group.map((agent, place) => [agent, place]));
  // Beside the curvature stands the matrix that subtracts the mean, which the solution replaces.
  const system = new Float64Array(2 * size * size);
  for (let i = 0; i < size; i++) {
    system.fill(-1 / size, 2 * size * i + size, 2 * size * (i + 1));
    system[2 * size * i + size + i] += 1;
    system[2 * size * i + i] = PRIOR_PRECISION;
  }
  const noises: { i: number; j: number; variance: number }[] = [];
  for (const { a, b, matches, share, m2 } of meetings) {
    const [i, j] = [places.get(a), places.get(b)];
    if (i === undefined || j === undefined) continue;
    const expected = expectedShare(strengths[a] - strengths[b]);
    const perMatch = expected * (1 - expected);
    system[2 * size * i + i] += matches * perMatch;
    system[2 * size * j + j] += matches * perMatch;
    system[2 * size * i + j] -= matches * perMatch;
    system[2 * size * j + i] -= matches * perMatch;
    noises.push({ i, j, variance: m2 + matches * (share - expected) ** 2 });
  }
  const information = group.map((_, i) => system[2 * size * i + i]);
  solveLinear(system, size, size);
  return group.map((_, place) => {
    const influence = system.subarray(2 * size * place + size, 2 * size * (place + 1));
    const sandwich = noises.reduce((sum, { i, j, variance }) => sum + variance * (influence[i] - influence[j]) ** 2, 0);
    // A few matches may fit the model too well by chance, so until there are many the model's own variance counts too.
    const modelWeight = 1 / (1 + information[place] / 4);
    return Math.sqrt(sandwich + modelWeight * Math.max(0, influence[place] - sandwich));
  });
}

/**
 * Ratings in points, with bounds that hold for all agents together with chance 1 − δ in the limit of many matches.
 * Only the agents of one `group` have bounds, since nothing places the others beside it. An agent that never lost has no
 * upper bound, and one that never won no lower bound.
 */
export function eloIntervals(meetings: Meeting[], strengths: Float64Array, group: number[], delta: number): Interval[] {
  const ratings = Array.from(strengths, (strength) => ({
    estimate: POINTS_PER_LOGIT * strength,
    lower: -Infinity,
    upper: Infinity,
  }));
  if (group.length > MOST_AGENTS_WITH_ERRORS) return ratings;
  const [hasWon, hasLost] = [new Set<number>(), new Set<number>()];
  for (const { a, b, share } of meetings) {
    if (share > 0) hasWon.add(a);
    if (share > 0) hasLost.add(b);
    if (share < 1) hasWon.add(b);
    if (share < 1) hasLost.add(a);
  }
  const quantile = -jStat.normal.inv(delta / (2 * group.length), 0, 1);
  standardErrors(meetings, strengths, group).forEach((error, place) => {
    const agent = group[place];
    const radius = POINTS_PER_LOGIT * quantile * error;
    if (hasWon.has(agent)) ratings[agent].lower = ratings[agent].estimate - radius;
    if (hasLost.has(agent)) ratings[agent].upper = ratings[agent].estimate + radius;
  });
  return ratings;
}
