import { mostOutcomeDraws } from '../certify/outcomes.ts';
import { allDeviations, drawCost } from '../certify/probes.ts';
import { rangeWidth } from '../certify/regret-bound.ts';
import type { GameShape } from '../game/game.ts';
import { parseMix } from '../game/mix.ts';
import { listNames, Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { learners } from './learners.ts';
import { isSearch, learnerOf, MOST_TEST_DRAWS } from './plan.ts';

const GOALS: string[] = ['coarse-correlated', 'correlated', 'equilibrium', 'regret'];

/** Every draw tries every strategy, and internal regret keeps a number for every pair of a player's strategies. */
const MOST_STRATEGIES = 100_000;
const MOST_PAIRED = 200;
const MOST_PAIRS = 500_000;

function checkLearner(settings: JobSettings): void {
  const { goal, learner, epsilon } = settings;
  if (learner === undefined) return;
  if (goal.type === 'regret') {
    throw new Problem('invalid', 'learner: the goal "regret" tests your mix, and learns nothing. Leave it out.');
  }
  if (isSearch(learner)) {
    if (epsilon === undefined)
      throw new Problem('invalid', `epsilon: is required, since "${learner}" tests mixes against it.`);
    if (goal.type === 'equilibrium') return;
    throw new Problem(
      'impossible',
      `learner: "${learner}" looks for Nash equilibria. Use the goal "equilibrium", or leave it out.`,
    );
  }
  if (goal.type === 'correlated' && learners[learner].kind !== 'swap') {
    throw new Problem(
      'impossible',
      `learner: "${learner}" reaches only coarse correlated equilibria. Use "internal-regret-matching", or leave it out.`,
    );
  }
}

function checkSize({ players }: GameShape, settings: JobSettings): void {
  const sizes = players.map(({ strategies }) => strategies.length);
  const strategies = sizes.reduce((sum, size) => sum + size, 0);
  if (strategies > MOST_STRATEGIES) {
    throw new Problem(
      'impossible',
      `players: the game has ${strategies} strategies in all, and algorithm "no-regret" takes ${MOST_STRATEGIES}. Drop some.`,
    );
  }
  const learner = learnerOf(settings, false);
  if (isSearch(learner) || learners[learner].kind !== 'swap') return;
  if (Math.max(...sizes) > MOST_PAIRED || sizes.reduce((sum, size) => sum + size ** 2, 0) > MOST_PAIRS) {
    throw new Problem(
      'impossible',
      `players: internal regret takes ${MOST_PAIRED} strategies a player, and ${MOST_PAIRS} pairs of strategies in all. ` +
        'Drop strategies, or use the goal "coarse-correlated" with its default learner.',
    );
  }
}

function checkSampling(game: GameShape, { bound, epsilon, delta, goal, maxQueries }: JobSettings): void {
  if (bound !== 'betting') {
    throw new Problem(
      'impossible',
      `bound: algorithm "no-regret" certifies by betting, and does not take "${bound}". Leave it out${game.range ? '' : ', and post the game with a range'}.`,
    );
  }
  if (epsilon !== undefined && maxQueries === undefined && (rangeWidth(game) / epsilon) ** 2 > MOST_TEST_DRAWS) {
    throw new Problem(
      'impossible',
      `epsilon: ${epsilon} could need more seeds than there are. Raise epsilon, narrow the range, or set maxQueries to see how far a budget goes.`,
    );
  }
  if (maxQueries === undefined && mostOutcomeDraws(game, goal.metrics ?? {}, delta) > MOST_TEST_DRAWS) {
    throw new Problem(
      'impossible',
      'goal.metrics: a tolerance this small could need more seeds than there are. Raise it, narrow the range of its metric, or set maxQueries to see how far a budget goes.',
    );
  }
  const cost = drawCost(game, allDeviations(game));
  if (maxQueries !== undefined && maxQueries < cost) {
    throw new Problem(
      'impossible',
      `maxQueries: one profile and its deviations take ${cost} queries, and a certificate takes many of those. Raise it.`,
    );
  }
}

export function checkJob(game: GameShape & Partial<Pick<Game, 'kind'>>, settings: JobSettings): void {
  const { goal, tableFrom } = settings;
  if (!GOALS.includes(goal.type)) {
    throw new Problem(
      'impossible',
      `goal.type: "${goal.type}" needs a table, and algorithm "no-regret" builds none. ` +
        `Use one of ${listNames(GOALS)}, or algorithm "psp".`,
    );
  }
  if (goal.type === 'regret') parseMix(game.players, goal.mix, 'goal.mix');
  checkLearner(settings);
  checkSize(game, settings);
  if (tableFrom === undefined && game.kind !== 'known' && game.kind !== 'observed') checkSampling(game, settings);
}
