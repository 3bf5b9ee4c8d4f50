import { provedIncentives } from '../../analysis/correlated-bound.ts';
import { correlatedRange } from '../../analysis/outcomes.ts';
import type { Interval } from '../../game/estimate.ts';
import type { Range } from '../../game/game.ts';
import type { BestDesignAnswer, DesignItem } from './index.ts';
import type { DesignRace } from './race.ts';
import { type Criterion, estimateOf, type Study } from './study.ts';

/** The answer of a race between the designs' tables. */

/** An item lists at most this many equilibria: the best and the worst ones. */
const MOST_LISTED = 6;

/** Undoes the sign of a study's values. */
function unsigned({ extreme }: Criterion, estimate: number, [lower, upper]: Range): Interval {
  return extreme === 'max'
    ? { estimate, lower, upper }
    : { estimate: 0 - estimate, lower: 0 - upper, upper: 0 - lower };
}

async function equilibriumValue(study: Study, criterion: Criterion): Promise<Interval> {
  const { game, basis, values, bounds } = study;
  const estimate = estimateOf(study);
  if (basis !== 'open') return unsigned(criterion, estimate, bounds);
  // The race bounds such a design by all its profiles. A linear program, too slow for every round, does better.
  const [lower, upper] = await correlatedRange(provedIncentives(game), values);
  const around: Range = [Math.min(lower, estimate), Math.max(upper, estimate)];
  return unsigned(criterion, estimate, Number.isNaN(estimate) ? [lower, upper] : around);
}

function listEquilibria({ game, likely, values }: Study, criterion: Criterion): DesignItem['equilibria'] {
  const sorted = likely.toSorted((a, b) => values.estimate[b.profile] - values.estimate[a.profile]);
  sorted.splice(MOST_LISTED / 2, Math.max(0, sorted.length - MOST_LISTED));
  return sorted.map(({ profile, regret }) => ({
    profile: game.space.names(profile),
    value: unsigned(criterion, values.estimate[profile], [values.lower[profile], values.upper[profile]]),
    regret,
  }));
}

/** `queries` holds each design's. */
export async function answerOnTables(
  sampled: DesignRace,
  epsilon: number | undefined,
  queries: number[],
): Promise<BestDesignAnswer> {
  const race = sampled.asAnswered(epsilon);
  const { entrants, studies, criterion, leader } = race;
  const items: DesignItem[] = [];
  for (const [d, study] of studies.entries()) {
    items.push({
      design: entrants[d].name,
      value: await equilibriumValue(study, criterion),
      ruledOut: race.isRuledOut(d),
      queries: queries[d],
      concept: study.basis === 'pure' ? 'pure' : 'correlated',
      equilibria: criterion.concept === 'pure' ? listEquilibria(study, criterion) : undefined,
    });
  }
  return { design: entrants[leader].name, proved: race.isProved(epsilon), concept: criterion.concept, items };
}
