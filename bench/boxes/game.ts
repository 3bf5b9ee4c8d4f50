import { randomSource } from '../../src/game/hash.ts';
import { defineGame, type Game } from '../../src/index.ts';

/**
 * A game whose strategies are numbers, with its expected payoffs in closed form or by quadrature, so that the true
 * regret of a play can be found against every point of a box.
 */

// biome-ignore lint/suspicious/noExplicitAny: each game knows what its own strategies are
export type Strategy = any;
export type Play = { strategy: Strategy; probability: number }[][];
export type Range = [number, number];

interface PlayerDefinition {
  name: string;
  count?: number;
  strategies?: string[] | { from: number; to: number };
  parameters?: Record<string, Range>;
}

export interface BoxGame {
  players: PlayerDefinition[];
  range: Range;
  simulator(profile: Strategy[], seed: number): number[];
  /** What one seat of a player expects from a strategy, while every other seat draws from the play. */
  against(play: Play, player: number): (strategy: Strategy) => number;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const clamp = (value: number, [low, high]: Range): number => Math.min(high, Math.max(low, value));
export const between = (from: number, to: number): { from: number; to: number } => ({ from, to });
export const bump = (distance: number, width: number): number => Math.exp(-((distance / width) ** 2));
export const meanOf = (own: Play[number], of: (strategy: Strategy) => number = Number): number =>
  sum(own.map(({ strategy, probability }) => probability * of(strategy)));

export function normal(random: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Luck that no two profiles share, as from a simulator whose course any change upsets. */
export function ownLuck(profile: Strategy[], seed: number): () => number {
  let salt = 0;
  for (const letter of JSON.stringify(profile)) salt = (Math.imul(salt, 31) + letter.charCodeAt(0)) | 0;
  return randomSource(seed, salt);
}

/** `against` for a game of few seats, by going through the others' profiles. */
export function byProfiles(
  players: PlayerDefinition[],
  expected: (profile: Strategy[]) => number[],
): BoxGame['against'] {
  const owners = players.flatMap(({ count = 1 }, p) => new Array<number>(count).fill(p));
  return (play, player) => {
    const seat = owners.indexOf(player);
    let profiles = [{ profile: [] as Strategy[], chance: 1 }];
    owners.forEach((p, other) => {
      const choices = other === seat ? [{ strategy: null, probability: 1 }] : play[p];
      profiles = profiles.flatMap(({ profile, chance }) =>
        choices.map(({ strategy, probability }) => ({ profile: [...profile, strategy], chance: chance * probability })),
      );
    });
    return (strategy) =>
      sum(profiles.map(({ profile, chance }) => chance * expected(profile.with(seat, strategy))[seat]));
  };
}

/** A game with these expected payoffs, and uniform noise within ±`noise` that no two profiles share. */
export function noisy(
  players: PlayerDefinition[],
  [low, high]: Range,
  noise: number,
  expected: (profile: Strategy[]) => number[],
): BoxGame {
  return {
    players,
    range: [low - noise, high + noise],
    simulator(profile, seed) {
      const random = ownLuck(profile, seed);
      return expected(profile).map((value) => value + noise * (2 * random() - 1));
    },
    against: byProfiles(players, expected),
  };
}

export const twoOn = (from: number, to: number): PlayerDefinition[] =>
  ['a', 'b'].map((name) => ({ name, strategies: between(from, to) }));

/** The most that any point earns. An interval is scanned, with both sides of each point in play; a box is climbed side by side, from the play and from the best of many random points. */
function mostEarned(
  player: PlayerDefinition,
  earns: (strategy: Strategy) => number,
  play: Play,
  own: Play[number],
): number {
  const { strategies, parameters = {} } = player;
  if (Array.isArray(strategies)) return Math.max(...strategies.map(earns));
  if (strategies) {
    const inPlay = play
      .flat()
      .flatMap(({ strategy }) => (typeof strategy === 'number' ? [strategy - 1e-11, strategy, strategy + 1e-11] : []));
    return bestOnLine([strategies.from, strategies.to], earns, 1000, inPlay).value;
  }
  const random = randomSource(0);
  const scattered = Array.from({ length: 100 }, () => pointOf(player, random));
  const best = scattered.reduce((a, b) => (earns(b) > earns(a) ? b : a));
  return Math.max(...[own[0].strategy, best].map((start) => topFrom({ ...start }, parameters, earns)));
}

/** The point that lies `share()` of the way along each side of a player's interval or box. */
export function pointOf({ strategies, parameters }: PlayerDefinition, share: () => number): Strategy {
  const within = ([low, high]: Range): number => low + share() * (high - low);
  if (parameters) return Object.fromEntries(Object.entries(parameters).map(([name, side]) => [name, within(side)]));
  const { from, to } = strategies as { from: number; to: number };
  return within([from, to]);
}

function topFrom(point: Strategy, parameters: Record<string, Range>, earns: (strategy: Strategy) => number): number {
  for (let last = -Infinity; earns(point) > last + 1e-7; ) {
    last = earns(point);
    for (const [name, side] of Object.entries(parameters))
      point[name] = bestOnLine(side, (value) => earns({ ...point, [name]: value }), 8, [point[name]]).at;
  }
  return earns(point);
}

function bestOnLine(
  side: Range,
  earns: (at: number) => number,
  steps: number,
  extra: number[],
): { at: number; value: number } {
  let best = { at: NaN, value: -Infinity };
  function consider(given: number): void {
    const at = clamp(given, side);
    const value = earns(at);
    if (value > best.value) best = { at, value };
  }
  const step = (side[1] - side[0]) / steps;
  for (let k = 0; k <= steps; k++) consider(side[0] + k * step);
  extra.forEach(consider);
  for (let reach = step / 2; reach > step / 2000; reach /= 2) [best.at - reach, best.at + reach].forEach(consider);
  return best;
}

/** For each player, what one seat gains over the play by a strategy. */
export function trueGains(game: BoxGame, play: Play): ((strategy: Strategy) => number)[] {
  return game.players.map((_, p) => {
    const earns = game.against(play, p);
    const now = meanOf(play[p], earns);
    return (strategy) => earns(strategy) - now;
  });
}

export function trueRegret(game: BoxGame, play: Play): number {
  return Math.max(...trueGains(game, play).map((gain, p) => mostEarned(game.players[p], gain, play, play[p])));
}

export function define({ players, range, simulator }: BoxGame): Game {
  return defineGame<Strategy>({ players, range, simulator });
}
