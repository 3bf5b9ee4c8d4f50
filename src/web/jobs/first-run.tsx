import type { VNode } from 'preact';
import { ask } from '../api/client.ts';
import type { Game, Job } from '../api/types.ts';
import type { Request } from '../forms/form.tsx';
import { go, href } from '../route.ts';
import { count } from '../text/numbers.ts';
import { ActionButton } from '../ui/action-button.tsx';

/** A first run should see each profile a few times, and stay cheap. These are tuning. */
const QUERIES_PER_PROFILE = 10;
const FEWEST_QUERIES = 500;
const MOST_QUERIES = 5000;

/** Starts the job with a small budget, and leads to the form that continues it, which can then judge the whole cost. */
export function FirstRun({ game, request: { call } }: { game: Game; request: Request }): VNode | null {
  const asked = call.json as Partial<Job>;
  const enough = QUERIES_PER_PROFILE * (game.profiles ?? Infinity) * (game.designs?.length ?? 1);
  const maxQueries = Math.min(MOST_QUERIES, Math.max(FEWEST_QUERIES, enough));
  if (maxQueries >= (asked.maxQueries ?? Infinity)) return null;
  const labels = { role: 'first run', maxQueries: asked.maxQueries?.toString(), algorithm: asked.algorithm };
  return (
    <div class="stack tight">
      <ActionButton
        class="small more"
        work={() => ask<Job>({ ...call, json: { ...asked, maxQueries, labels } })}
        onDone={({ id }) => go(href('jobs', id, 'continue'))}
      >
        Make a short first run
      </ActionButton>
      <p class="help">
        It takes up to {count(maxQueries)} queries, which the job then keeps, and shows how noisy the game is.
      </p>
    </div>
  );
}
