import { type GameShape, rangeWidth, seatCount } from '../game/game.ts';
import { mostDrawsInRound } from '../samples/draws.ts';
import type { Marks } from '../stats/change.ts';
import { NORMAL_SAMPLES, type Scale } from '../stats/differences.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { type LikelyInterval, standardErrors, withLikely } from '../stats/likely.ts';
import { NO_SAMPLES, type Summary, variance, withSample } from '../stats/summary.ts';
import type { Betting, Claim, Reading } from './claim.ts';
import { DeviationClaim, type DeviationRecord, deviationRecord } from './deviation-claim.ts';
import { baselineOf, drawAround, everyStrategy, profileSource, readDraw } from './draws.ts';
import { boundOutcomes, metricsExcess, type Outcomes, type OutcomeTerms, type Tolerances } from './outcomes.ts';
import { Prices, queriesFor } from './prices.ts';
import type { Draw, Drawn, GainGuess, InRounds, Play, Proposal } from './proposer.ts';
import { priorsFor } from './stakes.ts';
import { SwapClaim, type SwapRecord } from './swap-claim.ts';
import { watchDraws } from './watch.ts';

/**
 * Bounds the regret of a frozen play, on draws whose seeds had no part in choosing it. Each claim bets against "I gain
 * at least ε", and is left out of the draws once it has won. The regret's upper bound is the greatest of the claims'.
 * It is too low only if that of the claim that truly gains most is, so δ is not divided among them (docs/proofs.md).
 *
 * The bounds hold at every count of draws, so the constants here only size the rounds.
 */

/** None of these may be chosen by looking at the certificate's draws. */
export interface Terms {
  /** The chance that any of its bounds ever fails. */
  delta: number;
  /** The δ of its `likely` intervals. By default `delta`. */
  level?: number;
  /** It passes once the regret is surely at most this. Without it, it tightens its bound for as long as it is run. */
  epsilon?: number;
  /** The bound that it is expected to reach, which its stakes are chosen for. If it is above ε, rounds go by steps. */
  aim?: number;
  /** Whether means count as normally distributed. */
  normal?: boolean;
  /** Bounds the regret from below too, and passes once the interval is at most `epsilon` wide. */
  twoSided?: boolean;
  /** Bounds the swap regret of a lottery. That of a mix is its external regret, since its advice tells nothing. */
  swap?: boolean;
  tolerances?: Tolerances;
}

export interface CertificateState {
  play: Play;
  terms: Terms;
  records: (DeviationRecord | SwapRecord)[];
  outcomes: Summary[];
  /** Per outcome, for the watch for a change. */
  marks: Marks[];
  queries: number;
  /** Per claim, in how many of the open round's draws it is tried. They are the first. */
  quotas: number[];
}

/** A round gives a claim between these shares of its draws so far. */
const LEAST_GROWTH = 0.03;
const MOST_GROWTH = 0.5;
const FIRST_DRAWS = 8;

/** A round that goes by steps leaves this share of the distance from the estimate to the upper bound. */
const STEP = 0.8;

/** Without ε or an aim, stakes suit a bound of this share of the range. */
const USUAL_AIM = 0.01;

/** A likely interval has one chance in this many of being above the regret, for each that it has of being below. */
const LOW_SIDE = 10;

/** A claim may be the one that gains most if its mean lies within this many standard errors of the greatest. */
const RIVAL_ERRORS = 2;

/** On a budget, a round runs the play itself at least once for so many queries, or its utilities would say little. */
const QUERIES_PER_PLAY = 20;

export class Certificate implements InRounds {
  readonly state: CertificateState;
  readonly prices: Prices;
  private readonly game: GameShape;
  private readonly scale: Scale;
  private readonly shares: Record<'regret' | 'outcomes' | 'gains', number>;
  private readonly claims: Claim[];
  private readonly readings: Reading[];
  private readonly drawProfile: (random: () => number) => number[];

  /** The state of a new certificate, which tries the given strategies of each player, or else all. */
  static begin(
    game: GameShape,
    { play, gains }: Proposal,
    terms: Terms & { deviations?: number[][] },
  ): CertificateState {
    const { deviations = everyStrategy(game.players), ...rest } = terms;
    const records = deviations.flatMap((strategies, player): CertificateState['records'] => {
      const guessOf = (strategy: number): GainGuess | null => {
        const guess = gains?.[player]?.[strategy];
        return guess && guess.error < Infinity ? guess : null;
      };
      const canGain = strategies.filter((strategy) => !isAlwaysPlayed(game, play, player, strategy));
      if ('mix' in play || !terms.swap) return canGain.map((s) => deviationRecord(player, s, guessOf(s)));
      return canGain.length > 0 ? [{ player, strategies, guess: guessOf(0), byAdvice: {} }] : [];
    });
    const outcomes = Array.from({ length: game.players.length + game.metrics.length }, () => NO_SAMPLES);
    return { play, terms: rest, records, outcomes, marks: outcomes.map(() => []), queries: 0, quotas: [] };
  }

  constructor(game: GameShape, state: CertificateState) {
    const { play, terms, records } = state;
    const { delta, level = delta, normal = false, twoSided, tolerances = {} } = terms;
    this.game = game;
    this.state = state;
    this.scale = { c: rangeWidth(game), normal };
    this.shares = divide(Object.keys(tolerances).length > 0 ? 'certificateWithMetrics' : 'certificate', delta);
    const { upper, lower } = divide(twoSided ? 'bothBounds' : 'upperBound', this.shares.regret);
    const tails = twoSided ? [level / 2, level / 2] : [level / LOW_SIDE, level];
    const likelyErrors: Betting['likelyErrors'] = [standardErrors(tails[0] / records.length), standardErrors(tails[1])];
    // A mix adds noise that no seed cancels, and two bounds must close in on the greatest gain itself.
    const isMixed = 'mix' in play && play.mix.some((own) => !own.includes(1));
    const priorOf = priorsFor(this.scale, this.aim, twoSided && isMixed);
    this.claims = records.map((record) => {
      // Any claim could spoil the regret's lower bound, so that δ is divided.
      const deltas = { upperDelta: upper, lowerDelta: evenShare(lower, records.length) };
      const betting = { ...deltas, ...this.noiseOf(record.player), prior: priorOf(record.guess), likelyErrors };
      if ('byAdvice' in record) return new SwapClaim(record, betting);
      return new DeviationClaim(record, betting, 'mix' in play ? (play.mix[record.player][record.strategy] ?? 0) : 0);
    });
    this.readings = this.claims.map((claim) => claim.read());
    this.prices = new Prices(this.scale, upper);
    this.drawProfile = profileSource(game.players, play);
  }

  private get aim(): number {
    const { aim, epsilon } = this.state.terms;
    return aim ?? epsilon ?? USUAL_AIM * (this.scale.c < Infinity ? this.scale.c : 1);
  }

  private noiseOf(player: number): Pick<Betting, 'scale' | 'spread'> {
    return { scale: this.scale, spread: () => Math.sqrt(variance(this.state.outcomes[player]) || 0) };
  }

  private get outcomeTerms(): OutcomeTerms {
    const { delta, level = delta, tolerances = {} } = this.state.terms;
    return { delta: this.shares.outcomes, level, normal: this.scale.normal, tolerances };
  }

  get draws(): number {
    return this.state.outcomes[0].n;
  }

  regret(): LikelyInterval {
    const greatest = (value: (reading: Reading) => number): number =>
      this.readings.reduce((most, reading) => Math.max(most, value(reading) || 0), 0);
    const lower = greatest((reading) => reading.lower);
    const highest = greatest(({ upper }) => (Number.isNaN(upper) ? Infinity : upper));
    const upper = Math.max(lower, highest);
    const greatestMean = greatest((reading) => reading.estimate);
    const estimate = Math.min(upper, Math.max(lower, greatestMean));
    const low = greatest(({ likely }) => likely[0]);
    const high = greatest((reading) => Math.min(reading.likely[1], reading.upper));
    return withLikely({ estimate: this.draws > 0 || upper === 0 ? estimate : NaN, lower, upper }, [low, high]);
  }

  /** The regret as an answer gives it. The greatest of many means owes much to luck, which its estimate leaves out. */
  reportedRegret(): LikelyInterval {
    const regret = this.regret();
    const measured = this.readings.filter(({ error }) => error < Infinity);
    const rivals = measured.filter(({ estimate, error }) => estimate + RIVAL_ERRORS * error >= regret.estimate).length;
    // Blom's formula for the expected greatest of so many standard normal values.
    const luck = rivals > 1 ? standardErrors(0.625 / (rivals + 0.25)) : 0;
    const estimate = measured.reduce((most, one) => Math.max(most, one.estimate - luck * one.error), regret.likely[0]);
    return luck > 0 ? { ...regret, estimate: Math.min(regret.estimate, estimate) } : regret;
  }

  /** The utilities and metrics under the play. */
  outcome(): Outcomes {
    return boundOutcomes(this.game, this.state.outcomes, this.outcomeTerms);
  }

  /** Per player, what each deviation gains. These bounds hold together with the others. Swap regret has none. */
  gains(): (LikelyInterval & { strategy: number })[][] {
    const { delta, level = delta } = this.state.terms;
    const share = evenShare(this.shares.gains, 2 * this.claims.length);
    const errors = standardErrors(level / 2);
    const both = { upperDelta: share, lowerDelta: share, prior: priorsFor(this.scale, this.aim)(null) };
    const most = this.regret().upper;
    const gains = this.game.players.map((): (LikelyInterval & { strategy: number })[] => []);
    for (const claim of this.claims) {
      if (!(claim instanceof DeviationClaim)) continue;
      const read = claim.read({ ...both, ...this.noiseOf(claim.player), likelyErrors: [errors, errors] });
      const bounds = { ...read, upper: Math.max(read.lower, Math.min(read.upper, most)) };
      gains[claim.player].push({ strategy: claim.strategies[0], ...withLikely(bounds, read.likely) });
    }
    return gains;
  }

  /** The play, with all that is now known of its gains. */
  tested(): Proposal {
    const gains = this.game.players.map((): (GainGuess | null)[] => []);
    this.claims.forEach(({ player, strategies }, k) => {
      for (const strategy of strategies) gains[player][strategy] = this.readings[k].expected;
    });
    return { play: this.state.play, gains: gains.map((own) => Array.from(own, (guess) => guess ?? null)) };
  }

  get metricsMet(): boolean {
    return metricsExcess(this.game, this.state.outcomes, this.outcomeTerms) <= 1;
  }

  get passed(): boolean {
    return this.regret().upper <= this.target() && this.metricsMet;
  }

  /** Whether some claim plainly gains more than ε. */
  get isRefuted(): boolean {
    const { epsilon = Infinity, twoSided } = this.state.terms;
    return !twoSided && this.readings.some(({ draws, likely }) => draws >= 2 * FIRST_DRAWS && likely[0] > epsilon);
  }

  /** The upper bound that passes. */
  private target(): number {
    const { epsilon = 0, twoSided } = this.state.terms;
    // The margin keeps `upper - lower` within ε after rounding.
    return twoSided ? this.regret().lower + epsilon * (1 - 1e-12) : epsilon;
  }

  /** The upper bound that the next round works towards. Going by steps leaves the least one when the queries run out. */
  private roundTarget(): number {
    const { epsilon = 0, twoSided } = this.state.terms;
    const { estimate, lower, upper } = this.regret();
    if (this.aim <= epsilon || upper === Infinity) return this.target();
    const floor = twoSided || !(estimate < upper) ? lower : estimate;
    return Math.max(this.target(), floor + STEP * (upper - floor));
  }

  /** A guess at the further queries that bring the upper bound down to `target`. */
  queriesLeft(target = this.finalTarget()): number {
    const draws = this.readings.flatMap((reading, k) => {
      if (reading.upper <= target) return [];
      // A two-sided target follows the estimate, so an error in that leaves the gap as it is.
      const expected = this.state.terms.twoSided ? { ...reading.expected, error: 0 } : reading.expected;
      const likely = this.prices.likelyDraws(expected, target) - reading.draws;
      const left = Math.max(likely, Math.min(soonestDraws(reading, target), reading.draws));
      return this.claims[k].strategies.map(() => left);
    });
    return queriesFor(draws);
  }

  /** The same for bringing the metrics within their tolerances. */
  queriesForMetrics(): number {
    const excess = metricsExcess(this.game, this.state.outcomes, this.outcomeTerms);
    return excess > 1 && excess < Infinity ? this.draws * (excess ** 2 - 1) : 0;
  }

  /** The target at the end. A two-sided certificate's lower bound will rise to about half of ε below the estimate. */
  private finalTarget(): number {
    const { epsilon = 0, twoSided } = this.state.terms;
    const { estimate, lower } = this.regret();
    return twoSided ? Math.max(lower, estimate - epsilon / 2 || 0) + epsilon : epsilon;
  }

  plan(queries: number, random: () => number): Draw[] {
    const { game, state } = this;
    const target = this.roundTarget();
    const wanted = this.readings.map((reading) => (reading.upper > target ? quotaOf(reading, target, this.scale) : 0));
    const cost = queriesFor(wanted.flatMap((draws, k) => this.claims[k].strategies.map(() => draws)));
    const room = Math.min(queries, mostDrawsInRound(game, 1));
    state.quotas = wanted.map((draws) => Math.ceil(draws * Math.min(1, room / cost)) || 0);
    const isOnBudget = this.aim > (state.terms.epsilon ?? 0);
    const forMetrics = cost === 0 || isOnBudget ? this.drawsForMetrics(room) : 0;
    // The budget may hold just the samples that a normal bound needs.
    const canSpare = isOnBudget && !(this.scale.normal && this.draws < NORMAL_SAMPLES);
    const forUtilities = canSpare ? Math.floor(Math.min(cost, room) / QUERIES_PER_PLAY) : 0;
    const length = state.quotas.reduce((a, b) => Math.max(a, b), Math.max(forMetrics, forUtilities));
    const draws: Draw[] = [];
    let left = queries;
    for (const { tried } of this.openClaims(length)) {
      const draw = drawAround(game.players, this.drawProfile(random), tried);
      // Whether a draw fits must not depend on its profile, or those that cost less would be favoured.
      if (tried.reduce((sum, { length }) => sum + length, 1) > left) break;
      left -= draw.length;
      draws.push(draw);
    }
    return draws;
  }

  private drawsForMetrics(room: number): number {
    const excess = metricsExcess(this.game, this.state.outcomes, this.outcomeTerms);
    const growth = Math.max(LEAST_GROWTH, Math.min(MOST_GROWTH, excess - 1));
    return excess > 1 ? Math.ceil(Math.min(room, Math.max(FIRST_DRAWS, growth * this.draws))) : 0;
  }

  /** For each of the open round's first draws: its claims, and the strategies that they try. */
  private *openClaims(draws: number): Generator<{ claims: Claim[]; tried: number[][] }> {
    const { quotas } = this.state;
    const ends = new Set(quotas);
    let open = { claims: this.claims, tried: [] as number[][] };
    for (let draw = 0; draw < draws; draw++) {
      if (draw === 0 || ends.has(draw)) {
        open = { claims: this.claims.filter((_, k) => quotas[k] > draw), tried: this.game.players.map(() => []) };
        for (const { player, strategies } of open.claims) open.tried[player].push(...strategies);
      }
      yield open;
    }
  }

  learn(draws: Drawn[]): void {
    const { players, metrics } = this.game;
    const { state } = this;
    const seats = seatCount(players);
    const mix = 'mix' in state.play ? state.play.mix : undefined;
    let next = 0;
    for (const { claims, tried } of this.openClaims(draws.length)) {
      const drawn = draws[next++];
      const seen = readDraw(players, drawn, tried);
      const baselines = seen.map((own, p) => baselineOf(own, tried[p], mix?.[p]));
      const places = players.map(() => 0);
      for (const claim of claims) claim.add(seen[claim.player], places[claim.player]++, baselines[claim.player]);
      const outcomes = [...seen.map(({ average }) => average), ...metrics.map((_, m) => drawn.values[0][seats + m])];
      state.outcomes = state.outcomes.map((summary, k) => withSample(summary, outcomes[k]));
      state.queries += drawn.profiles.length;
    }
    // A normal bound also reads the spread of the utilities, which every draw moves.
    this.claims.forEach((claim, k) => {
      if (state.quotas[k] > 0 || this.scale.normal) this.readings[k] = claim.read();
    });
    if (draws.length > 0) watchDraws(this.game, state);
    state.quotas = [];
  }
}

function isAlwaysPlayed({ players }: GameShape, play: Play, player: number, strategy: number): boolean {
  return 'mix' in play ? play.mix[player][strategy] === 1 : players[player].strategies.length === 1;
}

/** The further draws that bring a claim's bound down to `target`, if it closes in as fast as a bound can: as 1/n. */
function soonestDraws({ draws, estimate, upper }: Reading, target: number): number {
  return target > estimate && upper < Infinity ? (draws * (upper - target)) / (target - estimate) : draws;
}

/** Draws past the one that closes a claim are wasted, so it gets no more in a round than it will surely need. */
function quotaOf(reading: Reading, target: number, { normal }: Scale): number {
  const { draws } = reading;
  if (draws === 0) return FIRST_DRAWS;
  if (normal && draws < NORMAL_SAMPLES) return Math.min(2 * draws, NORMAL_SAMPLES - draws);
  const most = Math.max(FIRST_DRAWS, MOST_GROWTH * draws);
  return Math.max(1, LEAST_GROWTH * draws, Math.min(soonestDraws(reading, target), most));
}
