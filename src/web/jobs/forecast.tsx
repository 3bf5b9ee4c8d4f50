import type { ComponentChildren, VNode } from 'preact';
import type { Forecast } from '../api/types.ts';
import { type Reply, useReply } from '../api/use-reply.ts';
import type { Request } from '../forms/form.tsx';
import { count, duration } from '../text/numbers.ts';
import { Loaded } from '../ui/loaded.tsx';

/** The reply to a dry run of the request, once its fields are right. */
export function useForecast(request?: Request): Reply<Forecast> {
  const ready = request?.faults.length === 0 ? request.call : undefined;
  const dryRun = ready && { ...ready, query: { dryRun: true }, json: { ...ready.json, name: undefined } };
  return useReply<Forecast>(dryRun, { delayMs: 200 });
}

/** A round budget that will very probably meet the need, where the samples so far tell. */
export function ampleBudget({ expectedQueries, expectedRange, maxQueries }: Forecast): number | undefined {
  if (expectedQueries === undefined) return undefined;
  const ample = Math.max(1, Math.min(Math.max(2 * expectedQueries, expectedRange?.[1] ?? 0), maxQueries ?? Infinity));
  const step = 10 ** Math.max(0, Math.floor(Math.log10(ample)) - 1);
  return step * Math.ceil(ample / step);
}

function span({ minQueries, maxQueries }: Forecast): string {
  if (minQueries === maxQueries) return count(minQueries);
  if (maxQueries === null) return minQueries > 0 ? `at least ${count(minQueries)}` : 'any number of';
  return minQueries > 0 ? `${count(minQueries)} to ${count(maxQueries)}` : `up to ${count(maxQueries)}`;
}

function likelySpan(forecast: Forecast): string {
  if (!forecast.expectedRange) return `It will take ${span(forecast)} queries.`;
  const [low, high] = forecast.expectedRange;
  if (high === null) return `It will probably take at least ${count(low)}, and they cannot yet tell how many more.`;
  return low === high ? '' : `It will probably take ${count(low)} to ${count(high)}.`;
}

interface BudgetProps {
  /** The budget that the form holds. */
  budget?: number;
  onBudget(budget: number): void;
}

/** Says so if the budget will stop the job before it reaches its tolerance. */
function ShortBudget({ need, budget = Infinity, onBudget }: BudgetProps & { need: Forecast }): VNode | null {
  if (budget >= (need.expectedQueries ?? need.minQueries)) return null;
  const ample = ampleBudget(need);
  return (
    <div class="stack tight">
      <p class="notice">A budget of {count(budget)} will probably stop the job short of this tolerance.</p>
      {ample && (
        <button type="button" class="small more" onClick={() => onBudget(ample)}>
          Raise the budget to {count(ample)}
        </button>
      )}
    </div>
  );
}

interface Props extends BudgetProps {
  request: Request;
  reply: Reply<Forecast>;
  /** Shown where the cost is not known exactly. */
  children?: ComponentChildren;
}

/** What a job would cost, before it starts. */
export function Cost({ request: { faults }, reply, children, ...budget }: Props): VNode {
  return (
    <div class="forecast" aria-live="polite">
      <h3>Cost forecast</h3>
      {faults.length > 0 ? (
        <p class="help">{faults[0].message}</p>
      ) : (
        <Loaded reply={reply}>
          {(forecast) => (
            <>
              <p>
                <b>
                  {forecast.expectedQueries === undefined ? span(forecast) : `about ${count(forecast.expectedQueries)}`}
                </b>{' '}
                simulator queries
                {forecast.expectedSeconds !== undefined && `, in ${duration(forecast.expectedSeconds)}`}
              </p>
              <p class="help">
                {forecast.expectedQueries === undefined
                  ? 'A query is one run of the simulator. The less noisy it is, the fewer are needed.'
                  : `That is judged by the samples so far. ${likelySpan(forecast)}`}
              </p>
              <ShortBudget need={forecast} {...budget} />
              {forecast.minQueries !== forecast.maxQueries && children}
            </>
          )}
        </Loaded>
      )}
    </div>
  );
}
