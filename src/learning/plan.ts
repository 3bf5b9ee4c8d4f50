import type { RegretKind } from '../analysis/regret.ts';
import type { Play } from '../certify/candidate.ts';
import { mostDraws } from '../certify/certifier.ts';
import { drawsToProve, scaleOf } from '../certify/gain-bounds.ts';
import { type GameShape, seatCount } from '../game/game.ts';
import type { JobInput } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';
import { MixTrials } from './mix-trials.ts';
import { SelfPlay } from './self-play.ts';
import type { Trainer } from './trainer.ts';
import { sparseSampleBound, trialRules } from './trial-rules.ts';

/** Which learner a job gets, and how long it may go on. No bound rests on these, so all are tuning. */

type LearnerName = NonNullable<JobSettings['learner']>;

/** The log of play holds at most this many seats, which bounds the answer's size too. */
const MOST_LOGGED = 2 ** 24;

/** A certificate is tried once the players feel at most this share of ε. */
export const PROMISING = 0.5;

/** Against a simulator, the first proposal comes after this many draws. */
export const FIRST_STAGE = 32;

export function kindOf({ goal }: JobSettings): RegretKind {
  return goal.type === 'correlated' ? 'swap' : 'external';
}

/** Whether the answer is a mix. Otherwise it is a distribution. */
export function wantsMix({ goal }: JobSettings): boolean {
  return goal.type === 'equilibrium' || goal.type === 'regret';
}

/** Everyone's first strategy, which stands in until something has been learned. */
export function firstPlay({ players }: GameShape): Play {
  return { mix: players.map(({ strategies }) => ({ [strategies[0]]: 1 })) };
}

export function isTrialRule(learner: LearnerName | undefined): learner is keyof typeof trialRules {
  return learner !== undefined && learner in trialRules;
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
  if (isTrialRule(learner)) {
    const sampleBound = Math.min(sparseSampleBound(game.players, epsilon / c, delta), Number.MAX_SAFE_INTEGER);
    const bar = onTable ? epsilon : PROMISING * epsilon;
    return new MixTrials(game.players, { jobId: id, rule: learner, seed, bar, sampleBound }, saved);
  }
  const keeps = wantsMix(settings) ? 'mix' : onTable ? 'joint' : 'log';
  const profiles = table && keeps === 'joint' ? table.space.profiles : 0;
  const setup = { learner, kind: kindOf(settings), keeps, onTable, profiles } as const;
  return new SelfPlay(game.players, setup, onTable ? 1 : FIRST_STAGE, saved);
}

/** The certificates that learners try. No learner is sure to reach a Nash equilibrium, so those are few. */
export function mostAttempts({ goal }: JobSettings): number {
  return goal.type === 'equilibrium' ? 6 : 20;
}

/** The draws after which a job learns no more. They are well past what its learner's regret bound needs. */
export function mostLearningDraws(game: GameShape, settings: JobSettings): number {
  const room = wantsMix(settings) ? SAMPLE_RANGES.learning.size : Math.floor(MOST_LOGGED / seatCount(game.players));
  if (isTrialRule(settings.learner)) return room;
  const strategies = Math.max(...game.players.map((player) => player.strategies.length));
  return Math.min(room, strategies * mostDraws({ game, settings }));
}

/** The draws that a certificate may take, for a proposal that was learned from `learned` draws. */
export function patience(game: GameShape, settings: JobSettings, learned: number): number {
  const { epsilon = 0, delta } = settings;
  const withoutNoise = drawsToProve(scaleOf(game, settings), epsilon / 2, 0, Math.log(100 / delta));
  return Math.ceil(Math.max(4 * withoutNoise, (kindOf(settings) === 'swap' ? 4 : 16) * learned));
}
