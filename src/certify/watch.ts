import type { GameShape } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { FALSE_ALARM, watchForChange } from '../stats/change.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { roundingTolerance } from '../stats/rounding.ts';
import type { CertificateState } from './certificate.ts';

/**
 * Throws if a certificate's latest round shows that the simulator has changed, in an outcome of the play or in the gain
 * of a deviation. The risk of a false alarm is divided among attempts as δ is.
 */
export function watchDraws({ players, metrics, range }: GameShape, state: CertificateState): void {
  const { terms, records, outcomes, marks, quotas } = state;
  const risks = divide('falseAlarm', (FALSE_ALARM * terms.delta) / (terms.level ?? terms.delta));
  const nameOf = (outcome: number): string => JSON.stringify([...players, ...metrics][outcome].name);
  const sizes = outcomes.map(({ min, max }) => Math.max(max, -min));
  const utilitySize = Math.max(...sizes.slice(0, players.length));
  const ofUtilities = (): number => roundingTolerance(utilitySize, range);

  const inOutcomes = outcomes.map((all, k) => {
    const metric = metrics[k - players.length];
    const subject = (): string => `the ${metric ? 'metric' : 'utility of'} ${nameOf(k)} under one play`;
    const tolerance = metric ? (): number => roundingTolerance(sizes[k], metric.range) : ofUtilities;
    return watchForChange(all, marks[k], evenShare(risks.utilities, outcomes.length), subject, tolerance);
  });
  const inGains = records.map((record, k) => {
    if ('byAdvice' in record || quotas[k] === 0) return undefined;
    const strategy = players[record.player].strategies[record.strategy];
    const subject = (): string => `the gain of ${nameOf(record.player)} from ${JSON.stringify(strategy)}`;
    return watchForChange(record.plain, record.marks, evenShare(risks.gains, records.length), subject, ofUtilities);
  });
  const change = [...inOutcomes, ...inGains].find((found) => found !== undefined);
  if (change) throw new Problem('refuted', change);
}
