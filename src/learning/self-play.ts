import { toProbabilities } from '../analysis/nash/vectors.ts';
import type { RegretKind } from '../analysis/regret.ts';
import type { Player } from '../game/game.ts';
import type { Mix } from '../game/mix.ts';
import { jsonBlock, PagedArray, readJsonBlock } from '../sampler/blocks.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { addRegrets, type LearnerState, learners } from './learners.ts';
import type { Feedback, Stretch, Trainer } from './trainer.ts';

/** What the saved state depends on. */
export interface PlaySetup {
  learner: keyof typeof learners;
  /** The regret that the goal is about. */
  kind: RegretKind;
  /** What is kept of past play beside the average mix: a log that the caller writes, or a weight per profile. */
  keeps: 'mix' | 'log' | 'joint';
  onTable: boolean;
  profiles: number;
  strategies: string[][];
}

interface State {
  draws: number;
  stages: number;
  stageEnd: number;
  /** The draws at the ends of the last few stages, in a ring. */
  marks: number[];
}

const NAME = 'play';

/** Each stage of play ends at this many times the draws of the one before. The ends of the last few are remembered. */
const STAGE_GROWTH = 1.4;
const MARKS = 4;

/** The play since a mark is proposed only if the draws have grown by this factor since. */
const LEAST_STRETCH = 1.25;

/** An average mix drops the strategies that have less than this share, all together. */
const DUST = 1e-7;

/** Returns a function that hands out consecutive parts of an array. */
function partsOf(data: Float64Array): (length: number) => Float64Array {
  let at = 0;
  return (length) => {
    at += length;
    return data.subarray(at - length, at);
  };
}

function regretCount(kind: RegretKind, strategies: number): number {
  return kind === 'swap' ? strategies ** 2 : strategies;
}

function openMemories({ learner, strategies }: PlaySetup, saved?: Blocks): [PagedArray, LearnerState[]] {
  const { kind } = learners[learner];
  const size = strategies.reduce((sum, { length }) => sum + 2 * length + regretCount(kind, length) + 1, 0);
  const array = new PagedArray(`${NAME}/memory`, size, saved);
  const cut = partsOf(array.data);
  const memories = strategies.map(({ length }) => ({
    mix: cut(length),
    regrets: cut(regretCount(kind, length)),
    last: cut(length),
    squares: cut(1),
  }));
  return [array, memories];
}

/** Sums over a stretch of play. */
interface Totals {
  players: { mix: Float64Array; regrets: Float64Array }[];
  joint: Float64Array;
}

/** The best fixed deviation's total or, for pairs, the sum of the best for each strategy played. */
function totalRegret(regrets: Float64Array, strategies: number): number {
  let total = 0;
  for (let row = 0; row < regrets.length; row += strategies) {
    let best = 0;
    for (let k = row; k < row + strategies; k++) best = Math.max(best, regrets[k]);
    total += best;
  }
  return total;
}

/**
 * One no-regret learner per player. All of the play has vanishing regret, but the play since some recent stage often
 * has much less, so the totals at the ends of the last stages are kept, and each such stretch is proposed too.
 */
export class SelfPlay implements Trainer {
  readonly mix: Mix;
  readonly finished = false;
  private readonly setup: PlaySetup;
  private readonly state: State;
  private readonly memory: PagedArray;
  private readonly memories: LearnerState[];
  private readonly sums: PagedArray;
  private readonly totals: Totals;
  private readonly marks: PagedArray[];
  private setupSaved = false;

  /** `saved` may come from a job with another learner or goal, or with fewer strategies. */
  constructor(players: readonly Player[], options: Omit<PlaySetup, 'strategies'>, firstStage: number, saved: Blocks) {
    const setup = { ...options, strategies: players.map(({ strategies }) => strategies) };
    const earlier = readJsonBlock<PlaySetup>(saved, `${NAME}/setup`);
    const kept = JSON.stringify(earlier) === JSON.stringify(setup) ? saved : undefined;
    this.setup = setup;
    this.state = (kept && readJsonBlock<State>(kept, NAME)) ?? { draws: 0, stages: 0, stageEnd: firstStage, marks: [] };
    [this.memory, this.memories] = openMemories(setup, kept);
    this.mix = this.memories.map(({ mix }) => mix);
    const size = setup.strategies.reduce((sum, { length }) => sum + length + regretCount(setup.kind, length), 0);
    const open = (name: string, from?: Blocks): PagedArray =>
      new PagedArray(`${NAME}/${name}`, size + setup.profiles, from);
    this.sums = open('totals', kept);
    this.marks = Array.from({ length: MARKS }, (_, k) => open(`mark${k}`, k < this.state.stages ? kept : undefined));
    this.totals = this.layOut(this.sums.data);
    if (kept) return;
    if (earlier) this.inherit(earlier, saved);
    else for (const mix of this.mix) mix.fill(1 / mix.length);
    this.memory.touchAll();
    this.sums.touchAll();
  }

  /** Takes over an earlier job's mixes by name, and its regrets too if it had the same learner. */
  private inherit(earlier: PlaySetup, saved: Blocks): void {
    const { learner, strategies } = this.setup;
    openMemories(earlier, saved)[1].forEach((old, p) => {
      const { mix, regrets, last, squares } = this.memories[p];
      const numbers = new Map(strategies[p].map((name, s) => [name, s]));
      const places = earlier.strategies[p].map((name) => numbers.get(name) as number);
      for (const [s, place] of places.entries()) mix[place] = old.mix[s];
      if (earlier.learner !== learner) return;
      for (const [s, place] of places.entries()) last[place] = old.last[s];
      squares.set(old.squares);
      old.regrets.forEach((regret, k) => {
        const row = learners[learner].kind === 'swap' ? places[Math.floor(k / places.length)] : 0;
        regrets[row * mix.length + places[k % places.length]] = regret;
      });
    });
  }

  private layOut(data: Float64Array): Totals {
    const { kind, strategies, profiles } = this.setup;
    const cut = partsOf(data);
    const players = strategies.map(({ length }) => ({ mix: cut(length), regrets: cut(regretCount(kind, length)) }));
    return { players, joint: cut(profiles) };
  }

  get draws(): number {
    return this.state.draws;
  }

  /** Rounds grow more slowly than the play, so that their delay costs a vanishing share of it. */
  wanted(): number {
    return Math.sqrt(this.state.draws) / 3;
  }

  observe({ draws, gains, joint }: Feedback): boolean {
    const { state, totals, setup } = this;
    this.memories.forEach((memory, p) => {
      const { mix, regrets } = totals.players[p];
      for (let s = 0; s < mix.length; s++) mix[s] += draws * memory.mix[s];
      addRegrets(regrets, setup.kind, memory.mix, gains[p], draws);
      learners[setup.learner].update(memory, gains[p], draws);
    });
    for (let k = 0; joint && k < joint.profiles.length; k++) totals.joint[joint.profiles[k]] += joint.probabilities[k];
    this.memory.touchAll();
    this.sums.touchAll();
    state.draws += draws;
    if (state.draws < state.stageEnd) return false;
    const slot = state.stages++ % MARKS;
    state.marks[slot] = state.draws;
    this.marks[slot].data.set(this.sums.data);
    this.marks[slot].touchAll();
    state.stageEnd = state.draws * STAGE_GROWTH;
    return true;
  }

  bestStretches(): Stretch[] {
    const { draws, marks } = this.state;
    if (draws === 0) return [{ from: 0, to: 0, mix: this.mix.map((mix) => mix.slice()), regret: Infinity }];
    const recent = marks.flatMap((from, slot) => {
      const before = this.marks[slot].data;
      return from * LEAST_STRETCH < draws ? this.stretchSince(from, (sum, k) => sum - before[k]) : [];
    });
    return [this.stretchSince(0, (sum) => sum), ...recent].sort((a, b) => a.regret - b.regret);
  }

  private stretchSince(from: number, since: (sum: number, k: number) => number): Stretch {
    const to = this.state.draws;
    const { players, joint } = this.layOut(this.sums.data.map(since));
    return {
      from,
      to,
      mix: players.map(({ mix }) => toProbabilities(mix, (DUST * (to - from)) / mix.length)),
      joint,
      gains:
        this.setup.kind === 'swap'
          ? undefined
          : players.map(({ regrets }) => Array.from(regrets, (sum) => sum / (to - from))),
      regret: Math.max(...players.map(({ mix, regrets }) => totalRegret(regrets, mix.length))) / (to - from),
    };
  }

  reject(): void {
    this.state.stageEnd = 2 * this.state.draws;
  }

  regrets(): number[] {
    return this.totals.players.map(({ mix, regrets }) => totalRegret(regrets, mix.length) / (this.state.draws || 1));
  }

  save(blocks: Blocks): void {
    if (!this.setupSaved) blocks.set(`${NAME}/setup`, jsonBlock(this.setup));
    this.setupSaved = true;
    blocks.set(NAME, jsonBlock(this.state));
    for (const array of [this.memory, this.sums, ...this.marks]) array.save(blocks);
  }
}
