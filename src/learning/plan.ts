import type { RegretKind } from '../analysis/regret.ts';
import { rangeWidth, samplesToReject } from '../certify/regret-bound.ts';
import { type GameShape, seatCount } from '../game/game.ts';
import type { JobInput } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { BlockSearch } from './block-search.ts';
import { searches, sparseSampleBound } from './searches.ts';
import { SelfPlay } from './self-play.ts';
import type { Trainer } from './trainer.ts';

type LearnerName = NonNullable<JobSettings['learner']>;

/**
 * Learning and certificates take their sample numbers from ranges of their own, far from where a table starts. So a
 * certificate never meets the samples that a mix was learned from, even by another job with the same seed.
 */
export const FIRST_LEARNING_SAMPLE = 2 ** 29;
export const FIRST_TEST_SAMPLE = 3 * 2 ** 29;
export const MOST_INHERITED_DRAWS = 2 ** 29;
export const MOST_TEST_DRAWS = 2 ** 29 - 1;

/** The log of play holds at most this many seats, which bounds the answer's size too. */
const MOST_LOGGED = 2 ** 24;

/** A certificate is tried once the players feel at most this share of ε. */
export const PROMISING = 0.5;

export function kindOf({ goal }: JobSettings): RegretKind {
  return goal.type === 'correlated' ? 'swap' : 'external';
}

/** Whether the answer is a mix. Otherwise it is a distribution. */
export function wantsMix({ goal }: JobSettings): boolean {
  return goal.type === 'equilibrium' || goal.type === 'regret';
}

export function isSearch(learner: LearnerName | undefined): learner is keyof typeof searches {
  return learner !== undefined && learner in searches;
}

export function learnerOf({ learner, goal }: JobSettings, onTable: boolean): LearnerName {
  if (learner) return learner;
  if (goal.type === 'correlated') return onTable ? 'internal-regret-matching-plus' : 'internal-regret-matching';
  return onTable ? 'optimistic-hedge' : 'regret-matching';
}

/** `c` is the width of the range of the utilities. */
export function openTrainer({ id, game, settings, saved, table }: JobInput, c: number): Trainer {
  const { epsilon = c, delta, seed } = settings;
  const onTable = table !== undefined;
  const learner = learnerOf(settings, onTable);
  if (isSearch(learner)) {
    const sampleBound = sparseSampleBound(game.players, epsilon / c, delta);
    const bar = onTable ? epsilon : PROMISING * epsilon;
    return new BlockSearch(game.players, { jobId: id, search: learner, seed, bar, sampleBound }, saved);
  }
  const keeps = wantsMix(settings) ? 'mix' : onTable ? 'joint' : 'log';
  const profiles = table && keeps === 'joint' ? table.space.profiles : 0;
  const firstStage = onTable ? 1 : 32;
  return new SelfPlay(game.players, { learner, kind: kindOf(settings), keeps, onTable, profiles }, firstStage, saved);
}

/** The certificates that a job tries. No learner is sure to reach a Nash equilibrium, so those are few. */
export function mostAttempts({ goal }: JobSettings): number {
  return goal.type === 'regret' ? 1 : goal.type === 'equilibrium' ? 6 : 20;
}

/** Draws that resolve every deviation's gain to ε/2 on both sides, whatever the noise. */
export function worstCaseDraws(game: GameShape, { epsilon = 0, delta }: JobSettings): number {
  const deviations = game.players.reduce((sum, { strategies }) => sum + strategies.length, 0);
  return Math.ceil(16 * (rangeWidth(game) / epsilon) ** 2 * Math.log((100 * deviations) / delta));
}

/** The draws after which a job learns no more. They are well past what its learner's regret bound needs. */
export function mostLearningDraws(game: GameShape, settings: JobSettings): number {
  const room = wantsMix(settings) ? 2 ** 28 : Math.floor(MOST_LOGGED / seatCount(game.players));
  if (isSearch(settings.learner)) return room;
  const strategies = Math.max(...game.players.map((player) => player.strategies.length));
  return Math.min(room, strategies * worstCaseDraws(game, settings));
}

/** The draws that a certificate may take, for a proposal that was learned from `learned` draws. */
export function patience(game: GameShape, settings: JobSettings, learned: number): number {
  const { epsilon = 0, delta } = settings;
  const withoutNoise = samplesToReject(epsilon / 2, 0, rangeWidth(game), Math.log(100 / delta));
  return Math.ceil(Math.max(4 * withoutNoise, (kindOf(settings) === 'swap' ? 4 : 16) * learned));
}
