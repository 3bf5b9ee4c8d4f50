import { randomNormal } from 'd3-random';
import { deriveKey, randomSource } from '../../src/game/hash.ts';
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

/** The same with luck that no two pairings share, although they have one seed. */
export function withOwnLuck(model) {
  const draw = (seats, seeds, count, out) => {
    const salt = seats.reduce((sofar, strategy) => deriveKey(sofar >>> 0, strategy), 0);
    model.draw(
      seats,
      seeds.map((seed) => deriveKey(seed, salt) >>> 1),
      count,
      out,
    );
  };
  return { ...model, draw };
}

/** Agents at tables of `seats`, which earn their places. A score is then the same as in pairs, without quirks. */
export function tableModel({ skills, names }, seats) {
  const players = [{ name: 'agent', count: seats, strategies: names, distinct: true }];
  const sample = (table, seed) => placesAt([...table], skills, randomSource(seed));
  return { ...modelOf({ players, range: [0, 1] }, sample), constantSum: seats / 2 };
}

/** The first seat wins 48%, draws 50% and loses 2%, and an edge moves twice itself from its draws to its wins. */
export function engineModel(edge) {
  const sample = ([first], seed) => {
    const luck = randomSource(seed, first)();
    const result = luck < 0.02 ? 0 : luck < 0.52 + (first === 0 ? -2 : 2) * edge ? 0.5 : 1;
    return [result, 1 - result];
  };
  const players = [{ name: 'engine', count: 2, strategies: ['patch', 'trunk'] }];
  return { ...modelOf({ players, range: [0, 1] }, sample), constantSum: 1 };
}

/** The most by which an agent outscores one that a ranking puts before it, across its `top` if it has one. */
export function worstInversion({ items }, { names, scores }, top) {
  const listed = items.map(({ strategy }) => scores[names.indexOf(strategy)]);
  const inversions = listed.slice(0, top).map((score, place) => Math.max(...listed.slice(top ?? place)) - score);
  return Math.max(0, ...inversions);
}

function play({ names, rates }, a, b, random) {
  const [first, second] = random() < 0.5 ? [a, b] : [b, a];
  return [names[first], names[second], Number(random() < rates[first][second])];
}

/** Every pair in turn, until there are `matches`. Each is two names and the first one's result. */
export function roundRobin(league, matches, random) {
  const pairs = league.names.flatMap((_, a) => league.names.slice(0, a).map((_, b) => [a, b]));
  return Array.from({ length: matches }, (_, k) => play(league, ...pairs[k % pairs.length], random));
}

/** An agent challenges one of the two above it and takes its place if it wins. Half the time a winner plays on. */
export function ladder(league, matches, random) {
  const rungs = [...league.names.keys()];
  let rung = 1;
  return Array.from({ length: matches }, () => {
    const above = Math.max(0, rung - 1 - Math.floor(2 * random()));
    const match = play(league, rungs[rung], rungs[above], random);
    const climbs = match[1 - match[2]] === league.names[rungs[rung]];
    if (climbs) [rungs[rung], rungs[above]] = [rungs[above], rungs[rung]];
    rung = climbs && above > 0 && random() < 0.5 ? above : 1 + Math.floor(random() * (rungs.length - 1));
    return match;
  });
}

/** `seats` different agents, drawn at random. */
export function randomTable(agents, seats, random) {
  const table = new Set<number>();
  while (table.size < seats) table.add(Math.floor(random() * agents));
  return [...table];
}

/** Each seat's place, from 1 for the first to 0 for the last. Skill plus Gumbel noise is the Plackett-Luce model. */
export function placesAt(table, skills, random, noise = () => -Math.log(-Math.log(random()))) {
  const forms = table.map((agent) => skills[agent] + noise());
  return forms.map((form) => forms.filter((other) => other < form).length / (table.length - 1));
}

export function logOf(matches) {
  const rows = matches.map(([a, b, result]) => `${a},${b},${result === 0.5 ? 'draw' : result ? a : b}`);
  return ['home,away,winner', ...rows].join('\n');
}
