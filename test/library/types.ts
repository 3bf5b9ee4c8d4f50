// Never run: the check of the package compiles it against the installed types.
import { defineGame, type Interval, readGame } from 'equilibrist';

const game = defineGame({
  players: [{ name: 'car', count: 2, strategies: ['go', 'wait'] }],
  range: [0, 1],
  simulator: (profile, seed) => profile.map((strategy) => (strategy === 'go' ? seed % 2 : 0.5)),
});

const estimate = await game.estimate({ epsilon: 0.1, goal: { type: 'equilibrium' }, onProgress: (job) => job.queries });
(await estimate.answer()).mix[0].go satisfies number;
(await estimate.equilibria()).items[0].profile satisfies string[];
(await estimate.equilibria({ concept: 'nash', timeLimit: 1 })).complete satisfies boolean;
(await estimate.regret({ profile: ['go', 'go'] })).regret satisfies Interval;
(await estimate.welfare({ rho: '-inf', weights: [0.5, 0.5] })).max.value.upper satisfies number;
(await (await readGame('log.csv', { range: [0, 1] })).rankings()).items[0].mass satisfies Interval;

// @ts-expect-error: a Nash equilibrium is a mix.
(await estimate.equilibria({ concept: 'nash' })).items[0].profile;
// @ts-expect-error: this goal's answer has no distribution.
(await estimate.answer()).distribution;
// @ts-expect-error: there is no such parameter.
await estimate.maximin({ who: 'car' });
// @ts-expect-error: this goal needs a mix.
await game.estimate({ epsilon: 0.1, goal: { type: 'regret' } });
