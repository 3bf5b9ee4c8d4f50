import { type Range, UNBOUNDED } from '../game/game.ts';
import { type ChallengeSpec, challenge, seatingsOf, thresholdsOf } from '../goals/challenge.ts';
import { Problem } from '../problem.ts';
import { ChallengeBets, type Wealth } from '../ranking/challenge-bets.ts';
import { type Draw, mostDrawsInRound } from '../samples/draws.ts';
import { boundTable, keepsTable } from '../samples/later-queries.ts';
import type { Algorithm, Method, OpenJob, Progress, Step } from '../samples/method.ts';
import { betting } from '../stats/bounds/betting.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { normal } from '../stats/bounds/normal.ts';
import { FALSE_ALARM, type Marks, watchForChange } from '../stats/change.ts';
import { divide } from '../stats/ledger.ts';
import { type LikelyInterval, likelyMean, withLikely } from '../stats/likely.ts';
import { roundingAmong, roundingTolerance } from '../stats/rounding.ts';
import { NO_SAMPLES, type Summary, variance, withSample } from '../stats/summary.ts';
import { sizeOf } from './race.ts';

/**
 * The goal `challenge`. A draw plays both seatings on one seed, and the challenger's mean advantage in the two is one
 * sample, so the first move and the luck of the seed cancel. Two bets give the verdict (`ranking/challenge-bets.ts`).
 * Without thresholds or without a range there are no bets, and the advantage's interval gives it.
 */

/** Tuning: a round has at least this many draws, and from this share of those so far up to as many again. */
const LEAST_DRAWS = 4;
const LEAST_GROWTH = 0.01;

interface ChallengeState {
  /** The two strategies and the terms of their test, as JSON. */
  test: string;
  /** The first sample number that has not been read. */
  next: number;
  /** The budgets of this job and of the challenges before it, together. */
  budget: number;
  advantages: Summary;
  marks: Marks;
  wealth: Wealth;
  better: boolean | null;
}

/** The same test goes on where it stood. Another reads the pairs again, as far as the job's samples have kept them. */
function openState({ game, settings, state }: OpenJob, thresholds: Range): ChallengeState {
  const { challenger, champion } = settings.goal as ChallengeSpec;
  const test = JSON.stringify([challenger, champion, thresholds, game.range, settings.delta, settings.bound]);
  const old = state.inherited<ChallengeState>('challenge');
  const start: Omit<ChallengeState, 'budget'> =
    old?.test === test ? old : { test, next: 0, advantages: NO_SAMPLES, marks: [], wealth: [0, 0], better: null };
  // Without thresholds the stakes follow the budget, so an earlier verdict rests on a bet that this job does not pay for.
  const better = thresholds[0] < thresholds[1] ? start.better : null;
  return state.own('challenge', { ...start, better, budget: (old?.budget ?? 0) + (settings.maxQueries ?? 0) });
}

class Challenge implements Method {
  readonly stream = 'draws';
  readonly state: ChallengeState;
  readonly tableDelta: number;
  private readonly job: OpenJob;
  private readonly seatings: number[][];
  private readonly thresholds: Range;
  /** That of an advantage. */
  private readonly range: Range;
  private readonly bets?: ChallengeBets;
  private readonly watcher: Watcher;

  constructor(job: OpenJob) {
    const { game, settings } = job;
    const spec = settings.goal as ChallengeSpec;
    this.job = job;
    this.seatings = seatingsOf(game, spec);
    this.thresholds = thresholdsOf(game, spec, settings.epsilon);
    this.state = openState(job, this.thresholds);
    const width = game.range ? game.range[1] - game.range[0] : Infinity;
    this.range = [-width, width];
    const gap = this.thresholds[1] - this.thresholds[0];
    const isBetOn = gap > 0 && settings.bound !== 'normal';
    const shares = divide(isBetOn ? 'challenge' : 'challengeWithoutBets', settings.delta);
    this.tableDelta = shares.table;
    if (isBetOn) this.bets = new ChallengeBets(this.thresholds, width, shares.bets);
    const scale = gap || (4 * width) / Math.sqrt(this.state.budget || 1);
    this.watcher = (settings.bound === 'normal' ? normal : betting).watch(this.range, shares.interval, scale);
  }

  /** The challenger's advantage in a draw, if that is a pair of this challenge's matches. */
  private advantageIn(draw: Draw): number | undefined {
    if (draw.size !== 2) return undefined;
    const [first, second] = this.seatings.map((seats) =>
      [0, 1].find((k) => seats.every((strategy, seat) => draw.strategy(k, seat) === strategy)),
    );
    if (first === undefined || second === undefined) return undefined;
    return (draw.utility(first, 0) - draw.utility(first, 1) + (draw.utility(second, 1) - draw.utility(second, 0))) / 2;
  }

  private readDraws(): void {
    const { state, bets } = this;
    const before = state.advantages.n;
    for (const draw of this.job.samples.since(state.next)) {
      state.next = draw.sample + 1;
      const advantage = this.advantageIn(draw);
      if (advantage === undefined) continue;
      if (bets && state.better === null) {
        state.wealth = bets.after(state.wealth, state.advantages, advantage);
        state.better = bets.verdict(state.wealth);
      }
      state.advantages = withSample(state.advantages, advantage);
    }
    if (state.advantages.n > before) this.watch();
    if (state.advantages.n === 0) return;
    const { lower, upper } = this.advantage();
    if (lower > this.thresholds[0]) state.better ??= true;
    if (upper < this.thresholds[1]) state.better ??= false;
  }

  /** Throws if the simulator has changed. */
  private watch(): void {
    const { state } = this;
    const risk = divide('falseAlarm', FALSE_ALARM).gains;
    // The advantages do not show how large the utilities are, so the range stands in for that where there is one.
    const { range } = this.job.game;
    const rounding = (): number => (range ? roundingTolerance(range[1] - range[0]) : roundingAmong([state.advantages]));
    const change = watchForChange(state.advantages, state.marks, risk, () => "the challenger's advantage", rounding);
    if (change) throw new Problem('refuted', change);
  }

  /** The advantage, within what its interval and the verdict say. */
  advantage(): LikelyInterval {
    const { advantages, better } = this.state;
    if (advantages.n === 0) return withLikely({ estimate: NaN, lower: this.range[0], upper: this.range[1] }, UNBOUNDED);
    const estimate = advantages.mean;
    const canLook = this.watcher.nextLook(1) <= advantages.n;
    let [lower, upper] = canLook ? this.watcher.look(advantages, this.range) : this.range;
    if (better === true) lower = Math.max(lower, Math.min(estimate, this.thresholds[0]));
    if (better === false) upper = Math.min(upper, Math.max(estimate, this.thresholds[1]));
    return withLikely({ estimate, lower, upper }, likelyMean(advantages, this.job.settings.delta));
  }

  /** A verdict keeps the promise at the job's own threshold. Until then, the advantage is at most its upper bound. */
  private progress(): Progress {
    const reached = this.state.better === null ? this.advantage().upper : this.thresholds[1];
    return { achievedEpsilon: Math.max(0, reached) };
  }

  /** The further draws that a verdict will take. */
  private remaining(): { expected: number; range: Range } {
    const { advantages, wealth } = this.state;
    if (this.bets) return this.bets.remainingSamples(wealth, advantages);
    const [low, high] = this.thresholds;
    const { lower, upper } = this.advantage();
    const room = Math.max(advantages.mean - low, high - advantages.mean);
    const expected = variance(advantages) > 0 ? advantages.n * (((upper - lower) / 2 / room) ** 2 - 1) : 0;
    return { expected, range: [0, Infinity] };
  }

  async plan(budget: number): Promise<Step> {
    this.readDraws();
    const { state, job } = this;
    if (state.better !== null) return { status: 'succeeded', ...this.progress() };
    // A job without thresholds asked only to learn what its budget allows.
    const isBudgetOnly = this.thresholds[0] === this.thresholds[1] && state.advantages.n > 0;
    if (budget < 2) return { status: isBudgetOnly ? 'succeeded' : 'exhausted', ...this.progress() };

    const { n } = state.advantages;
    const safe = this.bets?.safeSamples(state.wealth, state.advantages) ?? 5 * LEAST_GROWTH * n;
    const wanted = Math.ceil(Math.max(LEAST_DRAWS, LEAST_GROWTH * n, Math.min(n, safe)));
    const draws = Math.min(
      this.watcher.nextLook(n + wanted) - n,
      Math.floor(budget / 2),
      mostDrawsInRound(job.game, 2),
    );
    for (let draw = 0; draw < draws; draw++) job.samples.order(this.seatings);
    const { expected, range } = this.remaining();
    const [remainingQueries, low, high] = [expected, ...range].map((count) => 2 * Math.max(draws, count));
    return { status: 'running', ...this.progress(), remainingQueries, remainingRange: [low, high] };
  }

  async conclude(): Promise<Progress> {
    this.readDraws();
    return this.progress();
  }
}

export const challengeAlgorithm: Algorithm = {
  fields: [],
  hasTable: keepsTable,
  answersFromTable: false,

  check(game, { goal, algorithm, epsilon }) {
    const spec = goal as ChallengeSpec;
    if (algorithm !== 'race')
      throw new Problem('invalid', 'algorithm: only "race" meets the goal "challenge". Leave it out.');
    challenge.check?.(game, spec);
    if (spec.elo && epsilon !== undefined)
      throw new Problem('invalid', 'epsilon: goal.elo sets the thresholds already. Leave out one of the two.');
  },

  forecast: ({ game, settings }) => ({ ...sizeOf(game), minQueries: 0, maxQueries: settings.maxQueries ?? Infinity }),

  start(job) {
    const method = new Challenge(job);
    boundTable(job, method.tableDelta);
    return method;
  },

  answer(job) {
    const { goal, epsilon } = job.settings;
    const method = new Challenge(job);
    return challenge.answer(job.game, goal as ChallengeSpec, {
      better: method.state.better,
      advantage: method.advantage(),
      epsilon,
    });
  },
};
