import { randomNormal } from 'd3-random';
import { randomSource } from '../../src/game/hash.ts';
import { modelOf } from '../support/jobs.ts';

/** Win rates that are logistic in normal skills, with a term for each pair that skill does not explain. */
export function randomLeague(agents, seed, spread = 1, quirks = 0.2) {
  const normal = randomNormal.source(randomSource(seed))();
  const skills = Array.from({ length: agents }, () => spread * normal());
  const rates = skills.map(() => skills.map(() => 0.5));
  for (let a = 0; a < agents; a++) {
    for (let b = 0; b < a; b++) {
      rates[a][b] = 1 / (1 + Math.exp(skills[b] - skills[a] + quirks * normal()));
      rates[b][a] = 1 - rates[a][b];
    }
  }
  return { rates, skills, names: skills.map((_, a) => `agent${a}`), scores: scoresOfRates(rates) };
}

export function scoresOfRates(rates) {
  return rates.map((row) => (row.reduce((sum, rate) => sum + rate, 0) - 0.5) / (row.length - 1));
}

export function covers({ lower, upper }, truth) {
  return lower <= truth + 1e-9 && truth - 1e-9 <= upper;
}

/** A league whose matches pay 1 or 0, as a model for `runModel`. `order` lists the agents that take part. */
export function leagueModel({ rates, names }, order = [...names.keys()]) {
  const players = [{ name: 'agent', count: 2, strategies: order.map((agent) => names[agent]) }];
  const sample = (seats, seed) => {
    const won = Number(randomSource(seed)() < rates[order[seats[0]]][order[seats[1]]]);
    return [won, 1 - won];
  };
  return { ...modelOf({ players, range: [0, 1] }, sample), constantSum: 1 };
}

/** The most by which an agent outscores one that a ranking puts before it, across its `top` if it has one. */
export function worstInversion({ items }, { names, scores }, top) {
  const listed = items.map(({ strategy }) => scores[names.indexOf(strategy)]);
  const inversions = listed.slice(0, top).map((score, place) => Math.max(...listed.slice(top ?? place)) - score);
  return Math.max(0, ...inversions);
}
