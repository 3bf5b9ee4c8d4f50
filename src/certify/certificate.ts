import type { Outcome } from '../analysis/expected.ts';
import type { RegretKind } from '../analysis/regret.ts';
import type { Interval } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Batch, Blocks, Request } from '../sampler/sampler.ts';
import { SEED_SPACE } from '../stats/seeds.ts';
import type { Candidate } from './candidate.ts';
import { ExternalTest } from './external-regret.ts';
import { mostOutcomeDraws, Outcomes, type Tolerances } from './outcomes.ts';
import { drawCost, fitDraws, ProbeRound, type RoundPlan } from './probes.ts';
import { gainPrior, type RegretTest, rangeWidth } from './regret-bound.ts';
import { SwapTest } from './swap-regret.ts';

export interface CertificateOptions {
  /** It passes once the regret is surely at most this. Without it, it tightens its bounds until it is stopped. */
  epsilon?: number;
  /** The chance that any bound of this certificate ever fails. */
  delta: number;
  /** The job's seed. */
  seed: number;
  /** It uses up to `maxDraws` sample numbers from `firstSample` on. None may have helped to choose the candidate. */
  firstSample: number;
  maxDraws: number;
  /** `external` by default. */
  kind?: RegretKind;
  /** Bounds external regret from below too, and passes once the interval is at most `epsilon` wide. */
  twoSided?: boolean;
  /** Spends its draws on the least upper bound that they can reach, and gives up only once that is tight. */
  patient?: boolean;
  /** Bounds the utilities and the metrics too. Those named here must reach their tolerance, even past `maxDraws`. */
  tolerances?: Tolerances;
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
export const FIRST_DRAWS = 8;
const GROWTH = 0.2;

/** Variances from fewer draws are no ground for giving up. */
const FAIR_HEARING = 32;

/** Each round of a patient certificate aims to leave this share of the distance to its upper bound. */
const NEXT_STEP = 0.7;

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
  private readonly outcomes?: Outcomes;
  private round?: ProbeRound;

  /** Pass `saved` only to take up the certificate that was saved last, with the arguments that it had. */
  constructor(game: GameShape, candidate: Candidate, options: CertificateOptions, saved?: Blocks) {
    const { epsilon, delta, seed, maxDraws, kind, twoSided, tolerances } = options;
    const c = rangeWidth(game);
    const outcomeDelta = !tolerances ? 0 : Object.keys(tolerances).length > 0 ? 0.3 * delta : 0.1 * delta;
    const lowerDelta = twoSided ? (delta - outcomeDelta) / 2 : 0;
    this.game = game;
    this.candidate = candidate;
    this.options = options;
    this.state = (saved && readJsonBlock<State>(saved, NAME)) ?? { verdict: 'running', queries: 0, draws: 0 };
    this.test = new (kind === 'swap' ? SwapTest : ExternalTest)({
      name: `${NAME}/gains`,
      game,
      mix: candidate.mix,
      c,
      prior: gainPrior(c, epsilon ?? 0, maxDraws),
      upperDelta: delta - outcomeDelta - lowerDelta,
      lowerDelta,
      saved,
    });
    if (tolerances) this.outcomes = new Outcomes(`${NAME}/outcomes`, game, tolerances, outcomeDelta, saved);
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

  get metricsMet(): boolean {
    return (this.outcomes?.excess ?? 0) <= 1;
  }

  regret(): Interval {
    return this.test.regret();
  }

  /** The utilities and metrics under the candidate, if `tolerances` was given. */
  outcome(): Outcome | undefined {
    return this.outcomes?.report();
  }

  /** The most queries of the open round, and a guess at those still needed, which include them. */
  outlook(): { open: number; remaining: number } {
    const { round, draws } = this.state;
    if (!round) return { open: 0, remaining: 0 };
    const cost = drawCost(this.game, round.deviations);
    const forRegret = Math.min(this.options.maxDraws, 10 * draws, this.test.drawsNeeded(this.target(), false));
    const forMetrics = draws * (this.outcomes?.excess ?? 0) ** 2;
    const open = round.draws * cost;
    return { open, remaining: Math.ceil(open + Math.max(0, (forRegret - draws) * cost, forMetrics - draws)) };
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
    if (!this.round) return;
    const draws = this.round.complete();
    this.test.add(this.round, draws);
    this.outcomes?.add(this.round, draws);
    this.round = undefined;
    this.state.round = undefined;
  }

  /** Once `ask` is empty, opens a round of at most `budget` queries, or gives its verdict. */
  advance(budget: number): Verdict {
    this.settle();
    this.state.verdict = this.openRound(budget);
    return this.state.verdict;
  }

  /** The upper bound that passes. */
  private target(): number {
    const { epsilon = 0, twoSided } = this.options;
    return twoSided ? this.test.regret().lower + epsilon * (1 - 1e-12) : epsilon;
  }

  private openRound(budget: number): Verdict {
    const { game, state, test } = this;
    const { epsilon = 0, delta, seed, maxDraws, twoSided, patient, tolerances = {} } = this.options;
    const { estimate, lower, upper } = test.regret();
    const target = this.target();
    const bounded = upper <= target;
    if (bounded && this.metricsMet) return 'passed';
    const isTight = !twoSided && upper - estimate < epsilon / 4;
    const mayGiveUp = !bounded && (!patient || isTight) && state.draws >= FAIR_HEARING;
    if (mayGiveUp && test.drawsNeeded(target, true) > maxDraws) return 'failed';
    const floor = twoSided || !(estimate < upper) ? lower : estimate;
    const deviations = test.open(patient ? Math.max(target, floor + NEXT_STEP * (upper - floor)) : target);
    const wanted = state.draws === 0 ? FIRST_DRAWS : Math.max(FIRST_DRAWS / 2, GROWTH * state.draws);
    const allowed = bounded ? maxDraws + mostOutcomeDraws(game, tolerances, delta) : maxDraws;
    const left = Math.min(allowed - state.draws, SEED_SPACE - 1 - this.nextSample);
    const draws = Math.min(fitDraws(game, deviations, wanted, budget), left);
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
    this.outcomes?.save(blocks);
    this.round?.save(blocks);
    return blocks;
  }
}
