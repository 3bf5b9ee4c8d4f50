// Ten rounds of PSRO: find the league's equilibrium, train an agent against it, and add that agent to the league.
// Run it with: node psro.mjs
import { createHash } from 'node:crypto';
import { defineGame } from 'equilibrist';

/** A uniform number in [0, 1) that depends only on `key`. */
const uniform = (...key) => createHash('sha256').update(key.join()).digest().readUInt32BE() / 2 ** 32;

// An agent has a skill, and a style on a circle: each style has an edge over those a little behind it.
const agents = new Map();
const invent = (...key) => ({ skill: 2 * uniform('skill', ...key), style: 2 * Math.PI * uniform('style', ...key) });
const winRate = (a, b) => 1 / (1 + Math.exp(b.skill - a.skill - Math.sin(a.style - b.style)));

function simulator([a, b], seed) {
  const won = uniform(seed, a, b) < winRate(agents.get(a), agents.get(b));
  return won ? [1, 0] : [0, 1];
}

/** Stands in for training: the best of 20 new agents against the mix. */
function train(mix, round) {
  const strength = (agent) =>
    Object.entries(mix).reduce((sum, [name, weight]) => sum + weight * winRate(agent, agents.get(name)), 0);
  const candidates = Array.from({ length: 20 }, (_, k) => invent(round, k));
  return candidates.reduce((best, agent) => (strength(agent) > strength(best) ? agent : best));
}

const players = () => [{ name: 'agent', count: 2, strategies: [...agents.keys()] }];
for (let k = 1; k <= 24; k++) agents.set(`founder${k}`, invent(k));

let league = defineGame({ players: players(), range: [0, 1], constantSum: 1, simulator });
let last;
let matches = 0;
for (let round = 1; round <= 10; round++) {
  last = await league.estimate({ goal: { type: 'equilibrium' }, epsilon: 0.05, seed: 1, continueFrom: last });
  const [mix] = (await last.answer()).mix;
  matches += last.job.queries;
  console.log(`Round ${round}: ${last.job.queries} matches, an equilibrium on ${Object.keys(mix).length} agents`);
  agents.set(`trained${round}`, train(mix, round));
  league = league.extend({ players: players() });
}
console.log(`${matches} matches in all`);

const ranked = await league.estimate({ goal: { type: 'ranking', top: 3 }, epsilon: 0.05, continueFrom: last });
console.log(`The top three, from ${ranked.job.queries} more: ${(await ranked.answer()).top.join(', ')}`);
