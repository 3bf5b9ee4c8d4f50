import { extremum } from '../../analysis/extrema.ts';
import { checkSigns, type ProfileValues, welfareOf, welfareValues } from '../../analysis/welfare.ts';
import { outcomeAt } from '../../game/estimate.ts';
import { type Goal, pointMass, type Question, type SpecOf } from './goal.ts';
import { shrinkFactor } from './wishes.ts';

type Spec = SpecOf<'welfare'>;

/** Each profile's welfare, also with the sign that makes the goal a maximum. The leader has the best lower bound. */
function race({ game, spec }: Question<Spec>): { values: ProfileValues; signed: ProfileValues; leader: number } {
  const welfare = welfareOf(game.space.players, spec, 'goal.');
  checkSigns(game, welfare, 'goal.rho');
  const values = welfareValues(game, welfare, spec.extreme);
  const negated = (array: Float64Array): Float64Array => array.map((value) => -value);
  const signed =
    spec.extreme === 'max'
      ? values
      : { estimate: negated(values.estimate), lower: negated(values.upper), upper: negated(values.lower) };
  const leader = signed.lower.reduce((best, bound, profile) => (bound > signed.lower[best] ? profile : best), 0);
  return { values, signed, leader };
}

export const welfare: Goal<Spec> = {
  check: ({ players }, spec) => void welfareOf(players, spec, 'goal.'),

  // A power mean with ρ below 1 can move much further than its utilities do.
  enough: ({ rho }) => (typeof rho === 'number' && rho < 1 ? 0 : 1 / 2),

  assess(question) {
    const { signed, leader } = race(question);
    const { estimate, lower, upper } = signed;
    const bar = lower[leader];
    return {
      epsilon: upper.reduce((most, bound) => Math.max(most, bound)) - bar,
      wish(wishes, aim) {
        let narrowest = Infinity;
        for (let profile = 0; profile < upper.length; profile++) {
          if (upper[profile] - bar <= aim) continue;
          wishes.grow(profile, shrinkFactor(estimate[profile], upper[profile], bar + aim));
          narrowest = Math.min(narrowest, upper[profile] - lower[profile]);
        }
        // Raising the bar helps against every rival at once, so the leader may get narrower than they do.
        const width = upper[leader] - bar;
        if (width > Math.max(aim / 2, narrowest * 0.7)) wishes.grow(leader, width / (aim / 2));
      },
      outcomes: () => [pointMass(leader)],
    };
  },

  answer(question) {
    const { game, spec } = question;
    const { values, leader } = race(question);
    return {
      profile: game.space.names(leader),
      value: extremum(values, spec.extreme).value,
      ...outcomeAt(game, leader),
    };
  },
};
