import type { Distribution } from '../game/distribution.ts';

/** What a round of play taught. On a table it is exact, and counts as one draw. */
export interface Feedback {
  draws: number;
  /** Per player, how much more each strategy would have earned than its mix, per draw. */
  gains: number[][];
  /** The greatest variance of one draw's gain. */
  variance: number;
  /** The profiles that the round played, for a trainer that keeps their average. */
  joint?: Distribution;
}

/** A stretch of play that may be an equilibrium. */
export interface Stretch {
  /** It covers the draws `from` to `to - 1`. */
  from: number;
  to: number;
  /** The average mix. */
  mix: number[][];
  /** The weight of each profile, where the feedback held them. */
  joint?: number[];
  /** The regret that the players felt. It proves nothing. */
  regret: number;
  /** Per player, how much more each strategy would have earned than its play. Under swap regret, all show the best rule's. */
  gains: number[][];
}

/** Chooses what to play and what to propose, whether the payoffs come from a simulator or from a table. */
export interface Trainer {
  /** What to play next. It changes only in `observe` and `reject`. */
  readonly mix: number[][];
  /** The draws observed so far. */
  readonly draws: number;
  /** True once it has nothing left to try. */
  readonly finished: boolean;
  /** The draws that it would like the next round to have. */
  wanted(): number;
  /** Returns true when this is a good moment for a proposal. */
  observe(feedback: Feedback): boolean;
  /** Its best proposals, the most promising first. It has none before it has played. */
  bestStretches(): Stretch[];
  /** Tells it that its proposal has failed. */
  reject(): void;
  /** Each player's average regret so far. */
  regrets(): number[];
}

const MOST_CURVES = 12;

/** Points for the job's history. `plays` is their abscissa. */
export function curvesOf(players: readonly { name: string }[], trainer: Trainer): Record<string, number> {
  const regrets = trainer.regrets();
  const each = players.length > 1 && players.length <= MOST_CURVES ? players : [];
  return {
    plays: trainer.draws,
    regret: Math.max(...regrets),
    ...Object.fromEntries(each.map(({ name }, p) => [`regret of ${name}`, regrets[p]])),
  };
}

/** The history takes a round once the count of draws has grown by this factor. */
export const HISTORY_GROWTH = 1.06;
