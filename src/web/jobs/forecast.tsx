import type { ComponentChildren, VNode } from 'preact';
import type { Forecast } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import type { Request } from '../forms/form.tsx';
import { count, duration } from '../text/numbers.ts';
import { Loaded } from '../ui/loaded.tsx';

function span({ minQueries, maxQueries }: Forecast): string {
  if (minQueries === maxQueries) return count(minQueries);
  return maxQueries === null ? `at least ${count(minQueries)}` : `${count(minQueries)} to ${count(maxQueries)}`;
}

/** What a job would cost, before it starts. `children` are shown where that is not known exactly. */
export function Cost({
  request: { call, faults },
  children,
}: {
  request: Request;
  children?: ComponentChildren;
}): VNode {
  const dryRun = { ...call, query: { dryRun: true }, json: { ...call.json, name: undefined } };
  const reply = useReply<Forecast>(faults.length === 0 ? dryRun : undefined, { delayMs: 200 });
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
                  : `That is judged by the samples so far. It will take ${span(forecast)}.`}
              </p>
              {forecast.minQueries !== forecast.maxQueries && children}
            </>
          )}
        </Loaded>
      )}
    </div>
  );
}
