// A league of agents gains a member, and only the newcomer's matches cost much. Run it with: node league.mjs
import { defineGame } from 'equilibrist';
import simulator from './simulators/league.mjs';

const seated = (strategies) => [{ name: 'agent', count: 2, strategies }];
const founders = ['cooperator', 'defector', 'tit-for-tat', 'grudger'];

async function report(title, estimate) {
  console.log(`${title}: ${estimate.job.queries} queries`);
  for (const { profile, regret } of (await estimate.equilibria()).items) {
    console.log(`  may be an equilibrium: ${profile.join(' against ')}, regret at most ${regret.upper.toFixed(3)}`);
  }
}

const league = defineGame({ players: seated(founders), range: [0, 5], simulator });
const before = await league.estimate({ epsilon: 0.03, seed: 1 });
await report('Four agents', before);

const grown = league.extend({ players: seated([...founders, 'pavlov']) });
await report('Five agents, continued', await grown.estimate({ epsilon: 0.03, continueFrom: before }));
await report('Five agents, from scratch', await grown.estimate({ epsilon: 0.03, seed: 1 }));
