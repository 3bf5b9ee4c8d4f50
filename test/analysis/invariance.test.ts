import { describe, expect, it } from 'vitest';
import { seatOwners } from '../../src/game/game.ts';
import {
  allProfiles,
  ask,
  blur,
  forGames,
  mapCells,
  randomDistribution,
  randomMix,
  rewrite,
  seatBySeat,
} from './games.ts';

const ends = ({ estimate, lower, upper }) => [estimate, lower, upper];

/**
 * Every answer that does not depend on a solver's choice among equals, as lists of numbers by name. Profiles and
 * players are named as in `base`, and values are divided by `unit`.
 */
async function answers(game, base, { mix, distribution }, unit = 1) {
  const found = {};
  const put = (key, interval, per = unit) => {
    found[key] = ends(interval).map((value) => value / per);
  };
  const nameOf = (profile) => base.space.names(base.space.parse(profile));
  const owner = (player) => player.split('_')[0];
  for (const { profile, regret, certain } of (await ask(game, 'equilibria')).items) {
    put(`pure ${nameOf(profile)} ${certain}`, regret);
  }
  for (const [key, input] of Object.entries({ mix: { mix }, distribution: { distribution } })) {
    const reply = await ask(game, 'regret', input);
    put(key, reply.regret);
    put(`${key} metric`, reply.metrics.m);
    for (const [p, { name }] of game.space.players.entries()) put(`${key} ${owner(name)}`, reply.utilities[p]);
    for (const { player, strategy, gain } of reply.deviations) put(`${key} ${owner(player)} ${strategy}`, gain);
  }
  for (const rho of [1, 0, -2, 'inf']) {
    const reply = await ask(game, 'welfare', { rho });
    for (const extreme of ['max', 'min']) {
      put(`${extreme} ${rho}`, reply[extreme].value);
      for (const { profile, value } of reply[extreme].witnesses) put(`${extreme} ${rho} ${nameOf(profile)}`, value);
    }
  }
  for (const { player, value, adversarialValues } of (await ask(game, 'maximin')).items) {
    put(`maximin ${owner(player)}`, value);
    for (const [name, secured] of Object.entries(adversarialValues)) put(`secured ${owner(player)} ${name}`, secured);
  }
  const anarchy = await ask(game, 'anarchy');
  for (const key of ['priceOfAnarchy', 'priceOfStability']) put(key, anarchy[key], 1);
  for (const key of ['anarchyGap', 'stabilityGap']) put(key, anarchy[key]);
  for (const options of [{}, { strength: 'weak' }, { mixed: true }]) {
    for (const { player, strategy, round, certain } of (await ask(game, 'dominance', options)).items) {
      found[`dominated ${Object.keys(options)} ${owner(player)} ${strategy} ${certain}`] = [round];
    }
  }
  for (const concept of ['correlated', 'coarse-correlated']) {
    for (const objective of ['max-welfare', 'min-welfare']) {
      const [{ welfare, regret }] = (await ask(game, 'equilibria', { concept, objective })).items;
      found[`${concept} ${objective}`] = [welfare.estimate / unit, regret.estimate / unit];
    }
  }
  // One player with two seats ranks strategies, which its seat-by-seat form does not.
  if (base.space.players.length > 1 || base.space.seats !== 2) {
    for (const { profile, mass } of (await ask(game, 'rankings')).items) {
      found[`mass ${nameOf(profile)}`] = [(found[`mass ${nameOf(profile)}`]?.[0] ?? 0) + mass.estimate];
    }
  }
  return found;
}

function roughly(found) {
  const near = (value) => (Number.isFinite(value) ? expect.closeTo(value, 7) : value);
  return Object.fromEntries(Object.entries(found).map(([key, values]) => [key, values.map(near)]));
}

/** Runs `check(game, play, expected)` on known and estimated games. */
function forAnswers(check) {
  return forGames(async (truth, random) => {
    const game = random() < 0.5 ? truth : blur(truth, 0.2, random);
    const play = { mix: randomMix(game, random), distribution: randomDistribution(game, random) };
    await check(game, play, roughly(await answers(game, game, play)));
  });
}

describe('answers do not change', () => {
  it('with the order of strategies', () =>
    forAnswers(async (game, play, expected) => {
      const players = game.space.players.map((player) => {
        const [first, ...rest] = player.strategies;
        return { ...player, strategies: [...rest, first] };
      });
      expect(await answers(rewrite(game, players), game, play)).toEqual(expected);
    }));

  it('with the units of payoffs', () =>
    forAnswers(async (game, play, expected) => {
      for (const unit of [1e-6, 1e6]) {
        const scaled = mapCells(game, game.space, (values) => values.map((value) => value * unit));
        expect(await answers(scaled, game, play, unit)).toEqual(expected);
      }
    }));

  it('when a game with counts is written seat by seat', () =>
    forAnswers(async (game, play, expected) => {
      const seats = seatBySeat(game);
      const sources = allProfiles(seats.space).map((names) => game.space.parse(names));
      const distribution = sources.map((source, at) => ({
        profile: seats.space.names(at),
        probability: play.distribution[source].probability / sources.filter((other) => other === source).length,
      }));
      const mix = Array.from(seatOwners(game.space.players), (p) => play.mix[p]);
      expect(await answers(seats, game, { mix, distribution })).toEqual(expected);
    }));
});
