import fc from 'fast-check';
import { z } from 'zod';
import { knownEstimate } from '../../src/game/estimate.ts';
import { seatNames, seatOwners } from '../../src/game/game.ts';
import { randomSource } from '../../src/game/hash.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import { answerQuery, commonParams, queries } from '../../src/queries/index.ts';
import { parse } from '../../src/schemas/common.ts';

/** Answers a query as the service would, but keeps NaN and Infinity. */
export function ask(estimate, name, input = {}) {
  const { params, body } = queries[name];
  const parsed = parse(z.strictObject({ ...commonParams, ...params, ...body }), { limit: 10_000, ...input }, 'input');
  return answerQuery(name, { game: { id: 'test', players: estimate.space.players }, estimate }, parsed);
}

/** Players `p0`, `p1`… with strategies `s0`, `s1`…, from a [count, strategies] each. */
export function playersOf(shape) {
  return shape.map(([count, size], p) => ({
    name: `p${p}`,
    count,
    strategies: Array.from({ length: size }, (_, s) => `s${s}`),
  }));
}

/** A known two-player game from `payoffs[row][column]`. */
export function bimatrix(payoffs) {
  const players = playersOf([
    [1, payoffs.length],
    [1, payoffs[0].length],
  ]);
  return knownEstimate(new ProfileSpace(players), Float64Array.from(payoffs.flat(2)));
}

/** A known game with positive utilities. With `levels` they take that few values, so that many tie. */
export function randomGame(shape, random, levels = 0) {
  const space = new ProfileSpace(playersOf(shape), [{ name: 'm' }]);
  const draw = () => 1 + (levels ? Math.floor(random() * levels) : 3 * random());
  return knownEstimate(space, Float64Array.from({ length: space.cells }, draw));
}

/** Estimates of `truth` whose bounds hold it and lie within `epsilon` of them. Often the truth is at an end. */
export function blur(truth, epsilon, random) {
  const [estimate, lower, upper] = [0, 1, 2].map(() => truth.estimate.slice());
  truth.estimate.forEach((value, cell) => {
    const width = 2 * epsilon * random();
    const place = [0, 1, random()][Math.floor(3 * random())];
    lower[cell] = value - place * width;
    upper[cell] = value + (1 - place) * width;
    estimate[cell] = (lower[cell] + upper[cell]) / 2;
  });
  return { space: truth.space, estimate, lower, upper };
}

/** The game in which some cells are unsampled, with `range` as their bounds. */
export function withGaps(game, [low, high], random) {
  const gaps = game.estimate.map(() => Number(random() < 0.2));
  const fill = (values, gap) => values.map((value, cell) => (gaps[cell] ? gap : value));
  return { ...game, estimate: fill(game.estimate, NaN), lower: fill(game.lower, low), upper: fill(game.upper, high) };
}

/** Applies `change` to the estimates and the bounds alike. */
export function mapCells(game, space, change) {
  if (game.lower === game.upper) return knownEstimate(space, change(game.estimate));
  return { space, estimate: change(game.estimate), lower: change(game.lower), upper: change(game.upper) };
}

/** The cell of one seat's utility in a profile of names. */
export function cellOf(space, names, seat) {
  const player = seatOwners(space.players)[seat];
  return space.index(space.parse(names), player, space.players[player].strategies.indexOf(names[seat]));
}

/** The same game for other `players`, who have the same seats and the same names for their strategies. */
export function rewrite(game, players) {
  const space = new ProfileSpace(players, game.space.metrics);
  const sources = [];
  for (const [at, names] of allProfiles(space).entries()) {
    for (const seat of names.keys()) sources[cellOf(space, names, seat)] = cellOf(game.space, names, seat);
    sources[space.metricCell(at, 0)] = game.space.metricCell(game.space.parse(names), 0);
  }
  return mapCells(game, space, (values) => Float64Array.from(sources, (cell) => values[cell]));
}

export function seatBySeat(game) {
  const { players } = game.space;
  const owners = seatOwners(players);
  const seats = seatNames(players).map((name, seat) => ({ ...players[owners[seat]], name, count: 1 }));
  return rewrite(game, seats);
}

export function allProfiles(space) {
  return Array.from({ length: space.profiles }, (_, at) => space.names(at));
}

/** Probabilities, some of them 0. */
export function randomWeights(size, random) {
  const sure = Math.floor(random() * size);
  const weights = Array.from({ length: size }, (_, k) => (k === sure || random() < 0.7 ? 0.05 + random() : 0));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

export function randomMix({ space }, random) {
  return space.players.map(({ strategies }) =>
    Object.fromEntries(randomWeights(strategies.length, random).map((weight, s) => [strategies[s], weight])),
  );
}

export function randomDistribution({ space }, random) {
  return randomWeights(space.profiles, random).map((probability, at) => ({ profile: space.names(at), probability }));
}

const shapes = fc
  .array(fc.tuple(fc.constantFrom(1, 1, 2, 3), fc.constantFrom(2, 3, 2, 3, 1)), { minLength: 1, maxLength: 3 })
  .filter((shape) => shape.reduce((size, [count, strategies]) => size * strategies ** count, 1) <= 81);

/** Runs `check(game, random)` on seeded small games, with counts, a metric, and ties in half of them. */
export function forGames(check, numRuns = 40) {
  const property = fc.asyncProperty(shapes, fc.nat(), fc.constantFrom(0, 3), async (shape, seed, levels) => {
    const random = randomSource(seed);
    await check(randomGame(shape, random, levels), random);
  });
  return fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
}
