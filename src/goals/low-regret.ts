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
function lowerGains(regret: Regret, choice: Deviation[], target: number, needs: SampleNeeds): void {
  const { form, influence } = regret;
  const open = choice.filter(({ gain }) => gain.upper > target);
  if (open.length === 0) return;
  const factorOf = ({ gain }: Deviation): number => shrinkFactor(gain.estimate, gain.upper, target);
  // The gains against a wide mix share most of their cells, and taking each alone would read them again and again.
  if (influence && open.length * form(open[0]).cells.length > MOST_TERMS) {
    needs.narrow(influence(open), Math.max(...open.map(factorOf)));
    return;
  }
  for (const deviation of open) narrowGains(regret, [deviation], factorOf(deviation), needs);
}

/** Narrows the sum of some deviations' gains: by pairs where their noise is shared, and else by cells. */
export function narrowGains(regret: Regret, deviations: Deviation[], factor: number, needs: SampleNeeds): void {
  const terms = needs.hasPairs ? deviations.flatMap(regret.terms) : [];
  if (needs.sharesNoise(terms)) {
    needs.narrowPairs(terms, factor);
    return;
  }
  const forms = deviations.map(regret.form);
  const cells = forms.flatMap((form) => form.cells);
  needs.narrow({ cells, coefficients: forms.flatMap((form) => form.coefficients) }, factor);
}

/** Asks for the samples that would bring the upper bound of a regret down to `target`. */
export function lowerRegret(regret: Regret, target: number, needs: SampleNeeds): void {
  regret.players.forEach(({ estimate, upper }, player) => {
    if (upper <= target) return;
    const own = regret.choices.filter((choice) => choice[0].player === player);
    if (own.length === 1) lowerGains(regret, own[0], target, needs);
    // Swap regret is a sum over what was advised, so it is narrowed as one.
    else narrowGains(regret, own.flatMap(leading), shrinkFactor(estimate, upper, target), needs);
  });
}
