import { fullDrawCost } from '../certify/draws.ts';
import { mostOutcomeDraws } from '../certify/outcomes.ts';
import { type GameShape, rangeWidth } from '../game/game.ts';
import type { NamedMix } from '../game/mix.ts';
import { parsePlay } from '../game/play.ts';
import { listNames, Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';
import { learners } from './learners.ts';
import { isTrialRule, learnerOf } from './plan.ts';

/** The goals that a certificate of a candidate's regret meets. */
export const CERTIFIED_GOALS: string[] = ['coarse-correlated', 'correlated', 'equilibrium', 'regret'];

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
  if (isTrialRule(learner)) {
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

function checkStrategies({ players }: GameShape, { algorithm }: JobSettings): void {
  const strategies = players.reduce((sum, player) => sum + player.strategies.length, 0);
  if (strategies > MOST_STRATEGIES) {
    throw new Problem(
      'impossible',
      `players: the game has ${strategies} strategies in all, and algorithm "${algorithm}" takes ${MOST_STRATEGIES}. Drop some.`,
    );
  }
}

/** Whether the job's learner can hold what it must remember of this game. */
export function learnersFit({ players }: GameShape, settings: JobSettings): boolean {
  const learner = learnerOf(settings, false);
  if (isTrialRule(learner) || learners[learner].kind !== 'swap') return true;
  const sizes = players.map(({ strategies }) => strategies.length);
  return Math.max(...sizes) <= MOST_PAIRED && sizes.reduce((sum, size) => sum + size ** 2, 0) <= MOST_PAIRS;
}

function checkLearnersFit(game: GameShape, settings: JobSettings): void {
  if (!learnersFit(game, settings)) {
    throw new Problem(
      'impossible',
      `players: internal regret takes ${MOST_PAIRED} strategies a player, and ${MOST_PAIRS} pairs of strategies in all. ` +
        'Drop strategies, or use the goal "coarse-correlated" with its default learner.',
    );
  }
}

/** Whether a certificate can use this bound. The others hold only at counts that are fixed in advance. */
export function certifiesWith(bound: JobSettings['bound']): boolean {
  return bounds[bound].bets === true || bounds[bound].asymptotic;
}

function checkSampling(game: GameShape, { algorithm, bound, epsilon, delta, goal, maxQueries }: JobSettings): void {
  if (!certifiesWith(bound)) {
    throw new Problem(
      'impossible',
      `bound: algorithm "${algorithm}" takes "betting" or "normal", and not "${bound}". Leave it out, or use algorithm "psp".`,
    );
  }
  if (bounds[bound].asymptotic || maxQueries !== undefined) return;
  if (epsilon !== undefined && (rangeWidth(game) / epsilon) ** 2 > SAMPLE_RANGES.draws.size) {
    throw new Problem(
      'impossible',
      `epsilon: ${epsilon} could need more seeds than there are. Raise the tolerance, narrow the range, or set a budget of queries to see how far it goes.`,
    );
  }
  if (mostOutcomeDraws(game, goal.metrics ?? {}, delta) > SAMPLE_RANGES.draws.size) {
    throw new Problem(
      'impossible',
      'goal.metrics: a tolerance this small could need more seeds than there are. Raise it, narrow the range of its metric, or set a budget of queries to see how far it goes.',
    );
  }
}

function checkBudget(game: GameShape, { maxQueries }: JobSettings): void {
  const cost = fullDrawCost(game.players);
  if (maxQueries !== undefined && maxQueries < cost) {
    throw new Problem(
      'impossible',
      `maxQueries: one profile and its deviations take ${cost} queries, and a certificate takes many of those. Raise it.`,
    );
  }
}

function checkGoal(game: GameShape, { algorithm, goal }: JobSettings): void {
  if (!CERTIFIED_GOALS.includes(goal.type)) {
    throw new Problem(
      'impossible',
      `goal.type: "${goal.type}" needs a table, and algorithm "${algorithm}" fills none. ` +
        `Use one of ${listNames(CERTIFIED_GOALS)}, or leave the algorithm out.`,
    );
  }
  const { mix, start } = goal as { mix?: NamedMix; start?: NamedMix };
  if (mix) parsePlay(game.players, mix, 'goal.mix');
  if (start) parsePlay(game.players, start, 'goal.start');
}

/** Throws a Problem unless a candidate can be certified for this job. */
export function checkCertifiable(game: GameShape, settings: JobSettings): void {
  checkGoal(game, settings);
  checkStrategies(game, settings);
  checkSampling(game, settings);
}

/** Throws a Problem unless learners can run this job, against its simulator or on a table. */
export function checkLearning(game: GameShape & Partial<Pick<Game, 'kind'>>, settings: JobSettings): void {
  checkGoal(game, settings);
  checkLearner(settings);
  checkStrategies(game, settings);
  checkLearnersFit(game, settings);
  if (settings.tableFrom !== undefined || game.kind === 'known' || game.kind === 'observed') return;
  checkSampling(game, settings);
  checkBudget(game, settings);
}
