import type { VNode } from 'preact';
import { ask } from '../api/client.ts';
import type { Forecast, Game, GoalListing, Job, Page } from '../api/types.ts';
import { useAction } from '../api/use-action.ts';
import { useReply } from '../api/use-reply.ts';
import { go } from '../route.ts';
import { digits } from '../text/numbers.ts';
import { Curl } from '../ui/curl.tsx';
import { Choices, Select, TextField } from '../ui/fields.tsx';
import { Failure } from '../ui/loaded.tsx';
import { useForm } from '../ui/use-form.ts';
import { draftOf, jobRequest, LEARNED_GOALS } from './draft.ts';
import { Cost } from './forecast.tsx';

const ALGORITHMS = [
  ['psp', 'Adaptive: sample where it is needed (psp)'],
  ['global', 'Even: sample every profile alike (global)'],
  ['no-regret', 'Learners: build no table (no-regret)'],
] as const;

const BOUNDS = [
  ['betting', 'Betting: the tightest guarantee'],
  ['bennett', 'Bennett'],
  ['hoeffding', 'Hoeffding'],
  ['normal', 'Normal: approximate, needs no range'],
] as const;

/** Starts a job on `game`, or continues `old`. */
export function JobForm({ game, old }: { game: Game; old?: Job }): VNode {
  const [draft, bind, update] = useForm(draftOf(game, old));
  const call = { path: 'jobs', json: jobRequest(game, draft, old) };
  const dryRun = { path: 'jobs', query: { dryRun: true }, json: { ...call.json, name: undefined } };
  const forecast = useReply<Forecast>(dryRun, { delayMs: 200 });
  const start = useAction(async () => go('jobs', (await ask<Job>(call)).id));

  const offered = (goal: string, algorithm: string): boolean =>
    goal === 'regret' ? old?.goal.type === goal : algorithm !== 'no-regret' || LEARNED_GOALS.includes(goal);
  const listed = useReply<Page<GoalListing>>({ path: 'goals' }).data?.items ?? [];
  const goals = listed.filter(({ type }) => offered(type, draft.algorithm));
  const setAlgorithm = (algorithm: string): void =>
    update({ algorithm, goal: offered(draft.goal, algorithm) ? draft.goal : 'coarse-correlated' });
  const range = game.range ? `, which run from ${digits(game.range[0])} to ${digits(game.range[1])}` : '';
  return (
    <form class="card" onSubmit={start.run}>
      <Choices
        label="What do you want to know?"
        {...bind('goal')}
        options={goals.map(({ type, title, hint }) => [type, title, hint])}
      />
      {draft.goal === 'maximin' && (
        <Select label="Player" {...bind('player')} options={game.players.map(({ name }) => [name, name])} />
      )}
      <div class="fields">
        <TextField
          label="Tolerance ε"
          type="number"
          hint={`How far off the answer may be, in payoffs${range}. Half the tolerance costs up to four times the queries.`}
          {...bind('epsilon')}
        />
        <TextField
          label="Chance of error δ"
          type="number"
          hint="0.05 makes the answer 95% sure. Being surer costs little."
          {...bind('delta')}
        />
      </div>
      <details>
        <summary>More settings</summary>
        <div class="fields">
          <TextField label="Name" placeholder="optional" {...bind('name')} />
          <TextField label="Most queries" type="number" placeholder="no limit" {...bind('maxQueries')} />
          <Select<string> label="Method" value={draft.algorithm} onChange={setAlgorithm} options={ALGORITHMS} />
          <Select<string> label="Bounds" {...bind('bound')} options={BOUNDS} />
          {!old && <TextField label="Seed" type="number" placeholder="random" {...bind('seed')} />}
        </div>
      </details>
      <Cost reply={forecast} />
      <Failure error={start.error?.message === forecast.error?.message ? undefined : start.error} />
      <div class="actions">
        <button type="submit" class="primary" aria-busy={start.busy}>
          Start the job
        </button>
      </div>
      <Curl call={call} />
    </form>
  );
}
