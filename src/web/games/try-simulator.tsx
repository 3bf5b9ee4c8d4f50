import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Ranges, SimulatorReport } from '../../schemas/simulator-report.ts';
import { ask } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import type { Request } from '../forms/form.tsx';
import { counted, digits, exact } from '../text/numbers.ts';
import { Failure } from '../ui/loaded.tsx';

function describeRanges(what: string, { observed: [low, high], declared, fits }: Ranges): string {
  const seen = `${what} ran from ${exact(low)} to ${exact(high)}`;
  if (!declared) return `${seen}. Enter the range that the rules allow, which may be wider than this.`;
  return fits ? `${seen}, within the range.` : `${seen}, which is outside the range. Widen it, or fix the simulator.`;
}

function Report({ report }: { report: SimulatorReport }): VNode {
  const { ok, queries, queriesPerSecond, utilities, metrics, noisy, honoursSeeds, refuted } = report;
  const findings = [
    `It answered ${counted(queries, 'query', 'queries')}, at about ${digits(queriesPerSecond, 2)} a second.`,
    describeRanges('Payoffs', utilities),
    ...Object.entries(metrics).map(([name, ranges]) => describeRanges(`The metric “${name}”`, ranges)),
    noisy === false && 'Every seed gave a profile the same payoffs. Check that the simulator uses its seed.',
    ok &&
      !honoursSeeds &&
      'One seed gave different payoffs. The bounds still hold, but a job cannot be repeated exactly.',
    refuted,
  ];
  return (
    <div class={ok ? 'finding' : 'notice bad'} role="status">
      <b>{ok ? 'The simulator works' : 'A job would fail on this simulator'}</b>
      <ul>{findings.map((finding) => finding && <li key={finding}>{finding}</li>)}</ul>
    </div>
  );
}

/** Puts a few queries to the simulator that a form describes, and creates nothing. */
export function TrySimulator({ call: { json }, faults }: Request): VNode {
  const [report, setReport] = useState<SimulatorReport>();
  const { run, busy, error } = useAction(() => {
    setReport(undefined);
    if (faults.length > 0) throw new Error(`The form is not ready. ${faults[0].message}`);
    return ask<SimulatorReport>({ path: 'simulators/check', json });
  }, setReport);
  return (
    <div class="stack tight">
      <button type="button" class="more" aria-busy={busy} onClick={run}>
        {busy ? 'Trying…' : 'Try the simulator'}
      </button>
      <Failure error={error} />
      {report && <Report report={report} />}
    </div>
  );
}
