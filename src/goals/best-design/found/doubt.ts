import jStat from 'jstat';
import type { Certificate } from '../../../certify/certificate.ts';
import type { GainGuess } from '../../../certify/proposer.ts';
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

export interface MeasuredGain {
  player: number;
  strategy: number;
  draws: number;
  gain: GainGuess;
}

interface Switch {
  player: number;
  strategy: number;
  score: number;
}

/** A likely interval reaches about this many standard deviations. */
export const REACH = 2;

/** At most so many switches are measured, and none that gains with less than this chance. */
const MOST_SWITCHES = 3;
const LEAST_CHANCE = 0.005;

/** The chance that a switch sets other players moving. */
const REACTING = 1 / 4;

/** Near a mix or a point of a box some strategy always gains a little, so a switch must do so by this many standard errors. */
const CLEAR_GAIN = 3;

/** A search learns as much about the metric from this many queries as one run tells, at most. */
const QUERIES_A_RUN = 10;

/** The weight of the searches' runs in a guess at the metric at equilibrium. The play's own runs have the rest. */
const SEARCHED_WEIGHT = 1 / 2;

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

/** Every unused strategy, with how many standard errors its gain is above what matters, the likeliest to gain first. */
function temptations({ game, tolerance = 0 }: RaceTerms, { play, gains = [] }: MixProposal): Switch[] {
  const all = gains.flatMap((own, player) => {
    const least = isExact(game.players[player], play.mix[player]) ? 0 : CLEAR_GAIN;
    return own.flatMap((gain, strategy) =>
      gain && !play.mix[player][strategy]
        ? { player, strategy, score: ((gain.mean - tolerance) / gain.error || 0) - least }
        : [],
    );
  });
  return all.sort((a, b) => b.score - a.score);
}

/**
 * The plays after one player has switched to a strategy that may well gain. A switch may leave the metric as it is and
 * yet set others moving, as an inspector's does. So in one more play, the players next likeliest to move have done so too.
 */
export function switchesFrom(terms: RaceTerms, proposal: MixProposal): Alternative[] {
  const after = (switches: Switch[], chance: number): Alternative => {
    const mix = [...proposal.play.mix];
    for (const { player, strategy } of switches) mix[player] = new Array(strategy + 1).fill(0).with(strategy, 1);
    return { mix, weights: [Math.min(1, REACH * Math.sqrt(chance)), 0], shift: NO_SAMPLES };
  };
  const chanceOf = ({ score }: Switch): number => jStat.normal.cdf(score, 0, 1);
  const all = temptations(terms, proposal);
  const likely = all.slice(0, MOST_SWITCHES).filter((one) => chanceOf(one) > LEAST_CHANCE);
  const movers = [...new Set(all.map(({ player }) => player))].slice(0, MOST_SWITCHES);
  const together = movers.map((mover) => all.find(({ player }) => player === mover) as Switch);
  const reactions = likely.length > 0 && movers.length > 1 ? [after(together, REACTING * chanceOf(likely[0]))] : [];
  return [...likely.map((one) => after([one], chanceOf(one))), ...reactions];
}

/**
 * The plays at which other searches ended: the second one, and the first one a step `earlier`. Where neither play is
 * exact, the shift is one sample of a search's error, which may as well point the other way. The second search is the
 * shorter, so its shift is about REACH times that error already. That is allowed for once it is not the only sample.
 */
export function otherResults(terms: RaceTerms, mix: Mix, second?: Mix, earlier?: Mix): Alternative[] {
  const isOff = !isAllExact(terms, mix);
  return [second, isOff ? earlier : undefined].flatMap((other, k): Alternative[] => {
    if (!other || isSameMix(mix, other)) return [];
    const weight = k === 0 && earlier ? 1 : REACH;
    return [{ mix: other, weights: isOff && !isAllExact(terms, other) ? [weight, weight] : [1, 0], shift: NO_SAMPLES }];
  });
}

/** What a certificate's own draws say of each deviation. Its `tested` means still lean on the search's guesses. */
export function measuredBy(certificate: Certificate): MeasuredGain[] {
  const { gains = [] } = certificate.tested();
  return certificate.state.records.flatMap((record) => {
    if (!('gains' in record) || record.gains.n < 2) return [];
    const { player, strategy } = record;
    const { n: draws, mean } = record.gains;
    const { variance } = gains[player][strategy] as GainGuess;
    return { player, strategy, draws, gain: { mean, variance, error: Math.sqrt(variance / draws) } };
  });
}

/**
 * A proposal with the gains that its certificate measured. A search's guess rests on a model, and may have met no rare
 * loss. So it stands only if it is worth more draws, and the measured gain is not clearly greater.
 */
export function withMeasured({ play, gains }: MixProposal, measured: MeasuredGain[]): MixProposal {
  if (!gains && measured.length === 0) return { play };
  const surest = play.mix.map((_, player) => [...(gains?.[player] ?? [])]);
  for (const { player, strategy, draws, gain } of measured) {
    const guess = surest[player][strategy];
    const isLonger = guess && guess.variance > draws * guess.error ** 2;
    const stands = isLonger && gain.mean - guess.mean < CLEAR_GAIN * Math.hypot(gain.error, guess.error);
    if (!stands) surest[player][strategy] = gain;
  }
  return { play, gains: surest.map((own) => Array.from(own, (gain) => gain ?? null)) };
}

/** Whether a search has surely reached a pure equilibrium, so that more of it would change nothing. */
export function isStrict(terms: RaceTerms, proposal: MixProposal): boolean {
  return !!proposal.gains && isAllExact(terms, proposal.play.mix) && switchesFrom(terms, proposal).length === 0;
}

/** How far the alternatives put the metric at equilibrium below its value at the play, and how far above. */
export function reachOf(alternatives: Alternative[]): Range {
  if (alternatives.some(({ shift }) => shift.n === 0)) return [Infinity, Infinity];
  const towards = (side: 1 | -1): number =>
    Math.hypot(...alternatives.map(({ weights, shift }) => weights[side * shift.mean > 0 ? 0 : 1] * shift.mean));
  return [towards(-1), towards(1)];
}

/**
 * The same, but two searches may agree by chance. So an inexact play counts as known no better than a mean, and no
 * better than the play before it, once that is scaled to the longer search.
 */
export function doubtOf(terms: RaceTerms, trial: TrialState): Range {
  const { proposal, searched, carried, outcomes, results, switches } = trial;
  const byMean = REACH ** 2 * QUERIES_A_RUN * variance(outcomes[terms.metric]) || 0;
  const least = isAllExact(terms, proposal.play.mix) ? 0 : Math.sqrt(Math.max(byMean, carried) / Math.max(1, searched));
  return reachOf([...results, ...switches]).map((reach) => Math.max(least, reach)) as Range;
}

/**
 * A guess at the metric at equilibrium. A play in doubt is only the last of many that its searches took for the
 * equilibrium, and the mean of their runs averages over those. That mean is blurred by their tests of other strategies, so
 * it moves the estimate `atPlay` by at most one standard deviation of the doubt, and a sure play's not at all.
 */
export function guessAtEquilibrium(
  { sign }: RaceTerms,
  atPlay: number,
  [worse, better]: Range,
  searched: Summary,
): number {
  if (searched.n === 0) return atPlay;
  const shift = SEARCHED_WEIGHT * sign * (searched.mean - atPlay);
  return atPlay + sign * Math.max(-worse / REACH, Math.min(better / REACH, shift));
}
