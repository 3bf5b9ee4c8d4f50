import type { RegretKind } from '../analysis/regret.ts';
import type { Player } from '../game/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { MixTrials, type TrialsState } from './mix-trials.ts';
import { SelfPlay, type SelfPlayState } from './self-play.ts';
import type { Trainer } from './trainer.ts';
import { sparseSampleBound, trialRules } from './trial-rules.ts';

/** Which learner a job gets. */

type LearnerName = NonNullable<JobSettings['learner']>;

/** Against a simulator, a mix on trial is content with this share of ε, which leaves the rest to its certificate. */
const CONTENT = 0.5;

export function kindOf({ goal }: JobSettings): RegretKind {
  return goal.type === 'correlated' ? 'swap' : 'external';
}

/** Whether the answer is a mix. Otherwise it is a distribution. */
export function wantsMix({ goal }: JobSettings): boolean {
  return goal.type === 'equilibrium' || goal.type === 'regret';
}

export function isTrialRule(learner: LearnerName | undefined): learner is keyof typeof trialRules {
  return learner !== undefined && learner in trialRules;
}

export function learnerOf({ learner, goal }: JobSettings, onTable: boolean): LearnerName {
  if (learner) return learner;
  if (goal.type === 'correlated') return onTable ? 'internal-regret-matching-plus' : 'internal-regret-matching';
  return onTable ? 'optimistic-hedge' : 'regret-matching';
}

export interface Training {
  /** The width of the range of the utilities. */
  c: number;
  /** The profiles of the table that it plays on, if it does. */
  profiles?: number;
  /** The mix to begin with. By default it is even. */
  start?: number[][];
}

/** Where a trainer keeps its state. It is empty at first. */
export interface TrainerState {
  trials?: TrialsState;
  selfPlay?: SelfPlayState;
}

export function openTrainer(
  players: readonly Player[],
  settings: JobSettings,
  { c, profiles, start }: Training,
  state: TrainerState = {},
): Trainer {
  const { epsilon = c, delta, seed } = settings;
  const onTable = profiles !== undefined;
  const learner = learnerOf(settings, onTable);
  if (isTrialRule(learner)) {
    const sampleBound = Math.min(sparseSampleBound(players, epsilon / c, delta), Number.MAX_SAFE_INTEGER);
    state.trials ??= MixTrials.begin(players);
    return new MixTrials(
      { rule: learner, seed, bar: onTable ? epsilon : CONTENT * epsilon, sampleBound },
      state.trials,
    );
  }
  const setup = { learner, kind: kindOf(settings) };
  const mix = players.map(({ strategies }, p) =>
    strategies.map((_, s) => (start ? (start[p][s] ?? 0) : 1 / strategies.length)),
  );
  state.selfPlay ??= SelfPlay.begin(setup, mix, wantsMix(settings) ? 0 : profiles);
  return new SelfPlay(setup, state.selfPlay);
}
