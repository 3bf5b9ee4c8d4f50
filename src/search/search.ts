import type { Draw, Drawn, GainGuess, Proposal, Proposer } from '../certify/proposer.ts';
import { planRound } from './draws.ts';
import { Model, type ModelState } from './model.ts';
import { indexOfGreatest, normalized, sum, weighted } from './numbers.ts';
import type { Role } from './roles.ts';
import { shortlistFor, Tangent } from './tangent.ts';

/**
 * The search for an equilibrium: Newton's method, on noisy utilities. Each round plays near the present mix, fits the
 * game's tangent there to the utilities of all seats, and moves towards the tangent's equilibrium.
 *
 * No bound rests on it, so its constants are tuning.
 */

export interface SearchState {
  /** Its queries so far. */
  queries: number;
  /** Per role, the present mix, and the one that the next round is drawn from, which also tries its rivals. */
  mix: number[][];
  trial: number[][];
  /** How often each profile of the open round was picked. */
  picks: number[][];
  model: ModelState;
}

/** A round adds this share to the queries so far, within limits. */
const ROUND_GROWTH = 0.04;
const LEAST_ROUND = 48;
const MOST_ROUND = 16_384;

/** A sample weighs as this power of the queries before it, since later play is nearer to the equilibrium. */
const FADING = 0.4;

/** The price of leaving the sampled play. See `Tangent.equilibrium`. */
const CAUTION = 0.5;

/** A round moves this share of the way to the tangent's equilibrium. */
const STEP = 0.5;

/**
 * The share of picks that test rivals is this, over a power of the queries and the root of the bending. Tests pull play
 * away from the mix, which misleads only as far as the game bends: not at all with two seats, and most where many seats
 * share a role.
 */
const EXPLORATION = 3;
const EXPLORATION_DECAY = 0.25;

/** A strategy that is z standard errors behind is tested in proportion to (1 + z² / HOPE_WIDTH)⁻³. */
const HOPE_WIDTH = 8;

/** This share of the tests goes to all strategies alike, so that none is ruled out for good. */
const LEAST_HOPE = 0.02;

export class TangentSearch implements Proposer {
  readonly state: SearchState;
  private readonly roles: Role[];

  /** The state of a search that begins at the mix `start`, or else with all strategies alike. */
  static begin(roles: Role[], start?: number[][]): SearchState {
    const mix = roles.map(({ size }, role) =>
      normalized(Array.from({ length: size }, (_, k) => start?.[role][k] ?? 0)),
    );
    const trial = mix.map((own) => normalized(own.map((probability) => probability + 0.5 / own.length)));
    return { queries: 0, mix, trial, picks: [], model: { lines: [], shortlist: [], luck: [] } };
  }

  /** `roles` may have more strategies than when `state` was last used, and may gain more between rounds. */
  constructor(roles: Role[], state = TangentSearch.begin(roles)) {
    this.roles = roles;
    this.state = state;
  }

  plan(queries: number, random: () => number): Draw[] {
    const { roles, state } = this;
    if (roles.every(({ size }) => size === 1)) return [];
    const isGrown = roles.some(({ size }, role) => size > state.mix[role].length);
    if (isGrown) this.explore(new Tangent(this.model(), state.mix));
    const usual = Math.max(
      LEAST_ROUND,
      sum(roles.map(({ size }) => size)),
      Math.min(MOST_ROUND, ROUND_GROWTH * state.queries),
    );
    const { draws, picks } = planRound(roles, state.trial, Math.floor(queries < 1.5 * usual ? queries : usual), random);
    state.picks = picks;
    return draws;
  }

  learn(draws: Drawn[]): void {
    const { state } = this;
    const queries = sum(draws.map(({ profiles }) => profiles.length));
    if (queries === 0) return;
    const model = this.model();
    model.fade((state.queries / (state.queries + queries)) ** FADING);
    model.learn(draws, state.picks);
    state.queries += queries;
    state.picks = [];
    this.move(model);
  }

  propose(): Proposal & { play: { mix: number[][] } } {
    const { state } = this;
    if (state.queries === 0) return { play: { mix: structuredClone(state.mix) } };
    const tangent = new Tangent(this.model(), state.mix);
    const mixed = tangent.equilibrium(CAUTION);
    const pure = mixed.map((own) => own.map((_, strategy) => Number(strategy === indexOfGreatest(own))));
    const [asMixed, asPure] = [mixed, pure].map((mix) => ({
      play: { mix },
      gains: mix.map((_, role) => tangent.gains(role, mix)),
    }));
    const regretOf = (gains: GainGuess[][]): number => gains.flat().reduce((most, { mean }) => Math.max(most, mean), 0);
    return regretOf(asPure.gains) <= regretOf(asMixed.gains) ? asPure : asMixed;
  }

  /** The gains that a certificate measured become samples of the model. */
  reject({ play, gains = [] }: Proposal): void {
    if (!('mix' in play) || this.state.queries === 0) return;
    const model = this.model();
    const mix = TangentSearch.begin(this.roles, play.mix).mix;
    for (const [role, measured] of gains.entries()) {
      const { utilities, noises } = model.estimate(role, mix);
      const earned = weighted(utilities, mix[role]);
      const opponents = model.opponents(role, mix);
      const lines = model.state.lines[role];
      const most = sum(lines.map(({ weight }) => weight));
      for (const [strategy, gain] of measured.entries()) {
        if (!gain || !(gain.error < Infinity)) continue;
        // The certificate may have met rare runs that the search has not. A gain has the noise of two samples.
        const noise = Math.max(noises[strategy], gain.variance / 2);
        const samples = Math.min(most, noise / gain.error ** 2);
        model.learnAverage(lines[strategy], earned + gain.mean, samples, opponents, noise);
      }
    }
    this.move(model);
  }

  /** The model, with room for every strategy that the roles have now. */
  private model(): Model {
    const { roles, state } = this;
    const model = new Model(roles, state.model);
    const isGrown = roles.some(({ size }, role) => size > state.mix[role].length);
    if (isGrown) state.mix = TangentSearch.begin(roles, state.mix).mix;
    if (isGrown || state.queries === 0) model.relist(shortlistFor(model, state.mix), state.mix);
    return model;
  }

  private move(model: Model): void {
    const { state } = this;
    model.relist(shortlistFor(model, state.mix), state.mix);
    const tangent = new Tangent(model, state.mix);
    const target = tangent.equilibrium(CAUTION);
    state.mix = state.mix.map((own, role) => own.map((now, strategy) => now + STEP * (target[role][strategy] - now)));
    this.explore(tangent);
  }

  /** Sets the trial mix: the present one, in which a strategy that may yet be better is raised to a share that tests it. */
  private explore(tangent: Tangent): void {
    const { roles, state } = this;
    const bending = Math.max(0, sum(roles.map(({ count }) => count)) - 2) / roles.length;
    const share = Math.min(1, EXPLORATION / Math.sqrt(bending) / state.queries ** EXPLORATION_DECAY);
    state.trial = state.mix.map((own, role) => {
      const utilities = tangent.utilitiesAgainst(role, state.mix);
      const errors = tangent.errors(role);
      const earned = weighted(utilities, own);
      const hopes = utilities.map((utility, strategy) => {
        const behind = Math.max(0, earned - utility) / errors[strategy];
        return (1 + behind ** 2 / HOPE_WIDTH) ** -3;
      });
      const tests = normalized(hopes).map((hope) => share * (hope + LEAST_HOPE / own.length));
      return normalized(own.map((probability, strategy) => Math.max(probability, tests[strategy])));
    });
  }
}
