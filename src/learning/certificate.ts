import type { Interval } from '../game/estimate.ts';
import type { GameShape, Range } from '../game/game.ts';
import { jsonBlock, readJsonBlock } from '../sampling/blocks.ts';
import type { Batch, Blocks, Request } from '../sampling/sampler.ts';
import type { Candidate } from './candidate.ts';
import { ExternalTest } from './external-test.ts';
import { fitDraws, ProbeRound, type RoundPlan } from './probes.ts';
import { gainPrior, type RegretTest } from './regret-test.ts';

export interface CertificateOptions {
  /** It passes once the regret is surely at most this. */
  epsilon: number;
  /** The chance that any bound of this certificate ever fails. */
  delta: number;
  /** The job's seed. */
  seed: number;
  /** It uses up to `maxDraws` sample numbers from `firstSample` on. None may have helped to choose the candidate. */
  firstSample: number;
  maxDraws: number;
}

export type Verdict = 'running' | 'passed' | 'failed';

interface State {
  verdict: Verdict;
  queries: number;
  /** The sample numbers handed out, those of the open round included. */
  draws: number;
  round?: RoundPlan;
}

const NAME = 'certificate';
const FIRST_DRAWS = 8;
const GROWTH = 0.2;

/** Variances from fewer draws are no ground for giving up. */
const FAIR_HEARING = 32;

/**
 * Tests a frozen candidate on fresh seeds, by betting against "this deviation gains at least ε". It is driven like a
 * Sampler. Its bounds hold at every moment, whatever its verdict.
 */
export class Certificate {
  private readonly game: GameShape;
  private readonly candidate: Candidate;
  private readonly options: CertificateOptions;
  private readonly state: State;
  private readonly test: RegretTest;
  private round?: ProbeRound;

  /** Pass `saved` only to take up the certificate that was saved last, with the arguments that it had. */
  constructor(game: GameShape, candidate: Candidate, options: CertificateOptions, saved?: Blocks) {
    const { epsilon, delta, seed } = options;
    const [low, high] = game.range as Range;
    const c = high - low;
    this.game = game;
    this.candidate = candidate;
    this.options = options;
    this.state = (saved && readJsonBlock<State>(saved, NAME)) ?? { verdict: 'running', queries: 0, draws: 0 };
    this.test = new ExternalTest({
      name: `${NAME}/gains`,
      game,
      mix: candidate.mix,
      c,
      prior: gainPrior(c, epsilon),
      upperDelta: delta,
      lowerDelta: 0,
      saved,
    });
    const { round } = this.state;
    if (round) this.round = new ProbeRound(`${NAME}/round`, game, candidate, seed, round, saved);
  }

  get verdict(): Verdict {
    return this.state.verdict;
  }

  get queries(): number {
    return this.state.queries;
  }

  /** The first sample number that it has not touched. */
  get nextSample(): number {
    return this.options.firstSample + this.state.draws;
  }

  regret(): Interval {
    return this.test.regret();
  }

  ask(): Iterable<Request> {
    return this.round?.ask() ?? [];
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    this.round?.writeSeats(key, out, at);
  }

  tell(batch: Batch, summaries: Float64Array): void {
    this.round?.tell(batch, summaries);
    this.state.queries += batch.keys.length;
  }

  /** Takes in the draws of the open round up to the first that is incomplete, and closes it. */
  settle(): void {
    if (this.round) this.test.add(this.round, this.round.complete());
    this.round = undefined;
    this.state.round = undefined;
  }

  /** Once `ask` is empty, opens a round of at most `budget` queries, or gives its verdict. */
  advance(budget: number): Verdict {
    this.settle();
    this.state.verdict = this.openRound(budget);
    return this.state.verdict;
  }

  private openRound(budget: number): Verdict {
    const { game, state, test } = this;
    const { epsilon, maxDraws, seed } = this.options;
    if (test.regret().upper <= epsilon) return 'passed';
    if (state.draws >= FAIR_HEARING && test.drawsNeeded(epsilon, true) > maxDraws) return 'failed';
    const deviations = test.open(epsilon);
    const wanted = state.draws === 0 ? FIRST_DRAWS : Math.max(FIRST_DRAWS / 2, GROWTH * state.draws);
    const draws = Math.min(fitDraws(game, deviations, wanted, budget), maxDraws - state.draws);
    if (draws <= 0) return 'failed';
    state.round = { first: this.nextSample, draws, deviations };
    state.draws += draws;
    this.round = new ProbeRound(`${NAME}/round`, game, this.candidate, seed, state.round);
    return 'running';
  }

  /** The blocks that changed since the last call. Their keys start with "certificate". */
  save(): Blocks {
    const blocks: Blocks = new Map([[NAME, jsonBlock(this.state)]]);
    this.test.save(blocks);
    this.round?.save(blocks);
    return blocks;
  }
}
