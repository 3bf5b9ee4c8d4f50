import type { LinearForm } from '../analysis/linear.ts';
import type { Deviation, Regret } from '../analysis/regret.ts';
import { type SampleNeeds, shrinkFactor } from './sample-needs.ts';

/** A player's gains are narrowed one by one while their sums have at most this many terms in all. Tuning. */
const MOST_TERMS = 200_000;

/** The swaps that may gain most in a choice, or nearly so. */
function leading(choice: Deviation[]): Deviation[] {
  const { upper, estimate } = choice.reduce((a, b) => (b.gain.upper > a.gain.upper ? b : a)).gain;
  return choice.filter(({ gain }) => gain.upper > 0 && !(gain.upper < upper - 0.1 * (upper - estimate)));
}

/** External regret is a maximum, so every gain that may exceed the target must be narrowed. */
function lowerGains({ form, influence }: Regret, choice: Deviation[], target: number, needs: SampleNeeds): void {
  const open = choice.filter(({ gain }) => gain.upper > target);
  if (open.length === 0) return;
  const factorOf = ({ gain }: Deviation): number => shrinkFactor(gain.estimate, gain.upper, target);
  // The gains against a wide mix share most of their cells, and taking each alone would read them again and again.
  if (influence && open.length * form(open[0]).cells.length > MOST_TERMS) {
    needs.narrow(influence(open), Math.max(...open.map(factorOf)));
    return;
  }
  for (const deviation of open) needs.narrow(form(deviation), factorOf(deviation));
}

/** Swap regret is a sum over what was advised, so it is narrowed as one. */
function swapSum({ form }: Regret, choices: Deviation[][]): LinearForm {
  const forms = choices.flatMap(leading).map(form);
  return {
    cells: forms.flatMap(({ cells }) => cells),
    coefficients: forms.flatMap(({ coefficients }) => coefficients),
  };
}

/** Asks for the samples that would bring the upper bound of a regret down to `target`. */
export function lowerRegret(regret: Regret, target: number, needs: SampleNeeds): void {
  regret.players.forEach(({ estimate, upper }, player) => {
    if (upper <= target) return;
    const own = regret.choices.filter((choice) => choice[0].player === player);
    if (own.length === 1) lowerGains(regret, own[0], target, needs);
    else needs.narrow(swapSum(regret, own), shrinkFactor(estimate, upper, target));
  });
}
