import jStat from 'jstat';
import { hasBox } from '../../../game/box.ts';
import type { Player, Range } from '../../../game/game.ts';
import { NO_SAMPLES, type Summary, variance } from '../../../stats/summary.ts';
import type { Mix, MixProposal } from './searches.ts';
import type { RaceTerms } from './terms.ts';
import type { TrialState } from './trial.ts';

/**
 * The doubt about a play. A metric at a play with little regret can be far from its value at the equilibrium, so it is
 * also measured at the other plays that may be the equilibrium. No bound rests on this, and its constants are tuning.
 */

export interface Alternative {
  mix: Mix;
  /** The metric at equilibrium may be off by this many times the shift: in its direction, and in the opposite one. */
  weights: [along: number, against: number];
  /** The metric there less that at the play, on shared seeds, with the sign under which more is better. */
  shift: Summary;
}

/** A likely interval reaches about this many standard deviations. */
export const REACH = 2;

/** At most so many switches are measured, and none that gains with less than this chance. */
const MOST_SWITCHES = 3;
const LEAST_CHANCE = 0.005;

/** Near a mix or a point of a box some strategy always gains a little, so a switch must do so by this many standard errors. */
const CLEAR_GAIN = 3;

/** Two searches may agree by chance. So an inexact play counts as known no better than a mean, at this many queries a run. */
const QUERIES_A_RUN = 10;

export function isSameMix(a: Mix, b: Mix): boolean {
  const covers = (one: Mix, other: Mix): boolean => one.every((own, p) => own.every((x, s) => !x || x === other[p][s]));
  return covers(a, b) && covers(b, a);
}

/** Whether a player's part can be that of an equilibrium exactly. A mix or a point of a box is always a little off. */
function isExact(player: Player, own: number[]): boolean {
  return !hasBox(player) && own.includes(1);
}

function isAllExact({ game }: RaceTerms, mix: Mix): boolean {
  return game.players.every((player, p) => isExact(player, mix[p]));
}

/** The plays after one player has switched to an unused strategy that may well gain more than the tolerance. */
export function switchesFrom({ game, tolerance = 0 }: RaceTerms, { play, gains = [] }: MixProposal): Alternative[] {
  const switches = gains.flatMap((own, player) => {
    const least = isExact(game.players[player], play.mix[player]) ? 0 : CLEAR_GAIN;
    return own.flatMap((gain, strategy) => {
      if (!gain || play.mix[player][strategy]) return [];
      const chance = jStat.normal.cdf((gain.mean - tolerance) / gain.error || 0, least, 1);
      return chance > LEAST_CHANCE ? [{ player, strategy, chance }] : [];
    });
  });
  const likeliest = switches.sort((a, b) => b.chance - a.chance).slice(0, MOST_SWITCHES);
  return likeliest.map(({ player, strategy, chance }) => {
    const pure = Array.from({ length: strategy + 1 }, (_, s) => Number(s === strategy));
    return { mix: play.mix.with(player, pure), weights: [REACH * Math.sqrt(chance), 0], shift: NO_SAMPLES };
  });
}

/**
 * The plays at which other searches ended: the second one, and the first one a step `earlier`. Where neither play is
 * exact, the shift is one sample of a search's error, which may as well point the other way. The second search is the
 * shorter, so its shift is about REACH times that error already.
 */
export function otherResults(terms: RaceTerms, mix: Mix, second?: Mix, earlier?: Mix): Alternative[] {
  const isOff = !isAllExact(terms, mix);
  return [second, isOff ? earlier : undefined].flatMap((other, k): Alternative[] => {
    if (!other || isSameMix(mix, other)) return [];
    const weight = k === 0 ? 1 : REACH;
    return [{ mix: other, weights: isOff && !isAllExact(terms, other) ? [weight, weight] : [1, 0], shift: NO_SAMPLES }];
  });
}

/** Whether a search has surely reached a pure equilibrium, so that more of it would change nothing. */
export function isStrict(terms: RaceTerms, proposal: MixProposal): boolean {
  return !!proposal.gains && isAllExact(terms, proposal.play.mix) && switchesFrom(terms, proposal).length === 0;
}

/** How far the metric at equilibrium may lie below its value at the play, and how far above. */
export function doubtOf(terms: RaceTerms, { proposal, searched, outcomes, results, switches }: TrialState): Range {
  const alternatives = [...results, ...switches];
  if (alternatives.some(({ shift }) => shift.n === 0)) return [Infinity, Infinity];
  const noise = isAllExact(terms, proposal.play.mix) ? 0 : variance(outcomes[terms.metric]);
  const least = REACH * Math.sqrt((QUERIES_A_RUN * noise) / Math.max(1, searched)) || 0;
  const towards = (side: 1 | -1): number =>
    Math.hypot(least, ...alternatives.map(({ weights, shift }) => weights[side * shift.mean > 0 ? 0 : 1] * shift.mean));
  return [towards(-1), towards(1)];
}
