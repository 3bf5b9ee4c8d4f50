import { toProbabilities } from '../analysis/nash/vectors.ts';
import type { Player } from '../game/game.ts';
import { deriveKey, randomSource } from '../game/hash.ts';
import type { Mix } from '../game/mix.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Blocks } from '../sampler/sampler.ts';
import type { Feedback, Stretch, Trainer } from './trainer.ts';
import { firstShares, trialRules, type UniformMix } from './trial-rules.ts';

/** One job tries at most this many mixes. */
const MOST_MIXES = 20_000;

/** A block ends early once some player's regret lies this many standard errors above the bar. */
const PLAIN_ERRORS = 2.5;

const NAME = 'trials';
const TRIAL_SALT = 0x5ea4;

export interface TrialSetup {
  jobId: string;
  rule: keyof typeof trialRules;
  seed: number;
  /** A player is content with a regret up to this. */
  bar: number;
  /** The most draws of a block, and the most shares of a mix. */
  sampleBound: number;
}

interface State {
  jobId: string;
  /** Saved state is of use only to the same rule of the same strategies, with a bar that is no higher. */
  subject: string;
  bar: number;
  shares: UniformMix;
  mixes: number;
  lastMix: number;
  draws: number;
  /** The open block: its draws, and the sums of its gains and variances. */
  block: { draws: number; gains: number[][]; variance: number };
  regrets: number[];
  best?: { shares: UniformMix; from: number; to: number; regret: number };
}

function mixOf(shares: UniformMix): Mix {
  return shares.map((counts) => toProbabilities(Float64Array.from(counts)));
}

function emptyBlock(shares: UniformMix): State['block'] {
  return { draws: 0, gains: shares.map((counts) => counts.map(() => 0)), variance: 0 };
}

/** Holds one mix for a block of play, proposes it if nobody feels regret, and else moves on to another. */
export class MixTrials implements Trainer {
  mix: Mix;
  private readonly setup: TrialSetup;
  private readonly state: State;

  constructor(players: readonly Player[], setup: TrialSetup, saved: Blocks) {
    const { jobId, rule, bar } = setup;
    const subject = JSON.stringify([rule, players]);
    const shares = players.map(({ strategies }) => firstShares(strategies.length, 1));
    const start = { shares, mixes: 0, draws: 0, block: emptyBlock(shares), regrets: players.map(() => 0) };
    const earlier = readJsonBlock<State>(saved, NAME);
    const kept = earlier?.subject === subject && earlier.bar >= bar ? earlier : start;
    this.setup = setup;
    this.state =
      earlier?.jobId === jobId ? earlier : { ...kept, jobId, subject, bar, lastMix: kept.mixes + MOST_MIXES };
    this.mix = mixOf(this.state.shares);
  }

  get draws(): number {
    return this.state.draws;
  }

  get finished(): boolean {
    return this.state.mixes >= this.state.lastMix;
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
      state.best = { shares: state.shares, from: state.draws - block.draws, to: state.draws, regret };
    }
    if (regret > bar) this.moveOn(state.regrets.map((own) => own > bar));
    return regret <= bar;
  }

  private moveOn(discontent: boolean[]): void {
    const { state } = this;
    const { rule, seed, sampleBound } = this.setup;
    const random = randomSource(deriveKey(seed, TRIAL_SALT), state.mixes++);
    const next = trialRules[rule](state.shares, discontent, random, sampleBound);
    if (next) state.shares = next;
    else state.lastMix = state.mixes;
    state.block = emptyBlock(state.shares);
    this.mix = mixOf(state.shares);
  }

  bestStretches(): Stretch[] {
    const { shares, ...rest } = this.state.best ?? { shares: this.state.shares, from: 0, to: 0, regret: Infinity };
    return [{ ...rest, mix: mixOf(shares) }];
  }

  reject(): void {
    this.moveOn(this.mix.map(() => true));
  }

  regrets(): number[] {
    return this.state.regrets;
  }

  save(blocks: Blocks): void {
    blocks.set(NAME, jsonBlock(this.state));
  }
}
