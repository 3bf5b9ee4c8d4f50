import { hasBox } from '../../../game/box.ts';
import type { Range } from '../../../game/game.ts';
import type { Summary } from '../../../stats/summary.ts';
import type { Mix, MixProposal } from './searches.ts';
import type { RaceTerms } from './terms.ts';

/**
 * The doubt about a play. A metric at a play with little regret can be far from its value at the equilibrium, so it is
 * also measured at the other plays that may be the equilibrium. No bound rests on this, and its constants are tuning.
 */

export interface Alternative {
  /** The second search's play, the first search's play of one stage ago, or the play after a player has switched. */
  kind: 'second' | 'earlier' | 'switch';
  mix: Mix;
  /** The metric there less that at the play, on shared seeds, with the sign under which more is better. */
  shift: Summary;
}

export interface Switch {
  player: number;
  strategy: number;
}

/** A switch tempts if it loses by fewer standard errors than this. In a box, where some always do, it must gain by more. */
const TEMPTING = 2;

/** The doubt about an inexact play is this many times the distance to another search's result. */
const ERROR_WIDTH = 2;

/** At most so many players' switches are measured. */
const MOST_SWITCHES = 4;

/** Whether a play can be an equilibrium exactly. A mix or a point of a box is always a little off. */
export function isPure({ game }: RaceTerms, mix: Mix): boolean {
  return !game.players.some(hasBox) && mix.every((own) => own.includes(1));
}

/** For each player, the unused strategy that is likeliest to gain, if it well may. */
export function temptingSwitches({ game, tolerance = 0 }: RaceTerms, { play, gains = [] }: MixProposal): Switch[] {
  const tempting = gains.flatMap((own, player) => {
    const scores = own.map((gain, strategy) =>
      gain && !play.mix[player][strategy] ? (gain.mean - tolerance) / gain.error || -Infinity : -Infinity,
    );
    const score = scores.reduce((a, b) => Math.max(a, b), -Infinity);
    const least = hasBox(game.players[player]) ? TEMPTING : -TEMPTING;
    return score > least ? [{ player, strategy: scores.indexOf(score), score }] : [];
  });
  return tempting.sort((a, b) => b.score - a.score).slice(0, MOST_SWITCHES);
}

/** Whether a search has surely reached a pure equilibrium, so that more of it would change nothing. */
export function isStrict(terms: RaceTerms, proposal?: MixProposal): boolean {
  return !!proposal?.gains && isPure(terms, proposal.play.mix) && temptingSwitches(terms, proposal).length === 0;
}

export function afterSwitch(mix: Mix, { player, strategy }: Switch): Mix {
  return mix.with(
    player,
    Array.from({ length: strategy + 1 }, (_, s) => Number(s === strategy)),
  );
}

/**
 * How far below and above its value at the play the metric may lie at equilibrium. Switches add up. Where the play is
 * never exact, another search's result is one sample of its error, which may as well point the other way.
 */
export function doubtOf(alternatives: Alternative[], isExact: boolean): Range {
  const towards = (side: 1 | -1): number => {
    let [bySwitches, bySearches] = [0, 0];
    for (const { kind, shift } of alternatives) {
      const moved = Math.max(0, side * shift.mean);
      if (kind === 'switch') bySwitches += moved;
      else bySearches = Math.max(bySearches, isExact ? moved : ERROR_WIDTH * Math.abs(shift.mean));
    }
    return Math.max(bySwitches, bySearches);
  };
  return [towards(-1), towards(1)];
}
