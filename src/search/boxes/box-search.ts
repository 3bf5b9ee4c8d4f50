import type { Draw, Drawn, Play, Proposal, Proposer } from '../../certify/proposer.ts';
import type { Coverage } from '../../schemas/play.ts';
import { sum } from '../numbers.ts';
import { Ascent, type AscentState, beginAscent } from './ascent.ts';
import { BestReplies, beginReplies, isClear, type RepliesState, type Reply } from './best-replies.ts';
import { chooseDeviations } from './deviations.ts';
import type { Points } from './points.ts';
import { beginPool, onePoint, Pool, type PoolState, patchesOf } from './pool.ts';
import { gainsOf, mixOf, type Support, supportOf } from './support.ts';

/**
 * The search for an equilibrium of a game with boxes. It works in stages of growing length, and after each looks for a
 * best reply over the whole box.
 *
 * - It begins by climbing (ascent.ts), and goes on while no reply clearly gains.
 * - If one does, the climb starts again from there: it had stopped on a lower peak, or short of a jump.
 * - If that fails to halve the gain, no point may be an equilibrium. It then mixes, by the search over lists, over
 *   patches of the box and the points met (pool.ts). From then on each stage goes to the way with the lower regret.
 *
 * No bound rests on it, so its constants are tuning.
 */

type Way = 'climb' | 'mix';

export interface BoxSearchState {
  queries: number;
  way: Way;
  /** The counts of queries at which the stage starts and ends. Both are 0 until the first is planned. */
  stageStart: number;
  stageEnd: number;
  /** The fewest queries of a look for best replies. */
  leastLook: number;
  ascent?: AscentState;
  pool?: PoolState;
  /** The look that is under way. */
  replies?: RepliesState;
  /** The gain of the best reply to each way's play, when that was last measured. */
  regrets: Partial<Record<Way, number>>;
  /** Whether the stage is a new try: a climb that has started again, or the first mix. */
  isTrying: boolean;
  /** Set once a climb has started from a mix that was all but pure. */
  hasClimbedMix?: true;
  /** Per player: the latest points that were played or gained, and what the last look saw. */
  met: number[][];
  seen: Reply[][];
}

interface BoxSearchOptions {
  /** Whether the first leg is the only one, so that a look just before its end would be of no use. */
  isOneLeg: boolean;
  coverage: Coverage;
}

/** The width of the first probes. A climb that starts again is on a peak that may be narrow. */
const WIDTH = { first: 1 / 16, again: 1 / 48 };

/** The first stage has this share of the first leg, or so many queries for each side. */
const FIRST_STAGE = { share: 1 / 12, aSide: 60, most: 1 / 4 };

/** A later stage has this many times the queries so far. */
const STAGE = { going: 1.5, trying: 0.6 };

/** A look has this share of the queries so far, or so many for each player, but not more than `most` of the first leg. */
const LOOK = { share: 0.2, aPlayer: 150, most: 1 / 8 };

/** A mix is as good as one point if it has this much within this distance of its likeliest. */
const CLUSTER = { probability: 0.9, radius: 0.1 };

/** A pool starts with the box halved so many times, or once less before this many queries. */
const PATCHES = { halvings: 4, fewerBefore: 1000 };

/** So many of the points met are remembered, and so many join a new pool. */
const MET = { kept: 8, pooled: 2 };

/** The state of a search that begins at the mix `start`, or else in the middle of every box. */
export function beginBoxSearch(points: Points, start?: number[][]): BoxSearchState {
  const { players, boxed } = points;
  const from: Support = start ? supportOf(start) : players.map(() => []);
  for (const p of boxed)
    from[p][0] ??= { strategy: points.strategyAt(p, new Array(points.sides(p)).fill(0.5)), probability: 1 };
  const counts = { queries: 0, stageStart: 0, stageEnd: 0, leastLook: 0 };
  const blank = { ...counts, regrets: {}, isTrying: false, met: players.map(() => []), seen: players.map(() => []) };
  if (boxed.every((p) => from[p].length === 1)) {
    return { ...blank, way: 'climb', ascent: beginAscent(points, from, () => WIDTH.first) };
  }
  const given = from.map((own) => own.map(({ strategy }) => onePoint(strategy)));
  return {
    ...blank,
    way: 'mix',
    pool: beginPool(points, (p) => [...given[p], ...patchesOf(points, p, PATCHES.halvings)], from),
  };
}

const supportOfPlay = (play: Play): Support => supportOf((play as { mix: number[][] }).mix);

export class BoxSearch implements Proposer {
  private readonly points: Points;
  private readonly state: BoxSearchState;
  private readonly options: BoxSearchOptions;

  constructor(points: Points, state: BoxSearchState, options: BoxSearchOptions) {
    this.points = points;
    this.state = state;
    this.options = options;
  }

  private searchOf(way: Way): Ascent | Pool {
    const { points, state } = this;
    return way === 'climb'
      ? new Ascent(points, state.ascent as AscentState)
      : new Pool(points, state.pool as PoolState);
  }

  plan(queries: number, random: () => number): Draw[] {
    const { points, state } = this;
    if (state.stageEnd === 0) this.sizeStages(queries);
    if (state.replies?.step === 'done') this.endLook(state.replies);
    const left = this.options.isOneLeg ? queries : Infinity;
    if (!state.replies && this.isTimeToLook(left)) {
      const size = Math.max(state.leastLook, LOOK.share * Math.min(state.queries, left));
      state.replies = beginReplies(points, this.searchOf(state.way).settled(), state.met, size, random);
    }
    const step = state.replies ? new BestReplies(points, state.replies) : this.searchOf(state.way);
    return step.plan(Math.floor(queries), random);
  }

  /** A new try is looked at while there is still time to go back. Any other stage may run on to the end. */
  private isTimeToLook(left: number): boolean {
    const { queries, stageStart, stageEnd, isTrying, leastLook } = this.state;
    if (isTrying) return left > 2 * leastLook && (queries >= stageEnd || queries - stageStart >= left);
    return queries >= stageEnd && left > queries / 2;
  }

  learn(draws: Drawn[]): void {
    const { points, state } = this;
    state.queries += sum(draws.map(({ profiles }) => profiles.length));
    (state.replies ? new BestReplies(points, state.replies) : this.searchOf(state.way)).learn(draws);
  }

  /** Whether a climb has failed, and no look has yet measured the mix that followed it. */
  private get isMixNew(): boolean {
    const { way, ascent, regrets } = this.state;
    return way === 'mix' && ascent !== undefined && regrets.mix === undefined;
  }

  /** A budget may end before a new mix is measured. After a few rounds it is likely to beat the climb that failed. */
  private get proposedWay(): Way {
    const { way, queries, stageStart, leastLook } = this.state;
    return this.isMixNew && queries - stageStart < leastLook ? 'climb' : way;
  }

  /** A new mix that is all but pure is given as its likeliest points. */
  propose(): Proposal {
    const way = this.proposedWay;
    const settled = this.searchOf(way).settled();
    const isPure = way === 'mix' && this.isMixNew && this.isAllButPure(settled);
    const play = isPure ? settled.map(([{ strategy }]) => [{ strategy, probability: 1 }]) : settled;
    return { play: { mix: mixOf(play) }, gains: gainsOf(this.state.seen) };
  }

  /** A certificate that failed has looked for best replies too. */
  reject({ play, gains = [] }: Proposal): void {
    const { state } = this;
    state.seen = gains.map((own) => own.flatMap((gain, strategy) => (gain ? { ...gain, strategy } : [])));
    if (this.proposedWay !== state.way) return;
    const surestFirst = (a: Reply, b: Reply): number => b.mean - b.error - (a.mean - a.error);
    const replies = state.seen.map((own) => own.toSorted(surestFirst)[0]);
    state.replies = undefined;
    this.decide(supportOfPlay(play), replies);
  }

  deviations(play: Play, missed: number, random: () => number): number[][] {
    const { points, state, options } = this;
    return chooseDeviations(points, supportOfPlay(play), state.met, { ...options.coverage, missed }, random);
  }

  private sizeStages(leg: number): void {
    const { points, state } = this;
    const sides = sum(points.boxed.map((p) => points.sides(p)));
    state.stageEnd = Math.min(FIRST_STAGE.most * leg, Math.max(FIRST_STAGE.share * leg, FIRST_STAGE.aSide * sides));
    state.leastLook = Math.min(LOOK.most * leg, LOOK.aPlayer * points.players.length);
  }

  private endLook(replies: RepliesState): void {
    const look = new BestReplies(this.points, replies);
    this.state.replies = undefined;
    this.state.seen = look.seen(this.state.way === 'climb' ? this.state.queries : 0);
    this.decide(replies.play, look.best());
  }

  /** Chooses the next stage from the best replies to a play of the present way. */
  private decide(play: Support, replies: (Reply | undefined)[]): void {
    const { points, state } = this;
    const { way, regrets } = state;
    const gaining = replies.map((reply) => (reply && isClear(reply) ? reply : undefined));
    const regret = Math.max(0, ...replies.map((reply) => reply?.mean ?? 0));
    const isStuck = state.isTrying && regret > (regrets.climb ?? 0) / 2;
    regrets[way] = regret;
    for (const p of points.boxed) this.meet(p, [replies[p]?.strategy ?? [], play[p][0].strategy].flat());
    state.isTrying = false;
    if (way === 'mix') this.afterMix(play, gaining);
    else if (gaining.some(Boolean)) {
      const mayMixBetter = regrets.mix === undefined ? isStuck : regret > regrets.mix;
      if (mayMixBetter) this.mix();
      else this.climbFrom(play, gaining);
    }
    state.stageStart = state.queries;
    state.stageEnd = (1 + STAGE[state.isTrying ? 'trying' : 'going']) * state.queries;
  }

  private meet(player: number, strategies: number[]): void {
    const { met } = this.state;
    met[player] = [...new Set([...strategies, ...met[player]])].slice(0, MET.kept);
  }

  /** Starts the climb again, from each reply that gains. A reply that is near calls for probes that are as near. */
  private climbFrom(play: Support, replies: (Reply | undefined)[]): void {
    const { points, state } = this;
    const start = play.map((own, p) => (replies[p] ? [{ strategy: replies[p].strategy, probability: 1 }] : own));
    const widthOf = (p: number): number =>
      Math.min(WIDTH.again, points.distance(p, start[p][0].strategy, play[p][0].strategy) || 1);
    state.ascent = beginAscent(points, start, widthOf);
    state.way = 'climb';
    state.isTrying = true;
  }

  private mix(): void {
    const { points, state } = this;
    const halvings = PATCHES.halvings - Number(state.queries < PATCHES.fewerBefore);
    const met = state.met.map((own) => own.slice(0, MET.pooled).map(onePoint));
    state.isTrying = !state.pool;
    state.pool ??= beginPool(points, (p) => [...patchesOf(points, p, halvings), ...met[p]]);
    state.way = 'mix';
  }

  private afterMix(play: Support, replies: (Reply | undefined)[]): void {
    const { points, state } = this;
    const { climb = Infinity, mix = 0 } = state.regrets;
    const pool = new Pool(points, state.pool as PoolState);
    for (const p of points.boxed) pool.refine(p, replies[p]?.strategy);
    if (!state.hasClimbedMix && this.isAllButPure(play)) {
      state.hasClimbedMix = true;
      this.climbFrom(play, []);
    } else if (climb < mix) state.way = 'climb';
  }

  private isAllButPure(play: Support): boolean {
    const { points } = this;
    return play.every(([likeliest, ...others], player) => {
      const hasBox = points.sides(player) > 0;
      const near = others.filter(
        ({ strategy }) => hasBox && points.distance(player, strategy, likeliest.strategy) <= CLUSTER.radius,
      );
      return likeliest.probability + sum(near.map(({ probability }) => probability)) >= CLUSTER.probability;
    });
  }
}
