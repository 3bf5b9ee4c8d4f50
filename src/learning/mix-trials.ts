import type { Player } from '../game/game.ts';
import { deriveKey, randomSource } from '../game/hash.ts';
import { proportional } from './learners.ts';
import type { Feedback, Stretch, Trainer } from './trainer.ts';
import { firstShares, trialRules, type UniformMix } from './trial-rules.ts';

/** One job tries at most this many mixes. */
const MOST_MIXES = 20_000;

/** A block ends early once some player's regret lies this many standard errors above the bar. */
const PLAIN_ERRORS = 2.5;

const TRIAL_SALT = 0x5ea4;

export interface TrialSetup {
  rule: keyof typeof trialRules;
  seed: number;
  /** A player is content with a regret up to this. */
  bar: number;
  /** The most draws of a block, and the most shares of a mix. */
  sampleBound: number;
}

export interface TrialsState {
  shares: UniformMix;
  mixes: number;
  finished: boolean;
  draws: number;
  /** The open block: its draws, and the sums of its gains and variances. */
  block: { draws: number; gains: number[][]; variance: number };
  regrets: number[];
  best?: Stretch;
}

function emptyBlock(shares: UniformMix): TrialsState['block'] {
  return { draws: 0, gains: shares.map((counts) => counts.map(() => 0)), variance: 0 };
}

/** Holds one mix for a block of play, proposes it if nobody feels regret, and else moves on to another. */
export class MixTrials implements Trainer {
  private readonly setup: TrialSetup;
  private readonly state: TrialsState;

  static begin(players: readonly Player[]): TrialsState {
    const shares = players.map(({ strategies }) => firstShares(strategies.length, 1));
    return { shares, mixes: 0, finished: false, draws: 0, block: emptyBlock(shares), regrets: players.map(() => 0) };
  }

  constructor(setup: TrialSetup, state: TrialsState) {
    this.setup = setup;
    this.state = state;
  }

  get mix(): number[][] {
    return this.state.shares.map((counts) => proportional(counts));
  }

  get draws(): number {
    return this.state.draws;
  }

  get finished(): boolean {
    return this.state.finished;
  }

  wanted(): number {
    return Math.max(8, this.state.block.draws / 2);
  }

  observe({ draws, gains, variance }: Feedback): boolean {
    const { state } = this;
    const { block } = state;
    const { bar, sampleBound } = this.setup;
    state.draws += draws;
    block.draws += draws;
    block.variance += draws * variance;
    block.gains = block.gains.map((sums, p) => sums.map((sum, s) => sum + draws * gains[p][s]));
    state.regrets = block.gains.map((sums) => Math.max(0, ...sums) / block.draws);
    const regret = Math.max(...state.regrets);
    const error = Math.sqrt(block.variance) / block.draws;
    const isPlainlyBad = regret - PLAIN_ERRORS * error > bar;
    const isPrecise = error <= bar / 4 || block.draws >= sampleBound;
    if (!isPlainlyBad && !isPrecise) return false;
    if (regret <= bar || regret < (state.best?.regret ?? Infinity)) {
      const means = block.gains.map((sums) => sums.map((sum) => sum / block.draws));
      state.best = { mix: this.mix, from: state.draws - block.draws, to: state.draws, regret, gains: means };
    }
    if (regret > bar) this.moveOn(state.regrets.map((own) => own > bar));
    return regret <= bar;
  }

  private moveOn(discontent: boolean[]): void {
    const { state } = this;
    const { rule, seed, sampleBound } = this.setup;
    const random = randomSource(deriveKey(seed, TRIAL_SALT), state.mixes++);
    const next = trialRules[rule](state.shares, discontent, random, sampleBound);
    state.shares = next ?? state.shares;
    state.finished = !next || state.mixes >= MOST_MIXES;
    state.block = emptyBlock(state.shares);
  }

  bestStretches(): Stretch[] {
    return this.state.best ? [this.state.best] : [];
  }

  reject(): void {
    this.state.best = undefined;
    this.moveOn(this.mix.map(() => true));
  }

  regrets(): number[] {
    return this.state.regrets;
  }
}
