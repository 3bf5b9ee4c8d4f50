import type { RegretKind } from '../analysis/regret.ts';
import { addRegrets, type LearnerState, learners, proportional } from './learners.ts';
import type { Feedback, Stretch, Trainer } from './trainer.ts';

export interface PlaySetup {
  learner: keyof typeof learners;
  /** The regret that the goal is about. */
  kind: RegretKind;
}

/** Sums over the play up to some draw. `joint` has a weight per profile, where the feedback holds them. */
interface Totals {
  draws: number;
  mixes: number[][];
  regrets: number[][];
  joint: number[];
}

export interface SelfPlayState {
  memories: LearnerState[];
  totals: Totals;
  /** The totals at the ends of the last few stages. */
  marks: Totals[];
  stageEnd: number;
}

/** Each stage of play ends at this many times the draws of the one before. The ends of the last few are remembered. */
const STAGE_GROWTH = 1.4;
const MARKS = 4;

/** The play since a mark is proposed only if the draws have grown by this factor since. */
const LEAST_STRETCH = 1.25;

/** An average mix drops the strategies that have less than this share, all together. */
const DUST = 1e-7;

function zeros(length: number): number[] {
  return Array.from({ length }, () => 0);
}

function noRegrets(kind: RegretKind, strategies: number): number[] {
  return zeros(kind === 'swap' ? strategies ** 2 : strategies);
}

/** The best fixed deviation's total or, for pairs, the sum of the best for each strategy played. */
function totalRegret(regrets: number[], strategies: number): number {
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
  readonly finished = false;
  private readonly setup: PlaySetup;
  private readonly state: SelfPlayState;

  /** The learners start from `mix`. `profiles` is the size of the table, if they are to keep a weight for each. */
  static begin({ learner, kind }: PlaySetup, mix: number[][], profiles = 0): SelfPlayState {
    const memories = mix.map((own) => ({
      mix: own,
      regrets: noRegrets(learners[learner].kind, own.length),
      last: zeros(own.length),
      squares: 0,
    }));
    const regrets = mix.map(({ length }) => noRegrets(kind, length));
    const totals = { draws: 0, mixes: mix.map(({ length }) => zeros(length)), regrets, joint: zeros(profiles) };
    return { memories, totals, marks: [], stageEnd: 1 };
  }

  constructor(setup: PlaySetup, state: SelfPlayState) {
    this.setup = setup;
    this.state = state;
  }

  get mix(): number[][] {
    return this.state.memories.map(({ mix }) => mix);
  }

  get draws(): number {
    return this.state.totals.draws;
  }

  /** Rounds grow more slowly than the play, so that their delay costs a vanishing share of it. */
  wanted(): number {
    return Math.sqrt(this.draws) / 3;
  }

  observe({ draws, gains, joint }: Feedback): boolean {
    const { state, setup } = this;
    const { totals } = state;
    state.memories.forEach((memory, p) => {
      for (let s = 0; s < memory.mix.length; s++) totals.mixes[p][s] += draws * memory.mix[s];
      addRegrets(totals.regrets[p], setup.kind, memory.mix, gains[p], draws);
      learners[setup.learner].update(memory, gains[p], draws);
    });
    for (let k = 0; joint && k < joint.profiles.length; k++) totals.joint[joint.profiles[k]] += joint.probabilities[k];
    totals.draws += draws;
    if (totals.draws < state.stageEnd) return false;
    state.marks = [...state.marks, structuredClone(totals)].slice(-MARKS);
    state.stageEnd = totals.draws * STAGE_GROWTH;
    return true;
  }

  bestStretches(): Stretch[] {
    if (this.draws === 0) return [];
    const starts = [undefined, ...this.state.marks.filter(({ draws }) => draws * LEAST_STRETCH < this.draws)];
    return starts.map((mark) => this.stretchSince(mark)).sort((a, b) => a.regret - b.regret);
  }

  private stretchSince(mark?: Totals): Stretch {
    const { totals } = this.state;
    const [from, to] = [mark?.draws ?? 0, totals.draws];
    const perDraw = (sums: number[], before?: number[]): number[] =>
      sums.map((sum, k) => (sum - (before?.[k] ?? 0)) / (to - from));
    const mix = totals.mixes.map((sums, p) => proportional(perDraw(sums, mark?.mixes[p]), DUST / sums.length));
    const regrets = totals.regrets.map((sums, p) => perDraw(sums, mark?.regrets[p]));
    const felt = regrets.map((own, p) => totalRegret(own, mix[p].length));
    const gains = this.setup.kind === 'swap' ? mix.map((own, p) => own.map(() => felt[p])) : regrets;
    return { from, to, mix, gains, joint: perDraw(totals.joint, mark?.joint), regret: Math.max(...felt) };
  }

  reject(): void {}

  regrets(): number[] {
    const { mixes, regrets, draws } = this.state.totals;
    return regrets.map((own, p) => totalRegret(own, mixes[p].length) / (draws || 1));
  }
}
