import { achievedBy } from '../certify/finding.ts';
import { forecastQueries } from '../certify/forecast.ts';
import { Loop, type LoopOptions, type LoopState } from '../certify/loop.ts';
import type { Drawn, Play, Proposer } from '../certify/proposer.ts';
import { hasBox } from '../game/box.ts';
import { type GameShape, rangeWidth } from '../game/game.ts';
import { hashNumbers } from '../game/hash.ts';
import type { NamedMix } from '../game/mix.ts';
import { parsePlay } from '../game/play.ts';
import { wantsMix } from '../learning/plan.ts';
import { HISTORY_GROWTH } from '../learning/trainer.ts';
import type { Draw } from '../samples/draws.ts';
import { heldForUnmet, orderUnmet } from '../samples/later-queries.ts';
import type { Method, OpenJob, Progress, Samples, Step } from '../samples/method.ts';
import { bounds } from '../stats/bounds/index.ts';
import { certifiedPart, marginalsOf } from './certified-answer.ts';
import { mostSearch } from './certified-limits.ts';

/** Joins the loop of proposing and certifying (certify/loop.ts) to a job's samples and state. */

/** A way to look for a play. */
export interface Search {
  /** A continued job goes on with the state of an earlier search that has the same name. */
  name: string;
  /** `state` is empty at first, and the proposer then begins from the mix `start`, if there is one. */
  open(state: object, start?: number[][]): Proposer;
  options?: Partial<LoopOptions>;
}

export interface CertifiedSetup {
  /** The chance that any certificate's bound fails. */
  delta: number;
  /** The goal `regret` has none. */
  search?: Search;
  /** Whether it ends with a sample of each profile that it never met, so that every query can answer. */
  fillsTable: boolean;
}

export interface CertifiedState {
  /** The search and the game that `proposer` is the state of. */
  subject: number;
  goal: string;
  given?: number[][];
  proposer: object;
  loop: LoopState;
  /** The draws that the loop has planned and not yet learned. */
  round?: { first: number; draws: number };
  /** How often the finding plays each strategy, for a job that cannot read the rest. */
  marginals?: NamedMix;
  /** The queries that the budget holds back to fill the table, until they are ordered. */
  held?: number;
  /** The job's queries at the last round that went into the history. */
  recorded: number;
}

interface OpenLoop {
  loop: Loop;
  proposer?: Proposer;
}

const NONE_FOUND =
  'The job found no equilibrium that it could certify. Raise the tolerance, or try another seed, the goal "correlated" or, if the game fits in a table, algorithm "psp".';

const MOST_ATTEMPTS = { forMix: 8, forLottery: 20 };

/** A mix by names as one by numbers. A point of a box becomes a strategy of the job. */
function numberMix({ game, samples }: OpenJob, named: NamedMix): number[][] {
  return named.map((own, p) => {
    const numbered = Object.entries(own).map(([name, weight]) => [samples.addStrategy(p, name), weight]);
    const weights = game.players[p].strategies.map(() => 0);
    for (const [strategy, weight] of numbered) weights[strategy] = weight;
    return weights;
  });
}

/** Tells searches and games apart. A wider range, or the points that a job has added to a box, make no difference. */
export function subjectOf({ players, metrics }: GameShape, search?: Search): number {
  const listed = players.map((player) => (hasBox(player) ? { ...player, strategies: [] } : player));
  return hashNumbers(new TextEncoder().encode(JSON.stringify([search?.name, listed, metrics.map(({ name }) => name)])));
}

/** The mix that the user has brought: to be judged, or to start from. */
export function givenMix(job: OpenJob): number[][] | undefined {
  const { mix, start } = job.settings.goal as { mix?: NamedMix; start?: NamedMix };
  const given = mix ?? start;
  return given && numberMix(job, parsePlay(job.game.players, given, mix ? 'goal.mix' : 'goal.start'));
}

export function toDrawn(draw: Draw): Drawn {
  const profiles = Array.from({ length: draw.size }, (_, k) => draw.profile(k));
  return { profiles, values: profiles.map((_, k) => draw.values(k)) };
}

/** The draws of a round, up to the first that is missing. */
export function drawsOfRound(samples: Samples, { first, draws }: { first: number; draws: number }): Drawn[] {
  const arrived: Drawn[] = [];
  for (const draw of samples.since(first)) {
    if (draw.sample !== first + arrived.length || arrived.length === draws) break;
    arrived.push(toDrawn(draw));
  }
  return arrived;
}

export class CertifiedMethod implements Method {
  readonly stream = 'draws';
  private readonly job: OpenJob;
  private readonly setup: CertifiedSetup;
  private readonly given?: number[][];
  private readonly state: CertifiedState;
  private open?: OpenLoop;
  /** The play that `state.marginals` are of. */
  private namedPlay?: Play;

  constructor(job: OpenJob, setup: CertifiedSetup) {
    this.job = job;
    this.setup = setup;
    this.given = givenMix(job);
    this.state = job.state.own(certifiedPart(job.settings), {} as CertifiedState);
  }

  private openLoop(state: CertifiedState, start = this.given): OpenLoop {
    const { game, settings } = this.job;
    const { goal, epsilon, maxQueries } = settings;
    const { delta, search } = this.setup;
    const proposer = search?.open(state.proposer, start);
    const options: LoopOptions = {
      delta,
      level: this.job.level,
      epsilon,
      budget: maxQueries,
      normal: bounds[settings.bound].asymptotic,
      twoSided: goal.type === 'regret',
      swap: goal.type === 'correlated',
      tolerances: goal.metrics,
      start: this.given && { mix: this.given },
      mostSearch: mostSearch(game, settings),
      mostAttempts: MOST_ATTEMPTS[wantsMix(settings) ? 'forMix' : 'forLottery'],
      ...search?.options,
    };
    return { loop: new Loop(game, proposer, options, state.loop), proposer };
  }

  /** Starts from what an earlier job has left, as far as that was about the same search, game and question. */
  private begin(): OpenLoop {
    const { job, state, setup, given } = this;
    const { goal, epsilon, maxQueries: budget } = job.settings;
    const earlier = job.state.inherited<CertifiedState>(certifiedPart(job.settings));
    const subject = subjectOf(job.game, setup.search);
    const isNewMix = given !== undefined && JSON.stringify(given) !== JSON.stringify(earlier?.given);
    const kept = earlier?.subject === subject && !isNewMix ? earlier : undefined;
    const isComplete = kept !== undefined && this.learnRound(kept, this.openLoop(kept).loop);
    const demand = { epsilon, budget, delta: setup.delta, untested: setup.search?.options?.untested };
    const loop = Loop.begin(kept?.goal === goal.type ? demand : {}, kept?.loop, isComplete);
    const held = setup.fillsTable ? heldForUnmet(job) : undefined;
    Object.assign(state, { subject, goal: goal.type, given, proposer: kept?.proposer ?? {}, loop, held, recorded: 0 });
    const start = given ?? (earlier?.marginals && numberMix(job, earlier.marginals));
    return this.openLoop(state, start);
  }

  /** Gives a loop the draws of its open round that have come. Returns whether those were all. */
  private learnRound(state: CertifiedState, loop: Loop): boolean {
    if (!state.round) return true;
    const { draws } = state.round;
    const arrived = drawsOfRound(this.job.samples, state.round);
    state.round = undefined;
    loop.learn(arrived);
    return arrived.length === draws;
  }

  async plan(budget: number): Promise<Step> {
    const { state } = this;
    const { samples, settings } = this.job;
    this.open ??= state.loop ? this.openLoop(state) : this.begin();
    const { loop } = this.open;
    this.learnRound(state, loop);
    const draws = loop.plan(Math.max(0, budget - (state.held ?? 0)), samples.random());
    if (draws.length > 0) state.round = { first: samples.nextSample, draws: draws.length };
    for (const profiles of draws) samples.order(profiles);
    const progress = this.progress(loop);
    if (draws.length > 0) return { status: 'running', ...progress, ...this.outlook(loop, budget) };
    const fills = state.held !== undefined && orderUnmet(this.job, budget);
    state.held = undefined;
    if (fills) return { status: 'running', ...progress };
    const isBounded = progress.achievedEpsilon < Infinity && loop.latest?.metricsMet;
    if (loop.status === 'passed' || (settings.epsilon === undefined && isBounded)) {
      return { status: 'succeeded', ...progress };
    }
    const isOutOfBudget = budget < (settings.maxQueries ?? 0) / 10 || settings.epsilon === undefined;
    const warning = this.open.proposer?.shortfall ?? NONE_FOUND;
    return { status: 'exhausted', ...progress, warnings: isOutOfBudget || !this.setup.search ? [] : [warning] };
  }

  /** The round stays open for a job that goes on, so its first draws are learned by a copy. */
  async conclude(): Promise<Progress> {
    if (!this.state.loop) return { achievedEpsilon: Infinity };
    const copy = structuredClone(this.state);
    const { loop } = this.openLoop(copy);
    this.learnRound(copy, loop);
    loop.offerGuess();
    this.state.loop.finding = loop.finding;
    return this.progress(loop);
  }

  private progress({ finding }: Loop): Progress {
    const { state } = this;
    const { game, settings, samples } = this.job;
    const achieved = achievedBy(finding?.regret, settings.goal.type === 'regret');
    if (finding && finding.play !== this.namedPlay) state.marginals = marginalsOf(game.players, finding.play);
    this.namedPlay = finding?.play;
    const quiet = samples.queries < state.recorded * HISTORY_GROWTH;
    if (!quiet) state.recorded = samples.queries;
    const curves = this.open?.proposer?.curves?.();
    return { achievedEpsilon: achieved < rangeWidth(game) ? achieved : Infinity, curves, quiet };
  }

  private outlook(loop: Loop, budget: number): Partial<Step> {
    const { epsilon } = this.job.settings;
    if (epsilon === undefined) return { remainingQueries: budget };
    const { likely, range } = forecastQueries(loop, epsilon);
    return { remainingQueries: likely, remainingRange: range };
  }
}
