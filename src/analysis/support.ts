import type { Distribution } from '../game/distribution.ts';
import type { Lineups } from '../game/lineups.ts';
import type { Mix } from '../game/mix.ts';
import type { ProfileSpace } from '../game/space.ts';

/** A probability that underflows stays positive, so that an unbounded utility still counts and never meets a 0. */
const LEAST = 1e-300;

/**
 * The lineups that arise when `drawn` seats draw from `weights`, with their multinomial probabilities. Any other seat
 * stays on the first strategy of the support.
 */
function drawLineups(lineups: Lineups, weights: Float64Array, drawn: number): [lineup: number, chance: number][] {
  const support = [...weights.keys()].filter((s) => weights[s] > 0);
  if (lineups.count === 1) return drawn === 0 ? [[support[0], 1]] : support.map((s) => [s, weights[s]]);
  const logs: [number, number][] = [];
  const first = lineups.rank(new Int32Array(lineups.count).fill(support[0]));
  // Each entry has `seats` on support[level], some of which may yet move on to later strategies.
  const open = [[0, drawn, first, drawn * Math.log(weights[support[0]])]];
  for (let next = open.pop(); next; next = open.pop()) {
    let [level, seats, lineup, log] = next;
    logs.push([lineup, log]);
    if (level === support.length - 1) continue;
    const [from, to] = [support[level], support[level + 1]];
    const odds = Math.log(weights[to]) - Math.log(weights[from]);
    for (let moved = 1; moved <= seats; moved++) {
      lineup = lineups.move(lineup, from, to);
      log += odds + Math.log((seats - moved + 1) / moved);
      open.push([level + 1, moved, lineup, log]);
    }
  }
  const total = logs.reduce((sum, [, log]) => sum + Math.exp(log), 0);
  return logs.map(([lineup, log]) => [lineup, Math.exp(log) / total]);
}

/**
 * The profiles that a mix plays, and no others. If a player is `held`, one of its seats does not draw but stays on the
 * first strategy of its support: the result is then what that seat is up against.
 */
export function playMix(space: ProfileSpace, mix: Mix, held = -1): Distribution {
  const draws = space.lineups.map((lineups, p) => drawLineups(lineups, mix[p], lineups.count - (p === held ? 1 : 0)));
  const size = draws.reduce((product, draw) => product * draw.length, 1);
  const profiles = new Int32Array(size);
  const probabilities = new Float64Array(size);
  probabilities[0] = 1;
  for (let p = draws.length - 1, filled = 1; p >= 0; filled *= draws[p--].length) {
    for (let d = draws[p].length - 1; d >= 0; d--) {
      const [lineup, chance] = draws[p][d];
      const offset = lineup * space.strides[p];
      for (let k = 0, at = d * filled; k < filled; k++, at++) {
        profiles[at] = profiles[k] + offset;
        probabilities[at] = Math.max(LEAST, probabilities[k] * chance);
      }
    }
  }
  return { profiles, probabilities };
}

/**
 * For each strategy that a seat of `player` may be told to play: the profiles in which it is, each with the chance of
 * that profile and that advice together.
 */
export function byAdvice(space: ProfileSpace, distribution: Distribution, player: number): Map<number, Advice> {
  const { start, strategy, seats, count } = space.lineups[player];
  const advice = new Map<number, Advice>();
  distribution.profiles.forEach((profile, at) => {
    const k = space.lineup(profile, player);
    for (let e = start[k]; e < start[k + 1]; e++) {
      const cases = advice.get(strategy[e]) ?? { profiles: [], chances: [] };
      advice.set(strategy[e], cases);
      cases.profiles.push(profile);
      cases.chances.push(Math.max(LEAST, distribution.probabilities[at] * (seats[e] / count)));
    }
  });
  return advice;
}

export interface Advice {
  profiles: number[];
  chances: number[];
}
