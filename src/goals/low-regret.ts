import type { LinearForm } from '../analysis/linear.ts';
import type { Deviation, Regret } from '../analysis/regret.ts';
import { type SampleNeeds, shrinkFactor } from './sample-needs.ts';

/** The swaps that may gain most in a choice, or nearly so. */
function leading(choice: Deviation[]): Deviation[] {
  const { upper, estimate } = choice.reduce((a, b) => (b.gain.upper > a.gain.upper ? b : a)).gain;
  return choice.filter(({ gain }) => gain.upper > 0 && !(gain.upper < upper - 0.1 * (upper - estimate)));
}

/** Asks for the samples that would bring the upper bound of a regret down to `target`. */
export function lowerRegret({ players, choices, form }: Regret, target: number, needs: SampleNeeds): void {
  players.forEach((regret, player) => {
    if (regret.upper <= target) return;
    const own = choices.filter((choice) => choice[0].player === player);
    if (own.length === 1) {
      for (const deviation of own[0]) {
        const { estimate, upper } = deviation.gain;
        if (upper > target) needs.narrow(form(deviation), shrinkFactor(estimate, upper, target));
      }
      return;
    }
    // Swap regret is a sum over what was advised, so it is narrowed as one.
    const forms = own.flatMap(leading).map(form);
    const sum: LinearForm = {
      cells: forms.flatMap(({ cells }) => cells),
      coefficients: forms.flatMap(({ coefficients }) => coefficients),
    };
    needs.narrow(sum, shrinkFactor(regret.estimate, regret.upper, target));
  });
}
