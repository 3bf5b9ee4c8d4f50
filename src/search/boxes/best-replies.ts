import { drawAround, readDraw } from '../../certify/draws.ts';
import type { Draw, Drawn, GainGuess } from '../../certify/proposer.ts';
import { NO_SAMPLES, type Summary, variance, withSample } from '../../stats/summary.ts';
import { sum } from '../numbers.ts';
import { beginClimb, Climb, type ClimbState } from './climb.ts';
import { allOver, type Points, shuffled } from './points.ts';
import { profilesFrom, type Support } from './support.ts';

/**
 * Looks over the whole box for each player's best reply to a fixed play, in three steps.
 *
 * 1. Race: points all over the box, and some near the play, are tried on shared seeds. The worse half is dropped in turn.
 * 2. Climb: one seat climbs from the winner if that clearly gains, and else from the point most like another peak.
 * 3. Measure: the winner and the climb's top are tried on fresh draws, whose gains no choice has flattered.
 */

export interface Reply extends GainGuess {
  strategy: number;
}

interface Entrant {
  strategy: number;
  gain: Summary;
  /** What the play earned in the same draws. */
  own: Summary;
}

export interface RepliesState {
  play: Support;
  queries: number;
  step: 'race' | 'climb' | 'measure' | 'done';
  /** The queries that the present heat of the race, climb or measuring still has. */
  left: number;
  /** Per player: all that entered the race, the best first, and how many of them still run. */
  field: Entrant[][];
  running: number[];
  heats: number;
  /** The climbs that remain. */
  climbs: ClimbState[];
  finalists: Entrant[][];
  measures: number;
}

const SHARES = { race: 0.6, climb: 0.2, measure: 0.2 };

/** A race has a point of the box for so many of its queries, within these limits. */
const QUERIES_A_POINT = 4;
const SPREAD = { least: 6, most: 128 };

/** How far from the play its neighbours in the race lie, as a share of a side. */
const NEAR = [1 / 16, 1 / 256];

/** In a mix, only this many of its likeliest points have neighbours. */
const MOST_ATOMS = 4;

const FAR_GRAIN = 1e-4;

/** A gain is clear above this many standard errors. */
const CLEAR = 2.5;

/** One above this many is measured again, up to so many times in all. */
const DOUBTFUL = 1;
const MOST_MEASURES = 4;

const CLIMB_WIDTH = 1 / 32;
const LEAST_CLIMB = 24;
const LEAST_MEASURED = 4;

export function isClear({ mean, error }: GainGuess): boolean {
  return mean > CLEAR * error;
}

/** A few draws may all have missed a rare loss. So the error allows for one more, as large as the spread of utilities. */
function replyOf({ strategy, gain, own }: Entrant): Reply {
  const draws = Math.max(1, gain.n);
  const ofOneDraw = gain.n > 1 ? variance(gain) + variance(own) / draws : gain.mean ** 2;
  return { strategy, mean: gain.mean, variance: ofOneDraw, error: Math.sqrt(ofOneDraw / draws) };
}

const entering = (strategies: number[]): Entrant[] =>
  [...new Set(strategies)].map((strategy) => ({ strategy, gain: NO_SAMPLES, own: NO_SAMPLES }));

/** `count` points all over the box, and up to as many near the play. */
function pointsToRace(
  points: Points,
  player: number,
  own: Support[number],
  count: number,
  random: () => number,
): number[] {
  const likeliest = own.slice(0, MOST_ATOMS);
  const near = NEAR.flatMap((reach) => likeliest.flatMap(({ strategy }) => points.around(player, strategy, reach)));
  const far = allOver(points.sides(player), count, random).map((at) => points.strategyAt(player, at, FAR_GRAIN));
  return [...near.slice(0, count), ...far];
}

/** `met` has, per player, points that have done well before. It will take about `queries`. */
export function beginReplies(
  points: Points,
  play: Support,
  met: number[][],
  queries: number,
  random: () => number,
): RepliesState {
  const affordable = (SHARES.race * queries) / (QUERIES_A_POINT * points.players.length);
  const count = Math.floor(Math.max(SPREAD.least, Math.min(SPREAD.most, affordable)));
  const field = points.players.map(({ strategies }, p) => {
    const all =
      points.sides(p) > 0
        ? [...met[p], ...pointsToRace(points, p, play[p], count, random)]
        : shuffled(strategies.length, random).slice(0, 2 * count);
    return entering(all.filter((strategy) => play[p].length > 1 || strategy !== play[p][0].strategy));
  });
  const running = field.map(({ length }) => length);
  const heats = Math.max(1, Math.ceil(Math.log2(Math.max(...running))));
  const left = (SHARES.race * queries) / heats;
  const finalists = field.map(() => []);
  return { play, queries, step: 'race', left, field, running, heats, climbs: [], finalists, measures: 0 };
}

export class BestReplies {
  private readonly points: Points;
  private readonly state: RepliesState;

  constructor(points: Points, state: RepliesState) {
    this.points = points;
    this.state = state;
  }

  /** Once it is done: each player's best reply, if it has another strategy. */
  best(): (Reply | undefined)[] {
    return this.state.finalists.map((own) => own.map(replyOf).sort((a, b) => b.mean - a.mean)[0]);
  }

  /**
   * Per player, guesses at the gains of all that it tried. A point that lost the race is taken to gain nothing. So is a
   * finalist whose gain is not clear, if the play has climbed for `climbed` queries, which say more than these few.
   */
  seen(climbed = 0): Reply[][] {
    const { field, finalists } = this.state;
    function noBetter(entrant: Entrant, doubt: number): Reply {
      const reply = replyOf(entrant);
      return { ...reply, mean: Math.min(0, reply.mean), error: doubt * reply.error };
    }
    const ofFinalist = (entrant: Entrant): Reply =>
      climbed > 0 && !isClear(replyOf(entrant))
        ? noBetter(entrant, Math.sqrt(entrant.gain.n / climbed))
        : replyOf(entrant);
    return field.map((own, p) => [
      ...own.slice(1).map((entrant) => noBetter(entrant, 0)),
      ...finalists[p].map(ofFinalist),
    ]);
  }

  /** The entrants that the next draw tries. */
  private get tried(): Entrant[][] {
    const { step, field, running, finalists } = this.state;
    return step === 'race' ? field.map((own, p) => own.slice(0, running[p])) : finalists;
  }

  plan(queries: number, random: () => number): Draw[] {
    const { points, state } = this;
    const backdrop = profilesFrom(points.players, state.play, random);
    if (state.step === 'climb') {
      const climb = new Climb(points, state.climbs[0]);
      return climb.plan(Math.min(queries, climb.roundSize), backdrop, random);
    }
    const tried = this.tried.map((own) => own.map(({ strategy }) => strategy));
    const cost = 1 + sum(tried.map(({ length }) => length));
    const wanted = Math.max(state.step === 'measure' ? LEAST_MEASURED : 1, Math.round(state.left / cost));
    const draws = Math.min(wanted, Math.floor(queries / cost));
    return Array.from({ length: draws }, () => drawAround(points.players, backdrop(), tried));
  }

  learn(draws: Drawn[]): void {
    const { points, state } = this;
    if (state.step === 'climb') {
      new Climb(points, state.climbs[0]).learn(draws);
      state.left -= sum(draws.map(({ profiles }) => profiles.length));
      if (state.left <= 0) this.endClimb();
      return;
    }
    const { tried } = this;
    const strategies = tried.map((own) => own.map(({ strategy }) => strategy));
    for (const drawn of draws) {
      readDraw(points.players, drawn, strategies).forEach(({ earned, own }, p) => {
        for (const [k, entrant] of tried[p].entries()) {
          entrant.gain = withSample(entrant.gain, earned[k] - own);
          entrant.own = withSample(entrant.own, own);
        }
      });
    }
    const cost = 1 + sum(tried.map(({ length }) => length));
    state.left -= cost * draws.length;
    if (draws.length === 0 || state.left > cost / 2) return;
    if (state.step === 'race') this.endHeat();
    else this.endMeasure();
  }

  /** A gain that is neither clear nor plainly noise is measured again, since the next stage turns on it. */
  private endMeasure(): void {
    const { state } = this;
    const replies = this.best().flatMap((reply) => reply ?? []);
    const isInDoubt = !replies.some(isClear) && replies.some(({ mean, error }) => mean > DOUBTFUL * error);
    if (isInDoubt && ++state.measures < MOST_MEASURES) state.left = SHARES.measure * state.queries;
    else state.step = 'done';
  }

  private endHeat(): void {
    const { state, tried } = this;
    state.field = state.field.map((own, p) => [
      ...tried[p].sort((a, b) => b.gain.mean - a.gain.mean),
      ...own.slice(state.running[p]),
    ]);
    state.running = state.running.map((count) => Math.ceil(count / 2));
    state.left = (SHARES.race * state.queries) / state.heats;
    if (state.running.some((count) => count > 1)) return;
    state.finalists = state.field.map((own) => entering(own.slice(0, 1).map(({ strategy }) => strategy)));
    state.climbs = this.climbQueries < LEAST_CLIMB ? [] : this.points.boxed.map((player) => this.climbOf(player));
    this.nextClimb();
  }

  private get climbQueries(): number {
    return (SHARES.climb * this.state.queries) / this.points.boxed.length;
  }

  /** A point that did well although all better ones are far away lies on a hill of its own. */
  private climbOf(player: number): ClimbState {
    const { points, state } = this;
    const upperHalf = state.field[player].slice(0, Math.ceil(state.field[player].length / 2));
    const ranked = [...state.play[player], ...upperHalf].map(({ strategy }) => strategy);
    const isolation = ({ strategy }: Entrant): number =>
      Math.min(
        1,
        ...ranked.slice(0, ranked.indexOf(strategy)).map((better) => points.distance(player, strategy, better)),
      );
    const start = isClear(replyOf(upperHalf[0]))
      ? upperHalf[0]
      : upperHalf.reduce((a, b) => (isolation(b) > isolation(a) ? b : a));
    const at = points.sharesOf(player, start.strategy);
    return beginClimb([{ player, seats: points.seatsOf(player).slice(0, 1), at, width: CLIMB_WIDTH }]);
  }

  private endClimb(): void {
    const { points, state } = this;
    const climb = state.climbs.shift() as ClimbState;
    const [{ player }] = climb.climbers;
    state.finalists[player] = entering([state.finalists[player][0].strategy, ...new Climb(points, climb).settled()]);
    this.nextClimb();
  }

  private nextClimb(): void {
    const { state } = this;
    state.step = state.climbs.length > 0 ? 'climb' : 'measure';
    state.left = state.step === 'climb' ? this.climbQueries : SHARES.measure * state.queries;
  }
}
