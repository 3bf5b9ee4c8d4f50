/** The profiles that run on one fresh seed. Each has a strategy number per seat, and seats keep their places. */
export type Draw = number[][];

/** A draw that has run. `values[k]` is what `profiles[k]` gave: a utility per seat, then the metrics. */
export interface Drawn {
  profiles: ArrayLike<number>[];
  values: ArrayLike<number>[];
}

/** Works in rounds of draws. It keeps all that it knows in a plain JSON state, which it is given and changes in place. */
export interface InRounds {
  /** The draws of its next round, of at most `queries` profiles in all. None if it has nothing to do with so many. */
  plan(queries: number, random: () => number): Draw[];
  /** Takes in that round, in order. If the job stopped in the middle of it, these are only its first draws. */
  learn(draws: Drawn[]): void;
}

/**
 * A frozen way to play, by strategy numbers. In a `mix`, every seat draws on its own from its player's probabilities, of
 * which missing ones are 0. In a `lottery`, one profile is drawn for all.
 */
export type Play = { mix: number[][] } | { lottery: { seats: number[]; probability: number }[] };

/** What a deviation is expected to gain over a play. It sets stakes and forecasts, so a wrong guess only costs queries. */
export interface GainGuess {
  mean: number;
  /** The standard error of `mean`. */
  error: number;
  /** The variance of the gain in one draw. */
  variance: number;
}

export interface Proposal {
  play: Play;
  /** Per player and strategy. Null or missing where nothing is known. */
  gains?: (GainGuess | null)[][];
}

/**
 * Looks for a play with little regret. It promises nothing, so it may use its samples in any way.
 *
 * It works in legs of growing length. `plan` is told what is left of the leg, which ends when it plans no draws. Then
 * its proposal is read, and perhaps certified. So the end of a leg is the time to choose among candidates.
 */
export interface Proposer extends InRounds {
  /** Its best play so far, if it has one. It may be asked after any round, and changes nothing. */
  propose(): Proposal | undefined;
  /** A certificate was given up. `tested` is its play, with the gains that it measured. */
  reject?(tested: Proposal): void;
  /**
   * Chooses, per player, what a certificate must try in a game with boxes. With chance at most `missed`, they miss the
   * share of a box that gains most.
   */
  deviations?(play: Play, missed: number, random: () => number): number[][];
  /** Points for the job's history, by name. */
  curves?(): Record<string, number>;
  /** Set once it has nothing left to try: why, as advice for the user. */
  readonly shortfall?: string;
}
