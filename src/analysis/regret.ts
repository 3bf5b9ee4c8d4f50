import type { Distribution } from '../game/distribution.ts';
import type { Estimate, Interval } from '../game/estimate.ts';
import type { Mix } from '../game/mix.ts';
import { alternatives } from './alternatives.ts';
import { narrowByPairs, type WeightedPair } from './differences.ts';
import { add, addCell, boundForm, difference, exactly, greatest, type LinearForm, narrowed } from './linear.ts';
import { type Advice, byAdvice, playMix } from './support.ts';

/** External regret defines coarse correlated and Nash equilibria; swap regret defines correlated ones. */
export type RegretKind = 'external' | 'swap';

/** The `from` of a deviation that ignores what the seat would have played. */
export const ALWAYS = -1;

/** One seat of `player` plays `to` whenever it would have played `from`. */
export interface Deviation {
  player: number;
  from: number;
  to: number;
  /** What it then earns. For a swap, this and `gain` are weighted by the chance of `from`. */
  utility: Interval;
  gain: Interval;
}

export interface Regret {
  regret: Interval;
  /** Each player's own regret: the sum over its `choices` of the greatest gain, or 0. */
  players: Interval[];
  /** Deviations that exclude each other, one to each strategy: a list per player, or per player and `from`. */
  choices: Deviation[][];
  /** The cells behind a deviation's gain. Its bounds take each cell at the end that its coefficient's sign says. */
  form(deviation: Deviation): LinearForm;
  /** The same gain as a sum of single deviations' gains, which paired bounds can narrow. */
  terms(deviation: Deviation): WeightedPair[];
  /** For a mix: the cells behind several gains of one player, each with the sum of its coefficients' sizes. */
  influence?(deviations: Deviation[]): LinearForm;
}

function summarize(game: Estimate, choices: Deviation[][], form: Regret['form'], terms: Regret['terms']): Regret {
  if (game.pairs) {
    for (const deviation of choices.flat()) deviation.gain = narrowByPairs(game, deviation.gain, terms(deviation));
  }
  const players = game.space.players.map(() => exactly(0));
  for (const choice of choices) add(players[choice[0].player], greatest([exactly(0), ...choice.map((d) => d.gain)]));
  return { regret: greatest(players), players, choices, form, terms };
}

function deviationsOf(game: Estimate, player: number, from: number): Deviation[] {
  const { strategies } = game.space.players[player];
  return strategies.map((_, to) => ({ player, from, to, utility: exactly(0), gain: exactly(0) }));
}

/**
 * Sets each strategy's gain over those before it in the mix, then over those after it. No index is in two strategies'
 * earnings, so leaving a strategy out of its own gain collects every coefficient.
 */
function addGains(choice: Deviation[], weights: Float64Array): void {
  for (const order of [choice, choice.toReversed()]) {
    const passed = exactly(0);
    let total = 0;
    // Sums about one of the earnings keep a tie exact.
    const origin = exactly(order.find(({ to }) => weights[to] > 0)?.utility.estimate || 0);
    for (const { to, utility, gain } of order) {
      const own = difference(utility, origin);
      if (total > 0) {
        add(gain, own, total);
        add(gain, difference(exactly(0), passed));
      }
      if (weights[to] > 0) add(passed, own, weights[to]);
      total += weights[to];
    }
  }
}

/** Seats that all play one mix share a constant sum equally, so only what a deviation earns is uncertain. */
function narrowByConstantSum(choice: Deviation[], share: number): void {
  for (const deviation of choice) {
    const { lower, upper } = deviation.utility;
    deviation.gain = narrowed(deviation.gain, [lower - share, upper - share]);
  }
}

/** The most that one seat gains by leaving a mix. It reads only the support and the single deviations from it. */
export function mixRegret(game: Estimate, mix: Mix): Regret {
  const { space } = game;
  /** Visits each way to fill the other seats, with the index of each of the seat's own strategies there. */
  function against(player: number, visit: (indices: Int32Array, chance: number) => void): void {
    const { profiles, probabilities } = playMix(space, mix, player);
    const held = mix[player].findIndex((weight) => weight > 0);
    const indices = new Int32Array(mix[player].length);
    for (let k = 0; k < profiles.length; k++) {
      alternatives(space, profiles[k], player, held, indices);
      visit(indices, probabilities[k]);
    }
  }

  /** Bounds what each strategy earns as one sum, in which the errors of independent cells partly cancel. */
  function narrowUtilities(choice: Deviation[]): void {
    const coefficients: number[] = [];
    const rows = choice.map((): number[] => []);
    against(choice[0].player, (indices, chance) => {
      coefficients.push(chance);
      for (const [s, cells] of rows.entries()) cells.push(indices[s]);
    });
    for (const [s, cells] of rows.entries()) choice[s].utility = boundForm(game, { cells, coefficients });
  }

  const choices = mix.map((weights, player) => {
    const choice = deviationsOf(game, player, ALWAYS);
    against(player, (indices, chance) => {
      for (let s = 0; s < choice.length; s++) addCell(choice[s].utility, game, indices[s], chance);
    });
    if (game.boundSum) narrowUtilities(choice);
    addGains(choice, weights);
    if (game.constantSum !== undefined && mix.length === 1) narrowByConstantSum(choice, game.constantSum / space.seats);
    return choice;
  });

  /** The sum of what each of the seat's strategies earns, times its factor. */
  function weighedEarnings(player: number, factors: Float64Array): LinearForm {
    const used = [...factors.keys()].filter((s) => factors[s] !== 0);
    const form: LinearForm = { cells: [], coefficients: [] };
    against(player, (indices, chance) => {
      for (const s of used) {
        if (chance * factors[s] === 0) continue;
        form.cells.push(indices[s]);
        form.coefficients.push(chance * factors[s]);
      }
    });
    return form;
  }

  /** The factor of each strategy's earnings in a deviation's gain. */
  function factorsOf({ player, to }: Deviation): Float64Array {
    const rest = mix[player].reduce((sum, weight, s) => (s === to ? sum : sum + weight), 0);
    return mix[player].map((weight, s) => (s === to ? rest : -weight));
  }

  function influence(deviations: Deviation[]): LinearForm {
    const sizes = deviations
      .map(factorsOf)
      .reduce(
        (sums, factors) => sums.map((sum, s) => sum + Math.abs(factors[s])),
        new Float64Array(mix[deviations[0].player].length),
      );
    return weighedEarnings(deviations[0].player, sizes);
  }

  function terms({ player, to }: Deviation): WeightedPair[] {
    const left = [...mix[player].keys()].filter((s) => s !== to && mix[player][s] > 0);
    const found: WeightedPair[] = [];
    against(player, (indices, chance) => {
      for (const s of left) {
        found.push({ there: indices[to], here: indices[s], weight: chance * mix[player][s] || Number.MIN_VALUE });
      }
    });
    return found;
  }

  const form = (deviation: Deviation): LinearForm => weighedEarnings(deviation.player, factorsOf(deviation));
  return { ...summarize(game, choices, form, terms), influence };
}

/** What a seat that is told to play `from` would earn and gain with each strategy. */
function swapsOf(game: Estimate, player: number, from: number, { profiles, chances }: Advice): Deviation[] {
  const { space, estimate, lower, upper } = game;
  const swaps = deviationsOf(game, player, from);
  const indices = new Int32Array(swaps.length);
  for (let k = 0; k < profiles.length; k++) {
    alternatives(space, profiles[k], player, from, indices);
    const here = indices[from];
    for (let to = 0; to < swaps.length; to++) {
      const { utility, gain } = swaps[to];
      const there = indices[to];
      addCell(utility, game, there, chances[k]);
      if (to === from) continue;
      gain.estimate += chances[k] * (estimate[there] - estimate[here]);
      gain.lower += chances[k] * (lower[there] - upper[here]);
      gain.upper += chances[k] * (upper[there] - lower[here]);
    }
  }
  return swaps;
}

/** The most that one seat gains by committing to a strategy (external), or by a rule that changes its advice (swap). */
export function distributionRegret(game: Estimate, distribution: Distribution, kind: RegretKind): Regret {
  const { space } = game;
  const advice = space.players.map((_, player) => byAdvice(space, distribution, player));
  const choices = advice.flatMap((cases, player) => {
    if (kind === 'swap') return Array.from(cases, ([from, told]) => swapsOf(game, player, from, told));
    // The swaps to one strategy give no index coefficients of both signs, so the sum of their bounds is tight.
    const choice = deviationsOf(game, player, ALWAYS);
    for (const [from, told] of cases) {
      for (const { to, utility, gain } of swapsOf(game, player, from, told)) {
        add(choice[to].utility, utility);
        add(choice[to].gain, gain);
      }
    }
    return [choice];
  });

  function terms({ player, from, to }: Deviation): WeightedPair[] {
    const cases = [...advice[player]].filter(([told]) => told !== to && (from === ALWAYS || told === from));
    return cases.flatMap(([told, { profiles, chances }]) =>
      Array.from(profiles, (profile, k) => ({
        there: space.index(space.deviate(profile, player, told, to), player, to),
        here: space.index(profile, player, told),
        weight: chances[k],
      })),
    );
  }

  function form(deviation: Deviation): LinearForm {
    const coefficients = new Map<number, number>();
    for (const { there, here, weight } of terms(deviation)) {
      coefficients.set(there, (coefficients.get(there) ?? 0) + weight);
      coefficients.set(here, -weight);
    }
    return { cells: [...coefficients.keys()], coefficients: [...coefficients.values()] };
  }

  return summarize(game, choices, form, terms);
}
