import type { VNode } from 'preact';
import { ask } from '../api/client.ts';
import type { Game, Job } from '../api/types.ts';
import type { Request } from '../forms/form.tsx';
import { go, href, useParams, withParams } from '../route.ts';
import { count } from '../text/numbers.ts';
import { ActionButton } from '../ui/action-button.tsx';

/** A first run should see each profile a few times, and stay cheap. These are tuning. */
const QUERIES_PER_PROFILE = 10;
const FEWEST_QUERIES = 500;
const MOST_QUERIES = 5000;

/** Starts the job with a small budget, and leads to the form that continues it, which can then judge the whole cost. */
export function FirstRun({ game, request: { call } }: { game: Game; request: Request }): VNode {
  const params = useParams();
  const { maxQueries: budget = Infinity, epsilon = '' } = call.json as Partial<Job>;
  const enough = QUERIES_PER_PROFILE * (game.profiles ?? Infinity) * (game.designs?.length ?? 1);
  const maxQueries = Math.min(budget, MOST_QUERIES, Math.max(FEWEST_QUERIES, enough));
  const rest = { ...params, first: 'yes', epsilon: String(epsilon), maxQueries: params.maxQueries ?? '' };
  return (
    <div class="stack tight">
      <ActionButton
        class="small more"
        work={() => ask<Job>({ ...call, json: { ...call.json, maxQueries } })}
        onDone={({ id }) => go(withParams(href('jobs', id, 'continue'), rest))}
      >
        Make a short first run
      </ActionButton>
      <p class="help">
        It takes up to {count(maxQueries)} queries, which the job then keeps, and gives a closer forecast.
      </p>
    </div>
  );
}
